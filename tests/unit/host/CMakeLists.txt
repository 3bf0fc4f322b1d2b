cotile_test(host cotile::host cotile::api)
