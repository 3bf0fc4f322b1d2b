#include <random>

#include "common/map/grid/footprint.hpp"
#include "tests/unit/tiled/studio.hpp"

namespace cotile {
namespace {

void paint(Map& map, Corner corner, int terrain, LayerId layer = starter_ground) {
  map.tiles.at(layer).write({{corner.y, corner.x, corner.x + 1, static_cast<TerrainId>(terrain)}});
}

void place(Map& map, Object object) {
  object.layer = starter_scenery;
  if (const Sprite* sprite = map.outline.find(object.sprite)) {
    object.width = sprite->source.width;
    object.height = sprite->source.height;
  }
  map.scenery.replace(object.id, std::make_shared<const Object>(object));
}

class TiledExport : public Studio {
 protected:
  // Every terrain beside every other, across a chunk's border, under overlapping sprites.
  Map painted(PixelSize tile = starter_tile, std::string_view base = "water") {
    Map map = starter({-5, 58, 12, 10}, tile, base);
    std::mt19937_64 random(1);
    for_each_point(corners_of(map.outline.bounds), [&](Corner corner) {
      if (const auto terrain = static_cast<int>(random() % 7); terrain < 6) paint(map, corner, terrain);
    });
    for_each_point(map.outline.bounds, [&](Cell cell) {
      const auto terrain = static_cast<int>(random() % 8);
      if (terrain >= 6) paint(map, {cell.x, cell.y}, terrain, cell_grid_of(starter_ground));
    });
    for (const Sprite& sprite : map.outline.sprites) {
      place(map, {.id = ObjectId{random() >> 11U},
                  .sprite = sprite.id,
                  .x = static_cast<double>(random() % 100) - 100,
                  .y = static_cast<double>(random() % 100) + (58 * tile.height),
                  .flip_x = random() % 2 == 0});
    }
    return map;
  }

  void expect_tiled_to_draw(const Map& map, const Image& expected) {
    for (const Syntax syntax : {Syntax::xml, Syntax::json})
      EXPECT_EQ(pixels_differing(tileds_picture(exported(map, syntax), name_for(syntax)), expected), 0)
          << name_for(syntax);
  }

