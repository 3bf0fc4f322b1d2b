#include <algorithm>

#include "cotile/cli/commands.hpp"
#include "cotile/cli/output.hpp"
#include "cotile/cli/times.hpp"
#include "cotile/cli/values.hpp"
#include "cotile/proto/edits.hpp"
#include "cotile/proto/json.hpp"
#include "cotile/sdk/api.hpp"

namespace cotile::cli {
namespace {

constexpr std::string_view invite_mark = "#invite=";
constexpr std::string_view blanks = " \t\r\n";

struct InvitationLink {
  std::string server;
  std::string code;
};

// The link is a secret, so the error does not repeat it.
InvitationLink read_link(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(blanks) + 1);
  const std::size_t mark = text.find(invite_mark);
  if (mark == std::string_view::npos || text.ends_with(invite_mark)) {
    throw UsageError("This is not an invitation. Copy the whole link, which ends in #invite= and a code.");
  }
  return {std::string(text.substr(0, mark)), read_text(text.substr(mark + invite_mark.size()))};
}

std::string link_to(std::string_view server, std::string_view code) {
  server.remove_prefix(server.find_first_not_of(blanks));
  server = server.substr(0, server.find_last_not_of(std::string(blanks) + '/') + 1);
  return fmt::format("{}/{}{}", server, invite_mark, code);
}

constexpr Parameter name_argument{"NAME", "", "The new member's name", read_text};
constexpr Parameter member_argument{"NAME", "", "One of those that `cotile member list` shows", read_name};
constexpr Parameter link_argument{"LINK", "", "As `cotile invite create` printed it", read_link};
constexpr Parameter id_argument{"ID", "", "As `cotile invite list` shows it", read_id};
constexpr Parameter role_option{"--role", "ROLE", "viewer, editor, bot or admin",
                                read_enum<v1::Member::Role>};
constexpr Parameter map_option{"--map", "MAP", "The one map that they may see. Default: all", read_name};
constexpr Parameter expires_option{
    "--expires", "TIME", "After how long, such as 7d, or a date and time. Default: never", read_future_time};

std::string role_text(v1::Member::Role role) {
  return spelled(v1::Member::Role_Name(role));
}

void print_token(const Arguments& arguments, const v1::NewMember& created) {
  print_line(arguments.has(json_switch) ? to_json(created) : created.token());
}

void create_token(const Arguments& arguments) {
  v1::CreateMember request;
  request.set_name(arguments[name_argument]);
  request.set_role(arguments[role_option]);
  print_token(arguments, Api(arguments.endpoint()).create_member(request));
}

std::string reach_of(const v1::Member& member, const v1::MapList& list) {
  if (member.only_map() == 0) return "all";
  const auto map = std::ranges::find(list.maps(), member.only_map(), &v1::MapInfo::id);
  return map == list.maps().end() ? "only a deleted map" : "only " + map->name();
}

void list_members(const Arguments& arguments) {
  const Api api(arguments.endpoint());
  const v1::MemberList list = api.members();
  if (arguments.has(json_switch)) {
    print_line(to_json(list));
    return;
  }
  const v1::MapList maps = api.maps();
  Table table{{"NAME", "ROLE", "MAPS"}};
  for (const v1::Member& member : list.members()) {
    table.push_back({member.name(), role_text(member.role()),
                     member.revoked() ? "none: revoked" : reach_of(member, maps)});
  }
  print_table(table);
}

void revoke_member(const Arguments& arguments) {
  Api api(arguments.endpoint());
  const std::string name = arguments[member_argument];
  const v1::MemberList list = api.members();
  const auto member = std::ranges::find(list.members(), name, &v1::Member::name);
  if (member == list.members().end()) {
    throw Refused(v1::Refusal::NOT_FOUND, "There is no member named {}. See `cotile member list`.",
                  quote(name));
  }
  const v1::Member revoked = api.revoke_member(member->id());
  print_line(arguments.has(json_switch) ? to_json(revoked) : fmt::format("Revoked {}.", quote(name)));
}

void create_invitation(const Arguments& arguments) {
  v1::CreateInvitation request;
  request.set_role(arguments[role_option]);
  request.set_map(arguments.find(map_option).value_or(""));
  request.set_expires_ms(arguments.find(expires_option).value_or(0));
  const v1::Invitation invitation = Api(arguments.endpoint()).create_invitation(request);
  const std::string link = link_to(arguments.endpoint().url, invitation.code());
  print_line(arguments.has(json_switch)
                 ? fmt::format(R"({{"link":{},"invitation":{}}})", json_string(link), to_json(invitation))
                 : link);
}

void list_invitations(const Arguments& arguments) {
  const v1::InvitationList list = Api(arguments.endpoint()).invitations();
  if (arguments.has(json_switch)) {
    print_line(to_json(list));
    return;
  }
  Table table{{"ID", "ROLE", "MAPS", "EXPIRES"}};
  for (const v1::Invitation& invitation : list.invitations()) {
    table.push_back({std::to_string(invitation.id()), role_text(invitation.role()),
                     invitation.map().empty() ? "all" : "only " + invitation.map(),
                     invitation.expires_ms() == 0 ? "never" : time_text(invitation.expires_ms())});
  }
  print_table(table);
}

void withdraw_invitation(const Arguments& arguments) {
  const v1::Invitation invitation = Api(arguments.endpoint()).withdraw_invitation(arguments[id_argument]);
  print_line(arguments.has(json_switch) ? to_json(invitation)
                                        : fmt::format("Withdrew invitation {}.", invitation.id()));
}

// The link may name any server, so the user's own token stays out of it.
void join_by_link(const Arguments& arguments) {
  const InvitationLink link = arguments[link_argument];
  print_token(arguments, Api({.url = link.server}).join(link.code, arguments[name_argument]));
}

}  // namespace

