#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/links.hpp"
#include "client/cli/output.hpp"
#include "client/cli/values.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/json.hpp"

namespace cotile::cli {
namespace member_topic {

constexpr std::string_view all_maps = "all";

constexpr Parameter name_argument{"NAME", "", "The new member's name", read_text};
constexpr Parameter member_argument{"NAME", "", "One of those that `cotile member list` shows", read_name};
constexpr Parameter member_option{"--member", "NAME", "Whose, for admins. Default: your own", read_name};
constexpr Parameter access_option{"--access", "MAP", "A map that they may see, or all. May be repeated",
                                  read_name, repeats};
constexpr Parameter label_argument{"LABEL", "", "What the token is for", read_name};
constexpr Parameter id_argument{"ID", "", "As `cotile credential list` shows it", read_id};

// Without a name, returns the caller. It avoids listing members where it can, since only admins may.
MemberId member_named(const Api& api, const std::optional<std::string>& name) {
  const v1::Member me = api.me();
  if (!name || *name == me.name()) return me.id();
  const v1::MemberList list = api.members();
  const auto member = std::ranges::find(list.members(), *name, &v1::Member::name);
  if (member == list.members().end()) {
    throw Refused(v1::Refusal::NOT_FOUND, "There is no member named {}. See `cotile member list`.",
                  quote(*name));
  }
  return member->id();
}

void create_member(const Arguments& arguments) {
  v1::CreateMember request;
  request.set_name(arguments[name_argument]);
  request.set_role(arguments[role_option]);
  const v1::NewMember created = Api(arguments.endpoint()).create_member(request);
  print_result(arguments, created, created.token());
}

std::string access_text(const v1::Member& member, const v1::MapList& list) {
  if (member.revoked()) return "none: revoked";
  if (member.maps().empty()) return std::string(all_maps);
  auto maps = list.maps();
  maps.MergeFrom(list.projects());
  std::vector<std::string> names;
  for (const std::int64_t id : member.maps()) {
    const auto map = std::ranges::find(maps, id, &v1::MapInfo::id);
    names.push_back(map == maps.end() ? "a deleted map" : map->name());
  }
  return fmt::format("only {}", fmt::join(names, ", "));
}

void list_members(const Arguments& arguments) {
  const Api api(arguments.endpoint());
  const v1::MemberList list = api.members();
  if (arguments.has(json_switch)) return print_line(to_json(list));
  const v1::MapList maps = api.maps();
  Table table{{"NAME", "ROLE", "MAPS", "STORED", "LAST LIMIT REACHED"}};
  for (const v1::Member& member : list.members()) {
    const v1::Member::Usage& usage = member.usage();
    const std::string stored = usage.stored_bytes() == 0 ? "" : bytes_text(usage.stored_bytes());
    const std::string limit =
        usage.limit().empty() ? "" : fmt::format("--{} at {}", usage.limit(), time_text(usage.limit_ms()));
    table.push_back({member.name(), role_text(member.role()), access_text(member, maps), stored, limit});
  }
  print_table(table);
}

v1::ChangeMember::Access access_to(const std::vector<std::string>& maps) {
  v1::ChangeMember::Access access;
  if (std::ranges::find(maps, all_maps) == maps.end()) {
    access.mutable_maps()->Assign(maps.begin(), maps.end());
  } else if (maps.size() > 1) {
    throw UsageError("--access all lifts the limit, so it cannot go with the names of maps.");
  }
  return access;
}

void change_member(const Arguments& arguments) {
  v1::ChangeMember change;
  if (arguments.has(role_option)) change.set_role(arguments[role_option]);
  if (arguments.has(access_option)) *change.mutable_access() = access_to(arguments.all(access_option));
  require_a_change(change);

  Api api(arguments.endpoint());
  const v1::Member member = api.change_member(member_named(api, arguments[member_argument]), change);
  print_result(arguments, member,
               fmt::format("Changed {}. Role: {}. Maps: {}.", quote(member.name()), role_text(member.role()),
                           access_text(member, api.maps())));
}

void create_link(const Arguments& arguments) {
  Api api(arguments.endpoint());
  const v1::SignInLink made = api.create_sign_in_link(member_named(api, arguments.find(member_argument)));
  const std::string link = link_text(arguments.server(), sign_in_mark, made.code());
  print_line(arguments.has(json_switch)
                 ? fmt::format(R"({{"link":{},"expiresMs":"{}"}})", json_string(link), made.expires_ms())
                 : link);
}

void revoke_member(const Arguments& arguments) {
  Api api(arguments.endpoint());
  const v1::Member revoked = api.revoke_member(member_named(api, arguments[member_argument]));
  if (arguments.has(json_switch)) return print_line(to_json(revoked));
  print_line(fmt::format("Revoked {}.", quote(revoked.name())));
  for (const std::int64_t id : revoked.ended_invitations()) {
    print_line(fmt::format("Invitation {} has ended, so that they cannot join again by it.", id));
  }
}

void list_credentials(const Arguments& arguments) {
  const Api api(arguments.endpoint());
  const v1::CredentialList list = api.credentials(member_named(api, arguments.find(member_option)));
  Table table{{"ID", "KIND", "NAME", "CREATED", ""}};
  for (const v1::Credential& credential : list.credentials()) {
    table.push_back({std::to_string(credential.id()), spelled(v1::Credential::Kind_Name(credential.kind())),
                     credential.name(),
                     credential.created_ms() == 0 ? "unknown" : time_text(credential.created_ms()),
                     credential.current() ? "(this one)" : ""});
  }
  print_result(arguments, list, table);
}

void create_credential(const Arguments& arguments) {
  Api api(arguments.endpoint());
  const MemberId member = member_named(api, arguments.find(member_option));
  const v1::Credential created = api.create_token(member, arguments[label_argument]);
  print_result(arguments, created, created.token());
}

void revoke_credential(const Arguments& arguments) {
  Api api(arguments.endpoint());
  const MemberId member = member_named(api, arguments.find(member_option));
  const v1::Credential revoked = api.revoke_credential(member, arguments[id_argument]);
  print_result(arguments, revoked, fmt::format("Revoked {}.", quote(revoked.name())));
}

}  // namespace member_topic

Commands member_commands() {
  using namespace member_topic;
  return {
      {.name = "token create",
       .summary = "Add a member and print their token",
       .required = {name_argument, role_option},
       .switches = {json_switch},
       .details = "Only admins may. The token holds for every map, and is shown this once.",
       .examples = {"cotile token create level-design --role editor",
                    "BOT_TOKEN=$(cotile token create river-generator --role bot)"},
       .run = create_member},
      {.name = "member list",
       .summary = "List the members with their roles, maps and usage (admins only)",
       .switches = {json_switch},
       .details = "STORED counts their images, versions and new maps. A limit is named by the server's flag.",
       .examples = {"cotile member list"},
       .run = list_members},
      {.name = "member link",
       .summary = "Print a link that signs a member in once",
       .optional = {member_argument},
       .switches = {json_switch},
       .details = "Without NAME it is your own. Admins make them for anyone. It expires after a day.\n"
                  "Open it in a browser, or give it to `cotile login`.",
       .examples = {"cotile member link", "cotile member link mapper"},
       .run = create_link},
      {.name = "member change",
       .summary = "Change a member's role, or which maps they may see (admins only)",
       .required = {member_argument},
       .optional = {role_option, access_option},
       .switches = {json_switch},
       .details = "It takes effect at once, on open maps too. The maps given replace those that they had.",
       .examples = {"cotile member change mapper --role viewer",
                    "cotile member change mapper --access coast --access caves",
                    "cotile member change mapper --access all"},
       .run = change_member},
      {.name = "member revoke",
       .summary = "End a member's access and close their connections (admins only)",
       .required = {member_argument},
       .switches = {json_switch},
       .details = "The invitation that they came by ends too, as do those that they made.\n"
                  "Their work and their locks stay: see `cotile revert --member` and `cotile lock remove`.",
       .examples = {"cotile member revoke river-generator"},
       .run = revoke_member},
      {.name = "credential list",
       .summary = "List your signed-in browsers and your tokens",
       .optional = {member_option},
       .switches = {json_switch},
       .details = "The tokens themselves are not shown: the server keeps only their hashes.",
       .examples = {"cotile credential list", "cotile credential list --member mapper"},
       .run = list_credentials},
      {.name = "credential create",
       .summary = "Print another token for an existing member",
       .required = {label_argument},
       .optional = {member_option},
       .switches = {json_switch},
       .details =
           "It acts as that member, and is shown this once. To add a member, see `cotile token create`.",
       .examples = {"cotile credential create 'nightly build'"},
       .run = create_credential},
      {.name = "credential revoke",
       .summary = "Sign a browser out, or end a token",
       .required = {id_argument},
       .optional = {member_option},
       .switches = {json_switch},
       .details = "Its connections are closed at once. The member's other credentials keep working.",
       .examples = {"cotile credential revoke 12"},
       .run = revoke_credential},
  };
}

}  // namespace cotile::cli
