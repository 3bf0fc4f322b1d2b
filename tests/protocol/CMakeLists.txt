cotile_npm_packages(packages)
add_custom_target(buf ALL DEPENDS ${packages})

add_test(NAME protocol.breaking COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/breaking_test.py --verbose)

file(GLOB test_files CONFIGURE_DEPENDS *.test.ts)
foreach(test_file IN LISTS test_files)
  cmake_path(GET test_file STEM name)
  add_test(NAME protocol.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${name})
  set_tests_properties(protocol.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT COTILE_BUILD=${PROJECT_BINARY_DIR})
endforeach()

add_custom_target(protocol-baseline
  COMMAND node_modules/.bin/buf build ${PROJECT_SOURCE_DIR}/proto --exclude-source-info --output baseline.binpb
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Making today's schemas the baseline")
add_dependencies(protocol-baseline buf)
