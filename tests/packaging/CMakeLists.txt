file(GLOB test_files CONFIGURE_DEPENDS *_test.py)
foreach(test_file IN LISTS test_files)
  cmake_path(GET test_file STEM stem)
  string(REPLACE _test "" name ${stem})
  add_test(NAME packaging.${name} COMMAND ${test_file} --verbose)
  # With a cold ccache, one of them compiles the whole bot library.
  set_tests_properties(packaging.${name} PROPERTIES TIMEOUT 1800 ENVIRONMENT COTILE_BUILD=${PROJECT_BINARY_DIR})
endforeach()
