cotile_test(core cotile::core)
