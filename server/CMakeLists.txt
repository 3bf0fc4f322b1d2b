add_subdirectory(store)
add_subdirectory(access)
add_subdirectory(room)
add_subdirectory(api)
