// Adding and changing tilesets.

#include "tests/system/project_fixture.hpp"

namespace cotile {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

class Tilesets : public ProjectTest {
 protected:
  [[nodiscard]] Tileset props(const std::string& map = "game/town") const {
    return tileset_named(outline(map), "props");
  }

  // Its tile 1 has gameplay data, and its last tile is all of the corner terrain "moss".
  [[nodiscard]] std::string tsx(int columns, std::uint8_t shade) const {
    return file("props.tsx", fmt::format(R"(<tileset name="props" tilewidth="8" tileheight="8">
      <image source="{}"/>
      <tile id="1" type="torch">
        <properties><property name="lit" type="bool" value="true"/></properties>
        <objectgroup><object id="1" x="2" y="2" width="4" height="6"/></objectgroup>
        <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="150"/></animation>
      </tile>
      <wangsets><wangset name="floors" type="corner"><wangcolor name="moss"/>
        <wangtile tileid="{}" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>)",
                                         art(columns, 2, shade), (2 * columns) - 1));
  }
};

TEST_F(Tilesets, AnImageIsCutByTileSizeMarginAndSpacing) {
  run({"tileset", "add", "game/", "props", "--image", art(7, 5, 10), "--margin", "8", "--spacing", "8"});
  EXPECT_EQ(props().count, 6);
  stamp("game/town", "props", 5);
  EXPECT_EQ(shown("game/town"), "10 5,3");
  EXPECT_THAT(refusal({"tileset", "add", "game/", "huge", "--image", art(1, 1, 10), "--tile", "16x16"}),
              mentions("8x8", "16x16"));
  EXPECT_THAT(refusal({"tileset", "add", "game/cave", "props", "--image", art(1, 1, 10)}),
              mentions("already"));
}

TEST_F(Tilesets, SeveralImagesMakeACollection) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 3, 10), "--image", art(1, 1, 20)});
  stamp("game/town", "props", 1);
  EXPECT_EQ(shown("game/town"), "20 0,0");
  EXPECT_EQ(props().tile, (PixelSize{16, 24}));

  run({"tileset", "change", "game/", "props", "--image", art(1, 1, 30), "--image", art(1, 1, 40), "--image",
       art(1, 1, 50)});
  EXPECT_EQ(shown("game/town"), "40 0,0");
}

TEST_F(Tilesets, ATiledFileBringsItsDataAndCornerTerrainsWhichSurviveAChange) {
  run({"tileset", "add", "game/", "props", "--file", tsx(2, 10)});
  const TileInfo torch = props().tiles.at(1);
  EXPECT_EQ(torch.data.class_name, "torch");
  EXPECT_EQ(torch.data.type_of("lit").kind, PropertyKind::boolean);
  EXPECT_THAT(torch.animation, SizeIs(2));
  EXPECT_THAT(torch.collision, SizeIs(1));
  run({"paint", "game/town", "--terrain", "moss", "--cell", "0,0"});
  EXPECT_EQ(shown("game/town"), "10 1,1");

  run({"tileset", "change", "game/cave", "props", "--file", tsx(3, 20)});
  EXPECT_EQ(shown("game/town"), "20 2,1");
  run({"tileset", "change", "game/", "props", "--image", art(5, 5, 30)});
  EXPECT_EQ(shown("game/town"), "30 2,1");
  EXPECT_THAT(refusal({"tileset", "remove", "game/", "props"}), mentions("in use", "game/town"));

  run({"undo", "game/town"});
  run({"tileset", "remove", "game/", "props"});
  EXPECT_THAT(outline("game/town").terrains, IsEmpty());
}

TEST_F(Tilesets, TilesKeepTheirPlaceAndDataAsTheImageGrowsAndShrinks) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  run({"tileset", "add", "game/", "later", "--image", art(2, 2, 99)});
  run({"tile", "change", "game/town", "--tileset", "props", "--tile", "3", "--animation", "3:100 2:50",
       "--collision-polygon", "0,0 8,0 4,8"});
  stamp("game/town", "props", 3);

  run({"tileset", "change", "game/", "props", "--image", art(4, 3, 20)});
  EXPECT_EQ(shown("game/town"), "20 1,1");
  EXPECT_THAT(props("game/cave").tiles.at(5).animation,
              ElementsAre(AnimationFrame{5, 100}, AnimationFrame{4, 50}));
  EXPECT_THAT(exported_tmx("game/town"), mentions("<polygon", R"(<frame tileid="4" duration="50")"));
  run({"import", "copy", path("out/map.tmx")});
  EXPECT_EQ(shown("copy"), "20 1,1");

  stamp("game/cave", "props", 6);
  run({"tileset", "change", "game/", "props", "--image", art(3, 2, 30)});
  EXPECT_EQ(shown("game/cave"), "30 2,1");
  run({"undo", "game/"});
  EXPECT_EQ(shown("game/cave"), "20 2,1");
}

