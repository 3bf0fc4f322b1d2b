#include <algorithm>

#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/values.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "common/wire/json.hpp"

namespace cotile::cli {

namespace project_topic {

constexpr Parameter name_argument{"NAME", "", "What to call it", read_text};
constexpr Parameter tile_option{"--tile", "PX", "The tile size of its maps in pixels, or WxH. Default: 32",
                                read_size};
constexpr Switch empty_switch{"--empty", "Leave out the starter art"};

void create_project(const Arguments& arguments) {
  v1::CreateProject request;
  request.set_name(arguments[name_argument]);
  if (const auto tile = arguments.find(tile_option)) *request.mutable_tile() = *tile;
  request.set_empty(arguments.has(empty_switch));
  const v1::MapInfo project = Api(arguments.endpoint()).create_project(request);
  print_result(
      arguments, project,
      fmt::format("Created {0}. Add a map with: cotile create {0}town --size 64x48", project.name()));
}

void list_projects(const Arguments& arguments) {
  v1::MapList list = Api(arguments.endpoint()).maps();
  Table table{{"NAME", "MAPS", "TILE"}};
  for (const v1::MapInfo& project : list.projects()) {
    const auto maps = std::ranges::count_if(
        list.maps(), [&](const v1::MapInfo& map) { return map.name().starts_with(project.name()); });
    table.push_back({project.name(), std::to_string(maps),
                     fmt::format("{}x{}", project.tile().width(), project.tile().height())});
  }
  list.clear_maps();
  print_result(arguments, list, table);
}

void list_uses(const Arguments& arguments) {
  const v1::LibraryUses uses = Api(arguments.endpoint()).uses(arguments[map_argument]);
  Table table{{"KIND", "NAME", "USED IN"}};
  for (const auto& [kind, entries] : {std::pair{"terrain", &uses.terrains()},
                                      {"sprite", &uses.sprites()},
                                      {"tileset", &uses.tilesets()},
                                      {"type", &uses.types()}}) {
    for (const auto& [name, maps] : *entries)
      table.push_back({kind, name, fmt::to_string(fmt::join(maps.names(), ", "))});
  }
  std::sort(table.begin() + 1, table.end());
  print_result(arguments, uses, table);
}

void check(const Arguments& arguments) {
  const v1::ProblemList list = Api(arguments.endpoint()).problems(arguments[map_argument]);
  if (arguments.has(json_switch)) {
    print_line(to_json(list));
  } else {
    for (const v1::ProblemList::Problem& problem : list.problems()) {
      const std::string id = problem.object() == 0 ? "" : fmt::format(" Its id is {}.", problem.object());
      print_line(fmt::format("{}: {}{}", problem.map(), problem.message(), id));
    }
  }
  if (list.problems().empty()) return;
  flush_output();
  throw std::runtime_error(
      fmt::format("Problems found: {}{}.", list.abridged() ? "more than " : "", list.problems_size()));
}

}  // namespace project_topic

Commands project_commands() {
  using namespace project_topic;
  return {
      {.name = "project create",
       .summary = "Make a project: maps that share their art and types",
       .required = {name_argument},
       .optional = {tile_option},
       .switches = {empty_switch, json_switch},
       .details = "Its maps are named NAME/PATH. In other commands, NAME/ stands for its library.",
       .examples = {"cotile project create game --tile 16 --empty"},
       .run = create_project},
      {.name = "project list",
       .summary = "List the projects",
       .switches = {json_switch},
       .examples = {"cotile project list"},
       .run = list_projects},
      {.name = "uses",
       .summary = "List the art and types that are in use, and where",
       .required = {map_argument},
       .switches = {json_switch},
       .examples = {"cotile uses game/"},
       .run = list_uses},
      {.name = "check",
       .summary = "List broken references, and values that no longer fit their type",
       .required = {map_argument},
       .switches = {json_switch},
       .details = "It exits 1 if there are any. PROJECT/ checks the library and all its maps.",
       .examples = {"cotile check game/"},
       .run = check},
  };
}

}  // namespace cotile::cli
