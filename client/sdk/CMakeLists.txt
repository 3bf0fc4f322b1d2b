find_package(Boost 1.81 REQUIRED COMPONENTS url)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)

cotile_library(sdk
  SOURCES api.cpp area.cpp backup.cpp bot.cpp edit.cpp endpoint.cpp
          internal/address.cpp internal/checked.cpp internal/random.cpp internal/runner.cpp internal/session.cpp
          internal/transport.cpp
  PUBLIC cotile::core cotile::proto
  PRIVATE Boost::url OpenSSL::SSL Threads::Threads)
