cotile_test(api cotile::api cotile::access cotile::backup cotile::formats cotile::history)
cotile_test_on_postgres(api *)
