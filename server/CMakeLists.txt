add_subdirectory(store)
add_subdirectory(access)
add_subdirectory(history)
add_subdirectory(room)
add_subdirectory(api)
add_subdirectory(editor)
add_subdirectory(host)
add_subdirectory(net)

find_package(CLI11 REQUIRED)

add_executable(cotile-server main.cpp options.cpp)
target_compile_definitions(cotile-server PRIVATE COTILE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cotile-server PRIVATE cotile::access cotile::api cotile::net CLI11::CLI11 spdlog::spdlog)
