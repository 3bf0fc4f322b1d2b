// What push, pull and sync do to one map and its file.

#include "tests/system/folder_fixture.hpp"
#include "tests/system/raw_client.hpp"

namespace cotile {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Sync = FolderTest;

TEST_F(Sync, AnUntouchedFolderComesBackByteForByte) {
  change("\n", "\r\n");
  const FileSet pushed = all_files();
  EXPECT_THAT(push(),
              ElementsAre("pushed   art/land.png", "pushed   art/land.tsx", "pushed   maps/town.tmx"));
  EXPECT_THAT(sync(), IsEmpty());
  EXPECT_EQ(all_files(), pushed);

  root = "clone";
  pull({new_member("reader", "viewer")});
  EXPECT_EQ(all_files(), pushed);
}

TEST_F(Sync, AChangeIsWrittenIntoTheFileAsItWasPushed) {
  change("\n", "\r\n");
  push();
  stamp_at("1,0", 7);
  run({"object", "change", town, id_of("door"), "--at", "16,0"});
  run({"place", town, "--shape", "rectangle", "--at", "0,8", "--size", "4x4", "--name", "chest"});
  EXPECT_THAT(pull(), ElementsAre("pulled   maps/town.tmx"));

  std::string expected = replaced(town_tmx, "1,2,3,4", "1,8,3,4");
  expected = replaced(expected, R"(x="8")", R"(x="16")");
  expected = replaced(expected, R"(nextobjectid="3")", R"(nextobjectid="4")");
  expected = replaced(expected, " </objectgroup>",
                      R"(  <object id="3" name="chest" x="0" y="8" width="4" height="4"/>)"
                      "\n </objectgroup>");
  EXPECT_EQ(text(), replaced(expected, "\n", "\r\n"));
}

TEST_F(Sync, APushIsOneStepOfUndo) {
  push();
  change("1,2,3,4", "6,2,3,3");
  change("door", "gate");
  push();
  EXPECT_EQ(shown(town), "10 1,1");
  run({"undo", town});
  pull();
  EXPECT_EQ(text(), town_tmx);
}

TEST_F(Sync, BothSidesChangesAreMergedByCellAndByField) {
  push();
  stamp_at("3,1", 0);
  run({"object", "change", town, id_of("door"), "--at", "16,0"});
  change("1,2,3,4", "2,2,3,4");
  change("door", "gate");
  sync();
  EXPECT_THAT(text(), mentions("2,2,3,4,\n5,6,7,1", R"(name="gate" x="16")"));
  EXPECT_EQ(object(town, id_of("gate")).x, 16);
  expect_same_picture();
}

TEST_F(Sync, APullKeepsWhatHasNotBeenPushed) {
  push();
  stamp_at("3,1", 0);
  change("1,2,3,4", "2,2,3,4");
  EXPECT_THAT(pull({new_member("reader", "viewer")}), ElementsAre("merged   maps/town.tmx"));
  EXPECT_THAT(text(), HasSubstr("2,2,3,4,\n5,6,7,1"));
  EXPECT_EQ(shown(town), "10 0,0");
  push();
  expect_same_picture();
}

TEST_F(Sync, AConflictIsNamedAndLeavesBothSidesAlone) {
  save("maps/cave.tmx", town_tmx);
  push();
  stamp_at("0,0", 2);
  change("1,2,3,4", "2,2,3,3");
  change("1,2,3,4", "4,2,3,4", "maps/cave.tmx");
  const FileSet before = all_files();
  const Image picture = rendered(town);
  for (const char* verb : {"push", "pull", "sync"})
    EXPECT_THAT(problems_of(verb), mentions("maps/town.tmx", "0,0", "ground", "--prefer"));
  EXPECT_EQ(all_files(), before);
  EXPECT_EQ(pixels_differing(rendered(town), picture), 0);
  EXPECT_EQ(shown("game/maps/cave"), "10 3,0");

  sync({"--prefer", "server"});
  EXPECT_THAT(text(), HasSubstr("3,2,3,3"));
  expect_same_picture();
}

TEST_F(Sync, ObjectsThatBothSidesAddUnderOneIdBothStay) {
  push();
  run({"place", town, "--shape", "point", "--at", "1,1", "--name", "theirs"});
  change(R"(nextobjectid="3")", R"(nextobjectid="5")");
  change(" </objectgroup>", R"(  <object id="3" name="ours" x="2" y="2"/>
  <object id="4" name="lever"><properties><property name="opens" type="object" value="3"/></properties></object>
 </objectgroup>)");
  sync();
  EXPECT_THAT(text(), mentions(R"(id="3" name="theirs")", R"(id="5" name="ours")", R"(value="5")",
                               R"(nextobjectid="6")"));
  EXPECT_EQ(read(town).scenery.objects().size(), 5);
  EXPECT_THAT(sync(), IsEmpty());
  run({"check", town});
}

TEST_F(Sync, TerrainsAndSpritesAreBakedAndStayWhatTheyAreInTheMap) {
  push();
  run({"terrain", "add", "game/", "moss", "--sheet", sheet(70)});
  run({"sprite", "add", "game/", "tree", "--image", art(1, 1, 90)});
  run({"paint", town, "--terrain", "moss", "--corner", "1,1"});
  run({"place", town, "tree", "--at", "24,0", "--name", "oak"});
  const Lines corners = run({"corners", town});
  pull();
  EXPECT_THAT(text(), Not(HasSubstr("<layer id=\"3\"")));
  const auto tileds_pixel = [&](Pixel at) {
    return decode_png(run_tiled(all_files(), {"tmxrasterizer", "--no-smoothing"}, town_file, "out.png"))
        .at(at);
  };
  EXPECT_EQ(tileds_pixel({3, 3}), rendered(town).at({3, 3}));
  EXPECT_EQ(tileds_pixel({28, 3}).red, 90);

  change(",8\n", ",1\n");
  change(R"(name="oak")", R"(name="elm")");
  EXPECT_THAT(sync(), ElementsAre("pushed   maps/town.tmx"));
  EXPECT_EQ(run({"corners", town}), corners);
  EXPECT_EQ(object(town, id_of("elm")).sprite, outline(town).sprites.at(0).id);
  EXPECT_THAT(names_of(outline(town).tilesets), ElementsAre("land"));
}

TEST_F(Sync, ALockRefusesAPushThatReachesIntoIt) {
  push();
  run({"lock", "add", town, "--rect", "0,0,1,1", new_member("other", "editor")});
  change("1,2,3,4", "2,2,3,4");
  EXPECT_THAT(problems_of("push", {new_member("mapper", "editor")}), mentions("maps/town.tmx", "other"));
  EXPECT_EQ(shown(town), "10 0,0");
}

TEST_F(Sync, AViewerCannotPush) {
  push();
  change("1,2,3,4", "2,2,3,4");
  EXPECT_THAT(problems_of("push", {new_member("reader", "viewer")}), HasSubstr("viewer"));
  EXPECT_EQ(shown(town), "10 0,0");
}

TEST_F(Sync, NewArtReachesEveryMapFromEitherSide) {
  save("maps/cave.tmx", town_tmx);
  push();
  save("art/land.png", tiles_png(4, 2, 20));
  push();
  EXPECT_EQ(shown(town), "20 0,0");
  EXPECT_EQ(shown("game/maps/cave"), "20 0,0");

  run({"tileset", "change", "game/", "land", "--image", art(4, 2, 30)});
  EXPECT_THAT(pull(), ElementsAre("pulled   art/land.png"));
  EXPECT_EQ(text("art/land.png"), tiles_png(4, 2, 30));
}

TEST_F(Sync, AWiderTilesetKeepsEachTilesPicture) {
  push();
  run({"tileset", "change", "game/", "land", "--image", art(5, 2, 30)});
  change("5,6,7,8", "5,6,7,5");
  sync();
  EXPECT_THAT(text(), HasSubstr("1,2,3,4,\n6,7,8,6"));
  EXPECT_THAT(text("art/land.tsx"), mentions(R"(columns="5")", R"(width="40")"));
  expect_same_picture();
}

TEST_F(Sync, TemplatesStayAndTheirChangesReachTheirObjects) {
  save("things/chest.tx", R"(<template><object name="chest" width="8" height="8"/></template>)");
  change(R"(name="door" x="8" y="0" width="8" height="8")", R"(template="../things/chest.tx" x="8" y="0")");
  push();
  run({"object", "change", town, id_of("chest"), "--at", "16,0"});
  pull();
  EXPECT_THAT(text(), HasSubstr(R"(<object id="1" template="../things/chest.tx" x="16" y="0"/>)"));

  change("chest", "crate", "things/chest.tx");
  EXPECT_THAT(sync(), ElementsAre("pushed   things/chest.tx"));
  EXPECT_EQ(object(town, id_of("crate")).x, 16);
}

TEST_F(Sync, TypesTravelInTheProjectFile) {
  save("game.tiled-project", R"({
    "folders": ["maps"],
    "propertyTypes": [
        {"id": 1, "name": "mood", "storageType": "string", "type": "enum", "values": ["calm"], "valuesAsFlags": false}
    ]
}
)");
  push();
  EXPECT_THAT(names_of(outline(town).types), ElementsAre("mood"));
  run({"class", "add", "game/", "door", "--field", "locked:bool"});
  pull();
  EXPECT_THAT(text("game.tiled-project"),
              mentions(R"("folders": ["maps"])", R"("values": ["calm"])", "locked"));
}

