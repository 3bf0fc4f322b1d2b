cotile_library(access
  SOURCES invitations.cpp rights.cpp tokens.cpp
  PUBLIC cotile::proto cotile::store)
