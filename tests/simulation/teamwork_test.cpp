#include <fmt/core.h>
#include <gmock/gmock.h>

#include "cotile/sdk/edit.hpp"
#include "simulation/stage.hpp"

namespace cotile {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

constexpr v1::Refusal::Code accepted = v1::Refusal::CODE_UNSPECIFIED;
constexpr std::string_view lock_middle =
    R"({"lock": {"cells": {"x": 2, "width": 1, "height": 1}, "note": "pond"}})";

class Teamwork : public testing::Test {
 protected:
  [[nodiscard]] std::string corners() const { return row_of(person.map(), 0); }
  [[nodiscard]] std::size_t objects() const { return person.map().scenery.objects().size(); }

  template <typename Edit>
  v1::Refusal::Code code_of(Client& client, const Edit& edit) {
    return stage.apply(client, edit).refusal.value_or(v1::Refusal()).code();
  }

  // A point object in a cell of the top row.
  static std::string marker(int id, int cell) {
    return fmt::format(R"({{"place": {{"id": {}, "shape": "POINT", "x": {}, "y": 4}}}})", id, (cell * 8) + 4);
  }

  Stage stage{{0, 0, 7, 1}};
  Client& person = stage.enter();
  Client& bot = stage.enter(v1::Member::BOT);
  Client& admin = stage.enter(v1::Member::ADMIN);
};

using Locks = Teamwork;

TEST_F(Locks, TrimOthersStrokesAndSayWhoseTheyAre) {
  stage.apply(person, lock_middle);
  EXPECT_THAT(stage.paint_row(bot, "gggggggg").notice, HasSubstr("member 1's lock 1 (\"pond\")"));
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

class Sparing : public Teamwork {
 protected:
  void begin_sparing() { stage.apply(bot, R"({"begin": {"run": "forest", "spare": true}})"); }
};

TEST_F(Sparing, SkipsOnlyCornersWhoseNewestLiveWriteIsByHand) {
  stage.paint_row(person, "www.....");
  stage.paint_row(bot, "..s.....");
  stage.paint_row(admin, "...w....");
  stage.apply(admin, edit::undo());
  stage.apply(admin, edit::begin("a person's script"));
  stage.paint_row(admin, "....w...");
  stage.apply(person, edit::erase(Corner{7, 0}));

  begin_sparing();
  stage.paint_row(bot, "gggggggg");
  EXPECT_EQ(corners(), "wwggggg.");
}

TEST_F(Sparing, RemembersAcrossCheckpointsAndRestarts) {
  stage.paint_row(person, "w.......");
  stage.apply(person, edit::erase(Corner{1, 0}));
  stage.checkpoint();
  stage.paint_row(person, "..w.....");
  stage.crash();

  begin_sparing();
  stage.paint_row(bot, "gggggggg");
  EXPECT_EQ(corners(), "w.wggggg");
}

TEST_F(Sparing, ProtectsAgainWhatARevertUncovers) {
  stage.paint_row(person, "ww......");
  stage.apply(bot, edit::begin("careless"));
  stage.paint_row(bot, "ssssssss");
  stage.apply(bot, edit::revert("careless"));

  begin_sparing();
  stage.paint_row(bot, "gggggggg");
  EXPECT_EQ(corners(), "wwgggggg");

  stage.apply(person, edit::undo());
  EXPECT_EQ(corners(), "..gggggg") << "it was decided on acceptance";
}

TEST_F(Sparing, SaysWhenNothingIsLeftAndRefusesWhatCannotSpare) {
  stage.name_version("blank");
  stage.paint_row(person, "ww......");
  begin_sparing();
  EXPECT_THAT(stage.paint_row(bot, "gg......").notice, HasSubstr("spared"));
  EXPECT_EQ(code_of(bot, R"({"restore": {"version": "blank"}})"), v1::Refusal::INVALID);
  EXPECT_EQ(code_of(bot, R"({"removeLayer": {"layer": "ground"}})"), v1::Refusal::INVALID);
  EXPECT_EQ(corners(), "ww......");
}

TEST_F(Sparing, KeepsObjectsThatPeoplePlacedOrMoved) {
  stage.apply(person, marker(1, 1));
  stage.apply(bot, marker(2, 2));
  stage.apply(bot, marker(3, 3));
  stage.apply(person, edit::move(ObjectId{2}, {9, 4}));
  stage.checkpoint();
  stage.crash();

  begin_sparing();
  EXPECT_THAT(stage.apply(bot, edit::remove(ObjectId{1})).notice, HasSubstr("spared"));
  stage.apply(bot, edit::remove(ObjectId{2}));
  stage.apply(bot, edit::remove(ObjectId{3}));
  EXPECT_EQ(objects(), 2U);
}

// With and without a checkpoint in between, since the journal and the store are searched apart.
class Conditions : public Teamwork, public testing::WithParamInterface<bool> {
 protected:
  v1::Refusal::Code paint_unless_changed(std::uint64_t since) {
    if (GetParam()) stage.checkpoint();
    v1::Edit stroke = edit::paint("g", Corner{2, 0});
    stroke.MergeFrom(edit_from(R"({"unlessChanged": {"cells": {"x": 2, "width": 1, "height": 1}}})"));
    stroke.mutable_unless_changed()->set_since(since);
    return code_of(bot, stroke);
  }
};

TEST_P(Conditions, HoldWhileOnlyOtherCellsChange) {
  const std::uint64_t read = stage.paint_row(person, "..ww....").revision;
  stage.paint_row(person, "ss..ssss");
  stage.apply(person, marker(1, 5));
  stage.apply(person, edit::undo());
  EXPECT_EQ(paint_unless_changed(read), accepted);
  EXPECT_EQ(corners(), "ssgwssss");
}

TEST_P(Conditions, FailOnceACornerIsPainted) {
  stage.paint_row(person, "...w....");
  EXPECT_EQ(paint_unless_changed(0), v1::Refusal::CHANGED);
  EXPECT_EQ(corners(), "...w....");
}

TEST_P(Conditions, FailOnceOlderPaintIsUndone) {
  const std::uint64_t read = stage.paint_row(person, "...w....").revision;
  stage.apply(person, edit::undo());
  EXPECT_EQ(paint_unless_changed(read), v1::Refusal::CHANGED);
}

TEST_P(Conditions, FailOnceAnObjectLeaves) {
  const std::uint64_t read = stage.apply(person, marker(1, 2)).revision;
  stage.apply(person, edit::move(ObjectId{1}, {50, 4}));
  EXPECT_EQ(paint_unless_changed(read), v1::Refusal::CHANGED);
}

TEST_P(Conditions, IgnoreTheirOwnGestureButNotAnImpossibleRevision) {
  stage.apply(bot, edit::begin("road"));
  EXPECT_EQ(paint_unless_changed(0), accepted);
  EXPECT_EQ(paint_unless_changed(0), accepted);
  EXPECT_EQ(paint_unless_changed(99), v1::Refusal::INVALID);
}

INSTANTIATE_TEST_SUITE_P(Filed, Conditions, testing::Bool());

using Reverting = Teamwork;

TEST_F(Reverting, TakesOneGestureFromUnderLaterOnes) {
  const std::uint64_t gesture = stage.paint_row(person, "www.....").revision;
  stage.paint_row(person, "..ss....");
  const std::string revert = fmt::format(R"({{"revert": {{"gesture": {}}}}})", gesture);

  EXPECT_EQ(code_of(bot, revert), v1::Refusal::FORBIDDEN);
  EXPECT_EQ(code_of(person, revert), accepted);
  EXPECT_EQ(corners(), "..ss....");
  EXPECT_EQ(code_of(admin, revert), v1::Refusal::NOTHING_TO_DO);
}

TEST_F(Reverting, TakesAllThatOneMemberDidSinceATimeAndCanBringItBack) {
  stage.paint_row(bot, "g.......");
  const UnixMs since = stage.now() + 1;
  stage.paint_row(bot, ".ggg....");
  stage.paint_row(person, "...ww...");
  stage.apply(bot, marker(1, 1));
  v1::Edit revert =
      edit_from(fmt::format(R"({{"revert": {{"work": {{"member": "member 2", "sinceMs": {}}}}}}})", since));

  stage.apply(admin, revert);
  EXPECT_EQ(corners(), "g..ww...");
  EXPECT_EQ(objects(), 0U);

  revert.mutable_revert()->set_bring_back(true);
  stage.apply(admin, revert);
  EXPECT_EQ(corners(), "gggww...");
  EXPECT_EQ(objects(), 1U);
}

using Restoring = Teamwork;
constexpr std::string_view restore = R"({"restore": {"version": "before"}})";

TEST_F(Restoring, BringsBackCornersObjectsLayersAndBoundsAsOneStepOfUndo) {
  stage.paint_row(person, "wwss...g");
  stage.apply(person, marker(1, 1));
  stage.apply(person, marker(2, 2));
  const Outline outline = person.map().outline;
  stage.name_version("before");

  stage.paint_row(bot, ".gg.g...");
  stage.apply(bot, edit::remove(ObjectId{1}));
  stage.apply(bot, edit::move(ObjectId{2}, {1, 1}));
  stage.apply(bot, marker(3, 3));
  stage.apply(bot, R"({"addLayer": {"name": "roofs"}})");
  stage.apply(bot, R"({"changeTerrain": {"terrain": "g", "position": 0}})");
  stage.apply(bot, R"({"removeLayer": {"layer": "things"}})");
  stage.apply(bot, R"({"resize": {"bounds": {"width": 4, "height": 1}}})");
  const Outline later = person.map().outline;

  EXPECT_EQ(code_of(person, restore), accepted);
  EXPECT_EQ(person.map().outline, outline);
  EXPECT_EQ(corners(), "wwss...g");
  EXPECT_EQ(objects(), 2U);
  EXPECT_EQ(person.map().scenery.find(ObjectId{2})->x, 20);
  EXPECT_EQ(code_of(person, restore), v1::Refusal::NOTHING_TO_DO);

  EXPECT_EQ(code_of(person, edit::undo()), accepted);
  EXPECT_EQ(person.map().outline, later);
  EXPECT_EQ(corners(), "wggsg");
}

TEST_F(Restoring, WritesOnlyWhatDiffers) {
  stage.paint_row(bot, "ss......");
  stage.name_version("before");
  stage.paint_row(admin, ".g......");
  stage.apply(person, restore);

  stage.apply(bot, edit::undo());
  EXPECT_EQ(corners(), ".s......");
}

TEST_F(Restoring, LeavesAnObjectsOtherAttributesToTheirAuthors) {
  stage.apply(person, marker(1, 1));
  stage.apply(bot, R"({"changeObject": {"id": 1, "name": "spawn"}})");
  stage.name_version("before");
  stage.apply(person, R"({"changeObject": {"id": 1, "x": 40, "setProperties": {"team": "red"}}})");
  stage.apply(admin, restore);

  stage.apply(bot, edit::undo());
  const Object& object = *person.map().scenery.find(ObjectId{1});
  EXPECT_EQ(object.x, 12);
  EXPECT_EQ(object.name, "");
  EXPECT_THAT(object.properties, IsEmpty());
}

TEST_F(Restoring, IsRefusedWholeByAnothersLock) {
  stage.name_version("before");
  stage.paint_row(person, "wwwwwwww");
  stage.apply(person, lock_middle);

  EXPECT_EQ(code_of(bot, restore), v1::Refusal::LOCKED);
  EXPECT_EQ(corners(), "wwwwwwww");
  EXPECT_THAT(stage.apply(bot, R"({"restore": {"version": "never"}})").refusal.value().message(),
              HasSubstr("never"));
}

}  // namespace
}  // namespace cotile
