find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
include(${PROJECT_SOURCE_DIR}/scripts/cmake/npm.cmake)

# Test bodies are mostly macros: optimising them triples the build and saves nothing at run time.
add_compile_options(-O0)

# cotile_test(NAME LIBRARY...) makes one test program of all the sources in the current folder.
function(cotile_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gmock_main rapidcheck rapidcheck_gtest)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

set(COTILE_TEST_SUITES "*;unit/*" CACHE STRING "Patterns for the folders of tests/ to build")
list(TRANSFORM COTILE_TEST_SUITES APPEND /CMakeLists.txt OUTPUT_VARIABLE patterns)
file(GLOB suites CONFIGURE_DEPENDS ${patterns})
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
