cotile_test(view cotile::view)
