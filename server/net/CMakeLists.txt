find_package(Boost 1.81 REQUIRED)

cotile_library(net
  SOURCES address.cpp admission.cpp answers.cpp door.cpp failed_sign_ins.cpp health.cpp heavy_places.cpp http.cpp
          http_link.cpp listener.cpp messages.cpp node_proof.cpp outbox.cpp relay.cpp upgrade.cpp websocket.cpp
          weight.cpp
  PUBLIC cotile::host
  PRIVATE cotile::access cotile::api cotile::editor Boost::headers spdlog::spdlog)
