// The part of outline_record.hpp that turns a record into the outline that the rules read.

#include <algorithm>
#include <iterator>

#include "common/edits/entities/outline_record.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

Layer layer_in(const OutlineEntry& entry) {
  return {.id = LayerId{entry.id()},
          .name = entry.name(),
          .kind = static_cast<LayerKind>(entry.kind()),
          .hidden = entry.hidden(),
          .base = static_cast<TerrainId>(entry.base_terrain()),
          .background = static_cast<TerrainId>(entry.background_terrain()),
          .style = entry.has_style() ? from_message(entry.style()) : LayerStyle{},
          .data = data_in(entry.data())};
}

Terrain terrain_in(const OutlineEntry& entry) {
  return {static_cast<TerrainId>(entry.id()), entry.name(), from_message(entry.sheet()),
          data_in(entry.data())};
}

Sprite sprite_in(const OutlineEntry& entry) {
  return {SpriteId{entry.id()}, entry.name(), entry.image(), rect_from<PixelRect>(entry.source())};
}

TypeDefinition type_in(const OutlineEntry& entry) {
  TypeDefinition type = from_message(entry.type());
  type.id = TypeId{entry.id()};
  type.name = entry.name();
  type.fields = data_in(entry.data());
  return type;
}

Prefab prefab_in(const OutlineEntry& entry) {
  return {PrefabId{entry.id()}, entry.name(), entry.fragment()};
}

template <typename Part>
std::vector<Part> stack_of(const OutlineEntries& entries, Part (*convert)(const OutlineEntry&)) {
  std::vector<Part> parts;
  for (const OutlineEntry* entry : stacked(entries)) parts.push_back(convert(*entry));
  return parts;
}

template <typename Part>
void update_stack(std::vector<Part>& parts, const OutlineEntries& entries, const OutlineEntries& changes,
                  Part (*convert)(const OutlineEntry&)) {
  if (changes.size() > 1) parts = stack_of(entries, convert);
  if (changes.size() != 1) return;
  const OutlineEntry& changed = *entry_with_id(entries, changes[0].id());
  std::erase_if(parts, [&](const Part& part) { return raw(part.id) == changed.id(); });
  if (!changed.exists()) return;
  const auto is_below = [&](const Part& part) {
    const OutlineEntry* entry = entry_with_id(entries, raw(part.id));
    return entry != nullptr && lies_below(*entry, changed);
  };
  const bool is_on_top = parts.empty() || is_below(parts.back());
  parts.insert(is_on_top ? parts.end() : std::ranges::partition_point(parts, is_below), convert(changed));
}

void update_layers(Outline& outline, const OutlineEntries& entries) {
  outline.layers = stack_of(entries, layer_in);
  // A layer whose group is gone would be neither drawn nor exported.
  for (Layer& layer : outline.layers) {
    if (outline.find(layer.style.group) == nullptr) layer.style.group = {};
  }
}

void update_corner_sets(Outline& outline, const OutlineEntries& tilesets) {
  outline.corner_sets.clear();
  for (const OutlineEntry* tileset : stacked(tilesets))
    std::ranges::move(corner_sets_in(*tileset), std::back_inserter(outline.corner_sets));
}

}  // namespace

void update_outline(Outline& outline, const stored::OutlineRecord& record,
                    const stored::OutlineRecord& change) {
  outline.bounds = rect_from<CellRect>(record.bounds());
  outline.tile = from_message(record.tile());
  outline.project = record.project();
  if (change.has_data()) outline.data = data_in(record.data());
  if (change.has_imported()) take_fixed_parts(outline, record.imported());
  outline.locks.clear();
  for (const v1::Lock& lock : record.locks()) outline.locks.push_back(from_message(lock));

  if (!change.layers().empty()) update_layers(outline, record.layers());
  if (!change.tilesets().empty()) update_corner_sets(outline, record.tilesets());
  update_stack(outline.terrains, record.terrains(), change.terrains(), terrain_in);
  update_stack(outline.sprites, record.sprites(), change.sprites(), sprite_in);
  update_stack(outline.tilesets, record.tilesets(), change.tilesets(), tileset_in);
  update_stack(outline.types, record.types(), change.types(), type_in);
  update_stack(outline.prefabs, record.prefabs(), change.prefabs(), prefab_in);
}

Outline outline_of(const stored::OutlineRecord& record) {
  Outline outline;
  update_outline(outline, record, record);
  return outline;
}

}  // namespace cotile
