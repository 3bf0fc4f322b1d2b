#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/wire/refused.hpp"
#include "server/history/durable_map.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/versions.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

// A row of eight chunks, and parts of two chunks each.
constexpr CellRect strip{0, 0, 8 * chunk_cells, 4};
constexpr Corner far_end{(7 * chunk_cells) + 10, 1};

class LongEdits : public testing::Test {
 protected:
  LongEdits() {
    stage.name_version("blank");
    stage.apply(bot, edit::begin("forest"));
    stage.apply(bot, edit::paint("g", strip));
    for (int id = 1; id <= 9; ++id) stage.apply(bot, marker(id));
    stage.apply(bot, edit::end());
  }

  static std::string marker(int id) {
    return fmt::format(R"({{"place": {{"id": {}, "shape": "POINT", "x": {}, "y": 4}}}})", id, id * 8);
  }

  [[nodiscard]] bool is_midway() { return !maps_with_long_edits(stage.database()).empty(); }

  void run_until_midway(Client& client, const v1::Edit& edit) {
    client.submit(edit);
    while (!is_midway()) ASSERT_TRUE(stage.step());
  }

  // Whether the edit is answered before the long one is over.
  bool overtakes(Client& client, const v1::Edit& edit) {
    client.submit(edit);
    while (client.session.outbox().size() > 0 && stage.step()) {
    }
    return is_midway();
  }

  [[nodiscard]] std::string terrain_at(Corner corner) const {
    return row_of(person.map(), corner.y).substr(static_cast<std::size_t>(corner.x), 1);
  }

  [[nodiscard]] bool is_all(char terrain) const {
    return row_of(person.map(), 0) == std::string(513, terrain);
  }
  [[nodiscard]] std::size_t objects() const { return person.map().scenery.objects().size(); }

  void expect_neighbours_to_agree() const {
    const TileLayer& tiles = person.map().tiles.at(ground);
    for_each_point(ChunkRect{1, 0, 7, 1}, [&](ChunkPosition right) {
      EXPECT_EQ(tiles.chunk({right.x - 1, 0}).at(Corner{chunk_cells, 1}), tiles.chunk(right).at(Corner{0, 1}))
          << "left of chunk " << right.x;
    });
  }

  const v1::Edit revert = edit::revert("forest");
  const v1::Edit restore = edit_from(R"({"restore": {"version": "blank"}})");
  Stage stage{strip, {.part_size = 2}};
  Client& person = stage.enter();
  Client& bot = stage.enter(v1::Member::BOT);
  Client& admin = stage.enter(v1::Member::ADMIN);
};

TEST_F(LongEdits, LetOthersPaintAndUndoMeanwhile) {
  run_until_midway(bot, revert);
  EXPECT_TRUE(overtakes(person, edit::paint("s", far_end)));
  EXPECT_TRUE(overtakes(person, edit::paint("w", Corner{1, 1})));
  EXPECT_TRUE(overtakes(person, edit::undo()));
  EXPECT_EQ(bot.session.outbox().size(), 1) << "it is acknowledged only when all of it is done";

  stage.settle();
  EXPECT_TRUE(is_all('.'));
  EXPECT_EQ(terrain_at(far_end), "s");
  EXPECT_EQ(terrain_at({1, 1}), ".");
  EXPECT_EQ(objects(), 0);
}

TEST_F(LongEdits, LetOthersJoinMeanwhile) {
  run_until_midway(bot, revert);
  stage.cut(person);
  stage.link(person);
  ASSERT_TRUE(overtakes(person, edit::paint("s", far_end)));
  EXPECT_TRUE(person.session.replica().complete());
}

TEST_F(LongEdits, AreNeverHalfInAnExportOrAVersion) {
  run_until_midway(bot, revert);
  EXPECT_THROW(read_durable_map(stage.database(), stage.map_id()), Refused);
  EXPECT_THROW(stage.name_version("torn"), Refused);
  stage.settle();
  EXPECT_TRUE(read_durable_map(stage.database(), stage.map_id()).value().map.scenery.objects().empty());
}

class AbandonedLongEdits : public LongEdits, public testing::WithParamInterface<bool> {};

TEST_P(AbandonedLongEdits, AreFinishedWithoutTheirClientAndAnsweredOnce) {
  stage.apply(bot, edit::paint("w", far_end));
  stage.apply(bot, edit::paint("s", strip));
  run_until_midway(bot, edit::undo());
  if (GetParam()) stage.crash();
  stage.cut(bot);
  stage.settle();
  EXPECT_TRUE(is_all('g'));

  stage.link(bot);
  stage.settle();
  EXPECT_EQ(bot.session.outbox().size(), 0);
  EXPECT_EQ(terrain_at(far_end), "w") << "the resent undo must not undo another gesture";
}

INSTANTIATE_TEST_SUITE_P(AfterACrash, AbandonedLongEdits, testing::Bool());

TEST_F(LongEdits, AreRefusedWholeByALockInTheirLastChunk) {
  stage.apply(person, R"({"lock": {"cells": {"x": 500, "width": 1, "height": 1}}})");
  EXPECT_EQ(stage.apply(bot, revert).refusal.value().code(), v1::Refusal::LOCKED);
  EXPECT_EQ(stage.apply(admin, restore).refusal.value().code(), v1::Refusal::LOCKED);
  EXPECT_TRUE(is_all('g'));
}

