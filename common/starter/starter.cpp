#include "common/starter/starter.hpp"

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "common/image/png.hpp"
#include "common/starter/canvas.hpp"
#include "common/starter/sheet_art.hpp"
#include "common/starter/sprites.hpp"

namespace cotile {
namespace {

static_assert(starter_tile == PixelSize{art::tile_side, art::tile_side});

constexpr std::array<art::DrawTile, starter_terrains.size()> tile_painters{
    art::water_tile, art::sand_tile, art::grass_tile, art::dirt_tile, art::stone_tile};

struct SpritePainter {
  std::string_view name;
  Image (*draw)();
};

constexpr auto sprite_painters = std::to_array<SpritePainter>({
    {"house", art::house},
    {"tree", art::tree},
    {"rock", art::rock},
    {"cottage", art::cottage},
    {"inn", art::inn},
    {"pine", art::pine},
    {"autumn-tree", art::autumn_tree},
    {"bush", art::bush},
    {"flowers", art::flowers},
    {"wheat", art::wheat},
    {"well", art::well},
    {"stall", art::stall},
    {"barrel", art::barrel},
    {"fence", art::fence},
    {"pier", art::pier},
    {"boat", art::boat},
});

struct StarterArt {
  std::vector<Terrain> terrains;     // Still without their images' ids.
  std::vector<StarterImage> sheets;  // One for each of them.
  StarterImage atlas;
  std::vector<Sprite> sprites;  // Still without the atlas's id.
};

StarterImage encoded(const Image& image) {
  return {encode_png(image), image.size()};
}

// Shelf by shelf, with a gap so that smooth scaling never bleeds one sprite into the next.
Image draw_atlas(std::vector<Sprite>& sprites) {
  constexpr int side = 512;
  constexpr int gap = 2;
  Image atlas{{side, side}};
  Pixel next;
  int bottom = 0;
  for (const auto& [name, draw] : sprite_painters) {
    const Image image = draw();
    if (next.x + image.size().width > side) next = {0, bottom + gap};
    const PixelRect source{next.x, next.y, image.size().width, image.size().height};
    art::paste(atlas, next, image);
    sprites.push_back(
        {.id = static_cast<SpriteId>(sprites.size() + 1), .name = std::string{name}, .source = source});
    next.x = source.right() + gap;
    bottom = std::max(bottom, source.bottom());
  }
  return atlas.crop({0, 0, side, bottom});
}

StarterArt draw_art() {
  StarterArt drawn;
  const auto add_terrain = [&](std::string_view name, const BakedSheet& art) {
    drawn.terrains.push_back(
        {static_cast<TerrainId>(drawn.terrains.size() + 1), std::string(name), art.sheet});
    drawn.sheets.push_back(encoded(art.image));
  };
  for (art::Seed index = 0; index < starter_terrains.size(); ++index) {
    const int frames = tile_painters.at(index) == art::water_tile ? 3 : 1;
    add_terrain(starter_terrains.at(index), art::draw_sheet(tile_painters.at(index), index + 1, frames));
  }
  add_terrain("wood-fence", art::draw_sheet(art::fence_tile, TerrainKind::edge));
  add_terrain("stone-wall", art::draw_sheet(art::wall_tile, TerrainKind::blob));
  drawn.atlas = encoded(draw_atlas(drawn.sprites));
  return drawn;
}

TerrainId base_named(std::string_view name) {
  if (name.empty()) return no_terrain;
  const auto* const found = std::ranges::find(starter_terrains, name);
  if (found == starter_terrains.end()) {
    throw std::invalid_argument(
        fmt::format("A new map has no corner terrain named \"{}\". Fill it with one of: {}.", name,
                    fmt::join(starter_terrains, ", ")));
  }
  return static_cast<TerrainId>(found - starter_terrains.begin() + 1);
}

}  // namespace

std::vector<Layer> starter_layers(TerrainId base) {
  return {{.id = starter_ground, .name = "ground", .kind = LayerKind::tiles, .base = base},
          {.id = starter_scenery, .name = "scenery", .kind = LayerKind::scenery}};
}

Map starter_map(CellRect bounds, PixelSize tile, std::string_view base, const StoreImage& store) {
  Outline outline{.bounds = bounds, .tile = tile};
  outline.layers = starter_layers(base_named(base));

  static const StarterArt drawn = draw_art();
  outline.terrains = drawn.terrains;
  for (std::size_t index = 0; index < drawn.sheets.size(); ++index)
    outline.terrains[index].sheet.image = store(drawn.sheets[index]);
  outline.sprites = drawn.sprites;
  const ImageId atlas = store(drawn.atlas);
  for (Sprite& sprite : outline.sprites) sprite.image = atlas;

  Map map;
  map.set_outline(std::move(outline));
  return map;
}

}  // namespace cotile
