// How a bot keeps off others' work: sparing, and conditions.

#include <gmock/gmock.h>

#include "cotile/sdk/edit.hpp"
#include "simulation/teamwork_fixture.hpp"

namespace cotile {
namespace {

using testing::HasSubstr;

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

}  // namespace
}  // namespace cotile
