cotile_test(api cotile::api cotile::access cotile::formats cotile::history cotile::room)
