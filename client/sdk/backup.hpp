#pragma once

#include <iosfwd>

#include "cotile/sdk/endpoint.hpp"

namespace cotile {

// Has the server make a verified copy of all that it holds, and writes that to `out` as it arrives, or until
// `out` fails. For admins. Throws Refused, or ConnectionError, after which what was written is of no use.
void download_backup(const Endpoint& endpoint, std::ostream& out);

}  // namespace cotile