TEST_F(Sync, RenamesTravelBothWaysAndKeepTheHistory) {
  save("all.world", R"({"maps": [{"fileName": "maps/town.tmx", "x": 0, "y": 0}], "type": "world"})");
  push();
  run({"version", "create", town, "first"});
  std::filesystem::rename(in_folder(town_file), in_folder("maps/city.tmx"));
  change("1,2,3,4", "2,2,3,4", "maps/city.tmx");
  sync();
  EXPECT_EQ(shown("game/maps/city"), "10 1,0");
  EXPECT_EQ(shown("game/maps/city", {"--version", "first"}), "10 0,0");

  run({"rename", "game/maps/city", "game/capital"});
  pull();
  EXPECT_FALSE(exists("maps/city.tmx"));
  EXPECT_THAT(text("capital.tmx"), HasSubstr(R"(source="art/land.tsx")"));
  EXPECT_THAT(text("all.world"), HasSubstr(R"("fileName": "capital.tmx")"));
  expect_same_picture("capital.tmx", "game/capital");
}

TEST_F(Sync, NewAndDeletedMapsTravelBothWays) {
  push();
  run({"create", "game/maps/cave", "--size", "2x2"});
  stamp_at("1,1", 3, "game/maps/cave");
  std::filesystem::remove(in_folder(town_file));
  EXPECT_THAT(sync(), ElementsAre("deleted  maps/town.tmx", "pulled   maps/cave.tmx"));
  EXPECT_THAT(run({"trash", "list"}), testing::Contains(HasSubstr(town)));
  EXPECT_THAT(text("maps/cave.tmx"), HasSubstr(R"(source="../art/land.tsx")"));
  expect_same_picture("maps/cave.tmx", "game/maps/cave");

  run({"delete", "game/maps/cave"});
  EXPECT_THAT(pull(), ElementsAre("removed  maps/cave.tmx"));
}

