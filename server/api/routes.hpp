#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <google/protobuf/message.h>

#include "cotile/access/rights.hpp"
#include "cotile/api/api.hpp"

namespace cotile::api {

inline constexpr std::uint64_t json_bytes_max = std::uint64_t{64} << 10;
inline constexpr std::uint64_t upload_bytes_max = std::uint64_t{64} << 20;

// A request that has found its route, from a member who has the route's right.
struct Call {
  v1::Member member;
  std::vector<std::string> arguments;  // What stood for each "*" of the pattern, decoded.
  std::string_view body;
  std::string_view if_none_match;
  Services& services;
};

struct Route {
  std::string_view method;
  std::string_view pattern;  // "*" stands for any one segment.
  Right right;
  Response (*handler)(const Call&);  // May throw Refused.
  std::uint64_t body_bytes_max = json_bytes_max;
};

std::span<const Route> routes();

Response json_response(const google::protobuf::Message& message, unsigned status = 200);

}  // namespace cotile::api
