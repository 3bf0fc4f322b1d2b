#pragma once

#include <string>

#include "server/api/visits.hpp"
#include "server/net/io.hpp"

namespace cotile::net {

// Applies the edits exactly once, and returns when they are durable. It goes on if the HTTP client
// leaves, so that no batch is left half done for that.
Task<api::Submission::Result> submit(SharedContext context, const api::Submission& submission,
                                     std::string address);

}  // namespace cotile::net
