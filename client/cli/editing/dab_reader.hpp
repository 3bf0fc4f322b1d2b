#pragma once

#include <string_view>

#include "cotile/v1/edit.pb.h"

namespace cotile::cli {

// Reads a line that is a dab in the plainest JSON, many times as fast as protobuf's parser. It gives the same
// edit or returns false, so that parser stays the judge of all else, and words every error.
bool read_plain_dab(std::string_view line, v1::Edit& edit);

}  // namespace cotile::cli
