find_package(OpenSSL REQUIRED)

add_executable(soak soak.cpp ../support/command.cpp ../support/relay.cpp ../support/server_process.cpp)
set_target_properties(soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_include_directories(soak PRIVATE ${PROJECT_SOURCE_DIR}/tests)
set_source_files_properties(../support/command.cpp
  PROPERTIES COMPILE_DEFINITIONS COTILE_PROGRAMS_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(soak PRIVATE cotile::sdk OpenSSL::SSL)
add_dependencies(soak cotile-server)