TEST_F(LongEdits, AreRefusedWholeByATeammatesChangeToTheirLastObject) {
  stage.apply(person, edit::move(ObjectId{9}, {3, 3}));
  EXPECT_EQ(stage.apply(bot, revert).refusal.value().code(), v1::Refusal::IN_USE);
  EXPECT_TRUE(is_all('g'));
  EXPECT_EQ(objects(), 9);
}

TEST_F(LongEdits, HoldBackWhatWouldHaveRefusedThem) {
  run_until_midway(bot, revert);
  admin.submit(R"({"lock": {"cells": {"x": 500, "width": 1, "height": 1}}})");
  EXPECT_FALSE(overtakes(person, edit::move(ObjectId{9}, {3, 3})));
  stage.settle();

  EXPECT_EQ(person.answers.back().refusal.value().code(), v1::Refusal::NOT_FOUND);
  EXPECT_EQ(person.map().outline.locks.size(), 1);
  EXPECT_TRUE(is_all('.'));
}

TEST_F(LongEdits, ReverseAGestureOnceWhenTwoAskForIt) {
  run_until_midway(bot, revert);
  EXPECT_EQ(stage.apply(admin, revert).refusal.value().code(), v1::Refusal::NOTHING_TO_DO);
  EXPECT_TRUE(is_all('.'));
}

TEST_F(LongEdits, KeepTheirGesturesFromBeingFolded) {
  run_until_midway(bot, revert);
  stage.fold(stage.now() + 1);
  EXPECT_EQ(folded_through(stage.database(), stage.map_id()), 0);
  stage.settle();
  EXPECT_TRUE(is_all('.'));
}

TEST_F(LongEdits, RestoreAsOneGestureAcrossACrashWithoutRepeatingAPart) {
  run_until_midway(admin, restore);
  while (terrain_at({1, 1}) != ".") ASSERT_TRUE(stage.step());
  ASSERT_TRUE(overtakes(person, edit::paint("s", Corner{1, 1})));
  stage.crash();
  stage.settle();
  EXPECT_TRUE(is_all('.'));
  EXPECT_EQ(terrain_at({1, 1}), "s");
  EXPECT_EQ(objects(), 0);

  stage.apply(admin, edit::undo());
  EXPECT_TRUE(is_all('g'));
  EXPECT_EQ(objects(), 9);
}

TEST_F(LongEdits, RestoreGoesRoundNewWorkInALockWhenItIsPlannedAgain) {
  const CellRect last_chunk{7 * chunk_cells, 0, chunk_cells, 4};
  stage.apply(person, edit::erase(last_chunk));
  stage.apply(person, edit::lock({far_end.x - 8, 0, 20, 4}));
  run_until_midway(admin, restore);
  ASSERT_TRUE(overtakes(person, edit::paint("s", far_end)));
  ASSERT_TRUE(overtakes(person, edit::place(v1::Object::POINT, {far_end.x * 8, 8})));
  stage.crash();
  stage.settle();
  EXPECT_FALSE(admin.answers.back().refusal);
  EXPECT_EQ(terrain_at(far_end), "s");
  EXPECT_TRUE(is_all('.'));
  EXPECT_EQ(objects(), 1);
}

TEST_F(LongEdits, RestoreLeavesNoSeamUnderAStrokeThatCrossesItsFront) {
  run_until_midway(admin, restore);
  while (terrain_at({1, 1}) != ".") ASSERT_TRUE(stage.step());
  ASSERT_TRUE(overtakes(person, edit::paint("s", CellRect{0, 1, strip.width, 1})));
  stage.settle();
  EXPECT_EQ(terrain_at({1, 1}), "s");
  EXPECT_EQ(terrain_at(far_end), ".");
  expect_neighbours_to_agree();
}

TEST_F(LongEdits, KeepTheirVersionFromBeingDeleted) {
  run_until_midway(admin, restore);
  EXPECT_THROW(delete_version(stage.database(), stage.map_id(), "blank"), Refused);
  stage.settle();
  EXPECT_TRUE(is_all('.'));
}

TEST_F(LongEdits, RestoreNeitherDelaysNorIsStoppedByAStrokeInALockAhead) {
  const CellRect locked{far_end.x, far_end.y, 1, 1};
  stage.apply(person, edit::erase(locked));
  stage.apply(person, R"({"lock": {"cells": {"x": 458, "y": 1, "width": 1, "height": 1}}})");
  run_until_midway(admin, restore);
  EXPECT_TRUE(overtakes(person, edit::paint("s", locked)));
  stage.settle();

  EXPECT_EQ(admin.answers.back().refusal, std::nullopt);
  EXPECT_TRUE(is_all('.'));
  EXPECT_EQ(terrain_at(far_end), "s");
}

TEST_F(LongEdits, OneWhoseLastPartWouldShowALostTileIsRefusedWhole) {
  Client& artist = stage.enter();
  stage.apply(bot, edit::stamp(Tile{9}, {far_end.x, far_end.y}));
  stage.apply(bot, edit::paint("w", strip));
  const ImageId smaller = stage.add_image({8, 8});
  const auto shrink =
      fmt::format(R"({{"changeTileset": {{"tileset": "#1", "grid": {{"image": "{}"}}}}}})", smaller);
  ASSERT_FALSE(stage.apply(artist, shrink).refusal);

  EXPECT_THAT(stage.apply(bot, edit::undo()).refusal.value().message(),
              testing::StartsWith("That would show"));
  EXPECT_EQ(row_of(bot.map(), 0).front(), 'w');
}

}  // namespace
}  // namespace cotile
