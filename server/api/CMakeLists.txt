find_package(Boost 1.81 REQUIRED COMPONENTS url)

cotile_library(api
  SOURCES api.cpp export_routes.cpp history_routes.cpp image_routes.cpp import_routes.cpp map_routes.cpp
          member_routes.cpp new_maps.cpp query.cpp routes.cpp spool.cpp thumbnails.cpp
  PUBLIC cotile::starter cotile::store
  PRIVATE cotile::access cotile::exchange cotile::history cotile::tiled Boost::url)
