#include <gtest/gtest.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

TEST(Trimming, KeepsCheckpointsOutOfCommitsAndLosesNoHistory) {
  constexpr std::int32_t strokes = 700;
  Stage stage({0, 0, 1'024, 64});
  Client& painter = stage.enter();
  int trimmings = 0;
  for (std::int32_t x = 0; x < strokes; ++x) {
    painter.submit(edit::paint("w", Corner{x * 37 % strokes, 0}));
    while (!stage.unwritten_commit()) ASSERT_TRUE(stage.step());
    ASSERT_TRUE(std::holds_alternative<stored::Batch>(stage.unwritten_commit()->content));
    stage.settle();
    if (!stage.room().wants_trimming()) continue;

    // Clients hear of the commit while the trimming is yet to be written, and then nothing more.
    const std::size_t answered = painter.answers.size();
    painter.submit(edit::paint("w", Corner{0, 1}));
    while (!stage.unwritten_commit()) ASSERT_TRUE(stage.step());
    ASSERT_TRUE(stage.write_commit() && stage.report_commit_and_trim());
    EXPECT_FALSE(
        std::get<stored::Checkpoint>(stage.unwritten_commit().value().content).carried().logs().empty());
    while (Stage::download(painter)) {
    }
    EXPECT_EQ(painter.answers.size(), answered + 1);
    painter.heard.clear();
    stage.settle();
    EXPECT_TRUE(painter.heard.empty());
    if (++trimmings == 2) stage.crash();
  }
  EXPECT_GE(trimmings, 4);

  stage.crash();
  stage.settle();
  EXPECT_EQ(std::ranges::count(row_of(painter.map(), 0), 'w'), strokes);
  const std::uint64_t first_gesture = painter.answers.front().revision;
  EXPECT_FALSE(stage.apply(painter, edit::revert_gesture(first_gesture)).refusal);
  EXPECT_FALSE(stage.apply(painter, edit::undo()).refusal);
  EXPECT_EQ(row_of(painter.map(), 0).substr(0, 2), "ww");  // The undo took back the revert.
}

}  // namespace
}  // namespace cotile
