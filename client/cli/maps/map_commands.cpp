#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/prompts.hpp"
#include "client/cli/teamwork/lock_text.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "common/edits/data/value_checks.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"

namespace cotile::cli {
namespace map_topic {

constexpr Parameter size_option{"--size", "WxH", "In cells, up to 16384 a side", read_size};
constexpr Parameter tile_option{"--tile", "PX",
                                "A cell's size in pixels, or WxH. Default: the project's, or 32", read_size};
constexpr Parameter fill_option{"--fill", "TERRAIN",
                                "The base terrain of the layer \"ground\". Default: none", read_text};
constexpr Switch isometric_switch{"--isometric", "Draw cells as diamonds, usually with --tile 64x32"};
constexpr Parameter project_argument{"PROJECT/", "", "Only the maps of this project", read_name};
constexpr Parameter trash_id_argument{"ID", "", "As `cotile trash list` shows it", read_id};

template <typename Sized>
std::string size_text(const Sized& size) {
  return fmt::format("{}x{}", size.width(), size.height());
}

template <typename Named>
std::string names_of(const std::vector<Named>& items) {
  std::string names;
  for (const Named& item : items) names += (names.empty() ? "" : ", ") + item.name;
  return names;
}

// `done` is a word such as "Deleted".
void report(const Arguments& arguments, std::string_view done, const v1::MapInfo& map) {
  print_result(arguments, map, fmt::format("{} {}.", done, map.name()));
}

void create_map(const Arguments& arguments) {
  v1::CreateMap request;
  request.set_name(arguments[map_argument]);
  *request.mutable_size() = arguments[size_option];
  if (arguments.has(tile_option)) *request.mutable_tile() = arguments[tile_option];
  request.set_fill(arguments.find(fill_option).value_or(""));
  request.set_isometric(arguments.has(isometric_switch));

  const v1::MapInfo map = Api(arguments.endpoint()).create_map(request);
  print_result(arguments, map,
               fmt::format("Created {}: {} cells of {} pixels.", map.name(), size_text(map.bounds()),
                           size_text(map.tile())));
}

void list_maps(const Arguments& arguments) {
  const Api api(arguments.endpoint());
  v1::MapList list = api.maps();
  if (const auto project = arguments.find(project_argument)) {
    const std::string prefix = project->ends_with('/') ? *project : *project + '/';
    const auto is_elsewhere = [&](const v1::MapInfo& map) { return !map.name().starts_with(prefix); };
    for (auto* maps : {list.mutable_maps(), list.mutable_projects()})
      maps->erase(std::remove_if(maps->begin(), maps->end(), is_elsewhere), maps->end());
    if (list.maps().empty()) std::ignore = api.map(prefix);  // Fails if there is no such project.
  }
  Table table{{"NAME", "CELLS", "TILE", "REVISION", "MODIFIED"}};
  for (const v1::MapInfo& map : list.maps()) {
    table.push_back({map.name(), size_text(map.bounds()), size_text(map.tile()),
                     std::to_string(map.revision()), time_text(map.modified_ms())});
  }
  print_result(arguments, list, table);
}

std::string layer_text(const Outline& outline, const Layer& layer) {
  std::string traits = spelled(v1::Layer::Kind_Name(raw(layer.kind)));
  if (const Terrain* base = outline.find(layer.base)) traits += ", base " + base->name;
  if (const Terrain* background = outline.find(layer.background))
    traits += ", background " + background->name;
  if (layer.hidden) traits += ", hidden";
  return fmt::format("{} ({})", layer.name, traits);
}

std::string properties_text(const CustomData& data) {
  std::vector<std::string> words;
  for (const auto& [key, value] : data.properties)
    words.push_back(fmt::format("{}:{}={}", key, cotile::spelled(data.type_of(key)), value));
  return fmt::to_string(fmt::join(words, ", "));
}

std::string type_text(const TypeDefinition& type) {
  return fmt::format(
      "{}: {}", quote(type.name),
      type.is_class ? properties_text(type.fields) : fmt::to_string(fmt::join(type.values, ", ")));
}

Table description_of(const v1::MapInfo& map, const Outline& outline) {
  std::vector<std::string> layers;
  layers.reserve(outline.layers.size());
  for (const Layer& layer : outline.layers) layers.push_back(layer_text(outline, layer));
  Table table{
      {"Name", map.name()},
      {"Cells", fmt::format("{} from {},{}", size_text(map.bounds()), map.bounds().x(), map.bounds().y())},
      {"Tile", size_text(map.tile()) + " pixels"},
      {"Revision", std::to_string(map.revision())},
      {"Modified", time_text(map.modified_ms())},
      {"Layers", fmt::to_string(fmt::join(layers, ", "))},
      {"Terrains", names_of(outline.terrains)},
      {"Sprites", names_of(outline.sprites)}};
  if (!outline.prefabs.empty()) table.push_back({"Prefabs", names_of(outline.prefabs)});
  if (outline.isometric_origin) table.push_back({"Projection", "isometric"});
  if (outline.stagger)
    table.push_back({"Projection", outline.stagger->hexagonal ? "hexagonal" : "staggered"});
  for (const Tileset& tileset : outline.tilesets) {
    table.push_back({"Tileset", fmt::format("{}: tiles {} to {}", quote(tileset.name), tileset.first,
                                            tileset.first + tileset.count - 1)});
  }
  for (const TypeDefinition& type : outline.types)
    table.push_back({type.is_class ? "Class" : "Enum", type_text(type)});
  if (!outline.data.properties.empty()) table.push_back({"Properties", properties_text(outline.data)});
  for (const Lock& lock : outline.locks) table.push_back({"Lock", lock_text(outline, lock)});
  return table;
}

// Changes `map` to describe the named version, whose outline is given.
void describe_version(v1::MapInfo& map, const v1::VersionList& list, std::string_view name,
                      const Outline& outline) {
  const auto version = std::ranges::find(list.versions(), name, &v1::Version::name);
  if (version == list.versions().end()) {
    throw Refused(v1::Refusal::NOT_FOUND, "The version {} has just been deleted.", quote(name));
  }
  *map.mutable_bounds() = to_message(outline.bounds);
  map.set_revision(version->revision());
  map.set_modified_ms(version->created_ms());
}

void describe_map(const Arguments& arguments) {
  const Api api(arguments.endpoint());
  v1::MapInfo map = api.map(arguments[map_argument]);
  const Outline outline = connect(arguments).outline();
  if (const auto name = arguments.find(version_option))
    describe_version(map, api.versions(map.name()), *name, outline);
  if (arguments.has(json_switch))
    return print_line(
        fmt::format(R"({{"map":{},"outline":{}}})", to_json(map), to_json(to_message(outline))));
  print_table(description_of(map, outline));
}

void rename_map(const Arguments& arguments) {
  Api api(arguments.endpoint());
  report(arguments, "Renamed to", api.rename_map(arguments[map_argument], arguments[new_map_argument]));
}

void duplicate_map(const Arguments& arguments) {
  Api api(arguments.endpoint());
  report(arguments, "Created", api.duplicate_map(arguments[map_argument], arguments[new_map_argument]));
}

void delete_map(const Arguments& arguments) {
  Api api(arguments.endpoint());
  const std::string name = arguments[map_argument];
  if (must_ask(arguments)) {
    confirm(fmt::format("Move {} to the trash? Only an admin can restore it.", api.map(name).name()),
            "Nothing was deleted.");
  }
  report(arguments, "Deleted", api.delete_map(name));
}

void list_trash(const Arguments& arguments) {
  const v1::Trash trash = Api(arguments.endpoint()).trash();
  Table table{{"ID", "NAME", "CELLS", "DELETED"}};
  for (const v1::Trash::Entry& entry : trash.entries()) {
    table.push_back({std::to_string(entry.id()), entry.map().name(), size_text(entry.map().bounds()),
                     time_text(entry.deleted_ms())});
  }
  print_result(arguments, trash, table);
}

void restore_map(const Arguments& arguments) {
  const std::string name = arguments.find(new_name_option).value_or("");
  report(arguments, "Restored", Api(arguments.endpoint()).restore_map(arguments[trash_id_argument], name));
}

void purge_map(const Arguments& arguments) {
  Api api(arguments.endpoint());
  const std::uint64_t id = arguments[trash_id_argument];
  if (must_ask(arguments)) {
    const v1::Trash trash = api.trash();
    const auto entry = std::ranges::find(trash.entries(), id, &v1::Trash::Entry::id);
    if (entry != trash.entries().end()) {
      confirm(fmt::format("Remove {} and its history for good?", entry->map().name()),
              "Nothing was deleted.");
    }
  }
  report(arguments, "Purged", api.purge_map(id));
}

}  // namespace map_topic

Commands map_commands() {
  using namespace map_topic;
  return {
      {.name = "create",
       .summary = "Make a new map, with its project's art or the starter art",
       .required = {map_argument, size_option},
       .optional = {tile_option, fill_option},
       .switches = {isometric_switch, json_switch},
       .details = "The starter terrains that can be a base are water, sand, grass, dirt and stone.\n"
                  "Unpainted and erased corners hold the base terrain.",
       .examples = {"cotile create coast --size 64x48 --fill water",
                    "cotile create cave --size 200x200 --tile 16"},
       .run = create_map},
      {.name = "list",
       .summary = "List the maps",
       .optional = {project_argument},
       .switches = {json_switch},
       .examples = {"cotile list", "cotile list game/", "cotile list --json | jq -r '.maps[].name'"},
       .run = list_maps},
      {.name = "info",
       .summary = "Show a map's size, layers, terrains, sprites and locks",
       .required = {map_argument},
       .optional = {version_option},
       .switches = {json_switch},
       .details = "Layers and terrains are listed lowest first.",
       .examples = {"cotile info coast", "cotile info coast --json | jq -r '.outline.terrains[].name'"},
       .run = describe_map},
      {.name = "rename",
       .summary = "Give a map or a project another name, or move a map between projects",
       .required = {map_argument, new_map_argument},
       .switches = {json_switch},
       .examples = {"cotile rename cave grotto", "cotile rename cave game/caves/first",
                    "cotile rename game/ quest/"},
       .run = rename_map},
      {.name = "duplicate",
       .summary = "Make a new map that starts as a copy",
       .required = {map_argument, new_map_argument},
       .switches = {json_switch},
       .examples = {"cotile duplicate coast coast-winter"},
       .run = duplicate_map},
      {.name = "delete",
       .summary = "Move a map to the trash",
       .required = {map_argument},
       .switches = {yes_switch, json_switch},
       .details = "An admin can restore it. On a terminal it asks first.",
       .examples = {"cotile delete cave"},
       .run = delete_map},
      {.name = "trash list",
       .summary = "List the deleted maps, newest first (admins only)",
       .switches = {json_switch},
       .examples = {"cotile trash list"},
       .run = list_trash},
      {.name = "trash restore",
       .summary = "Bring back a deleted map (admins only)",
       .required = {trash_id_argument},
       .optional = {new_name_option},
       .switches = {json_switch},
       .examples = {"cotile trash restore 7", "cotile trash restore 7 --name old-cave"},
       .run = restore_map},
      {.name = "trash purge",
       .summary = "Remove a deleted map for good (admins only)",
       .required = {trash_id_argument},
       .switches = {yes_switch, json_switch},
       .details = "Its history and versions go too, and so do the images that no other map uses.\n"
                  "Members who had only this map are revoked. "
                  "On a terminal it asks first.",
       .examples = {"cotile trash purge 7"},
       .run = purge_map},
  };
}

}  // namespace cotile::cli
