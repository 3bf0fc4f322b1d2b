find_package(Boost 1.81 REQUIRED COMPONENTS url)


cotile_library(api
  PUBLIC cotile::limits cotile::metrics cotile::starter cotile::store
  PRIVATE cotile::access cotile::folder cotile::formats cotile::history Boost::url)
