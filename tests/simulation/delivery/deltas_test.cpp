#include <utility>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

std::size_t take_update_bytes(Client& client) {
  std::size_t bytes = 0;
  for (const v1::ServerMessage& message : std::exchange(client.heard, {}))
    bytes += message.update().ByteSizeLong();
  return bytes;
}

// Beside the painter there is a viewer that reads deltas, and one that does not.
class Deltas : public testing::Test {
 protected:
  Deltas() {
    stage.cut(plain);
    plain.wants_deltas = false;
    stage.link(plain);
    stage.settle();
  }

  // Returns how many bytes the viewer that reads deltas was sent.
  std::size_t bytes_for(const v1::Edit& edit) {
    modern.heard.clear();
    plain.heard.clear();
    EXPECT_FALSE(stage.apply(painter, edit).refusal);
    for (const v1::ServerMessage& message : plain.heard)
      EXPECT_EQ(message.update().tile_deltas_size() + message.update().kept_size(), 0);
    EXPECT_EQ(modern.map().outline, plain.map().outline);
    EXPECT_EQ(modern.map().tiles.at(ground).chunk({0, 0}), plain.map().tiles.at(ground).chunk({0, 0}));
    return take_update_bytes(modern);
  }

  v1::Edit add_sprite(int number) {
    return edit_from(
        fmt::format(R"({{"addSprite": {{"name": "sprite {}", "image": "{}"}}}})", number, image));
  }

  Stage stage{{0, 0, 64, 64}};
  ImageId image = stage.add_image({8, 8});
  Client& painter = stage.enter();
  Client& modern = stage.enter(v1::Member::VIEWER);
  Client& plain = stage.enter(v1::Member::VIEWER);
};

TEST_F(Deltas, CarryOnlyTheTilesThatChanged) {
  v1::Edit full = edit_from(R"({"stamp": {"cell": {}, "width": 64}})");
  for (std::uint32_t cell = 0; cell < 64 * 64; ++cell) full.mutable_stamp()->add_tiles(1 + (cell % 8));
  bytes_for(full);

  EXPECT_LT(bytes_for(edit::stamp(Tile{9}, {63, 63})), 32U);
  EXPECT_EQ(modern.map().tiles.at(ground).tile_at({63, 63}), Tile{9});
  EXPECT_GT(take_update_bytes(plain), 8'000U);
  EXPECT_LT(bytes_for(edit::paint("w", Corner{5, 5})), 64U);
  EXPECT_EQ(modern.map().tiles.at(ground).tile_at({4, 4}), derived_tile);
  EXPECT_LT(bytes_for(edit::undo()), 64U);
}

TEST_F(Deltas, CarryOnlyTheEntriesOfTheOutlineThatChanged) {
  for (int number = 0; number < 50; ++number) EXPECT_LT(bytes_for(add_sprite(number)), 200U);
  EXPECT_GT(take_update_bytes(plain), 4'000U);
  EXPECT_LT(bytes_for(edit_from(R"({"changeSprite": {"sprite": "sprite 20", "name": "well"}})")), 200U);
  EXPECT_LT(bytes_for(edit_from(R"({"removeEntry": {"sprite": "sprite 30"}})")), 200U);
  EXPECT_LT(bytes_for(edit::undo()), 200U);
  EXPECT_LT(bytes_for(edit::lock({0, 0, 1, 1})), 200U);
  bytes_for(edit_from(R"({"changeTerrain": {"terrain": "g", "position": 0}})"));
  EXPECT_EQ(modern.map().outline.sprites.size(), 51U);

  const Outline live = modern.map().outline;
  stage.checkpoint();
  stage.crash();
  stage.settle();
  EXPECT_EQ(modern.map().outline, live);
}

TEST_F(Deltas, AddingASpriteLogsOnlyThatSprite) {
  for (int number = 0; number < 50; ++number) bytes_for(add_sprite(number));
  painter.submit(add_sprite(50));
  while (!stage.unwritten_commit()) ASSERT_TRUE(stage.step());
  EXPECT_LT(std::get<stored::Batch>(stage.unwritten_commit()->content).ByteSizeLong(), 400U);
  stage.settle();
  EXPECT_EQ(stage.apply(painter, add_sprite(7)).refusal->code(), v1::Refusal::ALREADY_EXISTS);
}

TEST_F(Deltas, ASlowReaderGetsTheWholeOutlineAndChunk) {
  modern.stalled = true;
  stage.apply(painter, add_sprite(1));
  stage.apply(painter, edit::stamp(Tile{3}, {1, 1}));
  stage.apply(painter, add_sprite(2));
  stage.unstall(modern);
  bytes_for(add_sprite(3));
  EXPECT_EQ(modern.map().outline.sprites.size(), 4U);
  EXPECT_EQ(modern.map().tiles.at(ground).tile_at({1, 1}), Tile{3});
}

TEST_F(Deltas, ALayerThatNobodySawComesBackWithItsCellTerrain) {
  v1::SheetSource sheet;
  sheet.set_image(stage.add_image({32, 32}));
  sheet.set_layout(v1::SheetSource::EDGES);
  bytes_for(edit::add_terrain("road", sheet));
  painter.submit(edit::add_layer("top", v1::Layer::TILES));
  painter.submit(R"({"paint": {"terrain": "road", "layer": "top", "cell": {"x": 3, "y": 3}}})");
  bytes_for(edit::remove_layer("top"));
  bytes_for(edit::undo());
  EXPECT_NE(modern.map().cell_grid(modern.map().outline.layers.back().id).at(Corner{3, 3}), no_terrain);
}

TEST(CellDeltas, CarryOnlyTheChangedCellToThoseWhoLook) {
  Stage stage{{0, 0, 256, 64}};
  Client& painter = stage.enter();
  v1::SheetSource sheet;
  sheet.set_image(stage.add_image({32, 32}));
  sheet.set_layout(v1::SheetSource::EDGES);
  stage.apply(painter, edit::add_terrain("road", sheet));
  stage.apply(painter,
              edit::cell_block({0, 0, 60, 60}, [](Cell cell) { return cell.x % 3 == 0 ? "road" : ""; }));

  Client& near = stage.enter(v1::Member::VIEWER, {0, 0, 8, 8});
  Client& far = stage.enter(v1::Member::VIEWER, {200, 0, 8, 8});
  near.heard.clear();
  far.heard.clear();
  stage.apply(painter, edit::paint("road", Cell{4, 4}));

  EXPECT_THAT(take_update_bytes(near), testing::AllOf(testing::Gt(0U), testing::Lt(32U)));
  EXPECT_NE(near.map().cell_grid(ground).at(Corner{4, 4}), no_terrain);
  EXPECT_EQ(std::ranges::count_if(far.heard, &v1::ServerMessage::has_update), 0);
}

}  // namespace
}  // namespace cotile
