#include "server/access/invitations.hpp"

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "common/wire/refused.hpp"
#include "server/access/members.hpp"
#include "server/store/digest.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/members/members.hpp"

namespace cotile {
namespace {

// Too long to guess, so codes need neither salt nor a limit on attempts.
constexpr std::size_t code_bytes = 16;

constexpr std::chrono::milliseconds default_lifetime = std::chrono::days(7);

bool has_expired(const InvitationTerms& terms, UnixMs now) {
  return terms.expires_ms != 0 && terms.expires_ms <= now;
}

v1::Invitation to_message(const InvitationEntry& entry) {
  v1::Invitation invitation;
  invitation.set_id(raw(entry.id));
  invitation.set_role(entry.terms.role);
  invitation.set_map(entry.map_name);
  invitation.set_expires_ms(entry.terms.expires_ms);
  return invitation;
}

UnixMs expiry_of(const v1::CreateInvitation& wanted, UnixMs now) {
  if (wanted.never_expires() && wanted.expires_ms() != 0) {
    throw Refused(v1::Refusal::INVALID,
                  "An invitation takes expiresMs or neverExpires. Leave one of them out.");
  }
  if (wanted.never_expires()) return 0;
  return wanted.expires_ms() != 0 ? wanted.expires_ms() : now + default_lifetime.count();
}

InvitationTerms checked_terms(Database& database, const v1::CreateInvitation& wanted, UnixMs now) {
  check_role(wanted.role());
  InvitationTerms terms{.role = wanted.role(), .expires_ms = expiry_of(wanted, now)};
  if (has_expired(terms, now)) {
    throw Refused(v1::Refusal::INVALID,
                  "The expiry {} is in the past. Give a later time, in milliseconds since 1970, or none.",
                  terms.expires_ms);
  }
  if (wanted.map().empty()) return terms;
  if (terms.role == v1::Member::ADMIN) {
    throw Refused(v1::Refusal::INVALID,
                  "An admin cannot be kept to one map. Leave out the map, or invite an editor.");
  }
  terms.only_map = map_named(database, wanted.map()).id;
  return terms;
}

InvitationEntry usable_invitation(Database& database, std::string_view code, UnixMs now) {
  std::optional<InvitationEntry> entry = find_invitation(database, hex_digest(code));
  if (!entry) {
    throw Refused(v1::Refusal::NOT_FOUND,
                  "This server does not know that invitation. Check that the link was copied whole.");
  }
  if (entry->withdrawn) {
    throw Refused(v1::Refusal::FORBIDDEN, "This invitation has been withdrawn. Ask an admin for a new one.");
  }
  if (has_expired(entry->terms, now)) {
    throw Refused(v1::Refusal::FORBIDDEN, "This invitation has expired. Ask an admin for a new one.");
  }
  if (entry->terms.only_map && !find_map(database, *entry->terms.only_map)) {
    throw Refused(v1::Refusal::NOT_FOUND,
                  "The map that this invitation is for has been deleted. Ask an admin to restore it.");
  }
  return *std::move(entry);
}

}  // namespace

v1::Invitation create_invitation(Database& database, MemberId author, const v1::CreateInvitation& wanted,
                                 UnixMs now) {
  const InvitationTerms terms = checked_terms(database, wanted, now);
  const std::string code = random_hex(code_bytes);
  v1::Invitation invitation = to_message(add_invitation(database, author, terms, hex_digest(code)));
  invitation.set_code(code);
  return invitation;
}

v1::InvitationList open_invitations(Database& database, UnixMs now) {
  v1::InvitationList list;
  for (const InvitationEntry& entry : list_invitations(database)) {
    if (!has_expired(entry.terms, now)) *list.add_invitations() = to_message(entry);
  }
  return list;
}

v1::Invitation withdraw_invitation(Database& database, InvitationId id) {
  const std::optional<InvitationEntry> entry = mark_withdrawn(database, id);
  if (!entry) {
    throw Refused(v1::Refusal::NOT_FOUND,
                  "There is no invitation with the id {}. /api/v1/invitations lists them.", raw(id))
        .or_plainly("That invitation has already ended.");
  }
  return to_message(*entry);
}

v1::Invitation invitation_with_code(Database& database, std::string_view code, UnixMs now) {
  return to_message(usable_invitation(database, code, now));
}

v1::Member accept_invitation(Database& database, const v1::Join& join, UnixMs now) {
  const InvitationEntry invitation = usable_invitation(database, join.code(), now);
  const MemberId member = create_member(database, join.name(), invitation.terms.role).id();
  if (invitation.terms.only_map) set_maps(database, member, std::array{*invitation.terms.only_map});
  record_joining(database, member, invitation.id);
  return member_with_id(database, member);
}

}  // namespace cotile
