#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <utility>

#include "cotile/api/thumbnails.hpp"
#include "cotile/host/host.hpp"
#include "cotile/net/allowance.hpp"
#include "cotile/net/door.hpp"
#include "cotile/net/failed_sign_ins.hpp"
#include "cotile/net/heavy_places.hpp"
#include "cotile/net/listener.hpp"

namespace cotile::net {

// What a connection knows of its server. Any thread may use what is mutable.
struct Site {
  Site(Host& served, Options given, std::int64_t free_descriptors)
      : host(served), options(std::move(given)), door(host.limits(), free_descriptors) {}

  [[nodiscard]] std::chrono::seconds time_limit(Limit limit) const {
    return std::chrono::seconds(host.limits()[limit]);
  }

  Host& host;
  Options options;
  mutable Door door;
  mutable FailedSignIns failed_sign_ins{host.limits()};
  mutable Allowance incoming_bytes{host.limits()[Limit::incoming_bytes]};
  mutable HeavyPlaces heavy_places{host.limits()};
  mutable api::Thumbnails thumbnails;
  mutable std::atomic<bool> stopping = false;
};
using SharedSite = std::shared_ptr<const Site>;

}  // namespace cotile::net
