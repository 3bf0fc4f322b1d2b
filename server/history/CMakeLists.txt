cotile_library(history PUBLIC cotile::edits cotile::store PRIVATE cotile::formats)
