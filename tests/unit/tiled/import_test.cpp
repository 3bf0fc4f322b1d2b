#include "tests/unit/tiled/studio.hpp"

namespace cotile {
namespace {

using TiledImport = Studio;

const std::string shore_cells = "1,2,3,1,2,3";
const std::string shore_corners = "ggww\nggww\nggww\n";

std::vector<std::uint32_t> overrides_of(const Map& map) {
  std::vector<std::uint32_t> tiles;
  for_each_point(map.outline.bounds,
                 [&](Cell cell) { tiles.push_back(raw(map.tiles.begin()->second.tile_at(cell))); });
  return tiles;
}

std::string json_map(const std::string& tileset, const std::string& layer) {
  return fmt::format(
      R"({{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{{"firstgid": 1, "name": "land", "tilewidth": 8, "tileheight": 8, "image": "land.png" {}}}],
    "layers": [{{"type": "tilelayer", "name": "ground", "width": 3, "height": 2, {}}}]}})",
      tileset, layer);
}

std::string encoded_map(const std::string& compression, const std::string& base64) {
  return map_xml(tileset_xml() + fmt::format(R"(<layer name="ground"><data encoding="base64" compression="{}">
    {}
  </data></layer>)",
                                             compression, base64));
}

constexpr std::uint32_t derived = raw(derived_tile);

TEST_F(TiledImport, EverySpellingOfCornerTerrainGivesTheSameCornersAndNoOverrides) {
  const auto xml = [](const std::string& terrain) {
    return map_xml(tileset_xml(terrain) + layer_xml(shore_cells));
  };
  const auto json = [](const std::string& terrain) {
    return json_map("," + terrain, R"("data": [1,2,3,1,2,3])");
  };
  const std::string json_colours = R"([{"name": "grass"}, {"name": "water"}], "wangtiles": [
    {"tileid": 0, "wangid": [0,1,0,1,0,1,0,1]}, {"tileid": 1, "wangid": [0,2,0,2,0,1,0,1]},
    {"tileid": 2, "wangid": [0,2,0,2,0,2,0,2]}]}])";
  for (
      const std::string& text : {
          xml(shore_set),
          xml(R"(<wangsets><wangset name="shore"><wangcornercolor name="grass"/><wangcornercolor name="water"/>
             <wangtile tileid="0" wangid="0x10101010"/><wangtile tileid="1" wangid="0x10102020"/>
             <wangtile tileid="2" wangid="0x20202020"/></wangset></wangsets>)"),
          xml(R"(<terraintypes><terrain name="grass"/><terrain name="water"/></terraintypes>
             <tile id="0" terrain="0,0,0,0"/><tile id="1" terrain="0,1,0,1"/><tile id="2" terrain="1,1,1,1"/>)"),
          json(R"("wangsets": [{"type": "corner", "colors": )" + json_colours),
          json(R"("wangsets": [{"cornercolors": )" + json_colours),
          json(
              R"("terrains": [{"name": "grass"}, {"name": "water"}], "tiles": [{"id": 0, "terrain": [0,0,0,0]},
             {"id": 1, "terrain": [0,1,0,1]}, {"id": 2, "terrain": [1,1,1,1]}, {"id": 3, "terrain": [-1,-1,-1,0]}])"),
      }) {
    SCOPED_TRACE(text);
    const Map map = import_text(text).map;
    EXPECT_EQ(corners_of(map), shore_corners);
    EXPECT_THAT(overrides_of(map), testing::Each(derived));
    expect_stable_bytes(map);
  }
}

