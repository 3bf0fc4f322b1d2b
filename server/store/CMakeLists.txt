find_package(SQLite3 3.37 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(PostgreSQL 14 REQUIRED)
find_package(spdlog REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

cotile_library(store
  SOURCES
    audit.cpp
    catalog.cpp
    copies.cpp
    data_folder.cpp
    database.cpp
    digest.cpp
    folder_lock.cpp
    folding.cpp
    gestures.cpp
    images.cpp
    invitations.cpp
    map_store.cpp
    members.cpp
    postgres/engine.cpp
    postgres/leases.cpp
    postgres/link.cpp
    postgres/migration.cpp
    postgres/notices.cpp
    postgres/sockets.cpp
    postgres/url.cpp
    schema.cpp
    sqlite/engine.cpp
    sqlite/file.cpp
    sqlite/format.cpp
    sqlite/write_ahead_log.cpp
    staging.cpp
    transfer.cpp
    versions.cpp
  PUBLIC cotile::proto
  PRIVATE PostgreSQL::PostgreSQL SQLiteCpp SQLite::SQLite3 PkgConfig::sodium spdlog::spdlog)
