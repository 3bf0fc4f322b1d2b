#pragma once

#include <random>
#include <string>

#include <google/protobuf/message.h>

namespace cotile::fuzz {

// As libFuzzer would.
std::string mutate_bytes(std::string bytes);

// Changes one field, at any depth. Numbers tend to the edges of their types.
void mutate_field(google::protobuf::Message& message, std::minstd_rand& random);

}  // namespace cotile::fuzz
