#pragma once

#include <string>

#include "server/api/visits.hpp"
#include "server/net/io.hpp"

namespace cotile::net {

// Keeps a connection to the map open for the member until a minute after the last call, so that people there
// see them. It is only a courtesy, so failures are ignored. Call it on the event loop of HTTP connections.
void show_appearance(const SharedContext& context, const Executor& executor,
                     const api::Appearance& appearance, const std::string& address);

}  // namespace cotile::net
