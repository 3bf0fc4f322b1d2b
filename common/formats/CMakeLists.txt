find_package(Boost 1.81 REQUIRED COMPONENTS json)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED GLOBAL)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

cotile_library(formats
  PUBLIC cotile::image cotile::messages pugixml::pugixml fmt::fmt
  PRIVATE cotile::edits cotile::starter cotile::view Boost::json ICU::uc LibArchive::LibArchive PkgConfig::sodium
          PkgConfig::zstd ZLIB::ZLIB ${CSV_LIBRARY})
