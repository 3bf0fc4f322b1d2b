#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/simulation/teamwork_fixture.hpp"

namespace cotile {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

using Locks = Teamwork;

TEST_F(Locks, TrimOthersStrokesAndSayWhoseTheyAre) {
  stage.apply(person, lock_middle);
  EXPECT_THAT(stage.paint_row(bot, "gggggggg").notice, HasSubstr("member 1's lock (\"pond\")"));
  EXPECT_EQ(corners(), "gg..gggg");
  EXPECT_EQ(stage.paint_row(admin, "..ss....").refusal.value().code(), v1::Refusal::LOCKED);

  EXPECT_EQ(stage.paint_row(person, "..ww....").notice, "");
  EXPECT_EQ(corners(), "ggwwgggg");
}

TEST_F(Locks, BindFillsAndSurviveRestartsAndTheirOwnersUndo) {
  stage.apply(person, R"({"addLayer": {"name": "roofs"}})");
  stage.apply(person, lock_middle);
  stage.apply(person, edit::undo());
  stage.crash();

  stage.apply(bot, R"({"paint": {"terrain": "s", "fill": {}}})");
  EXPECT_EQ(corners(), "ss..ssss");
}

TEST_F(Locks, TrimOnceSoThatLiftingOneAddsNothing) {
  const LockId lock = stage.apply(person, lock_middle).lock;
  stage.paint_row(bot, "gggggggg");
  const std::string unlock = fmt::format(R"({{"unlock": {{"lock": {}}}}})", raw(lock));
  EXPECT_EQ(code_of(bot, unlock), v1::Refusal::FORBIDDEN);
  EXPECT_EQ(code_of(admin, unlock), accepted);
  EXPECT_THAT(person.map().outline.locks, IsEmpty());

  stage.apply(bot, edit::undo());
  stage.apply(bot, edit::redo());
  EXPECT_EQ(corners(), "gg..gggg");
}

TEST_F(Locks, RefuseWholeAnUndoThatReachesInsideEvenUnderLaterPaint) {
  stage.paint_row(bot, "ggg.....");
  stage.paint_row(bot, ".......g");
  stage.paint_row(person, "..ww....");
  stage.apply(person, lock_middle);

  EXPECT_EQ(code_of(bot, edit::undo()), accepted);
  EXPECT_EQ(code_of(bot, edit::undo()), v1::Refusal::LOCKED);
  EXPECT_EQ(corners(), "ggww....");
}

TEST_F(Locks, KeepObjectsFromGoingInOrOut) {
  stage.apply(bot, marker(1, 0));
  stage.apply(bot, marker(2, 2));
  stage.apply(person, lock_middle);

  EXPECT_EQ(code_of(bot, marker(3, 2)), v1::Refusal::LOCKED);
  EXPECT_EQ(code_of(bot, edit::move(ObjectId{1}, {20, 4})), v1::Refusal::LOCKED);
  EXPECT_EQ(code_of(bot, edit::move(ObjectId{2}, {50, 4})), v1::Refusal::LOCKED);
  EXPECT_EQ(code_of(bot, edit::remove(ObjectId{2})), v1::Refusal::LOCKED);
  EXPECT_EQ(code_of(bot, edit::undo()), v1::Refusal::LOCKED);
  EXPECT_EQ(code_of(bot, edit::move(ObjectId{1}, {50, 4})), accepted);
}

TEST_F(Locks, OnALayerLeaveOtherLayersFree) {
  stage.apply(person, R"({"lock": {"layer": "ground"}})");
  EXPECT_EQ(stage.paint_row(bot, "g.......").refusal.value().code(), v1::Refusal::LOCKED);
  EXPECT_EQ(code_of(bot, R"({"changeLayer": {"layer": "ground", "hidden": true}})"), v1::Refusal::LOCKED);
  EXPECT_EQ(code_of(bot, lock_middle), v1::Refusal::LOCKED);
  EXPECT_EQ(code_of(bot, marker(1, 2)), accepted);
  EXPECT_EQ(code_of(bot, R"({"lock": {"layer": "things"}})"), accepted);
}

TEST_F(Locks, CannotBeGotRoundByResizingOrRemovingTheLayer) {
  stage.apply(person, lock_middle);
  EXPECT_EQ(code_of(bot, R"({"resize": {"bounds": {"width": 2, "height": 1}}})"), v1::Refusal::LOCKED);
  EXPECT_EQ(code_of(bot, R"({"removeLayer": {"layer": "ground"}})"), v1::Refusal::LOCKED);
  EXPECT_EQ(code_of(bot, R"({"resize": {"bounds": {"width": 3, "height": 1}}})"), accepted);
}

}  // namespace
}  // namespace cotile
