// A project's maps: their names, who may see them, and how they come and go.

#include "tests/system/project_fixture.hpp"

namespace cotile {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Projects : public ProjectTest {
 protected:
  [[nodiscard]] Lines listed(const Words& words) const {
    Lines names;
    for (const std::string& line : run(words)) names.push_back(line.substr(0, line.find("  ")));
    return {names.begin() + 1, names.end()};
  }

  // A map on its own that shows the tile 1,0 of its tileset "props".
  void create_loose_map(std::uint8_t shade) const {
    run({"project", "create", "other", "--tile", "8", "--empty"});
    run({"create", "other/loose", "--size", "4x4"});
    run({"tileset", "add", "other/loose", "props", "--image", art(2, 2, shade)});
    stamp("other/loose", "props", 1);
    run({"rename", "other/loose", "loose"});
  }

  [[nodiscard]] std::string trash_id(std::string_view name) const {
    const v1::Trash trash = Api(admin).trash();
    for (const v1::Trash::Entry& entry : trash.entries()) {
      if (entry.map().name() == name) return std::to_string(entry.id());
    }
    return "not in the trash";
  }
};

TEST_F(Projects, ListsAndRenamesItsMapsWhoseNamesAreLikeFileNames) {
  run({"create", "game/caves/höhle 1%", "--size", "2x2"});
  run({"paint", "island", "--terrain", "sand", "--cell", "1,1"});
  EXPECT_THAT(listed({"list", "game/"}), ElementsAre("game/cave", "game/caves/höhle 1%", "game/town"));
  EXPECT_EQ(outline("game/caves/höhle 1%").tile, (PixelSize{8, 8}));

  run({"rename", "game/", "quest/"});
  EXPECT_THAT(listed({"project", "list"}), ElementsAre("quest/"));
  EXPECT_THAT(listed({"list", "quest/"}), ElementsAre("quest/cave", "quest/caves/höhle 1%", "quest/town"));
  EXPECT_THAT(refusal({"create", "game/inn", "--size", "2x2"}), mentions("no project", "game"));
  for (const char* name : {"quest/", "quest//inn", "quest/../inn", "quest/inn/", "quest/a:b"})
    EXPECT_THAT(refusal({"create", name, "--size", "2x2"}), mentions(name));
}

TEST_F(Projects, StartsWithTheStarterArtUnlessEmpty) {
  run({"project", "create", "full"});
  run({"create", "full/bay", "--size", "2x2", "--fill", "water"});
  EXPECT_EQ(names_of(outline("full/bay").terrains), names_of(outline("island").terrains));
  EXPECT_THAT(outline("game/town").terrains, IsEmpty());
  EXPECT_THAT(outline("game/town").sprites, IsEmpty());
}

TEST_F(Projects, AnInvitationToAProjectCoversItsLaterMapsAndNoOthers) {
  const std::string link = run({"invite", "create", "--role", "editor", "--map", "game/"}).at(0);
  const std::string guest = "--token=" + run({"join", link, "guest"}).at(0);
  run({"create", "game/inn", "--size", "2x2"});
  run({"sprite", "add", "game/inn", "cask", "--image", art(1, 1, 7), guest});
  EXPECT_THAT(listed({"list", guest}), ElementsAre("game/cave", "game/inn", "game/town"));
  EXPECT_THAT(refusal({"info", "island", guest}), mentions("island"));

  run({"rename", "game/inn", "inn"});
  EXPECT_THAT(refusal({"info", "inn", guest}), mentions("inn"));
}

TEST_F(Projects, AccessToOneMapUsesTheLibraryButCannotChangeIt) {
  const std::string guest = new_member("guest", "editor");
  run({"member", "change", "guest", "--access", "game/town"});
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  run({"stamp", "game/town", "--tileset", "props", "--tile", "1", "--cell", "0,0", guest});
  EXPECT_EQ(shown("game/town", {guest}), "10 1,0");

  const Words change{"tileset", "change", "game/town", "props", "--image", art(2, 2, 20), guest};
  EXPECT_THAT(refusal(change), mentions("access to the project"));
  for (const char* command : {"info", "check", "uses"})
    EXPECT_THAT(refusal({command, "game/", guest}), mentions("game"));

  run({"member", "change", "guest", "--access", "game/"});
  run(change);
  EXPECT_EQ(shown("game/town"), "20 1,0");
}

TEST_F(Projects, AMapThatMovesInSharesEqualArtAndKeepsItsArtOnLeaving) {
  run({"tileset", "add", "game/", "first", "--image", art(3, 1, 5)});
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  create_loose_map(10);
  run({"rename", "loose", "game/loose"});
  run({"tileset", "change", "game/", "props", "--image", art(3, 3, 20)});
  EXPECT_EQ(shown("game/loose"), "20 1,0");
  EXPECT_THAT(names_of(outline("game/").tilesets), ElementsAre("first", "props"));

  run({"rename", "game/loose", "loose"});
  run({"tileset", "change", "game/", "props", "--image", art(2, 2, 30)});
  EXPECT_EQ(shown("loose"), "20 1,0");
  run({"tileset", "change", "loose", "props", "--image", art(2, 2, 40)});
  stamp("game/town", "props", 0);
  EXPECT_EQ(shown("game/town"), "30 0,0");
}

TEST_F(Projects, AMapThatMovesInWithOtherArtOfTheSameNameKeepsBoth) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  stamp("game/town", "props", 1);
  create_loose_map(20);
  run({"rename", "loose", "game/loose"});
  EXPECT_EQ(shown("game/loose"), "20 1,0");
  EXPECT_EQ(shown("game/town"), "10 1,0");
  EXPECT_THAT(names_of(outline("game/").tilesets), ElementsAre("props", "props 2"));
}

