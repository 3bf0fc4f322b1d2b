find_package(SQLite3 REQUIRED)
cotile_test(simulation cotile::image cotile::room cotile::sdk cotile::view SQLite::SQLite3)
add_subdirectory(faults)
