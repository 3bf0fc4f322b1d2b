find_package(Boost 1.81 REQUIRED COMPONENTS json)
find_package(CLI11 REQUIRED)
find_library(GIT2_LIBRARY git2 REQUIRED)
find_library(STORM_LIBRARY storm REQUIRED)

cotile_library(cli
  PUBLIC cotile::sdk
  PRIVATE cotile::formats cotile::view Boost::json CLI11::CLI11 ${GIT2_LIBRARY} ${STORM_LIBRARY})
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS COTILE_VERSION="${PROJECT_VERSION}")

add_executable(cotile main.cpp)
target_link_libraries(cotile PRIVATE cotile::cli)
