// The rooms of one project, whose steps and crashes interleave at random.

#include "common/edits/library/library.hpp"

#include <array>
#include <deque>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "server/history/log/pending_state.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/projects.hpp"
#include "server/store/members/members.hpp"
#include "tests/simulation/faults/dice.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

// In each, {0} is a name, {1} an image and {2} a small number.
constexpr std::array<std::string_view, 23> library_edits{
    R"({{"addSprite": {{"name": "{0}", "image": "{1}"}}}})",
    R"({{"changeSprite": {{"sprite": "{0}", "image": "{1}"}}}})",
    R"({{"changeSprite": {{"sprite": "#{2}", "name": "{0}"}}}})",
    R"({{"removeEntry": {{"sprite": "{0}"}}}})",
    R"({{"place": {{"sprite": "{0}"}}}})",
    R"({{"addTerrain": {{"name": "{0}", "sheet": {{"image": "{1}", "layout": "grid"}}}}}})",
    R"({{"changeTerrain": {{"terrain": "{0}", "position": {2}}}}})",
    R"({{"changeData": {{"terrain": "{0}", "change": {{"setProperties": {{"{0}": "{2}"}}}}}}}})",
    R"({{"changeTerrain": {{"terrain": "{0}", "sheet": {{"image": "{1}", "layout": "edges"}}}}}})",
    R"({{"removeEntry": {{"terrain": "{0}"}}}})",
    R"({{"paint": {{"terrain": "{0}", "cell": {{}}}}}})",
    R"({{"addTileset": {{"name": "{0}", "grid": {{"image": "{1}"}}}}}})",
    R"({{"changeTileset": {{"tileset": "{0}", "grid": {{"image": "{1}"}}}}}})",
    R"({{"changeTileset": {{"tileset": "{0}", "source": {{"tileset": {{"image": "{1}", "tile": {{"width": 8,
        "height": 8}}}}, "terrains": [{{"id": 1, "name": "{2}"}}], "cornerSets": [{{"terrains": [1]}}]}}}}}})",
    R"({{"changeTile": {{"tile": {2}, "data": {{"className": "{0}"}}}}}})",
    R"({{"stamp": {{"tiles": [{2}9]}}}})",
    R"({{"stamp": {{"tiles": [8{2}]}}}})",
    R"({{"removeEntry": {{"tileset": "{0}"}}}})",
    R"({{"defineType": {{"type": {{"name": "{0}", "isClass": true}}}}}})",
    R"({{"removeEntry": {{"type": "{0}"}}}})",
    R"({{"undo": {{}}}})",
    R"({{"undo": {{}}}})",
    R"({{"redo": {{}}}})"};

class ProjectStory {
 public:
  ProjectStory(std::uint32_t seed, const std::shared_ptr<Database>& database)
      : dice_(seed), database_(*database) {
    const v1::Member member = add_member(database_, "artist", v1::Member::EDITOR);
    for (const char* name : {"game/", "game/town", "game/cave"}) {
      Stage& stage = stages_.emplace_back(database, Stage::add_map(database_, name, {0, 0, 4, 4}));
      clients_.push_back(&stage.enter_as(member));
    }
    images_ = {stages_[0].add_image({32, 32}), stages_[0].add_image({64, 64})};
  }

  void run() {
    for (int step = 0; step < 600; ++step) {
      Stage& stage = dice_.one_of(stages_);
      const int roll = dice_.between(0, 99);
      if (roll < 8) {
        submit_any_edit();
      } else if (roll < 9) {
        stage.crash();
      } else if (roll < 15) {
        stage.room().follow_library();
      } else {
        take_any_step(stage);
      }
    }
  }

  // Follows as the server does: only in the maps that the store says are behind.
  [[nodiscard]] bool comes_to_rest() {
    for (int round = 0; round < 20; ++round) {
      for (Stage& stage : stages_) stage.settle();
      const std::vector<MapId> behind = maps_behind_library(database_);
      if (behind.empty()) return true;
      for (Stage& stage : stages_) {
        if (std::ranges::count(behind, stage.map_id()) > 0) stage.room().follow_library();
      }
    }
    return false;
  }

