cmake_minimum_required(VERSION 3.25)
project(cotile VERSION 0.1.0 DESCRIPTION "A collaborative tile-map server" LANGUAGES CXX)

option(COTILE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(scripts/cmake/targets.cmake)

add_subdirectory(common)
add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(client)

include(scripts/cmake/install.cmake)

if(COTILE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
