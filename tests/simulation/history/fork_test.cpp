// A fork has no rows of its own for what it started with. Its history must work all the same.

#include <gtest/gtest.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "server/store/maps/snapshots.hpp"
#include "tests/simulation/archives.hpp"

namespace cotile {
namespace {

// Like a stage's map, with "wwss" painted by a bot, and a tree.
MapId add_fork(const std::shared_ptr<Database>& database) {
  Stage original({0, 0, 3, 1});
  Client& bot = original.enter(v1::Member::BOT);
  original.paint_row(bot, "wwss");
  original.apply(bot, R"({"place": {"id": 7, "sprite": "tree"}})");
  Commit first = version_commit(original.database(), original.map_id(), 1);
  const stored::Checkpoint contents = std::exchange(std::get<stored::Checkpoint>(first.content), {});
  first.revision = 0;
  const MapId fork = create_map(*database, "fork", first).id;
  write_snapshot(write_directly(*database), fork, contents.states(), /*member=*/0);
  return fork;
}

class Fork : public testing::Test {
 protected:
  // As a room that opens it would find it.
  std::string stored_row() {
    stage.checkpoint();
    return row_of(read_durable_map(*database, stage.map_id()).value().map, 0);
  }

  void erase_everything() {
    for (std::int32_t x = 0; x < 4; ++x) stage.apply(bot, edit::erase(Corner{x, 0}));
  }

  std::shared_ptr<Database> database = Stage::new_database();
  Stage stage{database, add_fork(database)};
  Client& bot = stage.enter(v1::Member::BOT);
};

TEST_F(Fork, UndoGoesBackToWhatItStartedWith) {
  stage.paint_row(bot, ".gg.");
  stage.apply(bot, edit::remove(ObjectId{7}));
  EXPECT_EQ(stored_row(), "wggs");
  stage.crash();
  EXPECT_EQ(bot.map().scenery.find(ObjectId{7}), nullptr);

  stage.apply(bot, edit::undo());
  stage.apply(bot, edit::undo());
  EXPECT_EQ(stored_row(), "wwss");
  EXPECT_NE(bot.map().scenery.find(ObjectId{7}), nullptr);
}

TEST_F(Fork, WhatIsErasedStaysSoEvenOnceItsHistoryIsFolded) {
  erase_everything();
  EXPECT_EQ(stored_row(), "....");

  stage.wait(1'000);
  stage.fold(stage.now());
  stage.paint_row(bot, "g...");
  stage.apply(bot, edit::undo());
  EXPECT_EQ(stored_row(), "....");
}

TEST_F(Fork, ItsArchiveHoldsWhatItStartedWith) {
  stage.paint_row(bot, ".gg.");
  Stage imported(database,
                 store_archive(*database, "imported", read_archive(*database, stage.map_id()), 1).id);
  Client& author = imported.enter_as(bot.member);
  EXPECT_NE(author.map().scenery.find(ObjectId{7}), nullptr);
  imported.apply(author, edit::undo());
  EXPECT_EQ(row_of(author.map(), 0), "wwss");
}

}  // namespace
}  // namespace cotile
