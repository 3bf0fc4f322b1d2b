#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "common/edits/rights.hpp"
#include "server/api/api.hpp"

namespace cotile::api {

enum class Body : std::uint8_t { json, upload };

// A heavy request may take many seconds, or much memory.
enum class Work : bool { light, heavy };

// A GET reads one snapshot of the store, unless its handler takes its own and checks the member's access in
// that.
enum class Snapshot : bool { shared, own };

struct Route {
  std::string_view method;
  std::string_view pattern;          // "*" stands for any one segment, and a last "**" for the rest.
  std::optional<Right> right;        // None if the route needs no token.
  Response (*handler)(const Call&);  // May throw Refused.
  Work work = Work::light;
  Body body = Body::json;
  Snapshot snapshot = Snapshot::shared;

  // Whether the route's first argument is a map's name.
  [[nodiscard]] bool is_about_a_map() const { return pattern.starts_with("/api/v1/maps/*"); }
};

std::span<const Route> routes();

}  // namespace cotile::api
