// A checkpoint of objects grows with the map, but only where that delays nobody.

#include <algorithm>
#include <random>

#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

constexpr int trees_in_all = 2'000;
constexpr int trees_at_once = 50;
// The first multiple of trees_at_once that fills the journal, and a teammate's chunk.
constexpr int usual_checkpoint_states = 151;

class ObjectCheckpoints : public testing::Test {
 protected:
  // Gives the most entities that one checkpoint stored meanwhile.
  int plant_trees() {
    int most = 0;
    std::mt19937_64 dice(1);
    bot.submit(edit::begin("trees"));
    for (int count = 1; count <= trees_in_all; ++count) {
      v1::Edit tree = edit::place("tree", Pixel{count % 64, count / 64});
      tree.mutable_place()->set_id(dice());
      bot.submit(tree);
      while (count % trees_at_once == 0 && stage.step()) most = std::max(most, states_being_stored());
    }
    stage.apply(bot, edit::end());
    return most;
  }

  [[nodiscard]] int states_being_stored() const {
    const std::optional<Commit>& commit = stage.unwritten_commit();
    const auto* checkpoint = commit ? std::get_if<stored::Checkpoint>(&commit->content) : nullptr;
    return checkpoint != nullptr ? checkpoint->states_size() : 0;
  }

  Stage stage{{0, 0, 16, 16}};
  Client& bot = stage.enter(v1::Member::BOT);
};

TEST_F(ObjectCheckpoints, GrowForTheOnlyEditorAndLoseNothingInACrashOrAnUndo) {
  stage.leave_store_to_room();
  EXPECT_GT(plant_trees(), trees_in_all / 5);
  stage.crash();
  const Client& newcomer = stage.enter();
  EXPECT_EQ(newcomer.map().scenery.objects().size(), trees_in_all);
  stage.apply(bot, edit::undo());
  EXPECT_THAT(newcomer.map().scenery.objects(), testing::IsEmpty());
}

TEST_F(ObjectCheckpoints, StaySmallWhileOtherMapsCommit) {
  EXPECT_LE(plant_trees(), usual_checkpoint_states);
}

TEST_F(ObjectCheckpoints, StaySmallWhileATeammatePaints) {
  stage.leave_store_to_room();
  stage.apply(stage.enter(), edit::paint("s", Corner{1, 1}));
  EXPECT_LE(plant_trees(), usual_checkpoint_states);
}

}  // namespace
}  // namespace cotile
