#pragma once

#include <string_view>

#include <google/protobuf/message.h>

namespace cotile::cli {

// Reads ProtoJSON of the plain kind that generators write, ten times as fast as protobuf's own parser. It
// gives the same message or returns false, so that parser stays the judge of all else and words every error.
bool read_plain_json(std::string_view text, google::protobuf::Message& message);

}  // namespace cotile::cli
