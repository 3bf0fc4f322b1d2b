#include <fmt/format.h>

#include "common/edits/kinds/paste_looks.hpp"
#include "common/map/tools/area.hpp"
#include "common/map/tools/cell_strokes.hpp"
#include "common/map/tools/transitions.hpp"
#include "common/view/cell_terrain_tiles.hpp"
#include "common/view/cell_tiles.hpp"
#include "tests/unit/tiled/studio.hpp"

namespace cotile {
namespace {

// Its tiles count from `first`, and its colours are named by letters.
std::string wang_set(std::string_view type, std::string_view colours, const std::vector<std::string>& ids,
                     int first = 0) {
  std::string text = fmt::format(R"(<wangset name="set" type="{}" tile="-1">)", type);
  for (const char name : colours)
    text += fmt::format(R"(<wangcolor name="{}" color="#ff0000" tile="-1" probability="1"/>)", name);
  for (const std::string& id : ids)
    text += fmt::format(R"(<wangtile tileid="{}" wangid="{}"/>)", first++, fmt::join(id, ","));
  return text + "</wangset>";
}

// Tile 0 is a road's west end, 1 runs across, and 2 is its east end.
const std::vector<std::string> road_ids{"00100000", "00100010", "00000010"};

class WangSets : public Studio {
 protected:
  Import with_sets(const std::string& sets, const std::string& cells = "0,0,0,0,0,0",
                   const std::string& more = "") {
    return import_text(map_xml(tileset_xml(more + "<wangsets>" + sets + "</wangsets>") + layer_xml(cells)));
  }

  static std::string cells_of(const Map& map) {
    std::string text;
    for_each_point(map.outline.bounds, [&](Cell cell) {
      const Terrain* terrain =
          map.outline.find(map.cell_grid(map.outline.layers[0].id).at(Corner{cell.x, cell.y}));
      text += terrain == nullptr ? "." : terrain->name;
    });
    return text;
  }

  static std::uint32_t cell_tile(const Map& map, Cell cell) {
    const LayerId layer = map.outline.layers[0].id;
    return raw(CellTerrainTiles(map.outline, layer, map.cell_grid(layer)).at(cell).value().plain);
  }

  static void paint_cells(Map& map, const Footprint& cells) {
    const TileWrite write{cell_grid_of(map.outline.layers[0].id), {cells}};
    for_each_chunk(write, map, [&](ChunkPosition position, Runs runs) {
      map.tiles.at(write.layer).edit(position).write(runs);
    });
  }
};

TEST_F(WangSets, PaintedCellsComeInAsTerrainAndGoOutAsTheyCame) {
  const Import import = with_sets(wang_set("edge", "r", road_ids), "1,2,3,9,0,0");
  EXPECT_EQ(cells_of(import.map), "rrr...");
  EXPECT_THAT(import.warnings, ElementsAre(HasSubstr("13 of its 16 shapes")));
  EXPECT_EQ(pixels_differing(picture(import.map), tileds_picture(files, "map.tmx")), 0);
  EXPECT_THAT(exported(import.map).at("map.tmx"),
              AllOf(HasSubstr("1,2,3,\n9,0,0"), HasSubstr(R"(type="edge")"), Not(HasSubstr("cotile:"))));
}

TEST_F(WangSets, TilesThatTiledLeftUnjoinedJoinOnceANeighbourIsPainted) {
  Map map = with_sets(wang_set("edge", "r", road_ids), "1,3,0,0,0,0").map;
  EXPECT_EQ(cell_tile(map, {1, 0}), 3U);
  paint_cells(map, {{0, 2, 3, TerrainId{1}}});
  EXPECT_EQ(cell_tile(map, {1, 0}), 2U);
}

TEST_F(WangSets, TheyStayJoinedIfAnEarlierStrokeIsLeftOut) {
  const Map imported = with_sets(wang_set("edge", "r", road_ids), "1,3,0,0,0,0").map;
  Map with_both = imported;
  paint_cells(with_both, {{0, 0, 1, TerrainId{1}}});
  Map with_second = imported;
  const TileWrite second{cell_grid_of(imported.outline.layers[0].id), {{{0, 2, 3, TerrainId{1}}}}};
  for_each_chunk(second, with_both, [&](ChunkPosition position, Runs runs) {
    with_second.tiles.at(second.layer).edit(position).write(runs);
  });
  EXPECT_EQ(cell_tile(with_second, {1, 0}), 2U);
}

TEST_F(WangSets, FlipsMakeUpForMissingShapes) {
  const std::string set = wang_set("edge", "r", {"00100000", "00100010", "00101000", "00101010", "10101010"});
  Import import = with_sets(set, "0,0,0,0,0,0", R"(<transformations rotate="1"/>)");
  EXPECT_THAT(import.warnings, ElementsAre(HasSubstr("1 of its 16 shapes")));
  paint_cells(import.map, {{0, 1, 2, TerrainId{1}}, {1, 1, 2, TerrainId{1}}});
  EXPECT_EQ(cell_tile(import.map, {1, 0}) & ~(tile_flip_x | tile_flip_y), 2U | tile_flip_diagonal);
}

TEST_F(WangSets, AMixedSetWhoseSidesFollowItsCornersIsACornerSet) {
  const Map map = with_sets(wang_set("mixed", "m", {"11111111", "01000000", "00010000", "01110000"})).map;
  EXPECT_FALSE(map.outline.terrains.at(0).is_on_cells());
}

TEST_F(WangSets, OneThatCannotBePaintedWithSaysWhy) {
  const auto warning_for = [&](const std::string& set) {
    const Import import = with_sets(set);
    EXPECT_THAT(import.map.outline.terrains, IsEmpty());
    return import.warnings.at(0);
  };
  EXPECT_THAT(warning_for(wang_set("mixed", "m", {})), HasSubstr("none of its tiles is marked"));
  EXPECT_THAT(warning_for(wang_set("edge", "abc", {"10203000"})), HasSubstr("one colour on a plain ground"));
  EXPECT_THAT(warning_for(wang_set("hex", "h", road_ids)), HasSubstr("its type"));
}

TEST_F(WangSets, TheTerrainBetweenTwoThatDoNotJoinIsPutIn) {
  const Map map =
      with_sets(wang_set("corner", "wsg", {"01010101", "01010202", "02020303"}), "1,1,1,1,1,1").map;
  Footprint stroke{{0, 0, 1, map.outline.terrains.at(2).id}};
  Map painted = map;
  TileLayer& ground = painted.tiles.at(map.outline.layers[0].id);
  add_transitions(stroke, ground, map.outline);
  ground.write(stroke);
  EXPECT_EQ(corners_of(painted), "gsww\nssww\nwwww\n");
}

TEST_F(WangSets, ATerrainWithClearEdgesIsDrawnOverAnotherSets) {
  const Map map =
      with_sets(wang_set("corner", "o", {"00000101"}, 5) + wang_set("corner", "u", {"01010101"})).map;
  const TerrainId over = map.outline.terrains.at(0).id;
  const TerrainId under = map.outline.terrains.at(1).id;
  CellTiles rule(map.outline, map.outline.layers[0]);
  EXPECT_THAT(
      rule.at({}, {over, under, over, under}),
      ElementsAre(testing::Field(&CellTile::plain, Tile{1}), testing::Field(&CellTile::plain, Tile{6})));
}

TEST_F(WangSets, NewArtForATerrainReplacesItsHandPickedVariantsToo) {
  Map map = with_sets(wang_set("corner", "g", {"01010101", "01010101"}), "1,2,1,2,1,2").map;
  Terrain& grass = map.outline.terrains.at(0);
  grass.sheet = starter({0, 0, 1, 1}, {8, 8}, "").outline.terrains.at(2).sheet;
  const TileLayer& ground = map.tiles.at(map.outline.layers[0].id);
  ASSERT_THAT(overrides_in(ground, map.outline.bounds), Not(IsEmpty()));
  CellTiles rule(map.outline, map.outline.layers[0]);
  for_each_point(map.outline.bounds, [&](Cell cell) {
    EXPECT_EQ(rule.at(cell, ground.at(cell), ground.tile_at(cell)).at(0).terrain, &grass);
  });
}

TEST_F(WangSets, CellsComeBackAsTheirOwnTerrainWhereSetsShareTiles) {
  Map map = with_sets(wang_set("edge", "r", road_ids) + wang_set("edge", "s", road_ids)).map;
  paint_cells(map, {{0, 0, 3, TerrainId{1}}, {1, 0, 2, TerrainId{2}}});
  EXPECT_EQ(cells_of(import_from(exported(map), "map.tmx").map), "rrrss.");
}

TEST_F(WangSets, APastedVariantShowsOnlyWhileItFitsItsCell) {
  const std::string rare = R"(<tile id="3" probability="0"/>)";
  Map map =
      with_sets(wang_set("edge", "r", {"00100000", "00100010", "00000010", "00100010"}), "1,4,3,0,0,0", rare)
          .map;
  const LayerId layer = map.outline.layers[0].id;
  const CellRect from{0, 0, 3, 1};
  const CellRect to{0, 1, 3, 1};
  const Footprint above = {{0, 0, 3, no_terrain}};
  TileWrite paste{
      cell_grid_of(layer),
      decode_area(encode_area(map.cell_grid(layer), from), to, false, cell_grid_of(layer)).value()};
  keep_variants(paste, map.outline, layer, from, to);
  paint_cells(map, above);
  const Map before = map;
  for_each_chunk(paste, before,
                 [&](ChunkPosition at, Runs runs) { map.tiles.at(paste.layer).edit(at).write(runs); });
  EXPECT_EQ(cell_tile(map, {1, 1}), 4U);

  // As a stroke does that was made while the paste was undone, it ends no override.
  map.tiles.at(paste.layer).edit({}).set(Corner{2, 1}, no_terrain);
  EXPECT_EQ(cell_tile(map, {1, 1}), 3U);
}

}  // namespace
}  // namespace cotile