TEST_F(Sync, ADeletionNeverTakesAChangeWithIt) {
  save("maps/cave.tmx", town_tmx);
  push();
  run({"delete", town});
  change("1,2,3,4", "2,2,3,4");
  stamp_at("0,0", 3, "game/maps/cave");
  std::filesystem::remove(in_folder("maps/cave.tmx"));
  EXPECT_THAT(problems_of("sync"), mentions("maps/town.tmx", "maps/cave.tmx"));
  EXPECT_THAT(text(), HasSubstr("2,2,3,4"));
  EXPECT_EQ(shown("game/maps/cave"), "10 3,0");
}

TEST_F(Sync, OnlyWhatTheMapsLeadToIsSent) {
  save(".gitignore", "build/\n*.bak.tmx\n");
  for (const char* ignored : {"build/town.tmx", "maps/old.bak.tmx", ".trash/town.tmx"})
    save(ignored, town_tmx);
  save("art/title.png", tiles_png(1, 1, 1));
  save("package.json", R"({"name": "game"})");
  const FileSet before = all_files();
  EXPECT_EQ(sync().size(), 3);
  EXPECT_EQ(Api(admin).files("game/").files_size(), 3);
  EXPECT_EQ(all_files(), before);
}

TEST_F(Sync, AHalfSavedFileIsNamedAndTheOthersGoThrough) {
  save("maps/cave.tmx", town_tmx);
  push();
  change("1,2,3,4", "2,2,3,4", "maps/cave.tmx");
  for (const std::size_t size : {0, 60, 400}) {
    save(town_file, std::string(town_tmx, size));
    EXPECT_THAT(problems_of("sync"), HasSubstr("maps/town.tmx")) << size;
    EXPECT_EQ(text().size(), size);
  }
  EXPECT_EQ(shown("game/maps/cave"), "10 1,0");
  EXPECT_EQ(read(town).scenery.objects().size(), 2);
}

