// The scatter brush, and prefabs.

#include <cmath>

#include "common/map/tools/tile_edit.hpp"
#include "tests/system/project_fixture.hpp"

namespace cotile {
namespace {

// "game/wood" has moss on its left half. Its sprites are a cell in size.
class Decoration : public ProjectTest {
 protected:
  Decoration() {
    run({"terrain", "add", "game/", "moss", "--sheet", sheet(10)});
    for (const char* name : {"oak", "fern"}) run({"sprite", "add", "game/", name, "--image", art(1, 1, 7)});
    run({"create", "game/wood", "--size", "200x10"});
    run({"paint", "game/wood", "--terrain", "moss", "--rect", "0,0,100,10"});
  }

  void scatter(Words options) const {
    options.insert(options.begin(), {"scatter", "game/wood", "--rect", "0,0,200,10"});
    run(options);
  }

  [[nodiscard]] std::vector<Object> objects(const std::string& map = "game/wood") const {
    const Map whole = read(map);
    std::vector<Object> all;
    for (const auto& [id, object] : whole.scenery.objects()) all.push_back(*object);
    return all;
  }
};

TEST_F(Decoration, AScatterFollowsItsWeightsDensityTerrainsAndFlips) {
  scatter({"--sprite", "oak=3", "--sprite", "fern", "--density", "0.4", "--on", "moss", "--flips"});
  const std::vector<Object> all = objects();
  const SpriteId oak = sprite_named(outline("game/wood"), "oak").id;
  EXPECT_NEAR(std::ssize(all), 400, 50);
  EXPECT_NEAR(std::ranges::count(all, oak, &Object::sprite), 300, 50);
  EXPECT_NEAR(std::ranges::count(all, true, &Object::flip_x), 200, 50);
  EXPECT_LT(std::ranges::max(all, {}, &Object::x).x, 100 * art_tile_side);
}

TEST_F(Decoration, AScatterKeepsItsSpacingIsRepeatableAndIsOneStepOfUndo) {
  const Words options{"--sprite", "oak", "--density", "1", "--spacing", "30"};
  scatter(options);
  const std::vector<Object> all = objects();
  ASSERT_GT(all.size(), 50U);
  for (const Object& one : all) {
    const auto is_near = [&](const Object& other) {
      return std::hypot(one.x - other.x, one.y - other.y) < 30;
    };
    EXPECT_EQ(std::ranges::count_if(all, is_near), 1);
  }
  const Image first = rendered("game/wood");
  run({"undo", "game/wood"});
  EXPECT_TRUE(objects().empty());
  scatter(options);
  scatter(options);
  EXPECT_TRUE(rendered("game/wood") == first);
}

TEST_F(Decoration, TheEraserTakesOnlyWhatTheScatterCouldHavePlaced) {
  run({"place", "game/wood", "oak", "--at", "40,40", "--name", "the old oak"});
  run({"place", "game/wood", "fern", "--at", "80,40"});
  scatter({"--sprite", "oak"});
  scatter({"--sprite", "oak", "--erase"});
  EXPECT_THAT(names_of(objects()), testing::UnorderedElementsAre("the old oak", ""));
}

TEST_F(Decoration, ScatteredTilesLeaveOthersAlone) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 50)});
  stamp("game/wood", "props", 3);
  const Image before = rendered("game/wood");
  Words options{"--layer", "ground", "--tileset", "props", "--tile", "1", "--density", "1"};
  scatter(options);
  EXPECT_EQ(rendered("game/wood").at({12, 4}), (Rgba{50, 1, 0, 255}));
  EXPECT_EQ(shown("game/wood"), "50 1,1");
  options.emplace_back("--erase");
  scatter(options);
  EXPECT_TRUE(rendered("game/wood") == before);
}

TEST_F(Decoration, ScatteredTilesKeepAWideSpacing) {
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 50)});
  scatter({"--layer", "ground", "--tileset", "props", "--tile", "1", "--density", "1", "--spacing", "400"});
  const Map map = read("game/wood");
  std::vector<std::int32_t> columns;
  for (const Override placed : overrides_in(map.tiles.at(map.outline.layers.at(0).id), map.outline.bounds))
    columns.push_back(placed.cell.x);
  EXPECT_THAT(columns, testing::ElementsAre(0, 50, 100, 150));
}

