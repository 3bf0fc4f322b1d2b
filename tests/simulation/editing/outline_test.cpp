#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

using testing::HasSubstr;

class OutlineEdits : public testing::Test {
 protected:
  [[nodiscard]] std::string stack() const {
    std::string names;
    for (const Terrain& terrain : client.map().outline.terrains) names += terrain.name;
    return names;
  }

  void move(std::string_view terrain, int position) {
    stage.apply(client, fmt::format(R"({{"changeTerrain": {{"terrain": "{}", "position": {}}}}})", terrain,
                                    position));
  }

  Stage stage{{0, 0, 3, 1}};
  Client& client = stage.enter();
};

TEST_F(OutlineEdits, ATerrainMovesToAnyPlaceInTheStack) {
  move("g", 0);
  EXPECT_EQ(stack(), "gws");
  move("g", 1);
  EXPECT_EQ(stack(), "wgs");
  move("w", 2);
  EXPECT_EQ(stack(), "gsw");
}

TEST_F(OutlineEdits, ReorderingNeverRunsOutOfRoomBetweenTwoNeighbours) {
  for (int step = 0; step < 60; ++step) {
    move("g", 1);
    ASSERT_EQ(stack(), "wgs");
    move("s", 1);
    ASSERT_EQ(stack(), "wsg");
  }
}

TEST_F(OutlineEdits, NewArtReplacesTheOldWholeAndLeavesTheCorners) {
  stage.paint_row(client, "ww..");
  for (const PixelSize size : {PixelSize{128, 8}, PixelSize{256, 16}}) {
    const ImageId image = stage.add_image(size);
    stage.apply(client,
                fmt::format(R"({{"changeTerrain": {{"terrain": "w", "sheet": {{"image": "{}"}}}}}})", image));
    EXPECT_EQ(client.map().outline.terrains[0].sheet.image, image);
    EXPECT_EQ(client.map().outline.terrains[0].sheet.tiles.size(), 16U);
  }
  EXPECT_EQ(row_of(client.map(), 0), "ww..");
}

TEST_F(OutlineEdits, ErasingWritesTheLayersBaseTerrain) {
  stage.apply(client, R"({"addLayer": {"name": "sea", "baseTerrain": "w"}})");
  stage.apply(client, R"({"paint": {"layer": "sea", "terrain": "s", "cell": {}}})");
  stage.apply(client, R"({"erase": {"layer": "sea", "corner": {}}})");
  stage.crash();
  EXPECT_EQ(row_of(stage.enter().map(), 0, LayerId{3}), "wsww");
}

TEST_F(OutlineEdits, EachBadOneIsRefusedWithItsCauseAndChangesNothing) {
  const Outline before = client.map().outline;
  const ImageId image = stage.add_image({100, 37});
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({})", "no action"},
      {R"({"addLayer": {"name": "ground"}})", "already a layer"},
      {R"({"addLayer": {"name": " "}})", "name"},
      {R"({"addLayer": {"name": "a", "kind": 9}})", "9 is no kind"},
      {R"({"addLayer": {"name": "a", "kind": "SCENERY", "baseTerrain": "w"}})", "Only a tile layer"},
      {R"({"changeLayer": {"layer": "ground", "position": 2}})", "Position 2"},
      {R"({"changeTerrain": {"terrain": "w", "name": "s"}})", "already a terrain"},
      {R"({"removeLayer": {"layer": "roofs"}})", "roofs"},
      {R"({"resize": {"bounds": {"width": 16385, "height": 1}}})", "16385"},
      {R"({"addSprite": {"name": "a", "image": "missing"}})", "missing"},
      {R"({"addSprite": {"name": "a", "source": {"x": 2147483647, "width": 9, "height": 9}, "image": ")" +
           image + "\"}}",
       "100 x 37"},
      {R"({"addTerrain": {"name": "a", "sheet": {"image": ")" + image + "\"}}}", "100x37"},
  };
  for (const auto& [edit, cause] : cases) {
    EXPECT_THAT(stage.apply(client, edit).refusal.value().message(), HasSubstr(cause)) << edit;
  }
  EXPECT_EQ(client.map().outline, before);
}

}  // namespace
}  // namespace cotile
