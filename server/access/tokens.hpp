#pragma once

// A member is whoever holds the member's token. Tokens are random, and only their hashes are stored.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "cotile/proto/refused.hpp"
#include "cotile/store/records.hpp"
#include "cotile/v1/access.pb.h"
#include "cotile/v1/api.pb.h"

namespace cotile {

class Database;

// The server makes longer ones, but COTILE_ADMIN_TOKEN may be anything.
inline constexpr std::size_t unguessable_token_length = 32;

// A token was tried, in vain.
class SignInFailed : public Refused {
 public:
  using Refused::Refused;
};

// Reads only. Throws Refused (UNAUTHENTICATED) for no token, and SignInFailed for a wrong one. A guesser's
// short token is not checked: it fails as UNAVAILABLE, so that a client with the right one keeps trying.
v1::Member authenticate(Database& database, std::string_view token, bool from_guesser = false);

// Nothing for a member who sees all maps.
std::optional<MapId> only_map_of(const v1::Member& member);

// Throws Refused (INVALID) if it is none of the four.
void check_role(v1::Member::Role role);

// Spaces round the name are dropped. Throws Refused if the name is unfit or taken, or the role is none.
v1::NewMember create_member(Database& database, std::string_view name, v1::Member::Role role,
                            std::optional<MapId> only_map = std::nullopt);

// Ends the member's token and the invitations that they made. Their name stays taken, for history.
// Throws Refused: NOT_FOUND, or IN_USE for the last admin.
v1::Member revoke_member(Database& database, MemberId id);

// What a revoked member is told.
v1::Refusal access_revoked();

struct AdminSetup {
  bool first_start = false;               // There was no admin yet.
  std::optional<std::string> made_token;  // To be printed now: it cannot be read again.
  bool stays_revoked = false;             // The configured token is the one that was revoked.
};

// For each start. A token that is not empty becomes that of the member "admin", in place of the last one.
// Without one, the first start makes one. A new token reinstates a revoked "admin"; the revoked token does
// not, or a restart would undo the revoking. Throws Refused if the token could not be sent in a header.
AdminSetup set_up_admin(Database& database, std::string_view configured_token);

}  // namespace cotile
