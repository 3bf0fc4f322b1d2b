find_package(Boost 1.81 REQUIRED COMPONENTS url)
find_package(PkgConfig REQUIRED)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET GLOBAL prometheus-cpp-core)

cotile_library(api
  SOURCES api.cpp export_routes.cpp history_routes.cpp image_routes.cpp import_routes.cpp map_routes.cpp
          member_routes.cpp metrics_route.cpp new_maps.cpp query.cpp quotas.cpp routes.cpp spool.cpp thumbnails.cpp
  PUBLIC cotile::meter cotile::starter cotile::store
  PRIVATE cotile::access cotile::exchange cotile::history cotile::tiled Boost::url PkgConfig::prometheus)
