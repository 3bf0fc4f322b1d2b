cotile_library(merge PUBLIC cotile::edits PRIVATE cotile::formats cotile::view)
