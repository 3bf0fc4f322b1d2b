add_executable(soak soak.cpp)
set_target_properties(soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(soak PRIVATE cotile::sdk test_support)
add_dependencies(soak cotile-server)
