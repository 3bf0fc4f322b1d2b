#include "client/web/wasm/effect.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "client/web/wasm/client.hpp"
#include "common/map/projection.hpp"
#include "common/map/tools/area.hpp"
#include "common/map/tools/cell_strokes.hpp"
#include "common/map/tools/transitions.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/interpret.hpp"

namespace cotile::web {
namespace {

// Follows a fill as far as the map is loaded. The server's fill reaches all of this, and perhaps more.
std::optional<Footprint> fill_within_held_cells(const Stroke& stroke, const TileLayer& layer) {
  const CellRect held = held_cells();
  Footprint far_borders;
  const auto add = [&](Corner corner) {
    far_borders.push_back({corner.y, corner.x, corner.x + 1, terrain_at(layer, corner)});
  };
  for_each_point(CornerRect{held.right(), held.y, 1, held.height}, add);
  for_each_point(CornerRect{held.x, held.bottom(), held.width + 1, 1}, add);

  TileLayer bordered = layer;
  bordered.write(far_borders);
  return footprint_of(stroke, bordered, intersection(shown_map().outline.bounds, held));
}

Footprint covered_by(const v1::Stroke& message, LayerId grid, TerrainId terrain) {
  const std::optional<Stroke> stroke = stroke_of(message, terrain);
  if (!stroke) return {};
  const TileLayer& tiles = shown_map().tiles.at(grid);
  const CellRect bounds = shown_map().outline.bounds;
  if (is_cell_grid(grid)) {
    const CellRect known = message.has_fill() ? intersection(bounds, held_cells()) : bounds;
    return cell_footprint_of(*stroke, tiles, known).value_or(Footprint{});
  }
  if (message.has_fill()) return fill_within_held_cells(*stroke, tiles).value_or(Footprint{});
  return footprint_of(*stroke, tiles, bounds).value_or(Footprint{});
}

LayerWrite painted(const v1::Stroke& stroke, const Layer& layer) {
  const Outline& outline = shown_map().outline;
  const Terrain* terrain = find_named(outline.terrains, stroke.terrain());
  if (terrain == nullptr) return {};
  const LayerId grid = terrain->is_on_cells() ? cell_grid_of(layer.id) : layer.id;
  Footprint covered = covered_by(stroke, grid, terrain->id);
  if (!terrain->is_on_cells()) add_transitions(covered, shown_map().tiles.at(grid), outline);
  return {grid, {std::move(covered)}, true};
}

LayerWrite erased(const v1::Stroke& stroke, const Layer& layer) {
  const Map& map = shown_map();
  if (const Terrain* terrain = find_named(map.outline.terrains, stroke.terrain())) {
    const LayerId grid = cell_grid_of(layer.id);
    return {grid, {part_holding(terrain->id, covered_by(stroke, grid, no_terrain), map.tiles.at(grid))}};
  }
  return {layer.id,
          erasure(map.tiles.at(layer.id), covered_by(stroke, layer.id, layer.base), is_brush(stroke))};
}

LayerWrite write_of(const v1::Edit& edit) {
  const Outline& outline = shown_map().outline;
  const auto layer_of = [&](const auto& action) {
    return find_layer(outline, action.layer(), LayerKind::tiles);
  };

  if (const Layer* layer = layer_of(edit.paint()); edit.has_paint() && layer != nullptr)
    return painted(edit.paint(), *layer);
  if (const Layer* layer = layer_of(edit.erase()); edit.has_erase() && layer != nullptr)
    return erased(edit.erase(), *layer);
  if (const Layer* layer = layer_of(edit.block()); edit.has_block() && layer != nullptr) {
    const LayerId grid = edit.block().cells() ? cell_grid_of(layer->id) : layer->id;
    return {grid, {footprint_of(edit.block(), outline, shown_map().tiles.at(grid).base())}, true};
  }
  if (const Layer* layer = layer_of(edit.stamp()); edit.has_stamp() && layer != nullptr) {
    return {layer->id, {.tiles = overrides_of(edit.stamp(), outline.bounds)}};
  }
  return {};
}

template <typename Entry>
bool are_all_here(const std::vector<Entry>& entries, const v1::Fragment& fragment) {
  return std::ranges::all_of(entries, [&](const Entry& entry) {
    const Entry* own = shown_map().outline.find(entry.id);
    return own != nullptr && (fragment.epoch() == client.epoch || own->name == entry.name);
  });
}

// Otherwise only the server can match it to the map.
bool needs_no_matching(const v1::Fragment& fragment) {
  return has_this_maps_art(fragment) && are_all_here(from_message(fragment.outline()).layers, fragment);
}

LayerId pasted_layer(const v1::Paste& paste, std::uint32_t original, LayerKind kind) {
  const Layer* chosen = find_named(shown_map().outline.layers, paste.layer());
  return chosen != nullptr && chosen->kind == kind ? chosen->id : LayerId{original};
}

std::vector<LayerWrite> pasted_tiles(const v1::Paste& paste) {
  const v1::Rect& from = paste.fragment().cells();
  const CellRect cells{paste.to().x(), paste.to().y(), from.width(), from.height()};
  std::vector<LayerWrite> writes;
  for (const v1::Fragment::Tiles& part : paste.fragment().tiles()) {
    const auto layer = shown_map().tiles.find(pasted_layer(paste, part.layer(), LayerKind::tiles));
    std::optional<TileEdit> edit = decode_area(part.corners(), cells, paste.skip_empty());
    if (!edit || layer == shown_map().tiles.end()) continue;
    uncover(*edit, layer->second, cells);
    clip(*edit, shown_map().outline.bounds);
    writes.push_back({layer->first, *std::move(edit)});

    const LayerId grid = cell_grid_of(layer->first);
    std::optional<TileEdit> on_cells = decode_area(part.cells(), cells, paste.skip_empty(), grid);
    if (!on_cells) continue;
    clip(*on_cells, shown_map().outline.bounds, grid);
    writes.push_back({grid, *std::move(on_cells)});
  }
  return writes;
}

std::vector<Object> pasted_objects(const v1::Paste& paste) {
  const Outline& outline = shown_map().outline;
  const v1::Fragment& fragment = paste.fragment();
  const auto pixel_of = [&](const auto& cell) { return pixel_at({1.0 * cell.x(), 1.0 * cell.y()}, outline); };
  const ExactPoint from = pixel_of(fragment.cells());
  const ExactPoint to = pixel_of(paste.to());
  const auto is_back = [](const v1::Object& object) {
    return shown_object(ObjectId{object.id()}) != nullptr;
  };
  const bool keeps_ids =
      fragment.cut() && fragment.epoch() == client.epoch && std::ranges::none_of(fragment.objects(), is_back);

  std::vector<Object> objects;
  std::uint64_t next_id = paste.first_id();
  for (const v1::Object& original : fragment.objects()) {
    Object object = from_message(original);
    if (!keeps_ids) object.id = ObjectId{next_id++};
    object.layer = pasted_layer(paste, original.layer(), LayerKind::scenery);
    object.x += to.x - from.x;
    object.y += to.y - from.y;
    if (overlaps(extent_of(object), pixels_of(outline.bounds, outline))) objects.push_back(std::move(object));
  }
  return objects;
}

Effect scatter_effect(const v1::Scatter& message) {
  const std::optional<Scatter> scatter = scatter_of(message, shown_map().outline);
  if (!scatter) return {};
  Scattered result = scattered(*scatter, shown_map());
  Effect effect{.reaches_map = !scatter->cells.empty(),
                .writes = {{scatter->layer, {.tiles = std::move(result.tiles)}}},
                .placed = std::move(result.placed)};
  std::uint64_t next_id = message.first_id();
  for (Object& object : effect.placed) object.id = ObjectId{next_id++};
  for (const Object* object : result.removed) {
    if (!is_locked(*object)) effect.removed.push_back(object->id);
  }
  return effect;
}

}  // namespace

void LayerWrite::for_each_chunk(const std::function<void(ChunkPosition, Runs)>& visit) const {
  if (is_paint && !is_cell_grid(layer)) {
    cotile::for_each_chunk(edit.corners, visit);
  } else {
    cotile::for_each_chunk(TileWrite{layer, edit}, shown_map(), visit);
  }
}

bool has_this_maps_art(const v1::Fragment& fragment) {
  const Outline theirs = from_message(fragment.outline());
  const Outline& ours = shown_map().outline;
  const auto is_here = [&](const Tileset& tileset) {
    const Tileset* own = tileset_of(ours.tilesets, Tile{tileset.first});
    return own != nullptr && own->name == tileset.name &&
           (own->first == tileset.first || !own->former.empty());
  };
  return theirs.tile == ours.tile && theirs.stagger == ours.stagger &&
         theirs.isometric_origin.has_value() == ours.isometric_origin.has_value() &&
         are_all_here(theirs.terrains, fragment) && are_all_here(theirs.sprites, fragment) &&
         std::ranges::all_of(theirs.tilesets, is_here);
}

Effect effect_of(const v1::Edit& edit) {
  const Outline& outline = shown_map().outline;
  Effect effect;
  if (edit.paste().has_fragment() && needs_no_matching(edit.paste().fragment())) {
    effect = {.writes = pasted_tiles(edit.paste()), .placed = pasted_objects(edit.paste())};
  } else if (edit.has_place()) {
    if (std::optional<Object> object = object_of(edit.place(), outline)) effect.placed = {*std::move(object)};
  } else if (edit.has_scatter()) {
    effect = scatter_effect(edit.scatter());
  } else if (const LayerWrite write = write_of(edit); !write.edit.empty()) {
    TileWrite displaced = displaced_by({write.layer, write.edit}, shown_map());
    effect.writes = {write, {displaced.layer, std::move(displaced.edit)}};
  }

  for (LayerWrite& write : effect.writes) {
    effect.reaches_map = effect.reaches_map || !write.edit.empty();
    trim_to_locks(write.edit, outline, client.member, write.layer);
  }
  std::erase_if(effect.writes, [](const LayerWrite& write) { return write.edit.empty(); });
  std::erase_if(effect.placed, is_locked);
  return effect;
}

bridge::Footprint to_bridge(const LayerWrite& write) {
  bridge::Footprint message;
  message.set_layer(raw(write.layer));
  message.set_on_cells(is_cell_grid(write.layer));
  for (const Span span : write.edit.corners) {
    bridge::Footprint::Span& added = *message.add_spans();
    added.set_y(span.y);
    added.set_begin(span.begin);
    added.set_end(span.end);
    added.set_terrain(raw(span.terrain));
  }
  for (const auto [cell, tile] : write.edit.tiles) {
    bridge::Footprint::Override& added = *message.add_overrides();
    added.set_x(cell.x);
    added.set_y(cell.y);
    added.set_tile(raw(tile));
  }
  return message;
}

bridge::Effect to_bridge(const Effect& effect) {
  bridge::Effect message;
  message.set_reaches_map(effect.reaches_map);
  for (const LayerWrite& write : effect.writes) message.add_footprints(to_bridge(write));
  for (const Object& object : effect.placed) message.add_placed(to_message(object));
  for (const ObjectId id : effect.removed) message.add_removed(raw(id));
  return message;
}

}  // namespace cotile::web
