#include "common/starter/starter.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "common/image/png.hpp"
#include "common/starter/sheet_art.hpp"

namespace cotile {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Starter : public testing::Test {
 protected:
  Map create(std::string_view base = "", PixelSize tile = starter_tile) {
    return starter_map(demo_island_bounds, tile, base, [&](const StarterImage& image) {
      const ImageId id = std::to_string(images_.size());
      images_[id] = decode_png(image.png);
      EXPECT_EQ(images_[id].size(), image.size);
      return id;
    });
  }

  std::vector<Terrain> corner_terrains() {
    std::vector<Terrain> terrains = create().outline.terrains;
    std::erase_if(terrains, [](const Terrain& terrain) { return terrain.is_on_cells(); });
    return terrains;
  }

  [[nodiscard]] const Image& image(const ImageId& id) const { return images_.at(id); }

  [[nodiscard]] std::vector<Image> variants(const Sheet& sheet, Mask mask) const {
    std::vector<Image> found;
    for (const SheetTile& tile : sheet.tiles) {
      const PixelRect source{tile.source.x, tile.source.y, sheet.tile.width, sheet.tile.height};
      if (tile.mask == mask) found.push_back(image(sheet.image).crop(source));
    }
    return found;
  }

 private:
  std::map<ImageId, Image> images_;
};

template <typename Named>
std::vector<std::string> names(const std::vector<Named>& items) {
  std::vector<std::string> all(items.size());
  std::ranges::transform(items, all.begin(), &Named::name);
  return all;
}

int opaque_pixels(const Image& image, PixelRect area) {
  int count = 0;
  for_each_point(area, [&](Pixel pixel) { count += image.at(pixel).alpha == 255 ? 1 : 0; });
  return count;
}

TEST_F(Starter, ANewMapHasThePromisedLayersTerrainsAndSprites) {
  const Map map = create("", {16, 24});
  EXPECT_EQ(map.outline.tile, (PixelSize{16, 24}));
  EXPECT_THAT(map.outline.layers, ElementsAre(Layer{LayerId{1}, "ground", LayerKind::tiles},
                                              Layer{LayerId{2}, "scenery", LayerKind::scenery}));
  EXPECT_THAT(names(map.outline.terrains),
              ElementsAre("water", "sand", "grass", "dirt", "stone", "wood-fence", "stone-wall"));
  EXPECT_THAT(names(map.outline.sprites), testing::IsSupersetOf({"house", "tree", "rock"}));
  EXPECT_TRUE(map.scenery.objects().empty());
}

TEST_F(Starter, TheBaseTerrainFillsTheGround) {
  const Map map = create("grass");
  EXPECT_EQ(map.outline.find(map.tiles.at(starter_ground).at(Corner{5, 5}))->name, "grass");
}

TEST_F(Starter, AnUnknownBaseIsRefusedWithTheChoices) {
  EXPECT_THAT([&] { create("lava"); },
              testing::ThrowsMessage<std::invalid_argument>(
                  testing::AllOf(HasSubstr("\"lava\""), HasSubstr("water, sand, grass, dirt, stone"))));
}

TEST_F(Starter, EverySpriteHasItsOwnDrawnPartOfTheAtlas) {
  const std::vector<Sprite> sprites = create().outline.sprites;
  for (const Sprite& sprite : sprites) {
    ASSERT_EQ(intersection(sprite.source, image(sprite.image).rect()), sprite.source) << sprite.name;
    EXPECT_GT(opaque_pixels(image(sprite.image), sprite.source), 100) << sprite.name;
    EXPECT_EQ(std::ranges::count_if(
                  sprites, [&](const Sprite& other) { return overlaps(other.source, sprite.source); }),
              1);
  }
}

TEST_F(Starter, EveryMaskHasSeveralVariantsThatCoverItsCornersAndNoOthers) {
  for (const Terrain& terrain : corner_terrains()) {
    EXPECT_TRUE(std::ranges::is_sorted(terrain.sheet.tiles, {}, &SheetTile::mask));
    for (Mask mask = 1; mask <= full_mask; ++mask) {
      SCOPED_TRACE(terrain.name + " " + std::to_string(mask));
      const std::vector<Image> tiles = variants(terrain.sheet, mask);
      ASSERT_GE(tiles.size(), 4);
      for (const Image& tile : tiles) {
        EXPECT_EQ(std::ranges::count(tiles, tile), 1);
        for (int bit = 0; bit < 4; ++bit) {
          EXPECT_EQ(tile.at({bit % 2 * 31, bit / 2 * 31}).alpha, (mask & (1 << bit)) != 0 ? 255 : 0);
        }
      }
    }
  }
}

TEST_F(Starter, FullTilesAreOpaque) {
  for (const Terrain& terrain : corner_terrains()) {
    for (const Image& tile : variants(terrain.sheet, full_mask)) {
      EXPECT_EQ(opaque_pixels(tile, tile.rect()), tile.rect().area()) << terrain.name;
    }
  }
}

// A side of a tile, and the bits of a mask at its two ends.
struct Side {
  PixelRect pixels;
  unsigned first_bit;
  unsigned second_bit;
};
constexpr std::array<Side, 2> upright_sides{{{{0, 0, 1, 32}, 1, 4}, {{31, 0, 1, 32}, 2, 8}}};
constexpr std::array<Side, 2> level_sides{{{{0, 0, 32, 1}, 1, 2}, {{0, 31, 32, 1}, 4, 8}}};

TEST_F(Starter, SidesThatCanMeetAreCoveredAlikeInEveryVariant) {
  for (const Terrain& terrain : corner_terrains()) {
    for (const auto& sides : {upright_sides, level_sides}) {
      std::map<std::pair<bool, bool>, std::set<int>> covered_by_corners;
      for (Mask mask = 1; mask <= full_mask; ++mask) {
        for (const Image& tile : variants(terrain.sheet, mask)) {
          for (const auto& [pixels, first, second] : sides) {
            covered_by_corners[{(mask & first) != 0, (mask & second) != 0}].insert(
                opaque_pixels(tile, pixels));
          }
        }
      }
      EXPECT_THAT((covered_by_corners[{false, false}]), ElementsAre(0)) << terrain.name;
      EXPECT_THAT((covered_by_corners[{true, true}]), ElementsAre(32)) << terrain.name;
      for (const auto& [corners, covered] : covered_by_corners) {
        EXPECT_LE(*covered.rbegin() - *covered.begin(), 4)
            << terrain.name << ": more than a blade of grass apart";
      }
    }
  }
}

TEST(TileShape, NeighboursAgreeExactlyAlongTheirBorder) {
  for_each_point(CellRect{0, 0, 16, 16}, [](Cell pair) {
    const art::TileShape first{static_cast<Mask>(pair.x), 1, 1, 0};
    const art::TileShape second{static_cast<Mask>(pair.y), 1, 2, 0};
    const bool side_by_side = ((pair.x >> 1) & 5) == (pair.y & 5);
    const bool one_above_the_other = (pair.x >> 2) == (pair.y & 3);
    for (int along = 0; along <= art::tile_side; ++along) {
      if (side_by_side) {
        EXPECT_EQ(first.depth(art::tile_side, along), second.depth(0, along));
      }
      if (one_above_the_other) {
        EXPECT_EQ(first.depth(along, art::tile_side), second.depth(along, 0));
      }
    }
  });
}

TEST_F(Starter, TheDemoIslandUsesAllTheArtAndLiesInOpenWater) {
  Map map = create("water");
  paint_demo_island(map);

  const TileLayer& ground = map.tiles.at(starter_ground);
  std::set<TerrainId> terrains;
  for_each_point(corners_of(demo_island_bounds), [&](Corner corner) {
    terrains.insert({ground.at(corner), map.cell_grid(starter_ground).at(corner)});
    const bool on_edge =
        corner.x % demo_island_bounds.width == 0 || corner.y % demo_island_bounds.height == 0;
    EXPECT_TRUE(!on_edge || ground.at(corner) == ground.base());
  });
  terrains.erase(no_terrain);
  EXPECT_EQ(terrains.size(), map.outline.terrains.size());

  std::set<SpriteId> sprites;
  for (const auto& [id, object] : map.scenery.objects()) {
    sprites.insert(object->sprite);
    const Corner foot{static_cast<int>(std::lround((object->x + (object->width / 2)) / starter_tile.width)),
                      static_cast<int>(std::lround((object->y + object->height) / starter_tile.height))};
    const std::string& name = map.outline.find(object->sprite)->name;
    EXPECT_EQ(ground.at(foot) == ground.base(), name == "boat" || name == "pier") << name << " " << raw(id);
  }
  EXPECT_EQ(sprites.size(), map.outline.sprites.size());
}

}  // namespace
}  // namespace cotile
