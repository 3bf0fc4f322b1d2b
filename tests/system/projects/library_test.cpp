// How a change to a project's art reaches its maps.

#include <deque>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/projects.hpp"
#include "tests/system/project_fixture.hpp"

namespace cotile {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

// Both maps are painted with the terrain "moss".
class SharedArt : public ProjectTest {
 protected:
  SharedArt() {
    run({"terrain", "add", "game/", "moss", "--sheet", sheet(10)});
    for (const char* map : {"game/town", "game/cave"})
      run({"paint", map, "--terrain", "moss", "--cell", "0,0"});
  }

  void change_moss(const std::string& through, std::uint8_t shade) const {
    run({"terrain", "change", through, "moss", "--sheet", sheet(shade)});
  }
};

TEST_F(SharedArt, ReachesOpenAndClosedMapsAndIsUndoneInAll) {
  const Bot watcher(admin, "game/town");
  const Sheet before = terrain_named(watcher.outline(), "moss").sheet;
  const auto watcher_has_old_art = [&] { return terrain_named(watcher.outline(), "moss").sheet == before; };
  server.restart();

  change_moss("game/", 20);
  EXPECT_TRUE(eventually([&] { return !watcher_has_old_art(); }));
  EXPECT_EQ(shown("game/cave"), "20 15,0");

  run({"undo", "game/"});
  EXPECT_TRUE(eventually(watcher_has_old_art));
  EXPECT_EQ(shown("game/cave"), "10 15,0");
  run({"redo", "game/"});
  EXPECT_EQ(shown("game/cave"), "20 15,0");
}

TEST_F(SharedArt, IsChangedThroughAnyMapAndIsNoStepOfUndoInTheOthers) {
  change_moss("game/town", 20);
  run({"sprite", "add", "game/town", "cask", "--image", art(1, 1, 7)});
  EXPECT_EQ(shown("game/cave"), "20 15,0");
  EXPECT_THAT(names_of(outline("game/").sprites), ElementsAre("cask"));

  run({"undo", "game/town"});
  run({"undo", "game/town"});
  EXPECT_THAT(outline("game/cave").sprites, IsEmpty());
  EXPECT_EQ(shown("game/cave"), "10 15,0");
  run({"undo", "game/cave"});
  EXPECT_EQ(shown("game/cave"), "nothing");
}

TEST_F(SharedArt, AnExportRightAfterAChangeHasTheNewArt) {
  Api api(admin);
  v1::CreateMap request;
  request.mutable_size()->set_width(1);
  request.mutable_size()->set_height(1);
  request.set_fill("moss");
  for (int number = 0; number < 40; ++number) {
    request.set_name(fmt::format("game/{}", number));
    api.create_map(request);
  }
  change_moss("game/", 20);
  EXPECT_EQ(decode_png(api.export_map(request.name(), {.format = "png"})).at({4, 4}).red, 20);
}

TEST_F(SharedArt, PublishingIsFinishedAfterACrash) {
  Api api(admin);
  for (int number = 0; number < 40; ++number) api.duplicate_map("game/town", fmt::format("game/{}", number));
  v1::Edit change;
  change.mutable_change_terrain()->set_terrain("moss");
  change.mutable_change_terrain()->mutable_sheet()->set_image(api.upload_image(tiles_png(16, 1, 20)).id());
  Bot(admin, "game/").apply(change);
  server.kill();

  server.restart();
  Database store(server.data() / "cotile.db", Database::Access::read);
  EXPECT_TRUE(eventually([&] { return maps_behind_library(store).empty(); })) << "with no map opened";
  EXPECT_EQ(shown("game/39"), "20 15,0");
}

TEST_F(SharedArt, AVersionKeepsItsArtAndRestoringItLeavesTheLibraryAlone) {
  run({"version", "create", "game/town", "before"});
  change_moss("game/", 20);
  run({"erase", "game/town", "--cell", "0,0"});
  EXPECT_EQ(shown("game/town", {"--version", "before"}), "10 15,0");

  run({"version", "restore", "game/town", "before"});
  EXPECT_EQ(shown("game/town"), "20 15,0");
  EXPECT_EQ(shown("game/cave"), "20 15,0");

  run({"version", "fork", "game/town", "before", "alone"});
  EXPECT_EQ(shown("alone"), "10 15,0");
  run({"version", "fork", "game/town", "before", "game/fork"});
  EXPECT_EQ(shown("game/fork"), "20 15,0");
  EXPECT_EQ(shown("game/cave"), "20 15,0");
}

TEST_F(SharedArt, AVersionIsNotRestoredWhileItsTilesetLacksATileThatItShows) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  run({"version", "create", "game/town", "bare"});
  stamp("game/town", "props", 3);
  run({"version", "create", "game/town", "furnished"});
  const std::string furnished = shown("game/town");
  run({"version", "restore", "game/town", "bare"});