  void expect_one_library() {
    Library library = read_library(database_, stages_[0].map_id()).entries;
    std::erase_if(library, [](const auto& entry) { return !entry.second.entry().exists(); });
    for (std::size_t index = 0; index < stages_.size(); ++index) {
      const PendingState stored(read_map(database_, stages_[index].map_id()).value());
      const Map& map = stored.contents().map();
      EXPECT_EQ(text_of(library_of(stored.contents().outline_record())), text_of(library)) << index;
      EXPECT_TRUE(clients_[index]->map().outline == map.outline) << index;
      EXPECT_NO_THROW(check_art_fits(map, map.outline, stored.contents().outline_record())) << index;
      for (const auto& [id, object] : map.scenery.objects())
        EXPECT_NE(map.outline.find(object->sprite), nullptr);
      EXPECT_TRUE(map.tiles.at(ground).at(Corner{}) == no_terrain ||
                  map.outline.find(map.tiles.at(ground).at(Corner{})) != nullptr);
    }
  }

 private:
  static std::string text_of(const Library& library) {
    std::string text;
    for (const auto& [link, entry] : library) text += entry.ShortDebugString() + '\n';
    return text;
  }

  void submit_any_edit() {
    constexpr std::array names{"plain", "new"};
    const std::string_view pattern = dice_.one_of(library_edits);
    const std::string_view name = dice_.one_of(names);
    const ImageId& image = dice_.one_of(images_);
    const int number = dice_.between(1, 3);
    dice_.one_of(clients_)->submit(fmt::format(fmt::runtime(pattern), name, image, number));
  }

  void take_any_step(Stage& stage) {
    constexpr std::array steps{&Stage::take_commit,     &Stage::write_commit,
                               &Stage::report_commit,   &Stage::report_commit_and_trim,
                               &Stage::execute_request, &Stage::deliver_newest_reply};
    dice_.one_in(2) ? stage.step() : (stage.*dice_.one_of(steps))();
  }

  simulation::Dice dice_;
  Database& database_;
  std::deque<Stage> stages_;
  std::vector<Client*> clients_;
  std::vector<ImageId> images_;
};

TEST(ProjectRooms, EndWithOneLibraryThatHasAllTheArtInUse) {
  const std::shared_ptr<Database> database = Stage::new_database();
  for (std::uint32_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("Seed {}", seed));
    const Transaction never_committed(*database);
    ProjectStory story(seed, database);
    story.run();
    ASSERT_TRUE(story.comes_to_rest());
    story.expect_one_library();
  }
}

TEST(LibraryOrder, EntriesAddedAtOnceStackAlikeInEveryMap) {
  const std::shared_ptr<Database> database = Stage::new_database();
  const v1::Member member = add_member(*database, "artist", v1::Member::EDITOR);
  Stage::add_map(*database, "game/", {0, 0, 4, 4});
  std::deque<Stage> stages;
  std::vector<Client*> clients;
  for (const char* name : {"game/town", "game/cave"})
    clients.push_back(
        &stages.emplace_back(database, Stage::add_map(*database, name, {0, 0, 4, 4})).enter_as(member));
  for (std::size_t index = 0; index < stages.size(); ++index) {
    const ImageId image = stages[index].add_image({32, 32});
    stages[index].apply(*clients[index],
                        fmt::format(R"({{"addSprite": {{"name": "{}", "image": "{}"}}}})", index, image));
  }
  for (Stage& stage : stages) {
    stage.room().follow_library();
    stage.settle();
  }
  EXPECT_EQ(clients[0]->map().outline.sprites.size(), 3U);
  EXPECT_EQ(clients[0]->map().outline.sprites.back().name, clients[1]->map().outline.sprites.back().name);
}

}  // namespace
}  // namespace cotile
