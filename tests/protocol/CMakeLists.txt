cotile_npm_packages(packages)
add_custom_target(buf ALL DEPENDS ${packages})

add_test(NAME protocol.breaking COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/breaking_test.py --verbose)

add_custom_target(protocol-baseline
  COMMAND node_modules/.bin/buf build ${PROJECT_SOURCE_DIR}/proto --exclude-source-info --output baseline.binpb
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Making today's schemas the baseline")
add_dependencies(protocol-baseline buf)
