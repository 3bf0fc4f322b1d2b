# What find_package(cotile) reads. Link cotile::sdk.

include(CMakeFindDependencyMacro)
find_dependency(Boost 1.81 COMPONENTS url)
find_dependency(fmt)
find_dependency(OpenSSL)
find_dependency(Protobuf)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/cotile-targets.cmake)
