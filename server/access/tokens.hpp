#pragma once

// A member is whoever holds the member's token. Tokens are random, and only their hashes are stored.

#include <optional>
#include <string>
#include <string_view>

#include "cotile/v1/access.pb.h"
#include "cotile/v1/api.pb.h"

namespace cotile {

class Database;

// Reads only. Throws Refused (UNAUTHENTICATED).
v1::Member authenticate(Database& database, std::string_view token);

// Throws Refused if the name is unfit or taken, or the role is none.
v1::NewMember create_member(Database& database, std::string_view name, v1::Member::Role role);

struct AdminSetup {
  bool first_start = false;               // There was no admin yet.
  std::optional<std::string> made_token;  // To be printed now: it cannot be read again.
};

// For each start. A token that is not empty becomes that of the member "admin", in place of the last one.
// Without one, the first start makes one. Throws Refused if the token could not be sent in a header.
AdminSetup set_up_admin(Database& database, std::string_view configured_token);

}  // namespace cotile
