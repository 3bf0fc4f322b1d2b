#include "server/access/admin.hpp"

#include <algorithm>
#include <optional>

#include "common/edits/edits.hpp"
#include "common/wire/refused.hpp"
#include "server/access/credentials.hpp"
#include "server/store/digest.hpp"
#include "server/store/members/members.hpp"

namespace cotile {
namespace {

constexpr std::string_view admin_name = "admin";

void check_configured_token(Database& database, std::string_view token) {
  const auto is_visible_ascii = [](char character) { return character > ' ' && character <= '~'; };
  if (!std::ranges::all_of(token, is_visible_ascii)) {
    throw Refused(v1::Refusal::INVALID,
                  "COTILE_ADMIN_TOKEN holds a space, a line break or a character outside ASCII, which a "
                  "header cannot carry. `openssl rand -hex 24` makes a good token.");
  }
  const std::optional<Credential> known = find_credential(database, hex_digest(token));
  if (!known) return;
  if (const v1::Member holder = member_with_id(database, known->member); holder.name() != admin_name) {
    throw Refused(v1::Refusal::ALREADY_EXISTS,
                  "COTILE_ADMIN_TOKEN is the token of the member {}. Give the admin a token of its own.",
                  quote(holder.name()));
  }
}

void sign_out_everywhere(Database& database, MemberId member) {
  for (const Credential& credential : live_credentials(database, member))
    end_credential(database, credential);
  remove_sign_in_links(database, member);
  set_password_hash(database, member, "");
}

void reinstate(Database& database, const v1::Member& admin) {
  if (admin.revoked()) sign_out_everywhere(database, admin.id());
  set_revoked(database, admin.id(), false);
  set_role(database, admin.id(), v1::Member::ADMIN);
  set_maps(database, admin.id(), {});
}

void replace_admin_token(Database& database, const v1::Member& admin, std::string_view hash, UnixMs now) {
  for (const Credential& last : live_credentials(database, admin.id())) {
    if (last.kind != Credential::Kind::admin_token) continue;
    remove_credential(database, last.id);
    sign_out_everywhere(database, admin.id());
  }
  reinstate(database, admin);
  const Credential token{.member = admin.id(),
                         .kind = Credential::Kind::admin_token,
                         .name = "COTILE_ADMIN_TOKEN",
                         .created_ms = now};
  add_credential(database, token, hash);
}

// Release 0.1 printed the admin's token, so it may be in a log. Only such a token has no date.
bool end_printed_token(Database& database, MemberId admin) {
  const std::vector<Credential> held = live_credentials(database, admin);
  const auto printed = std::ranges::find(held, 0, &Credential::created_ms);
  if (printed != held.end()) remove_credential(database, printed->id);
  return printed != held.end();
}

}  // namespace

AdminSetup set_up_admin(Database& database, std::string_view configured_token, UnixMs now) {
  if (!configured_token.empty()) check_configured_token(database, configured_token);
  const std::optional<v1::Member> found = find_member(database, admin_name);
  const v1::Member admin = found ? *found : add_member(database, admin_name, v1::Member::ADMIN);
  AdminSetup setup{.first_start = !found};
  if (configured_token.empty()) {
    setup.ended_printed_token = !admin.revoked() && end_printed_token(database, admin.id());
    if (setup.first_start || setup.ended_printed_token)
      setup.link_code = create_sign_in_link(database, admin.id(), admin.id(), now).code();
    return setup;
  }

  const std::string hash = hex_digest(configured_token);
  if (const std::optional<Credential> known = find_credential(database, hash)) {
    setup.stays_revoked = admin.revoked() || known->kind == Credential::Kind::revoked_admin_token;
  } else {
    replace_admin_token(database, admin, hash, now);
  }
  return setup;
}

std::string create_admin_link(Database& database, UnixMs now) {
  const std::optional<v1::Member> admin = find_member(database, admin_name);
  if (!admin) {
    throw Refused(v1::Refusal::NOT_FOUND,
                  "This store has no admin yet. Start the server, which prints a link.");
  }
  reinstate(database, *admin);
  return create_sign_in_link(database, admin->id(), admin->id(), now).code();
}

}  // namespace cotile