TEST_F(Projects, CopiesImportsAndArchivesReuseTheLibrarysArt) {
  run({"terrain", "add", "game/", "moss", "--sheet", sheet(5)});
  run({"sprite", "add", "game/", "cask", "--image", art(1, 1, 7)});
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  run({"paint", "game/town", "--terrain", "moss", "--cell", "2,2"});
  run({"place", "game/town", "cask", "--at", "20,20"});
  stamp("game/town", "props", 3);
  run({"duplicate", "game/town", "game/copy"});
  EXPECT_THAT(exported_tmx("game/town"), mentions("props"));
  run({"import", "game/imported", path("out/map.tmx")});
  run({"export", "game/town", "-o", path("town.cotile")});
  run({"import", "game/archived", path("town.cotile")});
  run({"import", "alone", path("town.cotile")});

  run({"tileset", "change", "game/", "props", "--image", art(3, 2, 20)});
  for (const char* map : {"game/copy", "game/imported", "game/archived"}) {
    EXPECT_EQ(rendered(map), rendered("game/town")) << map;
    EXPECT_THAT(names_of(outline(map).tilesets), ElementsAre("props")) << map;
    EXPECT_THAT(names_of(outline(map).terrains), ElementsAre("moss")) << map;
    EXPECT_THAT(names_of(outline(map).sprites), ElementsAre("cask")) << map;
  }
  EXPECT_EQ(shown("alone"), "10 1,1");
  run({"undo", "game/archived"});
  EXPECT_EQ(shown("game/archived"), "nothing");
}

TEST_F(Projects, AMapBackFromTheTrashCatchesUpAndKeepsArtThatWasRemovedMeanwhile) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  run({"sprite", "add", "game/", "cask", "--image", art(1, 1, 7)});
  stamp("game/town", "props", 1);
  run({"place", "game/town", "cask", "--at", "16,16"});
  run({"delete", "game/town"});
  run({"tileset", "change", "game/", "props", "--image", art(2, 2, 20)});
  run({"sprite", "remove", "game/", "cask"});

  run({"trash", "restore", trash_id("game/town")});
  EXPECT_EQ(shown("game/town"), "20 1,0");
  EXPECT_EQ(rendered("game/town").at({20, 20}).red, 7);
}

TEST_F(Projects, AMapBackFromTheTrashGivesWayToNewerEntriesOfTheSameNames) {
  const Lines names{"A", "B", "C", "D", "E", "F"};
  for (const std::string& name : names) {
    run({"class", "add", "game/", name, "--field", "old:int=1"});
    run({"sprite", "add", "game/", name, "--image", art(1, 1, 7)});
    run({"place", "game/cave", name, "--at", "16,16", "--class", name});
  }
  run({"delete", "game/cave"});
  for (const std::string& name : names) {
    run({"class", "remove", "game/", name});
    run({"sprite", "remove", "game/", name});
    run({"class", "add", "game/", name, "--field", "new:int=1"});
    run({"sprite", "add", "game/", name, "--image", art(1, 1, 8)});
  }
  const Outline before = outline("game/");
  run({"trash", "restore", trash_id("game/cave")});
  EXPECT_EQ(outline("game/cave").types.size(), names.size());
  const Outline after = outline("game/");
  EXPECT_EQ(after.types, before.types);
  for (const Sprite& sprite : before.sprites) EXPECT_EQ(sprite_named(after, sprite.name), sprite);
}

TEST_F(Projects, GoesToTheTrashAfterItsMapsAndComesBackBeforeThem) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  stamp("game/town", "props", 1);
  EXPECT_THAT(refusal({"delete", "game/"}), mentions("still has maps", "game/town"));
  for (const char* name : {"game/town", "game/cave", "game/"}) run({"delete", name});
  EXPECT_THAT(listed({"project", "list"}), IsEmpty());

  EXPECT_THAT(refusal({"trash", "restore", trash_id("game/town")}), mentions("no project"));
  run({"trash", "restore", trash_id("game/")});
  run({"trash", "restore", trash_id("game/cave")});
  EXPECT_THAT(names_of(outline("game/cave").tilesets), ElementsAre("props"));

  for (const char* name : {"game/cave", "game/"}) run({"delete", name});
  run({"trash", "purge", trash_id("game/")});
  run({"trash", "restore", trash_id("game/town"), "--name", "town"});
  EXPECT_EQ(shown("town"), "10 1,0");
}

}  // namespace
}  // namespace cotile
