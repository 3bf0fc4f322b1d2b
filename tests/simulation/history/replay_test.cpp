// Random histories of several members, with the room's steps taken in random order and links, readers and
// the server failing at random, against the model's replay of the log.

#include <array>
#include <functional>
#include <random>
#include <set>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/wire/convert.hpp"
#include "server/store/maps/folding.hpp"
#include "server/store/maps/map_store.hpp"
#include "tests/simulation/model.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

// Four chunks meet in the middle.
constexpr CellRect first_bounds{-5, -4, 10, 8};
constexpr int members = 3;
constexpr int steps = 120;

class RandomHistory : public testing::TestWithParam<unsigned> {
 protected:
  int between(int low, int high) {
    return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1));
  }
  bool one_in(int chances) { return between(1, chances) == 1; }
  Corner any_corner() { return {between(-7, 7), between(-6, 6)}; }
  char any_terrain() { return "wsg"[between(0, 2)]; }

  void act(int author) {
    const int roll = between(0, 99);
    if (roll < 22) return paint(author);
    if (roll < 27) return drag(author);
    if (roll < 32) return fill(author);
    if (roll < 55) return touch_scenery(author);
    if (roll < 58) return resize(author);
    if (roll < 68) return begin_or_end(author);
    if (roll < 80) return undo(author);
    if (roll < 87) return redo(author);
    if (roll < 94) return revert_gesture(author);
    if (roll < 98) return revert_run();
    fold();
  }

  void expect_everyone_to_have_the_replay() {
    stage_.unstall(watcher_);
    stage_.settle();
    const model::World world = history_.replay();
    for (const Client* client : {clients_[0], clients_[1], clients_[2], &watcher_}) {
      const Map& map = client->map();
      ASSERT_EQ(map.outline.bounds, world.bounds);
      for (std::int32_t y = world.bounds.y; y <= world.bounds.bottom(); ++y)
        ASSERT_EQ(row_of(map, y), world.row(y));
      std::map<std::uint64_t, double> objects;
      for (const auto& [id, object] : map.scenery.objects()) objects[raw(id)] = object->x;
      ASSERT_EQ(objects, world.objects);
    }
  }

 private:
  // The author's edit is carried through to its answer by random steps and mishaps. Others may not have
  // heard of it by then.
  v1::Refusal::Code send(Client& client, const v1::Edit& edit) {
    client.submit(edit);
    while (client.session.outbox().size() > 0) take_random_step();
    return client.answers.back().refusal.value_or(v1::Refusal()).code();
  }

  bool report_commit() { return one_in(2) ? stage_.report_commit() : stage_.report_commit_and_trim(); }

  void take_random_step() {
    Client& someone = one_in(4) ? watcher_ : *clients_.at(static_cast<std::size_t>(between(0, members - 1)));
    const std::array<std::function<bool()>, 8> all_steps{[&] { return stage_.upload(someone); },
                                                         [&] { return Stage::download(someone); },
                                                         [&] { return stage_.work(); },
                                                         [&] { return stage_.take_commit(); },
                                                         [&] { return stage_.write_commit(); },
                                                         [&] { return report_commit(); },
                                                         [&] { return stage_.execute_request(); },
                                                         [&] { return stage_.deliver_reply(); }};
    if (!all_steps.at(static_cast<std::size_t>(between(0, 7)))()) return;

    if (one_in(150)) stage_.crash();
    if (one_in(100)) stage_.room().request_checkpoint();
    if (one_in(100)) watcher_.stalled = true;
    if (one_in(60)) {
      stage_.cut(someone);
      stage_.link(someone);
    }
  }

  Client& client_of(int author) { return *clients_.at(static_cast<std::size_t>(author)); }

  void write(int author, const v1::Edit& edit, const model::Effect& effect) {
    const auto* corners = std::get_if<model::Corners>(&effect);
    const bool misses = corners != nullptr && corners->empty();
    ASSERT_EQ(send(client_of(author), edit), misses ? v1::Refusal::OUT_OF_BOUNDS : accepted);
    if (!misses) history_.write(author, effect);
  }

  void paint(int author) {
    const Corner at = any_corner();
    const CellRect cells{at.x, at.y, between(1, 4), between(1, 4)};
    const char terrain = one_in(4) ? '.' : any_terrain();
    write(author, terrain == '.' ? edit::erase(cells) : edit::paint(std::string(1, terrain), cells),
          history_.replay().rectangle(corners_of(cells), terrain));
  }

  void drag(int author) {
    const Corner from = any_corner();
    const int length = between(1, 9);
    const char terrain = any_terrain();
    v1::Edit edit = edit::paint(std::string(1, terrain), from);
    *edit.mutable_paint()->mutable_to() = to_message(Corner{from.x + length, from.y});
    write(author, edit, history_.replay().rectangle({from.x, from.y, length + 1, 1}, terrain));
  }

  void fill(int author) {
    const Corner start = any_corner();
    const char terrain = any_terrain();
    v1::Edit edit = edit::paint(std::string(1, terrain), start);
    *edit.mutable_paint()->mutable_fill() = to_message(start);
    write(author, edit, history_.replay().fill(start, terrain));
  }

  void touch_scenery(int author) {
    const auto objects = history_.replay().objects;
    const Pixel to{between(-30, 0), -20};
    if (objects.empty() || one_in(3)) {
      v1::Edit edit = edit::place("tree", to);
      edit.mutable_place()->set_id(++objects_placed_);
      return write(author, edit, model::Placed{objects_placed_, static_cast<double>(to.x)});
    }
    const std::uint64_t id =
        std::next(objects.begin(), between(0, static_cast<int>(objects.size()) - 1))->first;
    if (one_in(3)) return write(author, edit::remove(ObjectId{id}), model::Removed{id});
    write(author, edit::move(ObjectId{id}, to), model::Moved{id, static_cast<double>(to.x)});
  }

  void resize(int author) {
    const CellRect bounds{between(-6, -1), between(-5, -1), between(7, 12), between(6, 10)};
    v1::Edit edit;
    *edit.mutable_resize()->mutable_bounds() = to_message(bounds);
    write(author, edit, bounds);
  }

  void begin_or_end(int author) {
    if (one_in(2)) {
      history_.end(author);
      ASSERT_EQ(send(client_of(author), edit::end()), accepted);
      return;
    }
    const std::string run = one_in(2) ? fmt::format("run {}", ++runs_) : "";
    history_.begin(author, run);
    ASSERT_EQ(send(client_of(author), edit::begin(run)), accepted);
  }

  // Whether it was accepted.
  bool reverse(int author, const v1::Edit& edit, const std::vector<std::size_t>& gestures, bool live) {
    const v1::Refusal::Code code = send(client_of(author), edit);
    if (gestures.empty()) {
      EXPECT_TRUE(code == v1::Refusal::NOTHING_TO_DO || code == v1::Refusal::NOT_FOUND) << code;
    } else {
      EXPECT_EQ(code, history_.in_use(gestures, live) ? v1::Refusal::IN_USE : accepted);
    }
    history_.skip_to(client_of(author).answers.back().revision);
    return code == accepted;
  }

  void undo(int author) {
    const auto [gestures, live, of_revert] = history_.to_undo(author);
    if (!reverse(author, edit::undo(), gestures, live)) return;
    if (of_revert) return note_revert(author, gestures, live, /*undone=*/true);
    history_.undo(gestures.at(0));
    undone_.insert(gestures.at(0));
  }

  void redo(int author) {
    const auto [gestures, live, of_revert] = history_.to_redo(author);
    if (!reverse(author, edit::redo(), gestures, live)) return;
    if (of_revert) return note_revert(author, gestures, live);
    history_.redo(gestures.at(0));
    undone_.erase(gestures.at(0));
  }

  void revert_gesture(int author) {
    if (history_.gestures().empty()) return;
    const auto index = static_cast<std::size_t>(between(0, static_cast<int>(history_.gestures().size()) - 1));
    const model::Gesture gesture = history_.gestures()[index];
    v1::Edit edit;
    edit.mutable_revert()->set_gesture(gesture.id);
    edit.mutable_revert()->set_bring_back(!gesture.live);
    if (history_.is_folded(index)) {
      EXPECT_EQ(send(client_of(author), edit), v1::Refusal::NOT_FOUND);
    } else if (author != admin && (author != gesture.author || reverted_by_admin_.contains(index))) {
      EXPECT_EQ(send(client_of(author), edit), v1::Refusal::FORBIDDEN);
    } else if (was_undone_by_another(index, author)) {
      EXPECT_EQ(send(client_of(author), edit), v1::Refusal::NOTHING_TO_DO);
    } else if (reverse(author, edit, {index}, !gesture.live)) {
      note_revert(author, {index}, !gesture.live);
    }
  }

  [[nodiscard]] bool was_undone_by_another(std::size_t index, int member) const {
    return undone_.contains(index) && history_.gestures()[index].author != member;
  }

  void note_revert(int author, const std::vector<std::size_t>& gestures, bool live, bool undone = false) {
    history_.revert(author, gestures, live, undone);
    for (const std::size_t index : gestures) {
      reverted_by_admin_.erase(index);
      undone_.erase(index);
      if (!live && author == admin) reverted_by_admin_.insert(index);
    }
  }

  void revert_run() {
    const std::string run = fmt::format("run {}", between(0, runs_));
    const auto live = history_.of_run(run, true);
    const auto left_out = history_.of_run(run, false);
    const bool bring_back =
        live.empty() && left_out.size() == 1 && !was_undone_by_another(left_out[0], admin);
    const auto& gestures = bring_back ? left_out : live;
    v1::Edit edit = edit::revert(run);
    edit.mutable_revert()->set_bring_back(bring_back);
    if (reverse(admin, edit, gestures, bring_back)) note_revert(admin, gestures, bring_back);
  }

  // How far it gets depends on the checkpoints, which the model knows nothing of.
  void fold() {
    stage_.fold(stage_.now() - between(0, 60));
    history_.fold_through(folded_through(stage_.database(), stage_.map_id()));
  }

  static constexpr int admin = 0;
  static constexpr v1::Refusal::Code accepted = v1::Refusal::CODE_UNSPECIFIED;

  std::mt19937 random_{GetParam()};
  std::set<std::size_t> undone_;
  // With the smaller sizes, nearly every reversal is a long edit.
  static inline const std::array<std::size_t, 3> part_sizes{1, 3, RoomLimits().part_size};
  Stage stage_{first_bounds, {.part_size = part_sizes.at(GetParam() % part_sizes.size())}};
  std::array<Client*, members> clients_{&stage_.enter(v1::Member::ADMIN), &stage_.enter(),
                                        &stage_.enter(v1::Member::BOT)};
  Client& watcher_ = stage_.enter(v1::Member::VIEWER);
  model::History history_{first_bounds};
  std::uint64_t objects_placed_ = 0;
  std::set<std::size_t> reverted_by_admin_;
  int runs_ = 0;
};

TEST_P(RandomHistory, EveryClientEndsWithTheLogLessWhatWasLeftOut) {
  for (int step = 1; step <= steps && !HasFailure(); ++step) {
    SCOPED_TRACE(fmt::format("step {}", step));
    act(between(0, members - 1));
    if (one_in(4) || step == steps) expect_everyone_to_have_the_replay();
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomHistory, testing::Range(0U, 60U));

}  // namespace
}  // namespace cotile