Commands member_commands() {
  return {
      {.name = "token create",
       .summary = "Add a member and print their token",
       .required = {name_argument, role_option},
       .switches = {json_switch},
       .details = "Only admins may. The token holds for every map, and is shown this once.",
       .examples = {"cotile token create level-design --role editor",
                    "BOT_TOKEN=$(cotile token create river-generator --role bot)"},
       .run = create_token},
      {.name = "member list",
       .summary = "List the members and their roles (admins only)",
       .switches = {json_switch},
       .details = "Tokens are not shown: the server keeps only their hashes.",
       .examples = {"cotile member list"},
       .run = list_members},
      {.name = "member revoke",
       .summary = "End a member's token and close their connections (admins only)",
       .required = {member_argument},
       .switches = {json_switch},
       .details = "Their work and their locks stay: see `cotile revert --member` and `cotile lock remove`.",
       .examples = {"cotile member revoke river-generator"},
       .run = revoke_member},
      {.name = "invite create",
       .summary = "Print a link by which people can join (admins only)",
       .required = {role_option},
       .optional = {map_option, expires_option},
       .switches = {json_switch},
       .details = "Whoever opens it picks a name and becomes a member. It is shown this once.\n"
                  "It starts with --server, so give the URL by which they reach the server.",
       .examples = {"cotile invite create --role editor --expires 7d",
                    "cotile invite create --role viewer --map coast"},
       .run = create_invitation},
      {.name = "invite list",
       .summary = "List the open invitations (admins only)",
       .switches = {json_switch},
       .examples = {"cotile invite list"},
       .run = list_invitations},
      {.name = "invite withdraw",
       .summary = "End an invitation (admins only)",
       .required = {id_argument},
       .switches = {json_switch},
       .details = "Those who have joined by it stay members.",
       .examples = {"cotile invite withdraw 3"},
       .run = withdraw_invitation},
      {.name = "join",
       .summary = "Take up an invitation and print your new token",
       .required = {link_argument, name_argument},
       .switches = {json_switch},
       .details = "It needs no token, and the link names the server. The token is shown this once.",
       .examples = {"export COTILE_TOKEN=$(cotile join 'https://maps.example.com/#invite=CODE' mapper)"},
       .run = join_by_link},
  };
}

}  // namespace cotile::cli
