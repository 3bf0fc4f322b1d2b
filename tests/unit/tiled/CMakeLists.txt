find_package(fmt REQUIRED)

cotile_test(tiled cotile::tiled cotile::starter cotile::view fmt::fmt)
target_sources(tiled_test PRIVATE ../../support/command.cpp)
target_compile_definitions(tiled_test PRIVATE COTILE_PROGRAMS_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