  run({"tileset", "change", "game/", "props", "--image", art(2, 1, 10)});
  EXPECT_THAT(refusal({"version", "restore", "game/town", "furnished"}), mentions("tile 3", "props"));
  EXPECT_EQ(shown("game/town"), "10 15,0");

  run({"undo", "game/"});
  run({"version", "restore", "game/town", "furnished"});
  EXPECT_EQ(shown("game/town"), furnished);
}

TEST_F(SharedArt, AVersionIsNotRestoredWhileItsCornerTerrainHasArtForCells) {
  run({"version", "create", "game/town", "mossy"});
  for (const char* map : {"game/town", "game/cave"}) run({"erase", map, "--cell", "0,0"});

  run({"terrain", "change", "game/", "moss", "--sheet", art(4, 4, 20), "--layout", "edges"});
  EXPECT_THAT(refusal({"version", "restore", "game/town", "mossy"}), mentions("moss", "corners"));

  run({"undo", "game/"});
  run({"version", "restore", "game/town", "mossy"});
  EXPECT_EQ(shown("game/town"), "10 15,0");
}

TEST_F(SharedArt, WhatIsInUseCannotBeRemovedOrUndoneAndComesBackWithItsUse) {
  EXPECT_THAT(run({"uses", "game/"}), Contains(ContainsRegex("terrain +moss +game/cave, game/town")));
  run({"erase", "game/town", "--cell", "0,0"});
  EXPECT_THAT(refusal({"terrain", "remove", "game/town", "moss"}), mentions("moss", "in use", "game/cave"));
  EXPECT_THAT(refusal({"undo", "game/"}), mentions("moss", "in use", "game/cave"));

  run({"erase", "game/cave", "--cell", "0,0"});
  run({"terrain", "remove", "game/", "moss"});
  EXPECT_THAT(outline("game/town").terrains, IsEmpty());

  run({"undo", "game/town"});
  EXPECT_EQ(shown("game/town"), "10 15,0");
  EXPECT_THAT(names_of(outline("game/cave").terrains), ElementsAre("moss"));
}

TEST_F(SharedArt, MapsThatAddOneNameAtOnceEndWithTheSameLibrary) {
  std::deque<Bot> bots;
  for (const char* map : {"game/", "game/town", "game/cave"})
    bots.emplace_back(admin, map, BotOptions{.on_answer = [](const Answer&) {}});
  for (int round = 0; round < 10; ++round) {
    for (Bot& bot : bots) bot.submit(edit::add_enum(fmt::format("enum{}", round), {"a"}));
  }
  for (Bot& bot : bots) bot.flush();
  EXPECT_TRUE(eventually([&] {
    const Lines names = names_of(bots[0].outline().types);
    const auto has_the_same = [&](const Bot& bot) {
      return std::ranges::is_permutation(names, names_of(bot.outline().types));
    };
    return names.size() >= 10 && std::ranges::all_of(bots, has_the_same);
  }));
}

TEST_F(SharedArt, AnExportHoldsOnlyTheArtThatTheMapUses) {
  run({"terrain", "add", "game/", "lava", "--sheet", sheet(20)});
  run({"sprite", "add", "game/", "cask", "--image", art(1, 1, 7)});
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 30)});
  EXPECT_THAT(exported_tmx("game/town"), mentions("moss"));
  Lines files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path("out")))
    files.push_back(entry.path().filename());
  EXPECT_THAT(files, Contains(testing::EndsWith(".png")).Times(1));
  EXPECT_THAT(contents_of(path("out/map.tmx")), Not(ContainsRegex("lava|cask|props")));
}

