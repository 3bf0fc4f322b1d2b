add_executable(conformance_driver driver.cpp)
set_target_properties(conformance_driver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(conformance_driver PRIVATE cotile::sdk)

foreach(library IN ITEMS cpp python typescript)
  add_test(NAME conformance.${library} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${library})
  set_tests_properties(conformance.${library} PROPERTIES TIMEOUT 600 ENVIRONMENT COTILE_BUILD=${PROJECT_BINARY_DIR})
endforeach()
