find_package(Boost 1.81 REQUIRED COMPONENTS json url)

cotile_library(api
  PUBLIC cotile::limits cotile::metrics cotile::starter cotile::store
  PRIVATE cotile::access cotile::folder cotile::formats cotile::history cotile::room Boost::json Boost::url)
target_compile_definitions(cotile_api PRIVATE COTILE_VERSION="${PROJECT_VERSION}")
