add_subdirectory(store)
add_subdirectory(access)
