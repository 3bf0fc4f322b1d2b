cotile_test(cluster cotile::image cotile::net cotile::sdk cotile::store)
target_sources(cluster_test PRIVATE ../system/raw_client.cpp)
target_compile_definitions(cluster_test PRIVATE COTILE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(cluster_test cotile cotile-server)
