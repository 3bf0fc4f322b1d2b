#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/system/project_fixture.hpp"

namespace cotile {
namespace {

// In the project's library are the blob "w", the edge terrain "f" and the corner terrain "moss".
class CellTerrains : public ProjectTest {
 protected:
  CellTerrains() {
    run({"terrain", "add", "game/", "moss", "--sheet", sheet(10)});
    run({"terrain", "add", "game/", "w", "--sheet", art(12, 4, 20), "--layout", "blob"});
    run({"terrain", "add", "game/", "f", "--sheet", art(6, 5, 30), "--layout", "edges", "--at", "2,1"});
  }

  void paint(const std::string& terrain, const std::string& rect, Words more = {}) const {
    more.insert(more.begin(), {"paint", "game/town", "--terrain", terrain, "--rect", rect});
    run(more);
  }
  [[nodiscard]] std::string top_row(const std::string& map = "game/town") const {
    return run({"cells", map}).at(0);
  }
};

TEST_F(CellTerrains, LieOverCornersAndAreErasedByName) {
  paint("w", "0,0,2,1");
  paint("f", "2,0,1,1");
  paint("moss", "0,0,4,4");
  EXPECT_EQ(run({"cells", "game/town"}), (Lines{"w,w,f,", ",,,", ",,,", ",,,"}));
  EXPECT_EQ(shown("game/town"), "20 9,3") << "mask 199: the map's edge counts as wall";

  run({"erase", "game/town", "--rect", "0,0,4,4"});
  EXPECT_EQ(top_row(), "w,w,f,");
  run({"erase", "game/town", "--terrain", "w", "--rect", "0,0,4,4"});
  EXPECT_EQ(top_row(), ",,f,");
  run({"paint", "game/town", "--terrain", "w", "--fill", "0,3"});
  EXPECT_EQ(top_row(), "w,w,f,w");
}

TEST_F(CellTerrains, TakeTheirBlockFromALargerImage) {
  paint("f", "0,0,1,1");
  EXPECT_EQ(shown("game/town"), "30 2,4");
  EXPECT_THAT(
      refusal({"terrain", "add", "game/", "x", "--sheet", art(6, 5, 30), "--layout", "edges", "--at", "3,1"}),
      mentions("48x40", "edges layout needs 56x40"));
  const std::string blank = file("blank.png", encode_png(Image({16, 24})));
  EXPECT_THAT(refusal({"terrain", "add", "game/", "x", "--sheet", blank, "--layout", "rpg-maker"}),
              mentions("full tile is blank"));
}

TEST_F(CellTerrains, AreRefusedWhereOnlyCornersWillDo) {
  paint("w", "0,0,1,1");
  EXPECT_THAT(refusal({"create", "game/keep", "--size", "2x2", "--fill", "w"}), mentions("lies on cells"));
  EXPECT_THAT(refusal({"masks", "game/town", "--terrain", "w"}), mentions("cotile cells"));
  EXPECT_THAT(refusal({"terrain", "change", "game/", "w", "--sheet", sheet(40)}),
              mentions("painted on cells", "game/town"));
  EXPECT_THAT(refusal({"terrain", "remove", "game/", "w"}), mentions("game/town"));
}

TEST_F(CellTerrains, AndPlainTilesReplaceEachOther) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 50)});
  paint("f", "0,0,1,1");
  stamp("game/town", "props", 1);
  EXPECT_EQ(top_row(), ",,,");
  paint("f", "0,0,1,1");
  run({"erase", "game/town", "--terrain", "f", "--cell", "0,0"});
  EXPECT_EQ(shown("game/town"), "nothing");
  run({"undo", "game/town"});
  run({"undo", "game/town"});
  EXPECT_EQ(shown("game/town"), "50 1,0");
}

TEST_F(CellTerrains, GiveWayToAPastedTileButNotToAScatteredOne) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 50)});
  stamp("game/cave", "props", 1);
  run({"prefab", "add", "game/cave", "slab", "--rect", "0,0,1,1"});
  paint("f", "0,0,2,1");
  run({"scatter", "game/town", "--rect", "0,0,2,1", "--layer", "ground", "--tileset", "props", "--tile", "2",
       "--density", "1"});
  run({"prefab", "place", "game/town", "slab", "--cell", "1,0"});
  EXPECT_EQ(top_row(), "f,,,");
  run({"erase", "game/town", "--terrain", "f", "--cell", "0,0"});
  EXPECT_EQ(shown("game/town"), "nothing");
}

