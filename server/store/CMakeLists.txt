find_package(SQLite3 3.37 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

cotile_library(store
  SOURCES audit.cpp catalog.cpp data_folder.cpp database.cpp digest.cpp folding.cpp gestures.cpp images.cpp
          invitations.cpp map_store.cpp members.cpp schema.cpp staging.cpp store_file.cpp versions.cpp
          write_ahead_log.cpp
  PUBLIC cotile::proto
  PRIVATE SQLiteCpp SQLite::SQLite3 PkgConfig::sodium)
