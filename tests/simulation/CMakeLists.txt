cotile_test(simulation cotile::room cotile::sdk)
