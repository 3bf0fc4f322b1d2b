find_package(PNG REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)

cotile_library(image PUBLIC cotile::map cotile::view PRIVATE PNG::PNG fmt::fmt ${STB_LIBRARY})
