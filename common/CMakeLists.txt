add_subdirectory(map)
add_subdirectory(view)
add_subdirectory(formats)
add_subdirectory(starter)
