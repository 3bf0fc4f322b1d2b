find_package(Boost 1.81 REQUIRED)

cotile_library(net
  SOURCES address.cpp health.cpp http.cpp listener.cpp messages.cpp outbox.cpp websocket.cpp
  PUBLIC cotile::host
  PRIVATE cotile::access cotile::api cotile::editor Boost::headers spdlog::spdlog)
