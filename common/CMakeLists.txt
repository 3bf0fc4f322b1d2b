add_subdirectory(map)
