#include "common/edits/kinds/fragment_matching.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "common/edits/edits.hpp"
#include "common/view/layers.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

// There is a limit because each different tile costs a search of the tilesets.
constexpr std::size_t tile_numbers_max = 65'536;
constexpr std::string_view no_image = "none";

template <typename Part>
std::vector<const Part*> pointers_to(const std::vector<Part>& parts) {
  std::vector<const Part*> pointers;
  pointers.reserve(parts.size());
  for (const Part& part : parts) pointers.push_back(&part);
  return pointers;
}

std::vector<const Layer*> open_layers(const Outline& outline, const v1::Paste& paste) {
  if (paste.open_layers().empty()) return shown_layers(outline);
  std::vector<const Layer*> layers = pointers_to(outline.layers);
  std::erase_if(layers, [&](const Layer* layer) {
    return std::ranges::count(paste.open_layers(), raw(layer->id)) == 0;
  });
  return layers;
}

const Layer* chosen_layer(const Outline& outline, const v1::Paste& paste) {
  if (paste.layer().empty()) return nullptr;
  const Layer& layer = layer_named(outline, paste.layer());
  if (layer.kind == LayerKind::scenery) return &layer;
  if (layer.kind == LayerKind::tiles && paste.fragment().tiles_size() <= 1) return &layer;
  throw Refused(
      v1::Refusal::INVALID,
      "The fragment cannot go on the layer {}. Name a scenery layer, or a tile layer if the fragment "
      "has only one.",
      quote(layer.name));
}

}  // namespace

template <typename Part>
const Part* FragmentMatching::Table<Part>::find(std::uint32_t id) const {
  const auto found = matches.find(id);
  return found == matches.end() ? nullptr : found->second;
}

template <typename Part>
std::string FragmentMatching::Table<Part>::describe(std::string_view what, std::uint32_t id) const {
  const auto name = names.find(id);
  return name == names.end() ? fmt::format("{} #{}", what, id)
                             : fmt::format("{} {}", what, quote(name->second));
}

template <typename Part>
FragmentMatching::Table<Part> FragmentMatching::table_of(const auto& theirs,
                                                         const std::vector<const Part*>& ours) const {
  Table<Part> table;
  for (const auto& part : theirs) table.names[part.id()] = part.name();
  if (by_id_) {
    for (const Part* part : ours) table.matches[raw(part->id)] = part;
    return table;
  }
  std::map<std::string_view, const Part*> by_name;
  for (const Part* part : ours) by_name[part->name] = part;
  for (const auto& [id, name] : table.names) {
    if (const auto found = by_name.find(name); found != by_name.end()) table.matches[id] = found->second;
  }
  return table;
}

FragmentMatching::FragmentMatching(const Outline& outline, const v1::Paste& paste, bool by_id)
    : outline_(outline),
      fragment_(paste.fragment()),
      by_id_(by_id),
      shown_(open_layers(outline, paste)),
      chosen_(chosen_layer(outline, paste)),
      layers_(table_of(fragment_.outline().layers(), shown_)),
      terrains_(table_of(fragment_.outline().terrains(), pointers_to(outline.terrains))),
      sprites_(table_of(fragment_.outline().sprites(), pointers_to(outline.sprites))) {
  for (const v1::Tileset& tileset : fragment_.outline().tilesets()) {
    // A fragment need not list the pictures of a collection, so every index counts as present.
    Tileset& theirs = their_tilesets_.emplace_back(from_message(tileset));
    if (theirs.image.empty()) theirs.image = no_image;
  }
}

const Layer* FragmentMatching::layer_for(LayerId id, LayerKind kind) {
  if (chosen_ != nullptr && chosen_->kind == kind) return chosen_;
  if (const Layer* match = layers_.find(raw(id)); match != nullptr && match->kind == kind) return match;
  const Layer* fallback = fallback_layer(kind);
  (fallback == nullptr ? unmatched_ : rerouted_).insert(layers_.describe("visible layer", raw(id)));
  return fallback;
}

// Several tile layers would overwrite each other on one.
const Layer* FragmentMatching::fallback_layer(LayerKind kind) const {
  if (kind == LayerKind::tiles && fragment_.tiles_size() > 1) return nullptr;
  const auto lowest = std::ranges::find(shown_, kind, &Layer::kind);
  return lowest == shown_.end() ? nullptr : *lowest;
}

void FragmentMatching::translate(TileEdit& edit, TerrainId base, bool on_cells) {
  std::set<TerrainId> lacking;
  for (Span& span : edit.corners) {
    const Terrain* match = terrains_.find(raw(span.terrain));
    if (span.terrain == no_terrain) {
      span.terrain = base;
    } else if (match != nullptr && match->is_on_cells() == on_cells) {
      span.terrain = match->id;
    } else {
      lacking.insert(std::exchange(span.terrain, skipped_corner));
    }
  }
  std::erase_if(edit.corners, [](const Span& span) { return span.terrain == skipped_corner; });
  for (const TerrainId id : lacking) unmatched_.insert(terrains_.describe("terrain", raw(id)));

  for (Override& next : edit.tiles) next.tile = tile_for(next.tile).value_or(skipped_tile);
  std::erase_if(edit.tiles, [](Override next) { return next.tile == skipped_tile; });
}

std::optional<Object> FragmentMatching::translated(Object object) {
  if (object.sprite != no_sprite) {
    const Sprite* sprite = sprites_.find(raw(object.sprite));
    if (sprite == nullptr) {
      unmatched_.insert(sprites_.describe("sprite", raw(object.sprite)));
      return std::nullopt;
    }
    object.sprite = sprite->id;
  }
  const std::optional<Tile> tile = tile_for(Tile{number_of(object.tile)});
  const Layer* layer = layer_for(object.layer, LayerKind::scenery);
  if (!tile || layer == nullptr) return std::nullopt;
  object.tile = *tile;
  object.layer = layer->id;
  return object;
}

std::optional<Tile> FragmentMatching::tile_for(Tile tile) {
  if (tile == no_tile || tile == derived_tile || tile == skipped_tile) return tile;
  const auto [known, is_new] = tile_numbers_.try_emplace(number_of(tile));
  if (tile_numbers_.size() > tile_numbers_max) {
    throw Refused(v1::Refusal::TOO_LARGE, "The paste has more than {} different tiles. Copy it in parts.",
                  tile_numbers_max);
  }
  if (is_new) known->second = match_tile_number(known->first);
  if (!known->second) return std::nullopt;
  return Tile{*known->second | (raw(tile) & ~tile_number_max)};
}

std::optional<std::uint32_t> FragmentMatching::match_tile_number(std::uint32_t number) {
  if (by_id_ && tileset_of(outline_.tilesets, Tile{number}) != nullptr) return number;
  const Tileset* theirs = tileset_of(their_tilesets_, Tile{number});
  if (theirs == nullptr) {
    unmatched_.insert(fmt::format("tile {}", number));
    return std::nullopt;
  }
  const std::uint32_t index = index_of(*theirs, Tile{number}).value_or(0);
  for (const Tileset& ours : outline_.tilesets) {
    const bool is_same =
        ours.name == theirs->name && (ours.image.empty() ? no_image : ours.image) == theirs->image;
    // A fragment need not say how many columns there were.
    const std::int32_t columns = theirs->columns != 0 ? theirs->columns : ours.columns;
    if (const auto ours_index = is_same ? index_in_same_place(ours, index, columns) : std::nullopt)
      return ours.first + *ours_index;
  }
  unmatched_.insert("tileset " + quote(theirs->name));
  return std::nullopt;
}

}  // namespace cotile
