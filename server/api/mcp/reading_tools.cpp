#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "common/formats/core/paths.hpp"
#include "common/image/png.hpp"
#include "common/view/layers.hpp"
#include "common/wire/convert.hpp"
#include "cotile/v1/api.pb.h"
#include "cotile/v1/history.pb.h"
#include "cotile/v1/review.pb.h"
#include "server/api/art_loader.hpp"
#include "server/api/map_names.hpp"
#include "server/api/mcp/area_grid.hpp"
#include "server/api/mcp/area_picture.hpp"
#include "server/api/mcp/handlers.hpp"
#include "server/api/mcp/wording.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/queries/history_reader.hpp"

namespace cotile::api::mcp {
namespace {

constexpr std::size_t names_max = 100;
constexpr std::size_t details_max = 30;
constexpr std::size_t recent_max = 10;

template <typename Items, typename Describe>
std::vector<std::string> lines_of(const Items& items, const Describe& describe) {
  std::vector<std::string> lines;
  std::ranges::transform(items, std::back_inserter(lines), describe);
  return lines;
}

std::string layer_line(const Layer& layer) {
  return fmt::format("{} (id {}): {}{}", literal(layer.name), raw(layer.id),
                     v1::Layer::Kind_Name(static_cast<v1::Layer::Kind>(layer.kind)),
                     layer.hidden ? ", hidden" : "");
}

std::string terrain_line(const Terrain& terrain) {
  return literal(terrain.name) + (terrain.is_on_cells() ? " (lies on cells)" : "");
}

std::string sprite_line(const Sprite& sprite) {
  return fmt::format("{} {}x{}", literal(sprite.name), sprite.source.width, sprite.source.height);
}

std::string tileset_line(const Tileset& tileset) {
  return fmt::format("{}: {} tiles numbered from {}, {} to a row", literal(tileset.name), tileset.count,
                     tileset.first, tileset.columns);
}

std::string type_line(const TypeDefinition& type) {
  std::vector<std::string> parts = lines_of(type.values, literal);
  for (const auto& [key, value] : type.fields.properties) {
    const PropertyType field = type.fields.type_of(key);
    const std::string kind =
        field.name.empty() ? v1::PropertyType::Kind_Name(to_message(field).kind()) : literal(field.name);
    parts.push_back(fmt::format("{} {} = {}", literal(key), kind, literal(value)));
  }
  if (parts.size() > details_max) {
    parts.resize(details_max);
    parts.emplace_back("and more");
  }
  return fmt::format("{} {}: {}", type.is_class ? "class" : "enum", literal(type.name),
                     fmt::join(parts, ", "));
}

std::string lock_line(const Lock& lock) {
  return fmt::format("{} has locked {} of {}: {}", literal(lock.owner_name),
                     lock.cells ? "the cells " + span_of(*lock.cells) : "all",
                     lock.layer ? fmt::format("the layer with the id {}", raw(*lock.layer)) : "every layer",
                     literal(lock.note));
}

std::string outline_text(const Outline& outline) {
  const std::string_view grid = outline.stagger            ? "staggered"
                                : outline.isometric_origin ? "isometric"
                                                           : "orthogonal";
  return fmt::format("The grid is {}, with the cells {}. A cell is {}x{} pixels.\n", grid,
                     span_of(outline.bounds), outline.tile.width, outline.tile.height) +
         section("Layers, lowest first", lines_of(outline.layers, layer_line), names_max) +
         section("Terrains, lowest first", lines_of(outline.terrains, terrain_line), names_max) +
         section("Sprites, with their size in pixels", lines_of(outline.sprites, sprite_line), names_max) +
         section("Tilesets", lines_of(outline.tilesets, tileset_line), names_max) +
         section("Prefabs",
                 lines_of(outline.prefabs, [](const Prefab& prefab) { return literal(prefab.name); }),
                 names_max) +
         section("Types", lines_of(outline.types, type_line), details_max) +
         section("Locks", lines_of(outline.locks, lock_line), details_max);
}

std::string threads_text(const v1::ThreadList& list) {
  const auto comment_text = [](const v1::Comment& comment) {
    return fmt::format("{} wrote {}", literal(comment.author_name()), literal(comment.text()));
  };
  std::vector<std::string> lines;
  for (const v1::Thread& thread : std::views::reverse(list.threads())) {
    if (thread.resolved() || thread.comments().empty()) continue;
    std::string line = fmt::format("thread {} at pixel {},{}: {}", thread.id(), thread.at().x(),
                                   thread.at().y(), comment_text(thread.comments(0)));
    if (thread.comments_size() > 1) line += ". Last reply: " + comment_text(*thread.comments().rbegin());
    lines.push_back(std::move(line));
  }
  return section("Open comments, newest first", lines, recent_max);
}

std::string run_line(const v1::Gesture& gesture) {
  return fmt::format("{}: {}, {}", literal(gesture.run()), literal(gesture.summary()),
                     v1::Gesture::State_Name(gesture.state()));
}

CellRect area_asked_for(const ToolCall& call, CellRect bounds) {
  v1::Rect asked;
  asked.set_x(call.integer("x").value_or(bounds.x));
  asked.set_y(call.integer("y").value_or(bounds.y));
  asked.set_width(call.integer("width").value_or(bounds.width));
  asked.set_height(call.integer("height").value_or(bounds.height));
  const CellRect cells = intersection(checked_cells("area", asked), bounds);
  if (cells.empty())
    throw Refused(v1::Refusal::OUT_OF_BOUNDS, "The area misses the map, whose cells are {}.",
                  span_of(bounds));
  return cells;
}

v1::Presence looking_at(CellRect cells) {
  v1::Presence presence;
  v1::Viewport& viewport = *presence.mutable_viewport();
  viewport.set_x(static_cast<float>(cells.x));
  viewport.set_y(static_cast<float>(cells.y));
  viewport.set_width(static_cast<float>(cells.width));
  viewport.set_height(static_cast<float>(cells.height));
  return presence;
}

std::string objects_text(const Map& map, CellRect cells) {
  std::vector<const Object*> objects;
  map.for_each_object_on(cells, [&](const Object& object) {
    if (map.outline.find(object.layer) != nullptr) objects.push_back(&object);
  });
  const std::size_t count = objects.size();
  std::ranges::sort(objects, {}, &Object::id);
  objects.resize(std::min(count, details_max));
  const auto line = [&](const Object* object) { return object_line(*object, map.outline); };
  const std::string heading =
      count > details_max
          ? fmt::format("{} of the {} objects here. Look at a smaller area for others", details_max, count)
          : "Objects";
  return section(heading, lines_of(objects, line), details_max);
}

}  // namespace

ToolResult list_maps_tool(ToolCall& call) {
  const auto list = answer_in<v1::MapList>(call.request("GET", "maps"));
  const std::string search = folded_path(call.text("search"));
  std::vector<std::string> maps;
  for (const v1::MapInfo& map : list.maps()) {
    if (folded_path(map.name()).find(search) == std::string::npos) continue;
    maps.push_back(
        fmt::format("{}: {}x{} cells", literal(map.name()), map.bounds().width(), map.bounds().height()));
  }
  if (maps.empty()) return {"You can see no such map. If you gave `search`, leave it out."};
  const auto name_of = [](const v1::MapInfo& project) { return literal(project.name()); };
  return {section("Maps", maps, names_max) +
          section("Projects", lines_of(list.projects(), name_of), details_max)};
}

ToolResult describe_map_tool(ToolCall& call) {
  const Transaction snapshot(call.reader());
  const MapEntry map = call.visit_map();
  const v1::Member& member = call.member();
  const std::string own_runs =
      fmt::format("history?runs=true&limit={}&author={}", recent_max, url_encoded(member.name()));
  const auto runs = answer_in<v1::Timeline>(call.request("GET", path_of(map, own_runs)));
  return {fmt::format("{} is at revision {}. You are {}, with the role {}.\n", literal(map.name),
                      map.revision, literal(member.name()), v1::Member::Role_Name(member.role())) +
          outline_text(HistoryReader(call.reader(), map.id).outline().map().outline) +
          threads_text(answer_in<v1::ThreadList>(call.request("GET", path_of(map, "comments")))) +
          section("Your latest runs", lines_of(runs.gestures(), run_line), recent_max)};
}

ToolResult look_tool(ToolCall& call) {
  const std::string format = call.text("format");
  if (!format.empty() && format != "picture" && format != "grid")
    throw Refused(v1::Refusal::INVALID, "format cannot be {}. Give picture or grid.", quote(format));
  const std::string layer = call.text("layer");
  if (!layer.empty() && format != "grid")
    throw Refused(v1::Refusal::INVALID,
                  "A picture shows all visible layers. Leave out layer, or ask for a grid.");

  const Transaction snapshot(call.reader());
  const MapEntry entry = call.visit_map();
  check_map_name(entry.name);
  DurableMap durable = read_durable_map(call.reader(), entry.id).value();
  const Outline& outline = durable.map.outline;
  const CellRect cells = area_asked_for(call, outline.bounds);
  call.point_at(looking_at(cells));

  ToolResult result{fmt::format("The cells {} at revision {}.\n", span_of(cells), durable.revision) +
                    objects_text(durable.map, cells)};
  if (format == "grid") {
    const std::vector<const Layer*> layers =
        layer.empty() ? shown_layers(outline) : std::vector{&layer_named(outline, layer, LayerKind::tiles)};
    result.text += area_grid(durable.map, cells, layers);
  } else {
    result.png = encode_png(area_picture(std::move(durable.map), cells, art_loader(call.reader())));
  }
  return result;
}

ToolResult find_objects_tool(ToolCall& call) {
  const Transaction snapshot(call.reader());
  const MapEntry map = call.visit_map();
  const std::string query =
      fmt::format("objects?limit={}&search={}", details_max, url_encoded(call.text("search")));
  const auto found = answer_in<v1::ObjectList>(call.request("GET", path_of(map, query)));
  if (found.objects().empty()) return {"No object has that in its name, its class or its sprite's name."};
  const Outline outline = HistoryReader(call.reader(), map.id).outline().map().outline;
  const auto line = [&](const v1::Object& object) { return object_line(from_message(object), outline); };
  return {section("Objects", lines_of(found.objects(), line), details_max) +
          (found.more() ? "More match. Search for a longer text, or look at a small area.\n" : "")};
}

ToolResult check_tool(ToolCall& call) {
  const auto found = answer_in<v1::ProblemList>(call.request("GET", path_of(call.visit_map(), "problems")));
  if (found.problems().empty()) return {"There are no problems."};
  const auto line = [](const v1::ProblemList::Problem& problem) {
    const std::string object = problem.object() == 0 ? "" : fmt::format(", object {}", problem.object());
    return fmt::format("{}{}: {}", literal(problem.map()), object, problem.message());
  };
  return {section("Problems", lines_of(found.problems(), line), details_max)};
}

}  // namespace cotile::api::mcp
