get_target_property(dist editor DIST_FOLDER)
file(GLOB test_files CONFIGURE_DEPENDS *.test.ts)
foreach(test_file IN LISTS test_files)
  cmake_path(GET test_file STEM name)
  add_test(NAME typescript.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${name})
  set_tests_properties(typescript.${name} PROPERTIES
    TIMEOUT 300 ENVIRONMENT "COTILE_WASM=${dist}/cotile.wasm;COTILE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
