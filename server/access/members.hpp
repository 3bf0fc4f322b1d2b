#pragma once

// Making, changing and revoking members, and which maps each may see.

#include <string_view>

#include "common/edits/rights.hpp"
#include "cotile/v1/api.pb.h"
#include "server/store/maps/catalog.hpp"
#include "server/store/records.hpp"

namespace cotile {

// Throws Refused (INVALID) unless it is viewer, editor, bot or admin.
void check_role(v1::Member::Role role);

// Spaces around the name are dropped. The member sees all maps, and has no credential yet. Throws Refused if
// the role or the name is invalid, or the name looks like another member's.
v1::Member create_member(Database& database, std::string_view name, v1::Member::Role role);

// An admin who stops being one loses the invitations and sign-in links that they made.
// Throws Refused, also if no admin would be left.
v1::Member change_member(Database& database, MemberId id, const v1::ChangeMember& change);

// Also withdraws the invitations that the member created or joined with, and lists them in the result. The
// name stays taken, since history shows it. Throws Refused: NOT_FOUND, or IN_USE for the last admin.
v1::Member revoke_member(Database& database, MemberId id, UnixMs now);

// Throws Refused: NOT_FOUND, or INVALID for a revoked member.
v1::Member active_member(Database& database, MemberId id);

[[nodiscard]] bool may_see(const v1::Member& member, const MapEntry& map);

// Throws Refused (NOT_FOUND), alike for a map that does not exist and for one that the member may not see.
MapEntry map_seen_by(Database& database, const v1::Member& member, std::string_view name);

// Whoever has access to only some projects may create, rename and delete only maps inside those.
void require_in_own_project(Database& database, const v1::Member& member, std::string_view map_name);

}  // namespace cotile
