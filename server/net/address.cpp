#include "server/net/address.hpp"

#include <algorithm>
#include <stdexcept>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fmt/core.h>

#include "common/base/text.hpp"

namespace cotile::net {

Address parse_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const auto port =
      colon == std::string_view::npos ? std::nullopt : parsed<std::uint16_t>(text.substr(colon + 1));
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!port || host.empty() || host.find('/') != std::string_view::npos) {
    throw std::invalid_argument(fmt::format(
        "\"{}\" is not HOST:PORT. Write 127.0.0.1:8420 for this machine alone, or 0.0.0.0:8420 for all.",
        text));
  }
  return {std::string(host), *port};
}

std::string to_string(const Address& address) {
  if (address.host.find(':') != std::string::npos) return fmt::format("[{}]:{}", address.host, address.port);
  return fmt::format("{}:{}", address.host, address.port);
}

bool is_every_interface(const Address& listening) {
  return listening.host == "0.0.0.0" || listening.host == "::";
}

Address reachable(Address listening) {
  if (listening.host == "0.0.0.0") listening.host = "127.0.0.1";
  if (listening.host == "::") listening.host = "::1";
  return listening;
}

std::optional<std::string> socket_map_name(std::string_view target) {
  constexpr std::string_view before = "/api/v1/maps/";
  constexpr std::string_view after = "/socket";
  std::string_view path = target.substr(0, target.find('?'));
  if (!path.starts_with(before)) return std::nullopt;
  path.remove_prefix(before.size());
  if (!path.ends_with(after)) return std::nullopt;
  path.remove_suffix(after.size());
  const auto encoded = boost::urls::make_pct_string_view(path);
  return encoded ? encoded->decode() : std::string(path);
}

std::string socket_path(std::string_view map_name) {
  return fmt::format("/api/v1/maps/{}/socket", boost::urls::encode(map_name, boost::urls::unreserved_chars));
}

bool origin_allowed(std::string_view origin, std::string_view host, std::span<const std::string> further) {
  if (origin.empty()) return true;
  // Either scheme: behind a TLS proxy the page is https while the request that arrives here is not.
  const std::size_t scheme_end = origin.find("://");
  if (scheme_end != std::string_view::npos && boost::iequals(origin.substr(scheme_end + 3), host))
    return true;
  return std::ranges::any_of(further, [origin](std::string_view allowed) {
    if (allowed.ends_with('/')) allowed.remove_suffix(1);
    return boost::iequals(origin, allowed);
  });
}

}  // namespace cotile::net