TEST_F(SharedArt, ChangesThroughTwoMapsAreUndoneAndRedoneInTurn) {
  change_moss("game/town", 20);
  change_moss("game/", 30);
  EXPECT_EQ(shown("game/town"), "30 15,0");
  run({"undo", "game/"});
  EXPECT_EQ(shown("game/town"), "20 15,0");
  run({"undo", "game/town"});
  EXPECT_EQ(shown("game/cave"), "10 15,0");
  run({"redo", "game/town"});
  EXPECT_EQ(shown("game/cave"), "20 15,0");
}

TEST_F(SharedArt, AFieldIsUndoneAfterAnotherMapHasAddedAnother) {
  run({"class", "add", "game/", "Door"});
  run({"class", "change", "game/town", "Door", "--field", "cost:int=1"});
  run({"class", "change", "game/cave", "Door", "--field", "key:string=iron"});
  EXPECT_EQ(outline("game/town").types.at(0).fields.properties.size(), 2U);
  run({"undo", "game/town"});
  EXPECT_EQ(outline("game/cave").types.at(0).fields.properties, (Properties{{"key", "iron"}}));
}

TEST_F(SharedArt, AMapFromAnotherProjectBringsOnlyWhatItUsesAndCannotUndoTheArtThatItFinds) {
  run({"project", "create", "old", "--tile", "8", "--empty"});
  run({"create", "old/hut", "--size", "4x4"});
  run({"sprite", "add", "old/", "unused", "--image", art(1, 1, 7)});
  run({"terrain", "add", "old/hut", "moss", "--sheet", sheet(99)});
  run({"terrain", "change", "old/hut", "moss", "--sheet", sheet(10)});
  run({"rename", "old/hut", "game/hut"});
  run({"undo", "game/hut"});
  EXPECT_EQ(shown("game/town"), "10 15,0");
  EXPECT_THAT(outline("game/").sprites, IsEmpty());
}

TEST_F(SharedArt, AMapKeepsATileThatTheLibraryLostWhileItWasAVersionOrInTheTrash) {
  run({"tileset", "add", "game/", "props", "--image", art(4, 2, 30)});
  stamp("game/town", "props", 7);
  run({"version", "create", "game/town", "old"});
  stamp("game/town", "props", 0);
  stamp("game/cave", "props", 3);
  run({"delete", "game/cave"});
  run({"tileset", "change", "game/", "props", "--image", art(2, 2, 40)});

  run({"version", "fork", "game/town", "old", "game/fork"});
  Api api(admin);
  api.restore_map(static_cast<std::uint64_t>(api.trash().entries(0).id()));
  EXPECT_EQ(shown("game/fork"), "30 3,1");
  EXPECT_EQ(shown("game/cave"), "30 3,0");
  EXPECT_EQ(shown("game/town"), "40 0,0");
  EXPECT_THAT(names_of(outline("game/").tilesets), testing::IsSupersetOf({"props", "props 2"}));
}

TEST_F(SharedArt, WorkIsNotBroughtBackOnceItsArtNoLongerFits) {
  run({"terrain", "add", "game/", "lava", "--sheet", sheet(20)});
  run({"paint", "game/town", "--terrain", "lava", "--cell", "0,0"});
  run({"undo", "game/town"});
  run({"terrain", "change", "game/", "lava", "--sheet", art(4, 4, 30), "--layout", "edges"});
  EXPECT_THAT(refusal({"redo", "game/town"}), mentions("lava", "no longer for corners"));

  run({"tileset", "add", "game/", "props", "--image", art(4, 2, 30)});
  stamp("game/cave", "props", 7);
  stamp("game/cave", "props", 0);
  run({"tileset", "change", "game/", "props", "--image", art(2, 2, 40)});
  EXPECT_THAT(refusal({"undo", "game/cave"}), mentions("tile 7", "props"));
}

}  // namespace
}  // namespace cotile
