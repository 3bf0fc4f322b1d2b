find_package(SQLite3 REQUIRED)
cotile_test(durability cotile::host SQLite::SQLite3)
