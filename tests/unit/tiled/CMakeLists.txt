cotile_test(tiled cotile::edits cotile::formats cotile::starter cotile::view fmt::fmt ${STB_LIBRARY})
