cotile_test(access cotile::access cotile::store)