TEST_F(CellTerrains, AreCopiedAndMoved) {
  paint("w", "0,0,1,1");
  paint("f", "3,0,1,1");
  run({"copy", "game/town", "--rect", "0,0,1,1", "--to", "2,0"});
  EXPECT_EQ(top_row(), "w,,w,f");
  run({"copy", "game/town", "--rect", "2,0,2,1", "--to", "1,0", "--cut"});
  EXPECT_EQ(top_row(), "w,w,f,");
}

TEST_F(CellTerrains, ALockKeepsItsCellsLookingTheSame) {
  paint("f", "0,0,1,1");
  run({"lock", "add", "game/town", "--rect", "0,0,1,1"});
  paint("f", "1,0,3,1", {new_member("mason", "editor")});
  EXPECT_EQ(top_row(), "f,,f,f") << "a fence beside it would change its tile";
}

TEST_F(CellTerrains, AreSparedByRunsAndKeepOffHandPaintedCorners) {
  paint("f", "0,0,1,1");
  run({"paint", "game/town", "--terrain", "moss", "--corner", "4,0"});
  run({"send", "game/town", "-", "--run", "walls", "--spare", new_member("builder", "bot")},
      R"({"paint": {"terrain": "w", "rect": {"width": 4, "height": 1}}})");
  EXPECT_EQ(top_row(), "f,w,w,");
}

TEST_F(CellTerrains, SurviveVersionsArchivesExportsAndARestart) {
  paint("moss", "0,0,2,2");
  paint("w", "0,0,2,2");
  paint("f", "2,0,1,1");
  const Image picture = rendered("game/town");
  run({"version", "create", "game/town", "built"});
  for (const char* format : {"cotile", "tmx", "tmj"}) {
    const std::string exported = path(fmt::format("town.{}", format));
    run({"export", "game/town", "-o", exported});
    run({"import", format, exported});
    EXPECT_EQ(top_row(format), "w,w,f,") << format;
    EXPECT_TRUE(rendered(format) == picture) << format;
  }
  paint("f", "0,0,4,4");
  server.restart();
  EXPECT_EQ(run({"cells", "game/town", "--version", "built"}).at(0), "w,w,f,");
  run({"version", "restore", "game/town", "built"});
  EXPECT_TRUE(rendered("game/town") == picture);
}

TEST_F(CellTerrains, AreWrittenInBlocksAndPredictedByBots) {
  Bot bot(admin, "game/town", {.predict = true});
  bot.subscribe(bot.outline().bounds);
  bot.submit(edit::cell_block({0, 0, 4, 1}, [](Cell place) { return place.x % 2 == 0 ? "w" : "f"; }));
  bot.submit(edit::erase("w", Cell{2, 0}));
  const Map predicted = bot.predicted();
  bot.flush();
  EXPECT_EQ(top_row(), "w,f,,f");
  const LayerId layer = predicted.outline.layers.at(0).id;
  for_each_point(CornerRect{0, 0, 4, 1}, [&](Corner place) {
    EXPECT_EQ(predicted.cell_grid(layer).at(place), bot.confirmed().cell_grid(layer).at(place));
  });
}

TEST_F(CellTerrains, KeepTheirFramesThroughTiled) {
  run({"terrain", "add", "game/", "sea", "--sheet", art(6, 3, 60), "--layout", "rpg-maker", "--frames", "3"});
  paint("sea", "0,0,2,2");
  EXPECT_THAT(exported_tmx("game/town"), mentions(R"(type="mixed")", R"(<frame tileid="96" duration="500")"));
  run({"import", "again", path("out/map.tmx")});
  const Sheet again = terrain_named(outline("again"), "sea").sheet;
  EXPECT_EQ(again.tiles.size(), 47U);
  EXPECT_EQ(again.frames, (std::vector<Pixel>{{0, 0}, {0, 24}, {0, 48}, {0, 24}}));
}

}  // namespace
}  // namespace cotile
