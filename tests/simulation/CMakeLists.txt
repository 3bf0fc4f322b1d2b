cotile_test(simulation cotile::room cotile::sdk)
add_subdirectory(faults)
