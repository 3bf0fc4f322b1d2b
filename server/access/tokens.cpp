#include "cotile/access/tokens.hpp"

#include <algorithm>
#include <utility>

#include "cotile/proto/edits.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/store/digest.hpp"
#include "cotile/store/invitations.hpp"
#include "cotile/store/members.hpp"

namespace cotile {
namespace {

// Too many to guess, which is why a fast hash without salt is enough to store them.
constexpr std::size_t token_bytes = 24;
constexpr std::string_view admin_name = "admin";

bool is_visible_ascii(char character) {
  return character > ' ' && character <= '~';
}

void check_configured_token(Database& database, std::string_view token) {
  if (!std::ranges::all_of(token, is_visible_ascii)) {
    throw Refused(v1::Refusal::INVALID,
                  "COTILE_ADMIN_TOKEN holds a space, a line break or a character outside ASCII, which a "
                  "header cannot carry. `openssl rand -hex 24` makes a good token.");
  }
  const std::optional<v1::Member> holder = find_token_holder(database, hex_digest(token));
  if (holder && holder->name() != admin_name) {
    throw Refused(v1::Refusal::ALREADY_EXISTS,
                  "COTILE_ADMIN_TOKEN is the token of the member {}. Give the admin a token of its own.",
                  quote(holder->name()));
  }
}

bool is_active_admin(const v1::Member& member) {
  return member.role() == v1::Member::ADMIN && !member.revoked();
}

// Typed or pasted, "Ada " would otherwise be a second member who looks like the first.
std::string_view without_outer_spaces(std::string_view name) {
  while (name.starts_with(' ')) name.remove_prefix(1);
  while (name.ends_with(' ')) name.remove_suffix(1);
  return name;
}

}  // namespace

v1::Member authenticate(Database& database, std::string_view token, bool from_guesser) {
  if (token.empty()) {
    throw Refused(
        v1::Refusal::UNAUTHENTICATED,
        "This server needs a token, and none was sent. An admin makes one with `cotile token create`.");
  }
  if (from_guesser && token.size() < unguessable_token_length) {
    throw SignInFailed(v1::Refusal::UNAVAILABLE,
                       "The token was not checked, as it is short enough to guess.");
  }
  std::optional<v1::Member> member = find_token_holder(database, hex_digest(token));
  if (!member) {
    throw SignInFailed(
        v1::Refusal::UNAUTHENTICATED,
        "This server does not know that token. Check that it was copied whole, or ask an admin for "
        "a new one.");
  }
  if (member->revoked()) throw SignInFailed(access_revoked());
  return *std::move(member);
}

std::optional<MapId> only_map_of(const v1::Member& member) {
  if (member.only_map() == 0) return std::nullopt;
  return MapId{member.only_map()};
}

void check_role(v1::Member::Role role) {
  if (role == v1::Member::ROLE_UNSPECIFIED || !v1::Member::Role_IsValid(role)) {
    throw Refused(v1::Refusal::INVALID, "A member needs a role: viewer, editor, bot or admin.");
  }
}

v1::NewMember create_member(Database& database, std::string_view name, v1::Member::Role role,
                            std::optional<MapId> only_map) {
  name = without_outer_spaces(name);
  check_name("member", name);
  check_role(role);
  v1::NewMember created;
  created.set_token(random_hex(token_bytes));
  *created.mutable_member() = add_member(database, name, role, hex_digest(created.token()), only_map);
  return created;
}

v1::Member revoke_member(Database& database, MemberId id) {
  std::optional<v1::Member> member = find_member(database, id);
  if (!member) {
    throw Refused(v1::Refusal::NOT_FOUND, "There is no member with the id {}. /api/v1/members lists them.",
                  id);
  }
  if (is_active_admin(*member) && std::ranges::count_if(list_members(database), is_active_admin) == 1) {
    throw Refused(v1::Refusal::IN_USE,
                  "{} is the last admin, and cannot be revoked. Make another admin first.",
                  quote(member->name()));
  }
  mark_revoked(database, id);
  withdraw_invitations_by(database, id);
  member->set_revoked(true);
  return *std::move(member);
}

v1::Refusal access_revoked() {
  return Refused(v1::Refusal::UNAUTHENTICATED,
                 "An admin has revoked your access to this server. Ask for a new invitation or token.")
      .refusal();
}

AdminSetup set_up_admin(Database& database, std::string_view configured_token) {
  const bool configured = !configured_token.empty();
  if (configured) check_configured_token(database, configured_token);

  if (const std::optional<v1::Member> admin = find_member(database, admin_name)) {
    if (!configured) return {};
    const std::string hash = hex_digest(configured_token);
    if (find_token_holder(database, hash)) return {.stays_revoked = admin->revoked()};
    replace_token(database, admin->id(), hash);
    return {};
  }
  if (configured) {
    add_member(database, admin_name, v1::Member::ADMIN, hex_digest(configured_token));
    return {.first_start = true};
  }
  return {.first_start = true, .made_token = create_member(database, admin_name, v1::Member::ADMIN).token()};
}

}  // namespace cotile
