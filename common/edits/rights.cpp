#include "common/edits/rights.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "common/edits/edits.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

struct RoleName {
  v1::Member::Role role;
  std::string_view name;
};

constexpr std::array<RoleName, 4> roles{{
    {v1::Member::VIEWER, "viewer"},
    {v1::Member::EDITOR, "editor"},
    {v1::Member::BOT, "bot"},
    {v1::Member::ADMIN, "admin"},
}};

struct Rule {
  std::array<bool, roles.size()> allowed;
  std::string_view action;
};

Rule rule_for(Right right) {
  constexpr bool yes = true;
  constexpr bool no = false;
  // clang-format off
  switch (right) {  //                  viewer editor bot  admin
    case Right::read:           return {{yes,  yes,   yes, yes}, "read maps"};
    case Right::read_metrics:   return {{yes,  yes,   yes, yes}, "read the server's metrics"};
    case Right::edit:           return {{no,   yes,   yes, yes}, "edit maps"};
    case Right::upload_images:  return {{no,   yes,   yes, yes}, "upload images"};
    case Right::create_maps:    return {{no,   yes,   yes, yes}, "create maps"};
    case Right::rename_maps:    return {{no,   yes,   no,  yes}, "rename maps"};
    case Right::delete_maps:    return {{no,   yes,   no,  yes}, "delete maps or versions"};
    case Right::manage_trash:   return {{no,   no,    no,  yes}, "see, restore or purge deleted maps"};
    case Right::manage_members: return {{no,   no,    no,  yes}, "manage members"};
    case Right::revert_others:  return {{no,   no,    no,  yes}, "revert another member's work"};
    case Right::lift_locks:     return {{no,   no,    no,  yes}, "lift another member's lock"};
    case Right::import_archives: return {{no,  no,    no,  yes}, "import an archive with its history"};
    case Right::back_up:        return {{no,   no,    no,  yes}, "back up the server"};
  }
  // clang-format on
  return {};
}

std::vector<std::string_view> roles_allowed_by(const Rule& rule) {
  std::vector<std::string_view> names;
  for (std::size_t column = 0; column < roles.size(); ++column) {
    if (rule.allowed.at(column)) names.push_back(roles.at(column).name);
  }
  return names;
}

// Whatever their role, a member who sees only some maps can do no more than work on them, and look after the
// maps of a project that they see whole.
bool is_barred_as_guest(const v1::Member& member, Right right) {
  if (!is_guest(member) || right == Right::read || right == Right::edit || right == Right::upload_images)
    return false;
  const bool is_about_maps =
      right == Right::create_maps || right == Right::rename_maps || right == Right::delete_maps;
  return !is_about_maps || member.projects().empty();
}

std::string_view name_of(v1::Member::Role role) {
  const auto* found = std::ranges::find(roles, role, &RoleName::role);
  return found == roles.end() ? "no role" : found->name;
}

}  // namespace

bool is_guest(const v1::Member& member) {
  return !member.maps().empty();
}

bool may_see(const v1::Member& member, std::int64_t map, std::int64_t project) {
  return !is_guest(member) ||
         std::ranges::any_of(member.maps(), [&](std::int64_t id) { return id == map || id == project; });
}

bool may(const v1::Member& member, Right right) {
  if (is_barred_as_guest(member, right)) return false;
  const auto* found = std::ranges::find(roles, member.role(), &RoleName::role);
  return found != roles.end() && rule_for(right).allowed.at(static_cast<std::size_t>(found - roles.begin()));
}

v1::Member with_rights(v1::Member member) {
  for (int right = v1::Member::READ; right <= v1::Member::Right_MAX; ++right) {
    if (may(member, static_cast<Right>(right))) member.add_rights(static_cast<v1::Member::Right>(right));
  }
  return member;
}

void require(const v1::Member& member, Right right) {
  if (may(member, right)) return;
  const Rule rule = rule_for(right);
  if (is_barred_as_guest(member, right)) {
    throw Refused(
        v1::Refusal::FORBIDDEN,
        "{} was invited to {}, and may not {}. Ask an admin for access to all maps, with the role {}.",
        quote(member.name()), member.maps_size() == 1 && member.projects().empty() ? "one map" : "some maps",
        rule.action, fmt::join(roles_allowed_by(rule), " or "));
  }
  throw Refused(v1::Refusal::FORBIDDEN, "{} ({}) may not {}. Ask an admin for the role {}.",
                quote(member.name()), name_of(member.role()), rule.action,
                fmt::join(roles_allowed_by(rule), " or "));
}

}  // namespace cotile