TEST_F(TiledImport, ReadsCellsAsOtherProgramsWriteThem) {
  const std::vector<std::uint32_t> expected{1, 2, 3, derived, 0x8000'0002, 16};
  for (const std::string layer : {R"("chunks": [], "data": [1, 2, 3, 0, 2147483650, 16], "image": null)",
                                  R"("data": [1.0, 2.0, 3, 0, -2147483646, 16], "opacity": 1.0000001)"}) {
    EXPECT_EQ(overrides_of(import_text(json_map("", layer)).map), expected) << layer;
  }
}

TEST_F(TiledImport, EveryEncodingGivesTheSameTiles) {
  std::vector<std::string> texts{
      map_xml(tileset_xml() + layer_xml("1,2,3,\r\n0, 2147483650 ,16\r\n")),
      map_xml(tileset_xml() + R"(<layer><data><tile gid="1"/><tile gid="2"/><tile gid="3"/><tile/>
        <tile gid="2147483650"/><tile gid="16"/></data></layer>)"),
      json_map("", R"("data": [1, 2, 3, 0, 2147483650, 16])")};
  for (const auto& [compression, base64] :
       FileSet{{"", "AQAAAAIAAAADAAAAAAAAAAIAAIAQAAAA"},
               {"zlib", "eJxjZGBgYAJiZgYIALIbBIA0AANYAJk="},
               {"gzip", "H4sIAAAAAAACA2NkYGBgAmJmBggAshsEgDQACY04YhgAAAA="},
               {"zstd", "KLUv/QRYwQAAAQAAAAIAAAADAAAAAAAAAAIAAIAQAAAAfnImkA=="}}) {
    texts.push_back(encoded_map(compression, base64));
    texts.push_back(json_map(
        "", fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")", compression, base64)));
  }
  for (const std::string& text : texts)
    EXPECT_THAT(overrides_of(import_text(text).map), ElementsAre(1, 2, 3, derived, 0x8000'0002, 16)) << text;
}

TEST_F(TiledImport, WhatCornersCannotExplainBecomesAnOverride) {
  const Map map = import_text(map_xml(tileset_xml(shore_set) + layer_xml("1,9,1,1,0,1"))).map;
  EXPECT_EQ(corners_of(map), "gggg\ngggg\ngggg\n");
  EXPECT_THAT(overrides_of(map), ElementsAre(derived, 9, derived, derived, 0, derived));
}

TEST_F(TiledImport, FlippedTilesVoteWithFlippedCornersAndFillMissingShapesIfAllowed) {
  const std::string cells = layer_xml("3,2147483650,1,3,2147483650,1");
  const Map strict = import_text(map_xml(tileset_xml(shore_set) + cells)).map;
  EXPECT_EQ(corners_of(strict), "wwgg\nwwgg\nwwgg\n");
  EXPECT_EQ(overrides_of(strict).at(1), 0x8000'0002);

  const std::string allowed = R"(<transformations hflip="1" preferuntransformed="1"/>)";
  EXPECT_THAT(overrides_of(import_text(map_xml(tileset_xml(allowed + shore_set) + cells)).map),
              testing::Each(derived));
}

TEST_F(TiledImport, AVariantsWeightIsItsProbabilityTimesThoseOfItsColours) {
  const std::string set =
      replaced(shore_set, R"(#0000ff" tile="-1" probability="1")", R"(#0000ff" probability="0.5")");
  const Map map = import_text(map_xml(tileset_xml(R"(<tile id="1" probability="3"/>)" + set))).map;
  const std::vector<CornerSet::Choice>& choices = map.outline.corner_sets.at(0).choices;
  EXPECT_EQ(std::ranges::find(choices, Tile{2}, &CornerSet::Choice::tile)->weight, 0.75);
}

TEST_F(TiledImport, SetsOfEdgesArePlainTiles) {
  const Map map =
      import_text(map_xml(tileset_xml(replaced(shore_set, "corner", "mixed")) + layer_xml(shore_cells))).map;
  EXPECT_THAT(map.outline.terrains, IsEmpty());
  EXPECT_THAT(exported(map).at("map.tmx"), HasSubstr(R"(type="mixed")"));
}

TEST_F(TiledImport, PastTheLimitOnTerrainsTheSetsInUseAreKept) {
  std::string unused = R"(<wangsets><wangset name="many" type="corner">)";
  for (int colour = 0; colour < 253; ++colour) unused += "<wangcolor/>";
  unused += R"(<wangtile tileid="9" wangid="0,1,0,1,0,1,0,1"/></wangset>)";
  const Import import =
      import_text(map_xml(tileset_xml(replaced(shore_set, "<wangsets>", unused)) + layer_xml(shore_cells)));
  EXPECT_EQ(corners_of(import.map), shore_corners);
  EXPECT_THAT(import.warnings, ElementsAre(AllOf(HasSubstr("254"), HasSubstr("many"))));
}

TEST_F(TiledImport, NamesBecomeUniqueAndValidAndTheOriginalsGoOutAgainUntilRenamed) {
  std::string long_name;
  for (int letter = 0; letter < 100; ++letter) long_name += "é";
  std::string layers;
  for (const std::string& name : Words{"a", "a", "", "#1", long_name, long_name})
    layers += layer_xml(shore_cells, "name=\"" + name + '"');
  Map map =
      import_text(map_xml(tileset_xml(replaced(replaced(shore_set, "grass", ""), "water", "")) + layers)).map;

  Words names;
  for (const Layer& layer : map.outline.layers) names.push_back(layer.name);
  for (const Terrain& terrain : map.outline.terrains) names.push_back(terrain.name);
  EXPECT_THAT(names, ElementsAre("a", "a 2", "layer", "1", long_name.substr(0, 128),
                                 long_name.substr(0, 126) + " 2", "shore", "shore 2"));
  expect_stable_bytes(map);

  map.outline.layers[2].name = "renamed";
  map.outline.terrains[0].name = "meadow";
  EXPECT_THAT(exported(map).at("map.tmx"),
              AllOf(HasSubstr(R"(id="2" name="a")"), HasSubstr("\"#1\""), HasSubstr(long_name),
                    HasSubstr("renamed"), HasSubstr("meadow"), Not(HasSubstr("cotile-"))));
}

TEST_F(TiledImport, AnInfiniteMapHasTheBoundsOfItsChunks) {
  const Map map = import_text(map_xml(tileset_xml() + R"(<layer><data encoding="csv">
    <chunk x="-66" y="-2" width="2" height="1">5,6</chunk><chunk x="4" y="7" width="1" height="2">7,8</chunk>
    </data></layer>)",
                                      R"(orientation="orthogonal" infinite="1")"))
                      .map;
  EXPECT_EQ(map.outline.bounds, (CellRect{-66, -2, 71, 11}));
  EXPECT_EQ(map.tiles.begin()->second.tile_at({-65, -2}), Tile{6});
  EXPECT_EQ(map.tiles.begin()->second.tile_at({4, 8}), Tile{8});
  expect_stable_bytes(map);
}

TEST_F(TiledImport, AnImageThatHasGrownDoesNotTakeTheNextTilesetsTiles) {
  const std::string second = replaced(tileset_xml(), R"(firstgid="1")", R"(firstgid="5")");
  const Import import = import_text(map_xml(tileset_xml() + second + layer_xml("4,5,6,0,0,99")));
  EXPECT_THAT(overrides_of(import.map), ElementsAre(4, 17, 18, derived, derived, derived));
  EXPECT_THAT(import.warnings, ElementsAre(HasSubstr("does not have")));
}

TEST_F(TiledImport, ATemplateSuppliesDefaultsAndMayBringItsOwnTileset) {
  files["kit/props.tsj"] = R"({"name": "props", "tilewidth": 16, "tileheight": 16, "image": "../land.png"})";
  files["kit/chest.tx"] =
      R"(<template><tileset firstgid="7" source="props.tsj"/><object name="chest" gid="2147483656">
    <properties><property name="gold" type="int" value="5"/><property name="key" value="iron"/></properties>
    </object></template>)";
  const Map map = import_text(map_xml(tileset_xml() +
                                      R"(<objectgroup><object id="4" template="kit/chest.tx" x="1.5" y="20">
    <properties><property name="gold" type="int" value="9"/></properties></object></objectgroup>)"))
                      .map;

  const Object& chest = *map.scenery.find(ObjectId{4});
  EXPECT_EQ(chest.name, "chest");
  EXPECT_EQ(chest.tile, Tile{18});
  EXPECT_TRUE(chest.flip_x);
  EXPECT_EQ(std::tuple(chest.x, chest.y, chest.width, chest.height), std::tuple(1.5, 4, 16, 16));
  EXPECT_EQ(chest.properties, (Properties{{"gold", "9"}, {"key", "iron"}}));
}

TEST_F(TiledImport, AMissingTemplateIsAWarningOnlyInCollisionShapes) {
  const std::string shapes = R"(<objectgroup><object template="gone.tx"/></objectgroup>)";
  EXPECT_THAT(import_text(map_xml(tileset_xml("<tile id=\"0\">" + shapes + "</tile>"))).warnings,
              ElementsAre(HasSubstr("gone.tx")));
  EXPECT_THAT(refusal_of(map_xml(shapes)), HasSubstr(R"(template "gone.tx" is missing)"));
}

TEST_F(TiledImport, FilesAsPeopleSaveThemGiveTheSameMap) {
  files["art work/été.png"] = files["land.png"];
  const std::string xml = replaced(map_xml(tileset_xml(shore_set) + layer_xml("\n1,2,3,\n\n1,2,3\n")),
                                   "land.png", "art work/été.png");
  const std::string json = replaced(json_map("", R"("data": [1,2,3,1,2,3])"), "land.png", "art work/été.png");
  for (const std::string& clean : {xml, json}) {
    const FileSet expected = exported(import_text(clean).map);
    for (const std::string& variant : {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), clean + "\n\n",
                                       replaced(clean, "art work/", R"(.\\art work\\)")}) {
      EXPECT_TRUE(exported(import_text(variant).map) == expected) << variant;
    }
  }
}

TEST_F(TiledImport, TextInAnotherEncodingIsConvertedIfDeclaredAndOtherwiseReported) {
  const std::string latin = map_xml("<group name=\"caf\xE9\"/>");
  EXPECT_EQ(
      import_text(R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + latin).map.outline.layers.at(0).name,
      "café");
  const Import undeclared = import_text(latin);
  EXPECT_EQ(undeclared.map.outline.layers.at(0).name, "caf\uFFFD");
  EXPECT_THAT(undeclared.warnings, ElementsAre(HasSubstr("not UTF-8")));
}

TEST_F(TiledImport, ABadFileIsRefusedWithItsCause) {
  files["photo.jpg"] = "\xFF\xD8\xFF\xE0 JFIF and so on";
  files["sets/lost.tsx"] = replaced(tileset_xml(), "land.png", "../art/lost.png");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {files["land.png"], "not a Tiled map"},
      {"<html/>", "not a Tiled map"},
      {R"({"name": "package"})", "not a Tiled map"},
      {tileset_xml(), "not a Tiled map"},
      {map_xml("", R"(orientation="round")"), "round"},
      {map_xml(R"(<tileset firstgid="1" source="sets/lost.tsx"/>)" + layer_xml("1,0,0,0,0,0")),
       R"(image "art/lost.png" is missing)"},
      {map_xml(R"(<tileset firstgid="1" source="none.tsx"/>)" + layer_xml("1,0,0,0,0,0")),
       R"(tileset "none.tsx" is missing)"},
      {map_xml(replaced(tileset_xml(), "land.png", "photo.jpg")), "photo.jpg"},
      {map_xml(layer_xml("0,0,0")), "exactly 6"},
      {map_xml(layer_xml("0,0,0,0,0,0,0")), "exactly 6"},
      {map_xml(layer_xml("0;0;0")), R"("0;0;0" is not a tile number)"},
      {json_map("", R"("data": [[1]])"), "not a tile number"},
      {encoded_map("", "!"), "not base64"},
      {encoded_map("lzma", "AAAA"), "lzma"},
      {encoded_map("zlib", "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"), "exactly 6"},
      {map_xml(R"(<objectgroup><object x="nan"/></objectgroup>)"), R"(x of a <object> is "nan")"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(refusal_of(text), HasSubstr(cause));
}

TEST_F(TiledImport, AFileCutShortAnywhereSaysSo) {
  for (const std::string& whole :
       {map_xml(tileset_xml(shore_set) + layer_xml(shore_cells)), json_map("", R"("data": [1,2,3,1,2,3])")}) {
    for (std::size_t size = 1; size < whole.size(); ++size)
      ASSERT_THAT(refusal_of(whole.substr(0, size)), AllOf(HasSubstr("map.tmx"), HasSubstr("truncated")))
          << size;
  }
}

TEST_F(TiledImport, AFilePastALimitIsToldTheLimit) {
  const auto sized = [](const std::string& size) {
    return replaced(map_xml("<layer/>"), R"(width="3" height="2")", size);
  };
  const auto repeated = [](const std::string& text, int times) {
    std::string all;
    for (int time = 0; time < times; ++time) all += text;
    return all;
  };
  EXPECT_THAT(refusal_of(sized(R"(width="16385" height="1")")), HasSubstr("16384"));
  EXPECT_THAT(refusal_of(sized(R"(width="16384" height="16384")")),
              HasSubstr(std::to_string(exchange_cells_max)));
  EXPECT_THAT(refusal_of(map_xml(repeated("<group>", 50'000) + repeated("</group>", 50'000))),
              HasSubstr("64 deep"));
  EXPECT_THAT(refusal_of(repeated(R"({"layers": [)", 50'000)), HasSubstr("64 deep"));
  EXPECT_THAT(refusal_of(map_xml(repeated("<group/>", 1'025))), HasSubstr("1024"));

  files["big.tx"] = "<template><object/><!--" + std::string(1U << 20U, ' ') + "--></template>";
  EXPECT_THAT(refusal_of(map_xml("<objectgroup>" + repeated(R"(<object template="big.tx"/>)", 300) +
                                 "</objectgroup>")),
              HasSubstr("256 MB"));
}

}  // namespace
}  // namespace cotile
