#include "common/wire/interpret.hpp"

#include <algorithm>

#include "common/map/core/limits.hpp"
#include "common/map/tools/block.hpp"
#include "common/map/tools/cell_strokes.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

std::optional<Stroke> stroke_of_brush(const v1::Stroke& message, TerrainId terrain) {
  const std::int32_t size = message.has_size() ? message.size() : 1;
  const v1::Point& from = message.has_cell() ? message.cell() : message.corner();
  const v1::Point& to = message.has_to() ? message.to() : from;
  if (size < 1 || size > brush_size_max || !is_within_reach(from) || !is_within_reach(to))
    return std::nullopt;
  return Stroke{
      .tool = message.has_cell() ? StrokeTool::cell_brush : StrokeTool::corner_brush,
      .brush = {.shape = static_cast<BrushShape>(message.shape()), .size = size, .terrain = terrain},
      .x = from.x(),
      .y = from.y(),
      .to_x = to.x(),
      .to_y = to.y()};
}

std::optional<Stroke> stroke_of_rect(const v1::Rect& rect, TerrainId terrain) {
  if (rect.width() < 1 || rect.height() < 1) return std::nullopt;
  // Cells this far out share no corner with any map, so pulling them in changes nothing.
  const auto pulled_in = [](std::int64_t cell) {
    constexpr std::int64_t reach = coordinate_max + 2;
    return static_cast<std::int32_t>(std::clamp(cell, -reach, reach));
  };
  return Stroke{.tool = StrokeTool::rectangle,
                .brush = {.terrain = terrain},
                .x = pulled_in(rect.x()),
                .y = pulled_in(rect.y()),
                .to_x = pulled_in(std::int64_t{rect.x()} + rect.width() - 1),
                .to_y = pulled_in(std::int64_t{rect.y()} + rect.height() - 1)};
}

// Sets the object's sprite, tile or shape, and gives the size that goes with it.
std::optional<PixelSize> set_look(Object& object, const v1::Place& place, const Outline& outline) {
  if (place.has_shape()) {
    object.shape = static_cast<ObjectShape>(place.shape());
    object.points = points_in(place);
    if (object.shape == ObjectShape::text) object.text = {from_message(place.text())};
    return object.shape == ObjectShape::point || !object.points.empty() ? PixelSize{} : outline.tile;
  }
  if (place.has_tile()) {
    object.tile = Tile{number_of(Tile{place.tile()})};
    const Tileset* tileset = tileset_of(outline.tilesets, object.tile);
    if (tileset == nullptr) return std::nullopt;
    const PixelRect source = picture_of(*tileset, object.tile).source;
    return PixelSize{source.width, source.height};
  }
  const Sprite* sprite = find_named(outline.sprites, place.sprite());
  if (sprite == nullptr) return std::nullopt;
  object.sprite = sprite->id;
  return PixelSize{sprite->source.width, sprite->source.height};
}

std::optional<Scatter::Item> item_of(const v1::Scatter::Item& message, const Outline& outline) {
  const double weight = message.has_weight() ? message.weight() : 1;
  if (const Sprite* sprite = message.has_sprite() ? find_named(outline.sprites, message.sprite()) : nullptr)
    return Scatter::Item{
        .sprite = sprite->id, .size = {sprite->source.width, sprite->source.height}, .weight = weight};
  const Tile tile = renumbered(outline.tilesets, Tile{number_of(Tile{message.tile()})});
  const Tileset* tileset = tileset_of(outline.tilesets, tile);
  if (tileset == nullptr) return std::nullopt;
  const PixelRect source = picture_of(*tileset, tile).source;
  return Scatter::Item{.tile = tile, .size = {source.width, source.height}, .weight = weight};
}

std::optional<std::vector<Cell>> scatter_cells(const v1::Stroke& message, CellRect bounds) {
  const std::optional<Stroke> stroke = message.has_fill() ? std::nullopt : stroke_of(message, no_terrain);
  const auto covered = stroke ? cell_footprint_of(*stroke, TileLayer(no_terrain), bounds) : std::nullopt;
  if (!covered || corner_count_of(*covered) > scatter_cells_max) return std::nullopt;
  std::vector<Cell> cells;
  for (const Span& span : *covered) {
    for (std::int32_t x = span.begin; x < span.end; ++x) cells.push_back({x, span.y});
  }
  return cells;
}

}  // namespace

