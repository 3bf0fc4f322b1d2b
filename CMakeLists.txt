cmake_minimum_required(VERSION 3.25)
project(cotile VERSION 0.1.0 DESCRIPTION "A collaborative tile-map server" LANGUAGES CXX)

include(CMakeDependentOption)
# Inside another project, cotile is only the bot library.
cmake_dependent_option(COTILE_SERVER "Build the server and its editor, which needs Node and clang" ON
  PROJECT_IS_TOP_LEVEL OFF)
cmake_dependent_option(COTILE_TESTS "Build the tests" ON COTILE_SERVER OFF)

# Each library is compiled as one file, since most of the time goes into the headers that its sources share.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

include(scripts/cmake/targets.cmake)

add_subdirectory(common)
add_subdirectory(proto)
add_subdirectory(client)
if(COTILE_SERVER)
  add_subdirectory(server)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(scripts/cmake/install.cmake)
endif()
if(COTILE_SERVER)
  include(scripts/cmake/debian.cmake)
endif()

if(COTILE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
