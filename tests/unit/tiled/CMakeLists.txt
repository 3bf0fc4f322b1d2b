find_package(fmt REQUIRED)

cotile_test(tiled cotile::tiled cotile::starter cotile::view fmt::fmt)