TEST_F(Decoration, ABadScatterSaysWhy) {
  const auto why = [&](Words options) {
    options.insert(options.begin(), {"scatter", "game/wood", "--cell", "5,5", "--sprite", "oak"});
    return refusal(options);
  };
  EXPECT_THAT(why({"--density", "30"}), mentions("density", "up to 1"));
  EXPECT_THAT(why({"--sprite", "elm"}), mentions("elm"));
  EXPECT_THAT(why({"--sprite", "fern=0"}), mentions("weight"));
  EXPECT_THAT(why({"--layer", "ground"}), mentions("scenery layer"));
}

TEST_F(Decoration, APrefabIsPlacedInAnotherMapWithItsReferencesAfterItsArtIsRenamed) {
  const std::string door = run({"place", "game/wood", "fern", "--at", "8,8", "--name", "door"}).at(0);
  run({"place", "game/wood", "oak", "--at", "0,8", "--name", "house", "--property", "exit:object=" + door});
  run({"prefab", "add", "game/wood", "hut", "--rect", "0,0,2,2"});
  run({"sprite", "change", "game/", "oak", "--name", "elm"});
  run({"terrain", "change", "game/", "moss", "--name", "turf"});
  server.restart();

  run({"prefab", "place", "game/town", "hut", "--cell", "0,0"});
  EXPECT_EQ(shown("game/town"), "10 15,0");
  const std::vector<Object> copies = objects("game/town");
  ASSERT_THAT(names_of(copies), testing::UnorderedElementsAre("door", "house"));
  EXPECT_EQ(
      object("game/town", std::ranges::find(copies, "house", &Object::name)->properties.at("exit")).name,
      "door");
  run({"undo", "game/town"});
  EXPECT_TRUE(objects("game/town").empty());
}

TEST_F(Decoration, APrefabBringsTheLayersThatItNeeds) {
  run({"send", "game/wood", "-"}, R"({"addLayer": {"name": "roof"}}
      {"addLayer": {"name": "unused"}}
      {"addLayer": {"name": "collision", "kind": "SCENERY"}}
      {"paint": {"layer": "roof", "terrain": "moss", "cell": {}}}
      {"place": {"layer": "collision", "shape": "RECTANGLE", "width": 8, "height": 8}}
      {"changeLayer": {"layer": "collision", "hidden": true}})");
  run({"prefab", "add", "game/wood", "hut", "--rect", "0,0,1,1"});
  for (const char* cell : {"0,0", "2,2"}) run({"prefab", "place", "game/town", "hut", "--cell", cell});
  server.restart();
  const Outline town = outline("game/town");
  ASSERT_EQ(names_of(town.layers), (Lines{"ground", "scenery", "roof", "collision"}));
  EXPECT_TRUE(town.layers.back().hidden);
  EXPECT_EQ(objects("game/town").at(0).layer, town.layers.back().id);
  EXPECT_EQ(run({"corners", "game/town", "--layer", "roof"}).at(0), "moss,moss,,,");
  for (int step = 0; step < 2; ++step) run({"undo", "game/town"});
  EXPECT_EQ(outline("game/town").layers.size(), 2U);
}

TEST_F(Decoration, PrefabsAreRenamedRemovedBroughtBackAndArchived) {
  run({"prefab", "add", "game/wood", "hut", "--rect", "0,0,2,2"});
  EXPECT_THAT(refusal({"prefab", "add", "game/wood", "hut", "--rect", "0,0,1,1"}), mentions("hut"));
  EXPECT_THAT(refusal({"prefab", "add", "game/town", "void", "--rect", "9,0,1,1"}), mentions("outside"));
  run({"prefab", "change", "game/", "hut", "--name", "shed"});
  run({"prefab", "remove", "game/", "shed"});
  EXPECT_THAT(refusal({"prefab", "place", "game/town", "shed", "--cell", "0,0"}), mentions("shed"));
  run({"undo", "game/"});

  run({"export", "game/town", "-o", path("town.cotile")});
  run({"import", "alone", path("town.cotile")});
  run({"prefab", "place", "alone", "shed", "--cell", "0,0"});
  EXPECT_EQ(shown("alone"), "10 15,0");
}

}  // namespace
}  // namespace cotile
