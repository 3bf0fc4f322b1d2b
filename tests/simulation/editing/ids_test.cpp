// Which ids are used once, and which come free again.

#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/map/core/limits.hpp"
#include "tests/simulation/teamwork_fixture.hpp"

namespace cotile {
namespace {

using testing::HasSubstr;

class Ids : public Teamwork {
 protected:
  [[nodiscard]] v1::Edit new_terrain(std::string_view name) {
    return edit_from(fmt::format(R"({{"addTerrain": {{"name": "{}", "sheet": {{"image": "{}"}}}}}})", name,
                                 stage.add_image({128, 8})));
  }

  // With those of the stage, it leaves one id.
  void add_250_terrains() {
    for (int i = 0; i < 250; ++i) admin.submit(new_terrain(fmt::format("terrain {}", i)));
    stage.settle();
  }

  static std::string new_layer(std::size_t number) {
    return fmt::format(R"({{"addLayer": {{"name": "layer {}"}}}})", number);
  }
};

TEST_F(Ids, OfARemovedOrUndoneObjectAreRefusedForGood) {
  stage.apply(person, marker(1, 1));
  stage.apply(person, edit::remove(ObjectId{1}));
  stage.apply(person, marker(2, 1));
  stage.apply(person, edit::undo());
  const auto expect_refusals = [&] {
    EXPECT_EQ(code_of(bot, marker(1, 2)), v1::Refusal::ALREADY_EXISTS);
    EXPECT_EQ(code_of(bot, marker(2, 2)), v1::Refusal::ALREADY_EXISTS);
  };
  expect_refusals();
  stage.crash();
  expect_refusals();

  stage.apply(person, edit::redo());
  EXPECT_EQ(objects(), 1U);
  stage.apply(person, edit::undo());
  stage.checkpoint();
  stage.fold(stage.now() + 1);
  stage.crash();
  expect_refusals();
}

TEST_F(Ids, OfLayersDoNotRunOutButLiveLayersAreLimited) {
  stage.apply(bot, new_layer(0));
  stage.apply(bot, R"({"removeLayer": {"layer": "layer 0"}})");
  for (std::size_t i = 3; i <= map_layers_max; ++i) person.submit(new_layer(i));
  stage.settle();
  EXPECT_EQ(person.map().outline.layers.size(), map_layers_max);
  EXPECT_EQ(code_of(person, new_layer(1)), v1::Refusal::TOO_LARGE);
  EXPECT_EQ(code_of(bot, edit::undo()), v1::Refusal::TOO_LARGE);

  stage.apply(person, R"({"removeLayer": {"layer": "layer 3"}})");
  EXPECT_EQ(code_of(person, new_layer(1)), accepted);
}

TEST_F(Ids, OfATerrainThatWasTakenBackServeAnotherWhichOldWorkNeverPaintsWith) {
  add_250_terrains();
  const std::uint64_t creation = stage.apply(bot, new_terrain("x")).revision;
  const std::uint64_t stroke = stage.paint_row(bot, "xx......").revision;
  stage.name_version("with x");
  EXPECT_EQ(code_of(person, new_terrain("y")), v1::Refusal::TOO_LARGE);
  stage.apply(bot, edit::undo());
  stage.apply(bot, edit::undo());

  EXPECT_EQ(code_of(person, new_terrain("y")), accepted);
  stage.paint_row(person, "....y...");
  stage.checkpoint();
  stage.crash();
  for (const std::uint64_t gesture : {creation, stroke}) {
    const std::string bring_back =
        fmt::format(R"({{"revert": {{"gesture": {}, "bringBack": true}}}})", gesture);
    EXPECT_THAT(stage.apply(bot, bring_back).refusal.value().message(), HasSubstr("taken its place"));
  }
  EXPECT_EQ(code_of(bot, R"({"restore": {"version": "with x"}})"), v1::Refusal::IN_USE);

  stage.apply(person, edit::undo());
  stage.apply(person, edit::undo());
  EXPECT_EQ(code_of(bot, edit::redo()), v1::Refusal::IN_USE);
  stage.apply(person, edit::redo());
  stage.apply(person, edit::redo());
  EXPECT_EQ(corners(), "....y...");
}

}  // namespace
}  // namespace cotile
