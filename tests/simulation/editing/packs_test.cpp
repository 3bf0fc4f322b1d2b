#include <random>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "server/history/queries/history_reader.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

constexpr CellRect packed_bounds{-70, -6, 150, 80};

// Dabs that wander over the borders of chunks and of the map, with a few that are refused or are no dabs.
std::vector<v1::Edit> wandering_dabs(unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
  constexpr std::array terrains{"w", "s", "g", "road", "w", "s", "g", "road", "lava"};
  std::vector<v1::Edit> edits;
  while (edits.size() < 300) {
    const char* terrain = terrains.at(below(terrains.size()));
    const edit::Brush brush{.size = 1 + below(7), .shape = static_cast<v1::Stroke::Shape>(below(3))};
    const bool on_corners = below(2) == 0;
    Cell at{below(90) - 75, below(2) == 0 ? below(24) - 8 : 55 + below(20)};
    for (int step = 0; step < 10; ++step, at.x += below(3), at.y += below(3) - 1)
      edits.push_back(on_corners ? edit::paint(terrain, Corner{at.x, at.y}, brush)
                                 : edit::paint(terrain, at, brush));
    if (below(4) == 0) edits.push_back(below(2) == 0 ? edit::erase(at, brush) : edit::stamp(Tile{2}, at));
  }
  return edits;
}

// A map on which a person has painted, stamped and locked, and a bot then makes a run.
struct PackedRun {
  PackedRun() {
    v1::SheetSource sheet;
    sheet.set_image(stage.add_image({32, 32}));
    sheet.set_layout(v1::SheetSource::EDGES);
    stage.apply(person, edit::add_terrain("road", sheet));
    stage.apply(person, edit::paint("s", CellRect{-30, 2, 4, 70}));
    for (std::int32_t x = -70; x < 20; x += 9) stage.apply(person, edit::stamp(Tile{1}, {x, 63}));
    stage.apply(person, edit::lock({-3, 4, 5, 5}));
  }

  // All that a user could tell apart.
  std::string story() {
    std::string text;
    for (const Answer& answer : bot.answers)
      text += fmt::format("{} {}\n", answer.refusal ? answer.refusal->message() : "", answer.notice);
    for (const LayerId grid : {ground, cell_grid_of(ground)}) {
      for_each_point(chunks_touching(packed_bounds), [&](ChunkPosition position) {
        text += fmt::format("{} ", person.map().tiles.at(grid).chunk(position).checksum());
      });
    }
    const v1::Gesture run = HistoryReader(stage.database(), stage.map_id()).run("run").at(0);
    return text +
           fmt::format("{} edits, {} corners, until {}", run.edits(), run.corners(), run.last_revision());
  }

  Stage stage{packed_bounds};
  Client& person = stage.enter();
  Client& bot = stage.enter(v1::Member::BOT);
};

TEST(Packs, LeaveWhatTheSameEditsLeaveOneByOne) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    std::vector<v1::Edit> edits = wandering_dabs(seed);
    edits.insert(edits.begin(), seed % 2 == 0 ? edit::begin("run") : edit::begin_sparing("run"));
    edits.push_back(edit::end());
    PackedRun packed;
    PackedRun single;
    for (const v1::Edit& edit : edits) {
      packed.bot.submit(edit);
      single.stage.apply(single.bot, edit);
    }
    // The first commit's answer is lost, so the pack is sent again after part of it has been applied.
    while (!packed.stage.write_commit()) ASSERT_TRUE(packed.stage.step());
    packed.stage.crash();
    packed.stage.settle();
    EXPECT_EQ(packed.story(), single.story());

    for (PackedRun* each : {&packed, &single}) {
      each->stage.apply(each->person, edit::paint("g", CellRect{-60, 0, 20, 70}));
      each->stage.apply(each->bot, edit::undo());
    }
    EXPECT_EQ(packed.story(), single.story());
  }
}

TEST(Packs, CountACellOnceWhenItsTerrainDisplacesATile) {
  for (const bool is_packed : {true, false}) {
    PackedRun map;
    map.stage.apply(map.person, edit::add_tileset("tiles", map.stage.add_image({32, 32})));
    const Tile tile{map.person.map().outline.tilesets.at(0).first};
    for (const std::int32_t x : {30, 31}) map.stage.apply(map.person, edit::stamp(tile, {x, 30}));
    for (const v1::Edit& edit : {edit::begin("run"), edit::paint("road", Cell{30, 30}),
                                 edit::paint("road", Cell{31, 30}), edit::end()}) {
      map.bot.submit(edit);
      if (!is_packed) map.stage.settle();
    }
    map.stage.settle();
    EXPECT_THAT(map.story(), testing::HasSubstr("2 edits, 2 corners"));
  }
}

TEST(Packs, LogWhatTheirDabsLeaveAndNotEachDab) {
  Stage stage(packed_bounds);
  Client& bot = stage.enter(v1::Member::BOT);
  bot.submit(edit::begin());
  for (std::int32_t count = 0; count < 1'000; ++count)
    bot.submit(edit::paint(count % 2 == 0 ? "w" : "s", Corner{10 + (count % 20), 10}, {.size = 5}));
  while (!stage.unwritten_commit()) ASSERT_TRUE(stage.step());
  const auto& batch = std::get<stored::Batch>(stage.unwritten_commit()->content);
  EXPECT_EQ(batch.gestures(0).edits(), 1'000U);
  EXPECT_LT(batch.ByteSizeLong(), 1'000U);
}

TEST(Packs, OutsideAGestureEachDabIsAStepOfUndo) {
  Stage stage({0, 0, 20, 20});
  Client& bot = stage.enter(v1::Member::BOT);
  for (const std::int32_t x : {5, 6, 7}) bot.submit(edit::paint("w", Corner{x, 5}));
  stage.apply(bot, edit::undo());
  EXPECT_EQ(row_of(bot.map(), 5).substr(4, 4), ".ww.");
}

TEST(Packs, AreRefusedToAMemberWhoBecameAViewerInTheMiddleOfAGesture) {
  Stage stage({0, 0, 20, 20});
  Client& bot = stage.enter(v1::Member::BOT);
  stage.apply(bot, edit::begin());
  stage.apply(bot, edit::paint("w", Corner{5, 5}));
  stage.cut(bot);
  bot.member.set_role(v1::Member::VIEWER);
  stage.link(bot);
  for (const std::int32_t x : {6, 7, 8}) bot.submit(edit::paint("w", Corner{x, 5}));
  stage.settle();
  EXPECT_EQ(row_of(bot.map(), 5).substr(4, 5), ".w...");
  EXPECT_EQ(bot.answers.back().refusal.value_or(v1::Refusal()).code(), v1::Refusal::FORBIDDEN);
}

TEST(Packs, AreRefusedWithTheCauseIfMalformed) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"0, 1", "Give three for each edit"},
      {"2, 0, 0", "uses its edit 2, and lists 2"},
      {"-1, 0, 0", "uses its edit -1"},
      {"1, 0, 0, 1, 0, 0", "twice, and that is no dab"}};
  Stage stage({0, 0, 20, 20});
  for (const auto& [uses, cause] : faults) {
    Client& client = stage.enter();
    const std::string edits =
        R"({"first": 1, "edits": [{"paint": {"terrain": "w", "cell": {}}}, {"undo": {}}]})";
    const std::string pack = fmt::format(R"({{"pack": {{"edits": {}, "uses": [{}]}}}})", edits, uses);
    stage.room().receive(client, InboundMessage(message_from(pack)));
    EXPECT_THAT(client.dismissal.value_or(v1::Refusal()).message(), testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace cotile
