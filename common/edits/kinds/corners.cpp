// Paint, erase and block. This file says why an edit is wrong, and interpret.hpp what a right one does.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "common/edits/kinds/resolvers.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/tools/cell_strokes.hpp"
#include "common/map/tools/transitions.hpp"
#include "common/wire/interpret.hpp"

namespace cotile {
namespace {

using v1::Refusal;

// Every terrain, and the empty name.
constexpr int palette_entries_max = raw(last_terrain) + 1;

Refused outside(std::string_view what, CellRect bounds) {
  return {Refusal::OUT_OF_BOUNDS,
          "The {} lies outside the map, whose cells run from {},{} to {},{}. Move it inside.",
          what,
          bounds.x,
          bounds.y,
          bounds.right() - 1,
          bounds.bottom() - 1};
}

std::string spelled(const v1::Point& point) {
  return fmt::format("{},{}", point.x(), point.y());
}

std::string described(const v1::Stroke& stroke) {
  if (stroke.has_fill()) return "fill at corner " + spelled(stroke.fill());
  if (stroke.has_rect()) {
    const v1::Rect& rect = stroke.rect();
    return fmt::format("rect of {}x{} cells at {},{}", rect.width(), rect.height(), rect.x(), rect.y());
  }
  const std::string start =
      stroke.has_cell() ? "cell " + spelled(stroke.cell()) : "corner " + spelled(stroke.corner());
  return stroke.has_to() ? fmt::format("drag from {} to {}", start, spelled(stroke.to()))
                         : "stroke at " + start;
}

void check_brush(const v1::Stroke& message, CellRect bounds) {
  const std::int32_t size = message.has_size() ? message.size() : 1;
  if (size < 1 || size > brush_size_max) {
    throw Refused(size < 1 ? Refusal::INVALID : Refusal::TOO_LARGE,
                  "A brush cannot have size {}. Give 1 to {}.", size, brush_size_max);
  }
  if (!v1::Stroke::Shape_IsValid(message.shape())) {
    throw Refused(Refusal::INVALID, "There is no brush shape {}. Use SQUARE, CIRCLE or DIAMOND.",
                  static_cast<int>(message.shape()));
  }
  const v1::Point& from = message.has_cell() ? message.cell() : message.corner();
  const v1::Point& to = message.has_to() ? message.to() : from;
  if (!is_within_reach(from) || !is_within_reach(to)) {
    if (!message.has_to()) throw outside(described(message), bounds);
    throw Refused(Refusal::OUT_OF_BOUNDS, "The {} reaches too far. Keep both ends within {} of 0,0.",
                  described(message), coordinate_max);
  }
}

void check_rect(const v1::Rect& rect) {
  if (rect.width() < 1 || rect.height() < 1) {
    throw Refused(Refusal::INVALID,
                  "A rect of {}x{} cells is empty. Give a width and a height of at least 1.", rect.width(),
                  rect.height());
  }
}

void refuse_brush_fields(const v1::Stroke& message) {
  const auto refuse_if = [&](bool given, std::string_view field) {
    if (!given) return;
    throw Refused(Refusal::INVALID,
                  R"(The {} has "{}", which only a brush takes. Leave it out, or use "cell" or "corner".)",
                  described(message), field);
  };
  refuse_if(message.has_size(), "size");
  refuse_if(message.shape() != v1::Stroke::SQUARE, "shape");
  refuse_if(message.has_to(), "to");
}

// A cell terrain puts it on the layer's cell grid. A stroke that erases corners has no terrain.
CornerWrite resolve_stroke(const Map& map, const v1::Stroke& message, const Terrain* terrain, bool erases) {
  const Layer& layer = layer_named(map.outline, message.layer(), LayerKind::tiles);
  const CellRect bounds = map.outline.bounds;
  check_stroke(message, bounds);
  const bool is_on_cells = terrain != nullptr && terrain->is_on_cells();
  const LayerId grid = is_on_cells ? cell_grid_of(layer.id) : layer.id;
  const TileLayer& tiles = map.tiles.at(grid);
  const Stroke stroke = stroke_of(message, erases ? tiles.base() : terrain->id).value();

  std::optional<Footprint> footprint =
      is_on_cells ? cell_footprint_of(stroke, tiles, bounds) : footprint_of(stroke, tiles, bounds);
  if (!footprint && message.has_fill()) {
    throw TooManyCorners(fmt::format("The {} covers too many corners, or more than {} stretches of a row.",
                                     described(message), fill_spans_max),
                         "Enclose a smaller area first, or paint rects.");
  }
  if (!footprint) throw TooManyCorners(fmt::format("The {} covers too many corners.", described(message)));
  if (footprint->empty()) throw outside(described(message), bounds);
  if (!erases && !is_on_cells) add_transitions(*footprint, tiles, map.outline);
  return {grid, std::move(*footprint)};
}

void check_palette(const Outline& outline, const v1::Block& block) {
  if (block.terrains_size() > palette_entries_max) {
    throw Refused(Refusal::TOO_LARGE, "The block lists {} terrains and may list {}. List each only once.",
                  block.terrains_size(), palette_entries_max);
  }
  for (const std::string& name : block.terrains()) {
    if (name.empty() || terrain_named(outline, name).is_on_cells() == block.cells()) continue;
    throw Refused(Refusal::INVALID, R"({} lies on {}, so it needs a block {} "cells".)", quote(name),
                  block.cells() ? "corners" : "cells", block.cells() ? "without" : "with");
  }
  const auto stray = std::ranges::find_if(
      block.corners(), [&](std::uint32_t entry) { return std::cmp_greater(entry, block.terrains_size()); });
  if (stray != block.corners().end()) {
    throw Refused(Refusal::INVALID,
                  "The block has {} at corners[{}], but its terrains end at {}. "
                  "They count from 1, and 0 leaves a corner as it is.",
                  *stray, stray - block.corners().begin(), block.terrains_size());
  }
}

void require_square_grid(const Outline& outline) {
  if (!outline.stagger) return;
  throw Refused(Refusal::INVALID,
                "Terrain needs cells that share four corners, and this map is staggered or hexagonal. Stamp "
                "tiles instead.");
}

}  // namespace

void check_stroke(const v1::Stroke& message, CellRect bounds) {
  if (message.place_case() == v1::Stroke::PLACE_NOT_SET)
    throw Refused(Refusal::INVALID, R"(The stroke has no place. Give "cell", "corner", "rect" or "fill".)");
  if (is_brush(message)) return check_brush(message, bounds);
  refuse_brush_fields(message);
  if (message.has_rect()) check_rect(message.rect());
}

CornerWrite resolve_paint(const Map& map, const v1::Edit& edit) {
  require_square_grid(map.outline);
  return resolve_stroke(map, edit.paint(), &terrain_named(map.outline, edit.paint().terrain()),
                        /*erases=*/false);
}

TileWrite resolve_erase(const Map& map, const v1::Edit& edit) {
  const v1::Stroke& stroke = edit.erase();
  const Terrain* terrain = stroke.terrain().empty() ? nullptr : &terrain_named(map.outline, stroke.terrain());
  if (terrain != nullptr && !terrain->is_on_cells()) {
    throw Refused(Refusal::INVALID,
                  "Erasing corners clears every terrain, not just {}. Leave the terrain out.",
                  quote(stroke.terrain()));
  }
  CornerWrite covered = resolve_stroke(map, stroke, terrain, /*erases=*/true);
  if (terrain != nullptr)
    return {covered.layer, {part_holding(terrain->id, covered.footprint, map.tiles.at(covered.layer))}};
  return {covered.layer,
          erasure(map.tiles.at(covered.layer), std::move(covered.footprint), is_brush(stroke))};
}

CornerWrite resolve_block(const Map& map, const v1::Edit& edit) {
  require_square_grid(map.outline);
  const v1::Block& block = edit.block();
  const Layer& layer = layer_named(map.outline, block.layer(), LayerKind::tiles);
  if (block.corners_size() > block_corners_max) {
    throw Refused(Refusal::TOO_LARGE,
                  "The block has {} corners, and may have {}. Send several, between begin and end.",
                  block.corners_size(), block_corners_max);
  }
  if (block.width() < 1) {
    throw Refused(Refusal::INVALID, "A block cannot have width {}. Give the number of corners in a row.",
                  block.width());
  }
  if (block.corners_size() % block.width() != 0) {
    throw Refused(Refusal::INVALID,
                  "The block's {} corners do not make whole rows of width {}. Pad the last row with 0.",
                  block.corners_size(), block.width());
  }
  if (std::ranges::all_of(block.corners(), [](std::uint32_t entry) { return entry == 0; })) {
    throw Refused(Refusal::INVALID,
                  "The block sets no corner. Its terrains count from 1, and 0 leaves a corner as it is.");
  }
  check_palette(map.outline, block);

  const CellRect bounds = map.outline.bounds;
  const std::string what = fmt::format("block of {}x{} corners at {}", block.width(),
                                       block.corners_size() / block.width(), spelled(block.corner()));
  if (!is_within_reach(block.corner())) throw outside(what, bounds);
  const LayerId grid = block.cells() ? cell_grid_of(layer.id) : layer.id;
  Footprint footprint = footprint_of(block, map.outline, map.tiles.at(grid).base());
  if (footprint.empty()) throw outside("paint of the " + what, bounds);
  return {grid, std::move(footprint)};
}

}  // namespace cotile
