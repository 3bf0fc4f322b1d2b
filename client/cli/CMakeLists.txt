find_package(CLI11 REQUIRED)
find_library(STORM_LIBRARY storm REQUIRED)

cotile_library(cli
  SOURCES
    area_commands.cpp art_commands.cpp backup_command.cpp command_line.cpp edit_reader.cpp
    exchange_commands.cpp files.cpp
    history_commands.cpp layer_commands.cpp lock_commands.cpp map_commands.cpp member_commands.cpp
    object_commands.cpp output.cpp progress.cpp read_commands.cpp render_command.cpp send_command.cpp
    stroke_commands.cpp times.cpp undo_commands.cpp values.cpp version_commands.cpp warcraft_archive.cpp
  PUBLIC cotile::sdk
  PRIVATE cotile::exchange cotile::view CLI11::CLI11 ${STORM_LIBRARY})
# Its files use the same names for their options.
set_target_properties(cotile_cli PROPERTIES UNITY_BUILD OFF)
# Slow as CLI11 is to optimise, do not build this file with -O0: the linker would take its copies of std::string's
# members for the whole program, and protobuf would call them too.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS COTILE_VERSION="${PROJECT_VERSION}")

add_executable(cotile main.cpp)
target_link_libraries(cotile PRIVATE cotile::cli)
