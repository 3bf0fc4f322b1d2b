#pragma once

// The member "admin". The first start creates it, and the server's operator can always sign in as it.

#include <string>
#include <string_view>

#include "server/store/records.hpp"

namespace cotile {

struct AdminSetup {
  bool first_start = false;    // There was no admin yet.
  bool stays_revoked = false;  // The configured token has been revoked, or "admin" has.
  bool ended_printed_token = false;
  std::string link_code;  // Of a sign-in link, if "admin" might otherwise have no way in.
};

// Called on each start. A new token replaces the previous one, signs "admin" out everywhere, and reinstates
// it. A revoked token is ignored, or a restart would undo the revocation. Throws Refused if the token is
// another member's, or cannot be sent in a header.
AdminSetup set_up_admin(Database& database, std::string_view configured_token, UnixMs now);

// Reinstates "admin", and gives the code of a new sign-in link. Throws Refused if no server has used the
// store.
std::string create_admin_link(Database& database, UnixMs now);

}  // namespace cotile