std::optional<Scatter> scatter_of(const v1::Scatter& message, const Outline& outline) {
  const Layer* layer = find_layer(outline, message.stroke().layer(), LayerKind::scenery);
  if (layer == nullptr && !message.stroke().layer().empty())
    layer = find_layer(outline, message.stroke().layer(), LayerKind::tiles);
  std::optional<std::vector<Cell>> cells = scatter_cells(message.stroke(), outline.bounds);
  if (layer == nullptr || !cells || message.items().empty()) return std::nullopt;

  Scatter scatter{.layer = layer->id,
                  .cells = *std::move(cells),
                  .density = message.density(),
                  .spacing = message.spacing(),
                  .flips = message.flips(),
                  .seed = message.seed(),
                  .erases = message.erase()};
  for (const v1::Scatter::Item& given : message.items()) {
    const std::optional<Scatter::Item> item = item_of(given, outline);
    if (!item) return std::nullopt;
    scatter.items.push_back(*item);
  }
  for (const std::string& name : message.terrains()) {
    const Terrain* terrain = find_named(outline.terrains, name);
    if (terrain == nullptr) return std::nullopt;
    scatter.terrains.push_back(terrain->id);
  }
  return scatter;
}

const Layer* find_layer(const Outline& outline, std::string_view reference, LayerKind kind) {
  if (reference.empty()) {
    const auto lowest = std::ranges::find(outline.layers, kind, &Layer::kind);
    return lowest == outline.layers.end() ? nullptr : &*lowest;
  }
  const Layer* layer = find_named(outline.layers, reference);
  return layer != nullptr && layer->kind == kind ? layer : nullptr;
}

bool is_within_reach(const v1::Point& point) {
  const auto fits = [](std::int32_t value) { return value >= -coordinate_max && value <= coordinate_max; };
  return fits(point.x()) && fits(point.y());
}

bool is_brush(const v1::Stroke& message) {
  return message.has_cell() || message.has_corner();
}

std::optional<Stroke> stroke_of(const v1::Stroke& message, TerrainId terrain) {
  if (is_brush(message)) return stroke_of_brush(message, terrain);
  if (message.has_rect()) return stroke_of_rect(message.rect(), terrain);
  if (!message.has_fill()) return std::nullopt;
  return Stroke{.tool = StrokeTool::fill,
                .brush = {.terrain = terrain},
                .x = message.fill().x(),
                .y = message.fill().y()};
}

Footprint footprint_of(const v1::Block& block, const Outline& outline, TerrainId base) {
  const std::int32_t width = block.width();
  if (width < 1 || block.corners_size() % width != 0 || !is_within_reach(block.corner())) return {};

  std::vector<TerrainId> palette{skipped_corner};
  for (const std::string& name : block.terrains()) {
    const Terrain* terrain = find_named(outline.terrains, name);
    if (terrain == nullptr && !name.empty()) return {};
    palette.push_back(name.empty() ? base : terrain->id);
  }
  std::vector<TerrainId> terrains;
  terrains.reserve(static_cast<std::size_t>(block.corners_size()));
  for (const std::uint32_t entry : block.corners()) {
    if (entry >= palette.size()) return {};
    terrains.push_back(palette[entry]);
  }
  const CornerRect area{block.corner().x(), block.corner().y(), width, block.corners_size() / width};
  const LayerId grid = block.cells() ? cell_grid_of({}) : LayerId{};
  return block_footprint(area, terrains, points_of(grid, outline.bounds));
}

std::vector<Override> overrides_of(const v1::Stamp& stamp, CellRect bounds) {
  const std::int32_t width = std::max(stamp.width(), 1);
  if (stamp.width() < 0 || stamp.tiles_size() % width != 0 || !is_within_reach(stamp.cell())) return {};

  std::vector<Override> overrides;
  auto next = stamp.tiles().begin();
  for_each_point(CellRect{stamp.cell().x(), stamp.cell().y(), width, stamp.tiles_size() / width},
                 [&](Cell cell) {
                   const Tile tile{*next++};
                   if (tile != skipped_tile && bounds.contains(cell)) overrides.push_back({cell, tile});
                 });
  return overrides;
}

std::optional<Object> object_of(const v1::Place& place, const Outline& outline) {
  Object object{.id = ObjectId{place.id()},
                .x = place.x(),
                .y = place.y(),
                .rotation = place.rotation(),
                .flip_x = place.flip_x(),
                .flip_y = place.flip_y(),
                .name = place.name(),
                .properties = {place.properties().begin(), place.properties().end()},
                .class_name = place.class_name(),
                .property_types = property_types_in(place)};
  const Layer* layer = find_layer(outline, place.layer(), LayerKind::scenery);
  const std::optional<PixelSize> natural = set_look(object, place, outline);
  if (layer == nullptr || !natural) return std::nullopt;
  object.layer = layer->id;
  object.width = place.has_width() ? place.width() : natural->width;
  object.height = place.has_height() ? place.height() : natural->height;
  return object;
}

}  // namespace cotile
