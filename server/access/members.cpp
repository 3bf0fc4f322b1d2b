#include "server/access/members.hpp"

#include <algorithm>
#include <vector>

#include "common/edits/edits.hpp"
#include "common/wire/refused.hpp"
#include "server/access/members.hpp"
#include "server/access/names.hpp"
#include "server/store/members/credentials.hpp"
#include "server/store/members/invitations.hpp"
#include "server/store/members/members.hpp"

namespace cotile {
namespace {

bool is_active_admin(const v1::Member& member) {
  return member.role() == v1::Member::ADMIN && !member.revoked();
}

// `verb` completes "cannot be".
void require_another_admin(Database& database, const v1::Member& member, std::string_view verb) {
  if (!is_active_admin(member) || std::ranges::count_if(list_members(database), is_active_admin) > 1) return;
  throw Refused(v1::Refusal::IN_USE, "{} is the last admin, and cannot be {}. Make another admin first.",
                quote(member.name()), verb);
}

void require_distinct_name(Database& database, std::string_view name) {
  if (folded_name(name).empty()) {
    throw Refused(v1::Refusal::INVALID,
                  "The member name is invisible. Give one with a letter or a digit in it.");
  }
  for (const v1::Member& member : list_members(database)) {
    if (!names_look_alike(name, member.name())) continue;
    throw Refused(v1::Refusal::ALREADY_EXISTS, "There is already a member named {}{}. Choose another name.",
                  quote(member.name()), name == member.name() ? "" : ", which looks the same");
  }
}

}  // namespace

void check_role(v1::Member::Role role) {
  if (role == v1::Member::ROLE_UNSPECIFIED || !v1::Member::Role_IsValid(role)) {
    throw Refused(v1::Refusal::INVALID, "A member needs a role: viewer, editor, bot or admin.");
  }
}

v1::Member create_member(Database& database, std::string_view name, v1::Member::Role role) {
  while (name.starts_with(' ')) name.remove_prefix(1);
  while (name.ends_with(' ')) name.remove_suffix(1);
  check_name("member", name);
  check_role(role);
  require_distinct_name(database, name);
  return add_member(database, name, role);
}

v1::Member change_member(Database& database, MemberId id, const v1::ChangeMember& change) {
  const v1::Member before = active_member(database, id);
  const v1::Member::Role role = change.role() == v1::Member::ROLE_UNSPECIFIED ? before.role() : change.role();
  check_role(role);
  const bool will_be_guest = change.has_access() ? !change.access().maps().empty() : is_guest(before);
  if (role == v1::Member::ADMIN && will_be_guest) {
    throw Refused(v1::Refusal::INVALID,
                  "An admin cannot be kept to some maps. Give {} access to all maps, or another role.",
                  quote(before.name()));
  }
  std::vector<MapId> maps;
  for (const std::string& name : change.access().maps()) maps.push_back(map_named(database, name).id);

  if (before.role() == v1::Member::ADMIN && role != v1::Member::ADMIN) {
    require_another_admin(database, before, "given another role");
    withdraw_invitations_by(database, id);
    remove_sign_in_links(database, id);
  }
  set_role(database, id, role);
  if (change.has_access()) set_maps(database, id, maps);
  return member_with_id(database, id);
}

v1::Member revoke_member(Database& database, MemberId id, UnixMs now) {
  v1::Member member = member_with_id(database, id);
  require_another_admin(database, member, "revoked");
  set_revoked(database, id, true);
  remove_sign_in_links(database, id);
  member.set_revoked(true);
  for (const InvitationId invitation : open_invitations_of(database, id, now)) {
    mark_withdrawn(database, invitation);
    member.add_ended_invitations(raw(invitation));
  }
  return member;
}

v1::Member active_member(Database& database, MemberId id) {
  v1::Member member = member_with_id(database, id);
  if (member.revoked()) {
    throw Refused(v1::Refusal::INVALID, "{} has been revoked. Invite them again, under another name.",
                  quote(member.name()));
  }
  return member;
}

bool may_see(const v1::Member& member, const MapEntry& map) {
  return may_see(member, raw(map.id), raw(map.project));
}

MapEntry map_seen_by(Database& database, const v1::Member& member, std::string_view name) {
  MapEntry map = map_named(database, name);
  if (!may_see(member, map)) throw no_such_map(name);
  return map;
}

void require_in_own_project(Database& database, const v1::Member& member, std::string_view map_name) {
  if (!is_guest(member)) return;
  const std::optional<MapEntry> project = find_map(database, project_name_in(map_name));
  if (project && project->name != map_name && may_see(member, *project)) return;
  throw Refused(v1::Refusal::FORBIDDEN,
                "{} is not a map of a project that {} was invited to. Ask an admin for access to all maps.",
                quote(map_name), quote(member.name()));
}

}  // namespace cotile
