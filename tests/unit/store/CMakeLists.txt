find_package(SQLiteCpp REQUIRED)
cotile_test(store cotile::store SQLiteCpp)
cotile_test_on_postgres(store Connections.*:Snapshots.*:Store.*)
