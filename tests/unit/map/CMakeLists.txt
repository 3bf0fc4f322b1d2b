cotile_test(map cotile::map)
