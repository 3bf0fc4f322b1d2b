# A project that takes the bot library from git, as docs/install.md describes.
cmake_minimum_required(VERSION 3.25)
project(island LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(cotile GIT_REPOSITORY ${COTILE_URL} GIT_TAG ${COTILE_COMMIT})
FetchContent_MakeAvailable(cotile)

add_executable(island island.cpp)
target_link_libraries(island PRIVATE cotile::sdk)
