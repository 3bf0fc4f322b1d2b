#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "server/access/passwords.hpp"
#include "server/api/thumbnails.hpp"
#include "server/net/budget.hpp"
#include "server/net/connection_limiter.hpp"
#include "server/net/failed_sign_ins.hpp"
#include "server/net/options.hpp"
#include "server/net/proxies.hpp"
#include "server/runtime/host.hpp"

namespace cotile::net {

class Visit;

// What all connections share. The mutable members, except for `visits`, are safe to use from any thread.
struct ServerContext {
  ServerContext(Host& served, Options given, std::int64_t free_descriptors)
      : host(served),
        options(std::move(given)),
        connection_limiter(host.limits(), free_descriptors, host.member_limits()) {}

  [[nodiscard]] std::chrono::seconds time_limit(Limit limit) const {
    return std::chrono::seconds(host.limits()[limit]);
  }

  [[nodiscard]] Budget budget(Limit limit, std::string_view things) const {
    return {host.limits(), limit, things, host.member_limits()};
  }

  Host& host;
  Options options;
  TrustedProxies proxies{options.trusted_proxies};
  mutable ConnectionLimiter connection_limiter;
  mutable FailedSignIns failed_sign_ins{host.limits()};
  mutable PasswordTries password_tries;
  mutable Budget incoming_bytes = budget(Limit::incoming_bytes, "large messages are on their way in");
  mutable Budget outgoing_bytes = budget(Limit::outgoing_bytes, "large answers are waiting to be read");
  mutable Budget light_requests = budget(Limit::requests, "requests are under way");
  mutable Budget heavy_requests = budget(Limit::heavy_requests, "exports, uploads and copies are under way");
  mutable api::Thumbnails thumbnails;
  mutable std::atomic<bool> stopping = false;
  // The maps on which each member's agent appears, last used last. Only the loop of HTTP connections uses it.
  mutable std::map<MemberId, std::vector<std::weak_ptr<Visit>>> visits;
};
using SharedContext = std::shared_ptr<const ServerContext>;

}  // namespace cotile::net
