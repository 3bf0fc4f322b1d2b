// Every route and every socket operation, tried by every kind of caller on a real server.

#include <array>
#include <map>
#include <set>
#include <vector>

#include <gmock/gmock.h>

#include "common/formats/zip/zip.hpp"
#include "cotile/v1/history.pb.h"
#include "cotile/v1/review.pb.h"
#include "server/api/routes/table.hpp"
#include "tests/support/art.hpp"
#include "tests/system/team.hpp"

namespace cotile::raw_client {
namespace {

using Message = v1::ServerMessage;
using Code = v1::Refusal::Code;

// A guest is invited to the map "open", its fork and a project, and so may not see "secret" and its like.
enum Caller : std::uint8_t {
  stranger,
  revoked,
  viewer,
  bot,
  editor,
  admin,
  guest_viewer,
  guest_bot,
  guest_editor
};
constexpr std::array<std::string_view, 9> caller_names{
    "stranger", "revoked", "viewer", "bot", "editor", "admin", "guest-viewer", "guest-bot", "guest-editor"};
constexpr std::array<std::string_view, 2> map_names{"open", "secret"};

using Callers = std::set<Caller>;
const Callers everyone{stranger, revoked, viewer, bot, editor, admin, guest_viewer, guest_bot, guest_editor};
const Callers readers{viewer, bot, editor, admin, guest_viewer, guest_bot, guest_editor};
const Callers unconfined{viewer, bot, editor, admin};
const Callers writers{bot, editor, admin, guest_bot, guest_editor};
const Callers creators{bot, editor, admin};
const Callers keepers{editor, admin};
const Callers admins{admin};

constexpr Code accepted = v1::Refusal::CODE_UNSPECIFIED;

Code expected_answer(const Callers& allowed, Caller caller, std::string_view map) {
  if (caller >= guest_viewer && map == "secret") return v1::Refusal::NOT_FOUND;
  if (allowed.contains(caller)) return accepted;
  return caller == stranger || caller == revoked ? v1::Refusal::UNAUTHENTICATED : v1::Refusal::FORBIDDEN;
}

// In the tables, a word between "<" and ">" stands for one of the fixture's values.
struct RouteCase {
  std::string_view route;  // As in the server's table.
  Callers allowed;
  std::string_view target;  // After "/api/v1/", unless it starts with a slash.
  std::string_view body;
  std::string_view put_back;  // What the admin sends after each success, so that the next can succeed too.
  std::string_view put_back_body;
};

// clang-format off
const std::vector<RouteCase> route_cases{
    {"GET me",                 readers,  "me"},
    {"POST sign-in",           everyone, "sign-in", R"({"code": "<link>"})"},
    {"POST sign-in-link",      everyone, "sign-in-link", R"({"code": "<link>"})"},
    {"PUT me/password",        readers,  "me/password", R"({"password": "long enough"})"},
    {"POST members/*/link",    admins,   "members/<bystander>/link"},
    {"GET members/*/credentials",      admins, "members/<bystander>/credentials"},
    {"POST members/*/credentials",     admins, "members/<bystander>/credentials", "{}"},
    {"DELETE members/*/credentials/*", admins, "members/<bystander>/credentials/<credential>"},
    {"PATCH members/*",        admins,   "members/<bystander>", R"({"role": "bot"})"},
    {"GET members",            admins,   "members"},
    {"POST members",           admins,   "members", R"({"name": "<fresh>", "role": "admin"})"},
    {"DELETE members/*",       admins,   "members/<spare member>"},
    {"GET invitations",        admins,   "invitations"},
    {"POST invitations",       admins,   "invitations", R"({"role": "viewer", "map": "open"})"},
    {"DELETE invitations/*",   admins,   "invitations/<spare invitation>"},
    {"POST invitation",        everyone, "invitation", R"({"code": "<code>"})"},
    {"POST join",              everyone, "join", R"({"code": "<code>", "name": "<fresh>"})"},
    {"GET maps",               readers,  "maps"},
    {"POST maps",              creators, "maps", R"({"name": "<fresh>", "size": {"width": 4, "height": 4}})"},
    {"GET maps/*",             readers,  "maps/<map>"},
    {"DELETE maps/*",          keepers,  "maps/<map>", "", "POST /api/v1/trash/<map id>/restore"},
    {"POST maps/*/rename",     keepers,  "maps/<map>/rename", R"({"name": "<map>"})"},
    {"POST maps/*/duplicate",  creators, "maps/<map>/duplicate", R"({"name": "<fresh>"})"},
    {"POST maps/*/edits",      writers,  "maps/<map>/edits", R"({"edits": [{"place": {"sprite": "tree"}}]})"},
    {"GET maps/*/render",      readers,  "maps/<map>/render?view=0,0,8,8"},
    {"GET maps/*/thumbnail",   readers,  "maps/<map>/thumbnail"},
    {"GET maps/*/export",      readers,  "maps/<map>/export?format=csv"},
    {"GET maps/*/problems",    readers,  "maps/<map>/problems"},
    {"GET maps/*/uses",        readers,  "maps/<map>/uses"},
    {"GET maps/*/diff",        readers,  "maps/<map>/diff?from=first"},
    {"GET maps/*/forks",       readers,  "maps/<map>/forks"},
    {"GET maps/*/neighbours",  readers,  "maps/<map>/neighbours"},
    {"POST maps/*/merge",      writers,  "maps/<map>-fork/merge"},
    {"GET maps/*/comments",    readers,  "maps/<map>/comments"},
    {"POST maps/*/comments",   readers,  "maps/<map>/comments", R"({"at": {}, "text": "Hello"})"},
    {"POST maps/*/comments/*", readers,  "maps/<map>/comments/<thread>", R"({"text": "Hello"})"},
    {"PATCH maps/*/comments/*", writers, "maps/<map>/comments/<thread>", R"({"resolved": true})"},
    {"DELETE maps/*/comments/*/*", admins, "maps/<map>/comments/<thread>/<thread>"},
    {"GET maps/*/files",       readers,  "maps/<map>-project%2F/files"},
    {"GET maps/*/files/**",    readers,  "maps/<map>-project%2F/files/town.tmx"},
    {"GET maps/*/folder",      readers,  "maps/<map>-project%2F/folder"},
    {"POST maps/*/preview",    readers,  "maps/<map>-project%2F/preview", "<zip>"},
    {"POST maps/*/push",       writers,  "maps/<map>-project%2F/push", "<zip>"},
    {"POST projects",          creators, "projects", R"({"name": "<fresh>", "empty": true})"},
    {"POST sheets",            writers,  "sheets", R"({"source": {"image": "<image>"}, "mapTile": {"width": 8, "height": 8}})"},
    {"POST tilesets",          writers,  "tilesets?file=none.tsj", R"({"tilewidth": 8, "tileheight": 8})"},
    {"POST import",            creators, "import?name=<fresh>&file=corners.csv", "sand,\n,sand\n"},
    {"POST import/maps",       writers,  "import/maps?file=corners.csv", "sand,\n,sand\n"},
    {"GET formats",            readers,  "formats"},
    {"GET maps/*/history",     readers,  "maps/<map>/history"},
    {"GET maps/*/touched",     readers,  "maps/<map>/touched?author=admin"},
    {"GET maps/*/blame",       readers,  "maps/<map>/blame?x=0&y=0"},
    {"GET maps/*/objects",     readers,  "maps/<map>/objects"},
    {"GET maps/*/versions",    readers,  "maps/<map>/versions"},
    {"POST maps/*/versions",   writers,  "maps/<map>/versions", R"({"name": "<fresh>"})"},
    {"DELETE maps/*/versions/*", keepers, "maps/<map>/versions/first", "",
                                         "POST /api/v1/maps/<map>/versions", R"({"name": "first"})"},
    {"GET trash",              admins,   "trash"},
    {"POST trash/*/restore",   admins,   "trash/<deleted map>/restore", "", "DELETE /api/v1/maps/deleted"},
    {"DELETE trash/*",         admins,   "trash/<doomed map>"},
    {"POST images",            writers,  "images", "<png>"},
    {"GET images/*",           readers,  "images/<image>"},
    {"POST backup",            admins,   "backup"},
    {"GET limits",             readers,  "limits"},
    {"GET openapi.json",       everyone, "openapi.json"},
    {"POST /mcp",              readers,  "/mcp", R"({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})"},
    {"GET /metrics",           unconfined, "/metrics"},
    {"POST sign-out",          readers,  "sign-out"},  // Last, as it ends the token.
};

struct EditCase {
  Callers allowed;
  std::string_view edit;
  std::string_view setup;  // Done first, by another editor.
};

// In this order, each succeeds for whoever may make it.
const std::vector<EditCase> edit_cases{
    {writers, R"({"paint": {"terrain": "grass", "cell": {"x": 3, "y": 4}}})"},
    {writers, R"({"undo": {}})"},
    {writers, R"({"redo": {}})"},
    {writers, R"({"revert": {"work": {"member": "<caller>"}}})"},
    {writers, R"({"erase": {"cell": {"x": 3, "y": 4}}})"},
    {writers, R"({"block": {"corner": {}, "width": 1, "terrains": ["sand"], "corners": [1]}})"},
    {writers, R"({"stamp": {"tiles": [0]}})"},
    {writers, R"({"paste": {"area": {"cells": {"width": 1, "height": 1}}, "to": {"x": 5}}})"},
    {writers, R"({"begin": {"run": "forest"}})"},
    {writers, R"({"end": {}})"},
    {writers, R"({"place": {"id": <number>, "sprite": "tree"}})"},
    {writers, R"({"changeObject": {"id": <number>, "x": 9}})"},
    {writers, R"({"removeObject": {"id": <number>}})"},
    {writers, R"({"addTerrain": {"name": "<caller>", "sheet": {"image": "<image>"}}})"},
    {writers, R"({"changeTerrain": {"terrain": "<caller>", "position": 0}})"},
    {writers, R"({"addSprite": {"name": "<caller>", "image": "<image>"}})"},
    {writers, R"({"changeSprite": {"sprite": "<caller>", "image": "<image>"}})"},
    {writers, R"({"addTileset": {"name": "<caller>", "grid": {"image": "<image>"}}})"},
    {writers, R"({"changeTileset": {"tileset": "<caller>", "grid": {"image": "<image>"}}})"},
    {writers, R"({"changeTile": {"tile": 1, "data": {"className": "wall"}}})"},
    {writers, R"({"defineType": {"type": {"name": "<caller>", "isClass": true}}})"},
    {writers, R"({"changeType": {"name": "<caller>", "color": "#ff0000"}})"},
    {writers, R"({"removeEntry": {"type": "<caller>"}})"},
    {writers, R"({"changeData": {"change": {"className": "level"}}})"},
    {writers, R"({"scatter": {"stroke": {"cell": {}}, "items": [{"sprite": "rock"}], "density": 1}})"},
    {writers, R"({"addPrefab": {"name": "<caller>", "cells": {"width": 1, "height": 1}}})"},
    {writers, R"({"renamePrefab": {"prefab": "<caller>", "name": "<caller> 2"}})"},
    {writers, R"({"addLayer": {"name": "<caller>"}})"},
    {writers, R"({"changeLayer": {"layer": "<caller>", "hidden": true}})"},
    {writers, R"({"removeLayer": {"layer": "<caller>"}})"},
    {writers, R"({"resize": {"bounds": {"width": <number>, "height": 16}}})"},
    {writers, R"({"restore": {"version": "first"}})"},
    {writers, R"({"merge": {"change": <change>}})"},
    {writers, R"({"lock": {"cells": {"width": 2, "height": 2}}})"},
    {writers, R"({"unlock": {"lock": <lock>}})"},
    {admins,  R"({"revert": {"work": {"member": "teammate"}}})",
              R"({"paint": {"terrain": "dirt", "cell": {"x": 8, "y": 8}}})"},
    {admins,  R"({"unlock": {"lock": <lock>}})", R"({"lock": {"cells": {"x": 14, "width": 1, "height": 1}}})"},
};

struct ReadingCase {
  std::string_view message;
  Message::KindCase answer;
};

// Any member who may see the map may send these. Each is tried after a first subscription.
const std::vector<ReadingCase> reading_cases{
    {R"({"subscribe": {"cells": {"width": 8, "height": 8}}})",         Message::kUpdate},
    {R"({"verify": {}})",                                              Message::kChecksums},
    {R"({"resend": {"positions": [{}]}})",                             Message::kUpdate},
    {R"({"ping": {"id": 1}})",                                         Message::kPong},
    {R"({"presence": {"viewport": {"width": 99, "height": 99}}})",     Message::kCompany},
    {R"({"survey": {"cells": {"width": 8, "height": 8}, "step": 4}})", Message::kOverview},
};
// clang-format on

std::set<std::string> choices_of(const google::protobuf::OneofDescriptor& oneof) {
  std::set<std::string> names;
  for (int index = 0; index < oneof.field_count(); ++index) names.insert(oneof.field(index)->json_name());
  return names;
}

std::string first_key(std::string_view json) {
  const std::size_t start = json.find('"') + 1;
  return std::string(json.substr(start, json.find('"', start) - start));
}

std::string whole_path(std::string_view path) {
  return fmt::format("{}{}", path.starts_with('/') ? "" : "/api/v1/", path);
}

TEST(AccessTables, LeaveOutNoRoute) {
  std::set<std::string> served;
  for (const api::Route& route : api::routes())
    served.insert(fmt::format("{} {}", route.method, route.pattern));
  std::set<std::string> tried;
  for (const RouteCase& row : route_cases) {
    const std::size_t space = row.route.find(' ');
    tried.insert(fmt::format("{} {}", row.route.substr(0, space), whole_path(row.route.substr(space + 1))));
  }
  EXPECT_THAT(tried, testing::ContainerEq(served));
}

TEST(AccessTables, LeaveOutNoSocketOperation) {
  std::set<std::string> actions;
  for (const EditCase& row : edit_cases) actions.insert(first_key(row.edit));
  EXPECT_THAT(actions, testing::ContainerEq(choices_of(*v1::Edit::descriptor()->FindOneofByName("action"))));

  std::set<std::string> kinds{"hello", "edits", "pack"};  // A pack is another form of edits.
  for (const ReadingCase& row : reading_cases) kinds.insert(first_key(row.message));
  EXPECT_THAT(kinds,
              testing::ContainerEq(choices_of(*v1::ClientMessage::descriptor()->FindOneofByName("kind"))));
}

class Access : public testing::Test {
 protected:
  Access() {
    for (const std::string_view map : map_names) {
      team.add_map(map);
      team.call<v1::Version>(fmt::format("POST /api/v1/maps/{}/versions", map), R"({"name": "first"})");
      team.call<v1::MapInfo>(fmt::format("POST /api/v1/maps/{}/duplicate", map),
                             fmt::format(R"({{"name": "{}-fork"}})", map));
      team.call<v1::MapInfo>("POST /api/v1/projects",
                             fmt::format(R"({{"name": "{}-project", "empty": true}})", map));
      team.add_map(fmt::format("{}-project/town", map));
    }
    const v1::NewMember former = team.add_member("revoked", "admin");
    team.revoke(former);
    tokens = {{stranger, ""}, {revoked, former.token()}, {admin, team.server.token()}};
    for (const Caller caller : {viewer, bot, editor, guest_viewer, guest_bot, guest_editor}) {
      const std::string_view name = caller_names.at(caller);
      const std::string_view role = name.substr(name.find('-') + 1);
      const v1::NewMember added = team.add_member(name, role, caller >= guest_viewer ? "open" : "");
      tokens[caller] = added.token();
      if (caller < guest_viewer) continue;
      team.call<v1::Member>(fmt::format("PATCH /api/v1/members/{}", added.member().id()),
                            R"({"access": {"maps": ["open", "open-fork", "open-project/"]}})");
    }

    team.add_map("deleted");
    values["deleted map"] = std::to_string(team.call<v1::MapInfo>("DELETE /api/v1/maps/deleted").id());
    values["spare member"] = std::to_string(team.add_member("spare", "viewer").member().id());
    values["spare invitation"] = std::to_string(team.invite("viewer").id());
    values["code"] = team.invite("viewer").code();
    values["png"] = tiles_png(64, 4, 1);
    values["image"] = team.call<v1::ImageInfo>("POST /api/v1/images", values["png"]).id();
    std::ostringstream zip;
    write_zip(zip, {{"unused.png", values["png"]}});
    values["zip"] = zip.str();
    values["lock"] = "0";
    values["bystander"] = std::to_string(team.add_member("bystander", "viewer").member().id());
    const auto socket = team.knock(team.server.token(), "open", "artist");
    socket->send(numbered(1, fill(R"({"addSprite": {"name": "shared", "image": "<image>"}})")));
    socket->await(Message::kAck);
  }

  // One that may be ended. Strangers and the revoked get none.
  std::string spare_token_of(Caller caller) {
    const RawResponse me = team.request_as(tokens[caller], "GET /api/v1/me");
    if (me.status != 200) return tokens[caller];
    const std::string route =
        fmt::format("POST /api/v1/members/{}/credentials", body_of<v1::Member>(me).id());
    return team.call<v1::Credential>(route, "{}").token();
  }

  [[nodiscard]] v1::MapInfo info_of(std::string_view map) const {
    return team.call<v1::MapInfo>(fmt::format("GET /api/v1/maps/{}", map));
  }

  template <typename Try>
  void for_each_caller_and_map(const Try& attempt) {
    for (const std::string_view map : map_names) {
      values["map"] = map;
      values["map id"] = std::to_string(info_of(map).id());
      for (const Caller caller : everyone) {
        SCOPED_TRACE(fmt::format("as {} on {}", caller_names.at(caller), map));
        values["caller"] = caller_names.at(caller);
        values["number"] = std::to_string(20 + caller);
        attempt(caller, map);
      }
    }
  }

  std::string fill(std::string_view pattern) {
    values["fresh"] = fmt::format("fresh{}", ++fills);
    std::string text;
    for (std::size_t open = pattern.find('<'); open != std::string_view::npos; open = pattern.find('<')) {
      const std::size_t close = pattern.find('>');
      text += pattern.substr(0, open);
      text += values.at(std::string(pattern.substr(open + 1, close - open - 1)));
      pattern.remove_prefix(close + 1);
    }
    return text += pattern;
  }

  // Sent right behind the hello, so that a server that acted before it checked would be caught.
  v1::Refusal try_edit(std::string_view token, std::string_view map, std::string_view edit) {
    const auto socket = team.knock(token, map, fill("<fresh>"));
    socket->send(numbered(1, fill(edit)));
    if (const Message greeting = socket->receive(); greeting.has_goodbye()) return greeting.goodbye();
    const v1::Ack ack = socket->await(Message::kAck).ack();
    if (ack.outcomes().empty()) return {};
    if (ack.outcomes(0).lock() != 0) values["lock"] = std::to_string(ack.outcomes(0).lock());
    return ack.outcomes(0).refusal();
  }

  // For a caller who may not prepare one, the admin does.
  void prepare_merge(Caller caller, std::string_view map) {
    try_edit(tokens[admin], fill("<map>-fork"), R"({"addLayer": {"name": "<fresh>"}})");
    const Caller preparer = expected_answer(writers, caller, map) == accepted ? caller : admin;
    const RawResponse answer = team.request_as(tokens[preparer], fill("POST /api/v1/maps/<map>-fork/merge"));
    values["change"] = std::to_string(body_of<v1::PreparedMerge>(answer).change());
  }

  Team team;
  std::map<Caller, std::string> tokens;
  std::map<std::string, std::string> values;
  int fills = 0;
};

TEST_F(Access, ToEveryRouteGoesByRoleAndMap) {
  for_each_caller_and_map([&](Caller caller, std::string_view map) {
    team.add_map("doomed");
    values["doomed map"] = std::to_string(team.call<v1::MapInfo>("DELETE /api/v1/maps/doomed").id());
    values["credential"] = std::to_string(
        team.call<v1::Credential>(fill("POST /api/v1/members/<bystander>/credentials"), "{}").id());
    values["thread"] = std::to_string(
        team.call<v1::Thread>(fill("POST /api/v1/maps/<map>/comments"), R"({"at": {}, "text": "Hi"})").id());
    const std::string token = spare_token_of(caller);
    for (const RouteCase& row : route_cases) {
      values["link"] = team.call<v1::SignInLink>(fill("POST /api/v1/members/<bystander>/link")).code();
      const std::string_view method = row.route.substr(0, row.route.find(' '));
      const RawResponse response =
          team.request_as(token, fmt::format("{} {}", method, whole_path(fill(row.target))), fill(row.body));
      const v1::Refusal refusal = response.status < 400 ? v1::Refusal() : body_of<v1::Refusal>(response);
      const bool names_the_map = row.target.find("<map>") != std::string_view::npos;
      EXPECT_EQ(refusal.code(), expected_answer(row.allowed, caller, names_the_map ? map : ""))
          << row.route << ": " << refusal.message();
      if (refusal.code() != accepted || row.put_back.empty()) continue;
      ASSERT_EQ(team.request(fill(row.put_back), fill(row.put_back_body)).status / 100, 2);
    }
  });
}

TEST_F(Access, ToEveryEditGoesByRoleAndMapAndARefusedOneChangesNothing) {
  const std::string teammate = team.add_member("teammate", "editor").token();
  for_each_caller_and_map([&](Caller caller, std::string_view map) {
    for (const EditCase& row : edit_cases) {
      if (!row.setup.empty()) {
        ASSERT_EQ(try_edit(teammate, map, row.setup).message(), "");
      }
      if (first_key(row.edit) == "merge") prepare_merge(caller, map);
      const std::uint64_t revision = info_of(map).revision();
      const v1::Refusal refusal = try_edit(tokens[caller], map, row.edit);
      EXPECT_EQ(refusal.code(), expected_answer(row.allowed, caller, map)) << row.edit << refusal.message();
      if (refusal.code() == accepted) continue;
      EXPECT_EQ(info_of(map).revision(), revision) << row.edit;
      // A lock that stayed would stand in the way of the next caller.
      if (!row.setup.empty()) {
        ASSERT_EQ(try_edit(tokens[admin], map, row.edit).message(), "");
      }
    }
  });
}

TEST_F(Access, ToEveryOtherMessageGoesByMap) {
  for_each_caller_and_map([&](Caller caller, std::string_view map) {
    const Code expected = expected_answer(readers, caller, map);
    for (const ReadingCase& row : reading_cases) {
      SCOPED_TRACE(row.message);
      const auto socket = team.knock(tokens[caller], map, fill("<fresh>"));
      socket->send(R"({"subscribe": {"cells": {"width": 1, "height": 1}}})");
      ASSERT_EQ(socket->receive().goodbye().code(), expected);
      if (expected != accepted) continue;
      socket->await(Message::kUpdate);
      socket->send(row.message);
      socket->await(row.answer);
    }
  });
}

TEST_F(Access, ToANamedVersionGoesByItsMap) {
  for_each_caller_and_map([&](Caller caller, std::string_view map) {
    const RawSocket socket(team.server.port(), map);
    socket.send(
        fmt::format(R"({{"hello": {{"token": "{}", "client": "a", "version": "first"}}}})", tokens[caller]));
    EXPECT_EQ(socket.receive().goodbye().code(), expected_answer(readers, caller, map));
  });
}

}  // namespace
}  // namespace cotile::raw_client