TEST_F(Sync, NothingIsWrittenThroughALinkThatLeavesTheFolder) {
  push();
  run({"create", "game/out/cave", "--size", "2x2"});
  std::filesystem::create_directory(path("elsewhere"));
  std::filesystem::create_directory_symlink(path("elsewhere"), in_folder("out"));
  EXPECT_THAT(problems_of("pull"), mentions("out/cave.tmx", "out of the folder"));
  EXPECT_TRUE(std::filesystem::is_empty(path("elsewhere")));
}

TEST_F(Sync, ALostStateFileLosesNothing) {
  push();
  std::filesystem::remove(in_folder(".cotile-sync"));
  EXPECT_THAT(sync(), IsEmpty());

  stamp_at("3,1", 0);
  change("1,2,3,4", "2,2,3,4");
  std::filesystem::remove(in_folder(".cotile-sync"));
  EXPECT_THAT(problems_of("sync"), HasSubstr("maps/town.tmx"));
  EXPECT_THAT(text(), HasSubstr("2,2,3,4,\n5,6,7,8"));
}

TEST_F(Sync, ItWaitsForGit) {
  ASSERT_EQ(run_program({"git", "init", "--quiet", path(root)}).status, 0);
  save(".git/index.lock", "");
  EXPECT_THAT(problems_of("push"), HasSubstr("git is changing the folder"));
}

TEST_F(Sync, WatchingGoesBothWaysAndOutlastsARestart) {
  push();
  const auto watcher = start(command("sync", {"--watch"}));
  change("1,2,3,4", "2,2,3,4");
  EXPECT_TRUE(eventually([&] { return shown(town) == "10 1,0"; })) << watcher->err();
  server.restart();
  stamp_at("3,1", 0);
  EXPECT_TRUE(eventually([&] { return text().find("5,6,7,1") != std::string::npos; })) << watcher->err();
  EXPECT_TRUE(watcher->running());
}

TEST_F(Sync, AWorldTellsWhereAMapsNeighboursLie) {
  for (const char* name : {"maps/east.tmx", "maps/far.tmx"}) save(name, town_tmx);
  save("all.world", R"({"type": "world", "maps": [{"fileName": "maps/town.tmx", "x": 100, "y": 8},
    {"fileName": "maps/east.tmx", "x": 132, "y": 0}, {"fileName": "maps/far.tmx", "x": 9000, "y": 0}]})");
  push();
  const raw_client::RawLink link(server.port());
  link.write(
      fmt::format("GET /api/v1/maps/game%2Fmaps%2Ftown/neighbours HTTP/1.1\r\nHost: test\r\n"
                  "Authorization: Bearer {}\r\n\r\n",
                  server.token()));
  EXPECT_EQ(raw_client::read_response(link).body,
            R"({"neighbours":[{"map":"game/maps/east","pixels":{"x":32,"y":-8,"width":32,"height":16}}]})"
            "\n");
}

TEST_F(Sync, AFileWithoutIdsGetsNoneUntilItNeedsThem) {
  for (const char* id : {R"( id="1")", R"( id="2")"}) change(id, "");
  const std::string pushed = text();
  push();
  stamp_at("1,0", 7);
  pull();
  EXPECT_EQ(text(), replaced(pushed, "1,2,3,4", "1,8,3,4"));

  run({"object", "change", town, id_of("door"), "--property", "locked=yes"});
  change(R"(<object name="door")", R"(<object name="first"/><object name="door")");
  EXPECT_THAT(problems_of("sync"), HasSubstr("no ids"));
}

