find_package(Boost 1.81 REQUIRED COMPONENTS url)

cotile_library(api
  SOURCES api.cpp history_routes.cpp image_routes.cpp map_routes.cpp member_routes.cpp new_maps.cpp
          query.cpp routes.cpp thumbnails.cpp
  PUBLIC cotile::starter cotile::store
  PRIVATE cotile::access cotile::formats cotile::history Boost::url)
