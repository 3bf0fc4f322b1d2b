#pragma once

#include <string>
#include <string_view>

#include <google/protobuf/message.h>

namespace cotile {

// ProtoJSON on one line, with zeros and empty lists spelled out so that readers need no defaults.
std::string to_json(const google::protobuf::Message& message);

// Enum values may be in any case. Throws Refused (MALFORMED), naming what could not be read.
void parse_json(std::string_view text, google::protobuf::Message& message);

}  // namespace cotile