TEST_F(Sync, AResizedFileIsNotMergedWithEditsThatItMayHaveMovedFrom) {
  push();
  stamp_at("3,1", 0);
  change(R"(width="4")", R"(width="5")");
  change("1,2,3,4,\n5,6,7,8", "0,1,2,3,4,\n0,5,6,7,8");
  EXPECT_THAT(problems_of("sync"), HasSubstr("resized"));
  sync({"--prefer", "server"});
  EXPECT_THAT(text(), HasSubstr("1,2,3,4,\n5,6,7,1"));
}

TEST_F(Sync, ASaveThatOverlooksAPullDoesNotTakeItBack) {
  push();
  stamp_at("3,1", 0);
  pull();
  run({"place", town, "--shape", "point", "--at", "1,1", "--name", "chest"});
  pull();
  save(town_file, replaced(town_tmx, "1,2,3,4", "2,2,3,4"));
  EXPECT_THAT(problems_of("sync"), HasSubstr("reloaded"));
  sync({"--prefer", "server"});
  EXPECT_THAT(text(), mentions("2,2,3,4,\n5,6,7,1", "chest"));
}

TEST_F(Sync, AnObjectThatOnlyHasTheIdOfAPulledOneDoesNotReplaceIt) {
  push();
  run({"place", town, "--shape", "point", "--at", "1,1"});
  pull();
  save(town_file, replaced(town_tmx, R"(nextobjectid="3")", R"(nextobjectid="4")"));
  change(" </objectgroup>", R"(  <object id="3" x="9" y="9"><point/></object></objectgroup>)");
  EXPECT_THAT(problems_of("sync"), HasSubstr("reloaded"));
  sync({"--prefer", "server"});
  EXPECT_THAT(text(), mentions(R"(x="1" y="1")", R"(x="9" y="9")"));
}

TEST_F(Sync, ASaveThatSharesAChangeWithAPullMayStillOverlookIt) {
  push();
  stamp_at("0,0", 1);
  stamp_at("3,1", 0);
  pull();
  save(town_file, replaced(town_tmx, "1,2,3,4", "2,2,3,4"));
  EXPECT_THAT(problems_of("sync"), HasSubstr("reloaded"));
}

TEST_F(Sync, APartOfAPullCanBeTakenBackOnPurpose) {
  push();
  for (const char* cell : {"1,0", "2,0", "3,0"}) stamp_at(cell, 0);
  run({"place", town, "--shape", "point", "--at", "1,1"});
  pull();
  save(town_file, replaced(town_tmx, R"(nextobjectid="3")", R"(nextobjectid="4")"));
  change("1,2,3,4", "1,1,1,4");
  sync();
  EXPECT_EQ(read(town).scenery.objects().size(), 2);
  expect_same_picture();
}

TEST_F(Sync, FilePropertiesFollowARenamedMap) {
  save("cave.tmx", replaced(town_tmx, "../art", "art"));
  change("<point/>",
         R"(<properties><property name="to" type="file" value="../cave.tmx"/></properties><point/>)");
  push();
  run({"rename", "game/cave", "game/maps/grotto"});
  stamp_at("0,0", 1);
  pull();
  EXPECT_THAT(text(), HasSubstr(R"(value="grotto.tmx")"));
  change("door", "gate");
  run({"object", "change", town, id_of("spawn"), "--at", "1,1"});
  sync();
  EXPECT_THAT(text(), mentions(R"(value="grotto.tmx")", "gate", R"(x="1")"));
}

TEST_F(Sync, AWorldListsAMapOnlyWhileItIsOutOfTheTrash) {
  save("cave.tmx", replaced(town_tmx, "../art", "art"));
  const std::string cave = R"({"fileName": "cave.tmx", "x": 32, "y": 8})";
  save("all.world", R"({"maps": [)" + cave + R"(, {"fileName": "maps/town.tmx", "x": 0, "y": 0}]})");
  push();
  run({"delete", "game/cave"});
  pull();
  EXPECT_EQ(text("all.world"), R"({"maps": [ {"fileName": "maps/town.tmx", "x": 0, "y": 0}]})");
  change(R"("x": 0)", R"("x": 4)", "all.world");
  sync();
  run({"trash", "restore", std::to_string(Api(admin).trash().entries(0).id())});
  pull();
  EXPECT_THAT(text("all.world"), mentions(cave, R"("x": 4)"));
}

}  // namespace
}  // namespace cotile
