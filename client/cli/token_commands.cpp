#include "cotile/cli/commands.hpp"
#include "cotile/cli/output.hpp"
#include "cotile/cli/values.hpp"
#include "cotile/proto/json.hpp"
#include "cotile/sdk/api.hpp"

namespace cotile::cli {
namespace {

constexpr Parameter name_argument{"NAME", "", "The new member's name", read_text};
constexpr Parameter role_option{"--role", "ROLE", "viewer, editor, bot or admin",
                                read_enum<v1::Member::Role>};

void create_token(const Arguments& arguments) {
  v1::CreateMember request;
  request.set_name(arguments[name_argument]);
  request.set_role(arguments[role_option]);
  const v1::NewMember created = Api(arguments.endpoint()).create_member(request);
  print_line(arguments.has(json_switch) ? to_json(created) : created.token());
}

void list_tokens(const Arguments& arguments) {
  const v1::MemberList list = Api(arguments.endpoint()).members();
  Table table{{"NAME", "ROLE"}};
  for (const v1::Member& member : list.members()) {
    table.push_back({member.name(), spelled(v1::Member::Role_Name(member.role()))});
  }
  if (arguments.has(json_switch)) {
    print_line(to_json(list));
  } else {
    print_table(table);
  }
}

}  // namespace

Commands token_commands() {
  return {
      {.name = "token create",
       .summary = "Add a member and print their token",
       .required = {name_argument, role_option},
       .switches = {json_switch},
       .details = "Only admins may. The token holds for every map, and is shown this once.",
       .examples = {"cotile token create level-design --role editor",
                    "BOT_TOKEN=$(cotile token create river-generator --role bot)"},
       .run = create_token},
      {.name = "token list",
       .summary = "List the members and their roles",
       .switches = {json_switch},
       .details = "Tokens are not shown: the server keeps only their hashes.",
       .examples = {"cotile token list"},
       .run = list_tokens},
  };
}

}  // namespace cotile::cli
