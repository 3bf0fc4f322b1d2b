#pragma once

// A request to open a WebSocket, apart from the socket and from Beast.

#include <string>
#include <string_view>

#include "cotile/net/site.hpp"

namespace cotile::net {

struct UpgradeHeaders {
  std::string_view origin;
  std::string_view host;
  std::string_view key;
  std::string_view version;
  std::string_view node_proof;
};

struct Upgrade {
  std::string map_name;
  // Only what Beast needs to answer it. It has room for 1,536 bytes, and a site's cookies can be more.
  std::string request;
  std::string node_proof;  // For the answer, if the caller is another node.
};

// Throws Refused.
Upgrade check_upgrade(const UpgradeHeaders& headers, std::string_view map_name, const Site& site);

}  // namespace cotile::net
