# A project of its own, because it is compiled with another toolchain. The folder above builds it, and sets
# GENERATED to the folder that generate.mjs wrote.

cmake_minimum_required(VERSION 3.25)
project(cotile-wasm LANGUAGES CXX)

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
include(${root}/scripts/cmake/targets.cmake)
add_subdirectory(${root}/common/map map)
add_subdirectory(${root}/common/view view)
add_subdirectory(${root}/client/core core)

file(GLOB compositor_sources CONFIGURE_DEPENDS compositor/*.cpp)
add_library(compositor OBJECT ${compositor_sources} ${root}/common/image/blending.cpp ${root}/common/image/image.cpp)
target_link_libraries(compositor PRIVATE cotile::view)

# Most of the module is built to be small. These go through every tile in view, and are built to be fast.
foreach(target cotile_map cotile_view compositor)
  target_compile_options(${target} PRIVATE -O3 -msimd128 -mbulk-memory -mnontrapping-fptoint)
endforeach()
# Without this, decoding a chunk makes two calls for each of its tiles.
target_compile_options(cotile_map PRIVATE -mllvm -inline-threshold=1000)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ${root}/common/wire/convert*.cpp ${root}/common/wire/interpret.cpp)
add_executable(cotile ${sources} ${GENERATED}/bridge.pb.cc)
set_target_properties(cotile PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(cotile SYSTEM PRIVATE ${GENERATED})
target_link_libraries(cotile PRIVATE compositor cotile::core cotile::view)
