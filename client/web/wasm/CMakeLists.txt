# A project of its own, because it is compiled with another toolchain. The folder above builds it.

cmake_minimum_required(VERSION 3.25)
project(cotile-wasm LANGUAGES CXX)

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
include(${root}/scripts/cmake/targets.cmake)
add_subdirectory(${root}/common/map map)
add_subdirectory(${root}/common/view view)
add_subdirectory(${root}/client/core core)

add_executable(cotile
  bridge.cpp drawing_exports.cpp projection_exports.cpp query_exports.cpp records.cpp replica_exports.cpp)
set_target_properties(cotile PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cotile PRIVATE cotile::core cotile::view)
