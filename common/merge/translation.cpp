#include "common/merge/translation.hpp"

#include <unordered_map>

#include "common/formats/tiled/references.hpp"
#include "common/map/grid/runs.hpp"
#include "common/merge/fields.hpp"

namespace cotile {
namespace {

class Translator {
 public:
  explicit Translator(const Translation& translation) : to_(translation) {}

  Layer operator()(Layer layer) {
    layer.id = to_.layers.at(layer.id);
    layer.style.group = to_.layers.contains(layer.style.group) ? to_.layers.at(layer.style.group) : LayerId{};
    layer.base = to_.terrains.at(raw(layer.base));
    layer.background = to_.terrains.at(raw(layer.background));
    tiled::replace_references(layer.data, std::ref(*this));
    return layer;
  }

  Object operator()(Object object) {
    object.id = (*this)(object.id);
    object.layer = to_.layers.at(object.layer);
    if (to_.sprites.contains(object.sprite)) object.sprite = to_.sprites.at(object.sprite);
    object.tile = (*this)(object.tile);
    tiled::replace_references(object, std::ref(*this));
    return object;
  }

  ObjectId operator()(ObjectId id) const { return to_.objects.contains(id) ? to_.objects.at(id) : id; }

  Tile operator()(Tile tile) {
    if (tile == no_tile) return tile;
    const auto [known, is_new] = numbers_.try_emplace(number_of(tile));
    if (is_new) known->second = to_.tile_number(number_of(tile));
    return Tile{known->second | (raw(tile) & ~tile_number_max)};
  }

  Chunk operator()(const Chunk& chunk) {
    std::string runs;
    std::vector<Override> tiles;
    read_runs(
        chunk.encode(),
        [&](std::int32_t, std::int32_t count, TerrainId terrain) {
          put_run(runs, static_cast<std::size_t>(count), to_.terrains.at(raw(terrain)));
        },
        [&](Override placed) { tiles.push_back({placed.cell, (*this)(placed.tile)}); });
    put_overrides(runs, tiles);
    return Chunk::decode(runs).value();
  }

 private:
  const Translation& to_;
  std::unordered_map<std::uint32_t, std::uint32_t> numbers_;
};

}  // namespace

Map translated(const Map& map, const Translation& translation, const Outline& target) {
  Translator translate(translation);
  Outline outline = target;
  for_each_map_field([&](const char* /*name*/, auto field) { field(outline) = field(map.outline); });
  outline.data = map.outline.data;
  tiled::replace_references(outline.data, std::ref(translate));
  outline.layers.clear();
  for (const Layer& layer : map.outline.layers) outline.layers.push_back(translate(layer));

  Map result;
  result.set_outline(std::move(outline));
  for (const auto& [grid, tiles] : map.tiles) {
    if (map.outline.find(grid) == nullptr) continue;
    const LayerId layer = translation.layers.at(owner_of(grid));
    TileLayer& copy = result.tiles.at(is_cell_grid(grid) ? cell_grid_of(layer) : layer);
    for (const auto& [position, chunk] : tiles.chunks())
      copy.replace(position, std::make_shared<Chunk>(translate(*chunk)));
  }
  for (const auto& [id, object] : map.scenery.objects()) {
    if (map.outline.find(object->layer) != nullptr)
      result.scenery.replace(translate(id), std::make_shared<const Object>(translate(*object)));
  }
  return result;
}

}  // namespace cotile
