# The programs behind scripts/bench. Unlike tests, they are optimised.
add_compile_options(-O2)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# Every program of these folders, the server that they measure, and the command that sets its maps up.
add_custom_target(bench)
add_dependencies(bench cotile-server cotile)
get_directory_property(folders SUBDIRECTORIES)
foreach(folder IN LISTS folders)
  get_directory_property(programs DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  add_dependencies(bench ${programs})
endforeach()
