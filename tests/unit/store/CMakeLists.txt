find_package(SQLiteCpp REQUIRED)
cotile_test(store cotile::store SQLiteCpp)