TEST_F(Tilesets, AChangeToATileCanBeUndoneAfterAnotherMapHasChangedAnotherTile) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  run({"tile", "change", "game/town", "--tileset", "props", "--tile", "0", "--class", "wall"});
  run({"tile", "change", "game/cave", "--tileset", "props", "--tile", "1", "--collision-box", "0,0,8,4",
       "--animation", "2:50"});
  run({"undo", "game/town"});
  EXPECT_THAT(props("game/cave").tiles, ElementsAre(testing::Key(1)));
  EXPECT_EQ(props("game/town").tiles, props("game/cave").tiles);
}

TEST_F(Tilesets, ShrinkingUnderAPlacedTileIsRefusedWithTheTileAndTheMap) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  run({"tileset", "change", "game/", "props", "--image", art(3, 3, 20)});
  stamp("game/cave", "props", 8);
  const auto names_the_cause = mentions("props", "tile 8", "game/cave");
  for (const char* through : {"game/", "game/town", "game/cave"})
    EXPECT_THAT(refusal({"tileset", "change", through, "props", "--image", art(3, 2, 30)}), names_the_cause);
  EXPECT_THAT(refusal({"undo", "game/"}), names_the_cause);
  EXPECT_EQ(shown("game/cave"), "20 2,2");
}

TEST_F(Tilesets, AChangeToATileAndOneToTheImageAreTakenBackApart) {
  run({"tileset", "add", "game/", "props", "--image", art(4, 2, 10)});
  const auto tiles = [&] { return outline("game/town").tilesets.at(0).tiles; };
  run({"tile", "change", "game/town", "--tileset", "props", "--tile", "0", "--property", "mine=1"});
  run({"tileset", "change", "game/", "props", "--image", art(6, 2, 20)});
  EXPECT_EQ(tiles().size(), 1U);
  run({"undo", "game/town"});
  EXPECT_TRUE(tiles().empty());

  run({"tile", "change", "game/town", "--tileset", "props", "--tile", "7", "--animation", "7:100 8:100"});
  run({"undo", "game/"});
  EXPECT_EQ(tiles().at(5).animation, (std::vector<AnimationFrame>{{5, 100}, {6, 100}}));
}

TEST_F(Tilesets, ShrinkingUnderAFrameOfAPlacedTileIsRefused) {
  run({"tileset", "add", "game/", "props", "--image", art(4, 4, 10)});
  run({"tile", "change", "game/", "--tileset", "props", "--tile", "0", "--animation", "0:100 15:100"});
  stamp("game/cave", "props", 0);
  EXPECT_THAT(refusal({"tileset", "change", "game/", "props", "--image", art(2, 2, 10)}),
              mentions("tile 15", "game/cave"));
}

TEST_F(Tilesets, ACollectionKeepsItsTilesDataAsItGrows) {
  run({"tileset", "add", "game/", "props", "--image", art(1, 1, 1), "--image", art(1, 1, 2)});
  run({"tile", "change", "game/", "--tileset", "props", "--tile", "1", "--property", "solid=yes"});
  run({"tileset", "change", "game/", "props", "--image", art(1, 1, 1), "--image", art(1, 1, 2), "--image",
       art(1, 1, 3)});
  const Tileset props = outline("game/town").tilesets.at(0);
  EXPECT_EQ(props.count, 3U);
  EXPECT_EQ(props.tiles.at(1).data.properties.at("solid"), "yes");
}

TEST_F(Tilesets, AnImportReusesOneThatHasSinceBeenRenamedAndGivenCollision) {
  run({"tileset", "add", "game/", "props", "--image", art(4, 4, 10)});
  stamp("game/town", "props", 3);
  EXPECT_THAT(exported_tmx("game/town"), mentions("props"));
  run({"tileset", "change", "game/", "props", "--name", "things"});
  run({"tile", "change", "game/", "--tileset", "things", "--tile", "3", "--collision-box", "0,0,8,8"});
  run({"import", "game/again", path("out/map.tmx")});
  EXPECT_EQ(names_of(outline("game/again").tilesets), Lines{"things"});
}

TEST_F(Tilesets, ATileObjectHasTheFieldsOfItsTilesClass) {
  run({"tileset", "add", "game/", "props", "--image", art(1, 1, 10)});
  run({"class", "add", "game/", "Npc", "--field", "hp:int=1"});
  run({"tile", "change", "game/", "--tileset", "props", "--tile", "0", "--class", "Npc"});
  Bot bot(admin, "game/town");
  v1::Edit place;
  place.mutable_place()->set_id(7);
  place.mutable_place()->set_tile(bot.outline().tilesets.at(0).first);
  bot.apply(place);
  EXPECT_THAT(refusal({"object", "change", "game/town", "7", "--property", "hp=abc"}), mentions("int"));
  run({"object", "change", "game/town", "7", "--property", "hp=9"});
  EXPECT_EQ(object("game/town", "7").property_types.at("hp").kind, PropertyKind::integer);
  EXPECT_EQ(object("game/town", "7").class_name, "");
}

}  // namespace
}  // namespace cotile