  // Tiled draws the file and its exports alike, and so do we, whether it comes as XML or as Tiled's own JSON.
  // Tiled's picture grows to hold layers' offsets, hence the view.
  void expect_same_picture(const std::string& text, std::optional<PixelRect> view = std::nullopt) {
    const Map map = import_text(text).map;
    const Image original = tileds_picture(files, "map.tmx");
    EXPECT_EQ(pixels_differing(picture(map, view), original), 0);
    expect_tiled_to_draw(map, original);
    expect_stable_bytes(map);

    files["map.tmj"] = run_tiled(files, {"tiled", "--export-map", "json"}, "map.tmx", "map.tmj");
    EXPECT_EQ(pixels_differing(picture(import_from(files, "map.tmj").map, view), original), 0);
  }
};

TEST_F(TiledExport, TiledDrawsStackedTerrainsAndSceneryAsWeDo) {
  const Map map = painted();
  expect_tiled_to_draw(map, picture(map));
}

TEST_F(TiledExport, SheetsOfAnotherSizeAreScaledAndABackgroundGoesUnderneath) {
  Map map = painted({24, 24}, "");
  Terrain& backdrop = map.outline.terrains.front();
  backdrop.sheet.tiles.insert(backdrop.sheet.tiles.begin(),
                              {.mask = 0, .source = backdrop.sheet.tiles.back().source});
  map.outline.layers.front().background = backdrop.id;
  EXPECT_THAT(exported(map).at("map.tmx"), HasSubstr(R"(name="ground background")"));
  expect_tiled_to_draw(map, picture(map));
  expect_stable_bytes(map);
}

TEST_F(TiledExport, TurnedSpritesKeepTheirPlaceAndOrder) {
  Map map = starter({0, 0, 8, 8}, starter_tile, "grass");
  for (std::uint64_t turns = 0; turns < 4; ++turns) {
    const auto step = static_cast<double>(turns);
    place(map, {.id = ObjectId{9 - turns},
                .sprite = SpriteId{1},
                .x = 40 + (step * 9),
                .y = 60 - (step * 7),
                .rotation = step * 90});
  }
  expect_tiled_to_draw(map, picture(map));
  place(map, {.id = ObjectId{1}, .sprite = SpriteId{2}, .x = 1.0 / 3, .y = 0.1, .rotation = 100.0 / 3});
  expect_stable_bytes(map);
}

TEST_F(TiledExport, ImportingAnExportGivesBackLayersTerrainsCornersAndSprites) {
  const Map map = painted();
  expect_stable_bytes(map);
  for (const Syntax syntax : {Syntax::xml, Syntax::json}) {
    const Map again = import_from(exported(map, syntax), name_for(syntax)).map;
    EXPECT_EQ(again.outline.bounds, map.outline.bounds);
    EXPECT_EQ(again.outline.layers, map.outline.layers);
    EXPECT_THAT(again.outline.tilesets, IsEmpty());
    EXPECT_EQ(again.outline.terrains.size(), map.outline.terrains.size());
    EXPECT_EQ(again.outline.sprites.size(), map.outline.sprites.size());
    for_each_point(corners_of(map.outline.bounds), [&](Corner corner) {
      ASSERT_EQ(again.tiles.at(starter_ground).at(corner), map.tiles.at(starter_ground).at(corner));
    });
    EXPECT_TRUE(picture(again) == picture(map));
  }
}

TEST_F(TiledExport, CornersComeBackEvenWhereNoTileShowsThem) {
  Map map = import_text(map_xml(tileset_xml(shore_set) + layer_xml("1,1,1,1,1,1"))).map;
  Terrain stone = starter({0, 0, 1, 1}, starter_tile, "").outline.terrains.at(4);
  map.outline.terrains.push_back(stone);
  paint(map, {0, 2}, 2);  // The set has no such shape.
  paint(map, {2, 1}, raw(stone.id));
  map.tiles.at(LayerId{1}).edit({0, 0}).set(Cell{2, 0}, Tile{9});

  const Map again = import_from(exported(map), "map.tmx").map;
  EXPECT_EQ(again.outline.layers.size(), 1);
  EXPECT_EQ(corners_of(again), "gggg\nggsg\nwggg\n");
  expect_tiled_to_draw(map, picture(again));
  expect_stable_bytes(map);
}

TEST_F(TiledExport, AStackThatWasChangedInTiledKeepsItsLook) {
  Map map = starter({0, 0, 3, 1}, starter_tile, "water");
  paint(map, {0, 0}, 3);
  FileSet edited = exported(map);
  edited["map.tmx"] = replaced(edited["map.tmx"], ",0,0\n", ",0,4\n");

  const Import import = import_from(edited, "map.tmx");
  EXPECT_THAT(import.warnings, ElementsAre(HasSubstr("stay apart")));
  EXPECT_EQ(pixels_differing(picture(import.map), tileds_picture(edited, "map.tmx")), 0);
  expect_stable_bytes(import.map);
}

TEST_F(TiledExport, AStrokeOrAPlacementChangesAFewLines) {
  for (const Syntax syntax : {Syntax::xml, Syntax::json}) {
    Map map = painted();
    const auto new_lines = [&](const auto& edit) {
      const Words before = lines_of(exported(map, syntax).at(name_for(syntax)));
      edit();
      return std::ranges::count_if(
          lines_of(exported(map, syntax).at(name_for(syntax))),
          [&](const std::string& line) { return std::ranges::count(before, line) == 0; });
    };
    const int other_terrain = (raw(map.tiles.at(starter_ground).at(Corner{1, 62})) % 5) + 1;
    // Two rows, in the layers of the terrains that meet there.
    EXPECT_THAT(new_lines([&] { paint(map, {1, 62}, other_terrain); }),
                AllOf(testing::Gt(0), testing::Le(6)));
    // The object's own, and that with the next id.
    EXPECT_EQ(new_lines([&] { place(map, {.id = ObjectId{(1ULL << 53U) - 1}, .sprite = SpriteId{1}}); }), 2);
  }
}

TEST_F(TiledExport, ObjectsWhoseIdsWouldCollideGetDifferentOnes) {
  Map map = starter({0, 0, 1, 1}, starter_tile, "");
  for (const std::uint64_t id : {7ULL, 8ULL, 1'000'000'007ULL, 2'000'000'007ULL})
    place(map, {.id = ObjectId{id}});
  EXPECT_THAT(exported(map).at("map.tmx"),
              AllOf(HasSubstr("object id=\"7\""), HasSubstr("object id=\"8\""), HasSubstr("object id=\"9\""),
                    HasSubstr("object id=\"10\""), HasSubstr("nextobjectid=\"11\"")));
}

TEST_F(TiledExport, FlipsOffsetsGroupsAndOpacityLookAsTheyDoInTiled) {
  files["tall.png"] = pattern_png({30, 30});
  expect_same_picture(
      map_xml(tileset_xml() + R"(
    <tileset firstgid="17" name="tall" tilewidth="8" tileheight="12" margin="1" spacing="2"><tileoffset x="2" y="-1"/>
      <image source="tall.png" trans="171d08"/></tileset>
    <imagelayer name="sky" offsetx="3" offsety="1"><image source="tall.png"/></imagelayer>)" +
              layer_xml("536870913,1073741826,1610612739,2147483652,2684354565,3758096390") +
              R"(<group name="up" offsetx="2" offsety="1" opacity="0.8"><group name="in" offsetx="1">)" +
              layer_xml("0,0,0,17,536870930,21", R"(name="tall" opacity="0.5" tintcolor="#ff8040")") +
              R"(</group></group><group name="off" visible="0">)" + layer_xml("9,9,9,9,9,9") + "</group>"),
      PixelRect{0, 0, 27, 17});
}

TEST_F(TiledExport, TileObjectsLookAsTheyDoInTiled) {
  files["post.png"] = pattern_png({4, 6});
  expect_same_picture(map_xml(tileset_xml() + R"(
    <tileset firstgid="17" name="props" tilewidth="4" tileheight="6" columns="0" objectalignment="center">
      <tileoffset x="1" y="2"/><tile id="5"><image source="post.png"/></tile></tileset>
    <objectgroup name="by y"><object gid="3" x="2" y="12"/><object gid="2147483652" x="0" y="9"/>
      <object gid="22" x="16" y="6" width="8" height="12"/></objectgroup>
    <objectgroup name="listed" draworder="index"><object gid="22" x="10" y="9" rotation="90"/>
      <object gid="1073741830" x="8" y="7"/><object gid="1" x="0" y="16" visible="0"/></objectgroup>)"));
}

TEST_F(TiledExport, AnIsometricMapLooksAsItDoesInTiled) {
  const std::string text =
      map_xml(tileset_xml(R"(<tileoffset x="0" y="2"/>)" + shore_set) + layer_xml("1,2,3,9,2,3") +
                  R"(<objectgroup><object gid="7" x="8" y="4"/></objectgroup>)",
              R"(orientation="isometric")");
  expect_same_picture(replaced(text, R"(height="2" tilewidth="8" tileheight="8")",
                               R"(height="2" tilewidth="8" tileheight="4")"));

  Map resized = import_from(files, "map.tmx").map;
  resized.outline.bounds = {-2, -1, 6, 5};
  expect_tiled_to_draw(resized, picture(resized));
  EXPECT_EQ(import_from(exported(resized), "map.tmx").map.outline.isometric_origin,
            resized.outline.isometric_origin);
  expect_stable_bytes(resized);
}

TEST_F(TiledExport, WhatWeDoNotEditComesOutAsItWentIn) {
  const Words fragments{R"(<property name="music" type="file" value="../a &amp; b.ogg" />)",
                        R"(<frame tileid="1" duration="250" />)",
                        R"(<polygon points="0,0 4.5,1 -2,3" />)",
                        R"(<property name="hp" type="float" value="0.1" />)",
                        R"(<property name="loot" type="class" propertytype="Drop">)",
                        R"(<property name="rare" type="bool" value="true" />)",
                        R"(<text color="#ff0000" wrap="1">12</text>)",
                        R"(parallaxx="0.5")",
                        R"(type="Enemy")"};
  const Map map =
      import_text(
          map_xml("<properties>" + fragments[0] + "</properties>" +
                  tileset_xml("<tile id=\"0\"><objectgroup><object id=\"1\">" + fragments[2] +
                              "</object></objectgroup><animation>" + fragments[1] + "</animation></tile>") +
                  "<objectgroup " + fragments[7] + "><object class=\"Enemy\"><properties>" + fragments[3] +
                  fragments[4] + "<properties>" + fragments[5] + "</properties></property></properties>" +
                  fragments[6] + "</object></objectgroup>"))
          .map;
  expect_stable_bytes(map);

  const FileSet json = exported(map, Syntax::json);
  const std::string through_json = exported(import_from(json, "map.tmj").map).at("map.tmx");
  const std::string through_tiled = run_tiled(json, {"tiled", "--export-map", "tmx"}, "map.tmj", "out.tmx");
  for (const std::string& fragment : fragments) {
    EXPECT_THAT(exported(map).at("map.tmx"), HasSubstr(fragment));
    EXPECT_THAT(through_json, HasSubstr(fragment));
  }
  EXPECT_THAT(through_tiled,
              AllOf(HasSubstr("duration=\"250\""), HasSubstr("0,0 4.5,1 -2,3"), HasSubstr(">12</text>")));
}

TEST_F(TiledExport, UsersTextStaysTextAndOutOfPaths) {
  Map map = starter({0, 0, 1, 1}, starter_tile, "water");
  map.outline.terrains.front().name = "../<é> \"1\"";
  const Properties properties{{"data", "one\r\ntwo\t]]> & \\"}};
  place(map, {.id = ObjectId{1}, .name = "007", .properties = properties});
  for (const Syntax syntax : {Syntax::xml, Syntax::json}) {
    const FileSet set = exported(map, syntax);
    for (const auto& [name, bytes] : set) EXPECT_THAT(name, testing::MatchesRegex("[-_A-Za-z0-9]+\\.[a-z]+"));
    const Map again = import_from(set, name_for(syntax)).map;
    EXPECT_EQ(again.outline.terrains.front().name, map.outline.terrains.front().name);
    EXPECT_EQ(again.scenery.find(ObjectId{1})->name, "007");
    EXPECT_EQ(again.scenery.find(ObjectId{1})->properties, properties);
  }
}

TEST_F(TiledExport, AMapPastTheLimitIsRefused) {
  EXPECT_THAT([&] { exported(starter({0, 0, 16'384, 16'384}, starter_tile, "water")); },
              testing::ThrowsMessage<FormatError>(HasSubstr(std::to_string(exchange_cells_max))));
}

TEST_F(TiledExport, APropertyThatIsNamedLikeAMemberStaysItsOwn) {
  const Import import =
      import_text(map_xml(R"(<properties><property name="stats" type="class" propertytype="S">
    <properties><property name="note" value="in"/></properties></property>
    <property name="stats.note" value="out"/></properties>)"));
  EXPECT_THAT(exported(import.map).at("map.tmx"),
              AllOf(HasSubstr(R"(name="note" value="in")"), HasSubstr(R"(name="stats.note" value="out")")));
}

}  // namespace
}  // namespace cotile
