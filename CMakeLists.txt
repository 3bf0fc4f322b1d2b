cmake_minimum_required(VERSION 3.25)
project(cotile VERSION 0.1.0 DESCRIPTION "A collaborative tile-map server" LANGUAGES CXX)

include(CMakeDependentOption)
option(COTILE_SERVER "Build the server and its editor, which needs Node and clang" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(COTILE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} COTILE_SERVER OFF)

include(scripts/cmake/targets.cmake)

add_subdirectory(common)
add_subdirectory(proto)
add_subdirectory(client)
if(COTILE_SERVER)
  add_subdirectory(server)
endif()

include(scripts/cmake/install.cmake)

if(COTILE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
