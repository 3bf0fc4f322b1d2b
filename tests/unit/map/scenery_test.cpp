#include "common/map/scenery.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "common/map/outline.hpp"
#include "common/map/projection.hpp"
#include "tests/unit/map/model.hpp"

namespace cotile::model {
namespace {

std::vector<ObjectId> touching(const Scenery& scenery, PixelRect area) {
  std::vector<ObjectId> ids;
  scenery.for_each_touching(area, [&](const Object& object) { ids.push_back(object.id); });
  std::ranges::sort(ids);
  return ids;
}

// As likely to be small as large.
std::int32_t pick_length() {
  return pick(1, 1 << pick(0, 16));
}

std::int32_t pick_place() {
  return pick(0, 1) == 0 ? pick_length() : -pick_length();
}

RC_GTEST_PROP(Scenery, FindsWhatALinearScanFindsAfterAnyPlacingMovingAndRemoving, ()) {
  Scenery scenery;
  std::map<ObjectId, Object> objects;
  for (int changes = 0; changes < 60; ++changes) {
    const auto id = static_cast<ObjectId>(pick(1, 30));
    if (pick(0, 4) == 0) {
      objects.erase(id);
      scenery.replace(id, nullptr);
      continue;
    }
    objects[id] = {.id = id,
                   .x = pick_place() / 2.0,
                   .y = pick_place() / 2.0,
                   .width = pick_length() - 1.0,
                   .height = pick_length() / 4.0,
                   .rotation = pick(0, 3) * 45.0};
    scenery.replace(id, std::make_shared<Object>(objects[id]));
  }

  RC_ASSERT(scenery.objects().size() == objects.size());
  for (int queries = 0; queries < 20; ++queries) {
    const PixelRect area{pick_place(), pick_place(), pick_length(), pick_length()};
    std::vector<ObjectId> expected;
    for (const auto& [id, object] : objects) {
      if (overlaps(extent_of(object), area)) expected.push_back(id);
    }
    RC_ASSERT(touching(scenery, area) == expected);
  }
}

TEST(Scenery, KeepsACopyWholeWhenTheOriginalChangesAndAnswersTheLargestQuery) {
  constexpr ObjectId house{1};
  constexpr PixelRect all_pixels{-1'000'000'000, -1'000'000'000, 2'000'000'000, 2'000'000'000};
  Scenery scenery;
  scenery.replace(house, std::make_shared<Object>(Object{.id = house, .x = -5e8, .y = 5e8}));
  const Scenery copy = scenery;
  scenery.replace(house, nullptr);

  EXPECT_EQ(touching(copy, all_pixels), std::vector{house});
  EXPECT_TRUE(touching(scenery, all_pixels).empty());
  EXPECT_EQ(scenery.find(house), nullptr);
}

TEST(Objects, ExtendOverEveryPixelThatTheyTouch) {
  EXPECT_EQ(extent_of({.x = -0.5, .y = 2, .width = 10, .height = 4}), (PixelRect{-1, 2, 11, 4}));
  EXPECT_EQ(extent_of({.x = 3, .y = 4}), (PixelRect{3, 4, 1, 1}));
  EXPECT_EQ(extent_of({.width = 10, .height = 4, .rotation = -270}), (PixelRect{3, -3, 4, 10}));
  EXPECT_EQ(extent_of({.width = 10, .height = 4, .rotation = 180}), (PixelRect{0, 0, 10, 4}));
  EXPECT_EQ(extent_of({.width = 10, .height = 10, .rotation = 135}), (PixelRect{-3, -3, 16, 16}));
  EXPECT_EQ(chunks_touching(cells_touching(Object{.x = -1, .y = 2'047, .width = 2, .height = 1},
                                           Outline{.tile = {32, 32}})),
            (ChunkRect{-1, 0, 2, 1}));
}

TEST(Objects, ChangeOnlyInWhatIsGiven) {
  const Object door{
      .x = 1, .y = 2, .flip_x = true, .name = "door", .properties = {{"key", "red"}, {"to", "cave"}}};
  const ObjectChange change{
      .x = 0, .flip_x = false, .data = {.set_properties = {{"open", "yes"}}, .remove_properties = {"key"}}};
  EXPECT_EQ(changed(door, change),
            (Object{.y = 2, .name = "door", .properties = {{"open", "yes"}, {"to", "cave"}}}));
}

}  // namespace
}  // namespace cotile::model
