#include "server/history/queries/reports.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/refused.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// With the work in the journal, and with it filed.
class Reports : public testing::TestWithParam<bool> {
 protected:
  HistoryReader history() {
    if (GetParam()) stage.checkpoint();
    return {stage.database(), stage.map_id()};
  }

  std::vector<GestureId> ids(const GestureFilter& filter, std::size_t count_max = 10) {
    const v1::Timeline page = timeline(history(), filter, count_max);
    std::vector<GestureId> found;
    for (const v1::Gesture& gesture : page.gestures()) found.push_back(gesture.id());
    return found;
  }

  // Each entry as "layer/object/author".
  template <typename Spot>
  std::vector<std::string> blamed(Spot spot) {
    const v1::Blame answer = blame(history(), spot);
    std::vector<std::string> entries;
    for (const v1::Blame::Entry& entry : answer.entries()) {
      entries.push_back(
          fmt::format("{}/{}/{}", entry.layer(), entry.object(), entry.gesture().author_name()));
    }
    return entries;
  }

  v1::Touched touched_by_run(std::string_view name) {
    const HistoryReader past = history();
    return touched_by(past, live_or_all(past.run(name)));
  }

  void place(Client& client, std::uint64_t id, Pixel at) {
    v1::Edit edit = edit::place("tree", at);
    edit.mutable_place()->set_id(id);
    stage.apply(client, edit);
  }

  Stage stage{{-100, -100, 8'000, 8'000}};
  Client& person = stage.enter(v1::Member::EDITOR, {0, 0, 8, 8});
  Client& bot = stage.enter(v1::Member::BOT, {0, 0, 8, 8});
};

TEST_P(Reports, ListAGestureOnceThoughACheckpointSplitsIt) {
  stage.paint_row(person, "w");
  stage.apply(bot, edit::begin("forest"));
  stage.paint_row(bot, "g");
  stage.checkpoint();
  stage.paint_row(bot, ".g");
  stage.paint_row(person, "s");

  EXPECT_THAT(ids({}), ElementsAre(4, 2, 1));
  EXPECT_THAT(ids({.author = person.member.id()}), ElementsAre(4, 1));
  EXPECT_THAT(ids({.author = person.member.id(), .only_runs = true}), IsEmpty());
  const v1::Timeline runs = timeline(history(), {.only_runs = true}, 1);
  EXPECT_FALSE(runs.more());
  EXPECT_EQ(runs.gestures().at(0).edits(), 2U);
  EXPECT_EQ(runs.gestures().at(0).author_name(), "member 2");
}

TEST_P(Reports, PageThroughTheTimeline) {
  for (int stroke = 0; stroke < 5; ++stroke) {
    if (stroke == 2) stage.checkpoint();
    stage.paint_row(person, "w");
  }
  EXPECT_THAT(ids({}, 2), ElementsAre(5, 4));
  EXPECT_THAT(ids({.before = 4}, 2), ElementsAre(3, 2));
  EXPECT_TRUE(timeline(history(), {.before = 4}, 2).more());
  EXPECT_FALSE(timeline(history(), {.before = 3}, 2).more());
}

TEST_P(Reports, BlameTheNewestLiveWriteEvenIfItChangedNothing) {
  stage.apply(person, edit::paint("w", CellRect{-2, -2, 2, 2}));
  stage.apply(bot, edit::paint("s", Corner{-1, -1}));
  stage.apply(bot, edit::undo());
  stage.apply(bot, edit::paint("w", Corner{0, 0}));

  EXPECT_THAT(blamed(Corner{-1, -1}), ElementsAre("1/0/member 1"));
  EXPECT_THAT(blamed(Corner{0, 0}), ElementsAre("1/0/member 2"));
  EXPECT_THAT(blamed(Corner{1, 0}), ElementsAre("1/0/"));
  EXPECT_THROW(blamed(Corner{-101, 0}), Refused);
}

TEST_P(Reports, BlameTheObjectsOverACellTopmostFirst) {
  place(person, 300, {0, 0});
  place(person, 2, {400, 400});
  place(person, 3, {0, 0});
  stage.checkpoint();
  stage.apply(bot, edit::move(ObjectId{2}, {0, 4}));
  stage.apply(bot, edit::remove(ObjectId{3}));

  EXPECT_THAT(blamed(Corner{1, 1}), ElementsAre("2/2/member 2", "2/300/member 1", "1/0/", "2/3/member 2"));
  EXPECT_THAT(blamed(Corner{51, 51}), ElementsAre("1/0/"));
  EXPECT_THAT(blamed(ObjectId{3}), ElementsAre("2/3/member 2"));
  EXPECT_THROW(blamed(ObjectId{4}), Refused);
}

TEST_P(Reports, ShowWhatTheLiveGesturesOfARunTouchedOnAnyLayer) {
  stage.apply(person, edit::add_layer("roofs", v1::Layer::TILES));
  stage.apply(bot, edit::begin("forest"));
  stage.apply(bot, edit::paint("g", Corner{40, 40}));
  stage.apply(bot, edit::revert("forest"));
  EXPECT_EQ(rect_from<CellRect>(touched_by_run("forest").extent()), (CellRect{39, 39, 2, 2}));

  stage.apply(bot, edit::paint("g", Corner{1, 1}));
  stage.checkpoint();
  stage.apply(bot, R"({"paint": {"terrain": "s", "layer": "roofs", "corner": {"x": 2, "y": 1}}})");
  place(bot, 1, {80, 0});
  stage.apply(person, edit::paint("w", Corner{5, 5}));

  const v1::Touched touched = touched_by_run("forest");
  Chunk expected(TerrainId{0});
  expected.set({1, 1}, TerrainId{1});
  expected.set({2, 1}, TerrainId{1});
  ASSERT_EQ(touched.corners_size(), 1);
  EXPECT_EQ(touched.corners(0).covered(), expected.encode());
  ASSERT_EQ(touched.objects_size(), 1);
  EXPECT_EQ(rect_from<CellRect>(touched.objects(0)), (CellRect{10, 0, 5, 5}));
  EXPECT_EQ(rect_from<CellRect>(touched.extent()), (CellRect{0, 0, 15, 5}));
  EXPECT_FALSE(touched.abridged());
}

TEST_P(Reports, AbridgeAVastRunButGiveItsWholeExtent) {
  stage.apply(bot, edit::begin("dots"));
  for_each_point(ChunkRect{0, 0, 65, 65}, [&](ChunkPosition chunk) {
    bot.submit(edit::paint("g", Corner{cells_of(chunk).x + 1, cells_of(chunk).y + 1}));
  });
  stage.settle();

  const v1::Touched touched = touched_by_run("dots");
  EXPECT_TRUE(touched.abridged());
  EXPECT_EQ(touched.corners_size(), 4'096);
  EXPECT_EQ(rect_from<CellRect>(touched.extent()), (CellRect{0, 0, 4'098, 4'098}));
}

INSTANTIATE_TEST_SUITE_P(Filed, Reports, testing::Bool());

}  // namespace
}  // namespace cotile
