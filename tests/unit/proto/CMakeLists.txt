cotile_test(proto cotile::proto)
