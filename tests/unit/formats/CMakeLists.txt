find_package(ZLIB REQUIRED)

cotile_test(formats cotile::formats ZLIB::ZLIB)
