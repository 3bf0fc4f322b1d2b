#include <memory>
#include <random>
#include <string>

#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/map/tools/area.hpp"
#include "common/view/copy.hpp"
#include "common/wire/convert.hpp"
#include "server/history/durable_map.hpp"
#include "tests/simulation/archives.hpp"
#include "tests/simulation/teamwork_fixture.hpp"

namespace cotile {
namespace {

using testing::HasSubstr;

v1::Edit area_paste(CellRect from, Cell to, bool move = false) {
  v1::Edit edit;
  v1::Paste& paste = *edit.mutable_paste();
  *paste.mutable_area()->mutable_cells() = to_message(from);
  paste.mutable_area()->set_move(move);
  *paste.mutable_to() = to_message(to);
  return edit;
}

// As the editor's clipboard takes it.
v1::Edit fragment_paste(const Map& map, CellRect from, Cell to, std::string_view epoch = "map") {
  v1::Edit edit;
  *edit.mutable_paste()->mutable_to() = to_message(to);
  v1::Fragment& fragment = *edit.mutable_paste()->mutable_fragment();
  fragment.set_epoch(std::string(epoch));
  *fragment.mutable_outline() = to_message(map.outline);
  *fragment.mutable_cells() = to_message(from);
  const Copied copied = copied_from(map, from);
  for (const LayerId layer : copied.tile_layers) {
    v1::Fragment::Tiles& tiles = *fragment.add_tiles();
    tiles.set_layer(raw(layer));
    tiles.set_corners(encode_area(map.tiles.at(layer), from));
  }
  for (const Object* object : copied.objects) *fragment.add_objects() = to_message(*object);
  return edit;
}

v1::Fragment& fragment_in(v1::Edit& edit) {
  return *edit.mutable_paste()->mutable_fragment();
}

// A door in cell 0 that refers to its key in cell 1, to itself from inside a list, and to the object 99.
Map door_and_key(Map map) {
  const Object door{
      .id = ObjectId{1},
      .layer = LayerId{2},
      .x = 2,
      .width = 4,
      .height = 4,
      .properties = {{"key", "2"}, {"exit", "99"}, {"count", "2"}},
      .hidden = true,
      .order = 5,
      .extras = R"(<object><properties><property name="latches" type="list"><item type="object" value="1"/>)"
                R"(</property></properties></object>)",
      .class_name = "Door",
      .property_types = {{"key", {PropertyKind::object}},
                         {"exit", {PropertyKind::object}},
                         {"count", {PropertyKind::integer}}}};
  map.scenery.replace(door.id, std::make_shared<Object>(door));
  map.scenery.replace(
      ObjectId{2}, std::make_shared<Object>(Object{.id = ObjectId{2}, .layer = LayerId{2}, .x = 12, .y = 4}));
  return map;
}

class Pasting : public Teamwork {
 protected:
  [[nodiscard]] std::string tiles() const {
    std::string row;
    for (std::int32_t x = 0; x < 7; ++x) {
      const Tile tile = person.map().tiles.at(ground).tile_at({x, 0});
      row += tile == derived_tile ? "." : std::to_string(number_of(tile));
    }
    return row;
  }

  [[nodiscard]] Object object(std::uint64_t id) const {
    return *person.map().scenery.objects().at(ObjectId{id});
  }

  // They get the ids 1 and 2.
  void place_door_and_key() {
    v1::Edit paste = fragment_paste(door_and_key(person.map()), {0, 0, 2, 1}, {0, 0});
    paste.mutable_paste()->set_first_id(1);
    paste.mutable_paste()->set_skip_empty(true);
    ASSERT_EQ(code_of(person, paste), accepted);
  }

  static constexpr std::string_view stamp_all =
      R"({"stamp": {"width": 7, "tiles": [1, 4294967295, 3, 4, 5, 6, 7]}})";
};

TEST_F(Pasting, CarriesCornersAndTilesKeepsTheNeighboursAndIsOneGesture) {
  stage.paint_row(person, "ws.ggggg");
  stage.apply(person, stamp_all);
  stage.apply(person, marker(1, 1));
  stage.apply(bot, area_paste({0, 0, 2, 1}, {4, 0}));
  EXPECT_EQ(corners(), "ws.gws.g");
  EXPECT_EQ(tiles(), "1.341.7");
  EXPECT_EQ(objects(), 2U);

  stage.apply(bot, edit::undo());
  EXPECT_EQ(corners(), "ws.ggggg");
  EXPECT_EQ(tiles(), "1.34567");
  EXPECT_EQ(objects(), 1U);

  stage.apply(bot, edit::redo());
  stage.apply(person, edit::undo());
  stage.apply(person, edit::undo());
  EXPECT_EQ(tiles(), "....1..") << "the tiles beside it were never the paste's";
}

TEST_F(Pasting, CanLeaveWhatIsUnderItsEmptyGround) {
  stage.paint_row(person, "w..ggggg");
  stage.apply(person, R"({"stamp": {"cell": {"x": 4}, "width": 2, "tiles": [8, 9]}})");
  v1::Edit paste = area_paste({0, 0, 2, 1}, {4, 0});
  paste.mutable_paste()->set_skip_empty(true);
  stage.apply(person, paste);
  EXPECT_EQ(corners(), "w..gwggg");
  EXPECT_EQ(tiles(), ".....9.");
}

TEST_F(Pasting, CopiesWholeObjectsAndTheirReferencesFollow) {
  place_door_and_key();
  const Object door = object(1);
  EXPECT_EQ(door, *door_and_key({}).scenery.find(ObjectId{1}));

  const std::uint64_t first = raw(stage.apply(person, area_paste({0, 0, 2, 1}, {3, 0})).object);
  Object expected = door;
  expected.id = ObjectId{first};
  expected.x = 26;
  expected.properties["key"] = std::to_string(first + 1);
  expected.extras.replace(expected.extras.find(R"(value="1")"), 9, fmt::format(R"(value="{}")", first));
  EXPECT_EQ(object(first), expected);
  EXPECT_EQ(object(first + 1).x, 36);
  EXPECT_EQ(object(1), door);
}

TEST_F(Pasting, AMoveKeepsIdsAndMayOverlap) {
  stage.paint_row(person, "wsg.....");
  stage.apply(person, stamp_all);
  place_door_and_key();
  stage.apply(person, area_paste({0, 0, 2, 1}, {1, 0}, true));
  EXPECT_EQ(corners(), ".wsg....");
  EXPECT_EQ(tiles(), ".1.4567");
  EXPECT_EQ(objects(), 2U);
  EXPECT_EQ(object(1).x, 10);
  EXPECT_EQ(object(1).properties.at("key"), "2");
}

TEST_F(Pasting, ACutComesBackWithItsIdsOnceAndThenAsCopies) {
  place_door_and_key();
  v1::Edit paste = fragment_paste(person.map(), {0, 0, 2, 1}, {3, 0});
  fragment_in(paste).set_cut(true);
  stage.apply(person, edit::remove(ObjectId{1}));
  stage.apply(person, edit::remove(ObjectId{2}));
  stage.checkpoint();
  stage.crash();

  EXPECT_EQ(stage.apply(person, paste).object, ObjectId{});
  EXPECT_EQ(object(1).x, 26);
  EXPECT_NE(stage.apply(person, paste).object, ObjectId{});
  EXPECT_EQ(objects(), 4U);

  for (int i = 0; i < 4; ++i) stage.apply(person, edit::undo());
  EXPECT_EQ(objects(), 2U);
  EXPECT_EQ(object(1).x, 2);
}

TEST_F(Pasting, FindsRenamedTerrainsAndLayersOnItsOwnMap) {
  stage.apply(person, R"({"addLayer": {"name": "roofs"}})");
  stage.apply(person, R"({"paint": {"terrain": "s", "layer": "roofs", "corner": {}}})");
  const v1::Edit paste = fragment_paste(person.map(), {0, 0, 1, 1}, {4, 0});
  stage.apply(person, R"({"changeTerrain": {"terrain": "s", "name": "t"}})");
  stage.apply(person, R"({"changeLayer": {"layer": "roofs", "name": "tops", "position": 0}})");
  EXPECT_EQ(stage.apply(person, paste).notice, "");
  EXPECT_EQ(row_of(person.map(), 0, LayerId{3}), "t...t...");
  EXPECT_EQ(corners(), "........");
}

TEST_F(Pasting, MatchesByNameOnAnotherMapAndSaysWhatItLacks) {
  Map other;
  other.set_outline(
      {.tile = {16, 16},
       .layers = {{LayerId{2}, "things", LayerKind::scenery}, {LayerId{7}, "floor"}},
       .terrains = {{TerrainId{1}, "g"}, {TerrainId{2}, "lava"}},
       .tilesets = {{.name = "other", .count = 4, .image = "other", .columns = 2},
                    {.name = "plain", .first = 5, .count = 9, .image = "image", .columns = 3}}});
  other = door_and_key(std::move(other));
  TileLayer& floor = other.tiles.at(LayerId{7});
  floor.write({{0, 0, 2, TerrainId{1}}, {0, 2, 3, TerrainId{2}}});
  floor.edit({}).set(Cell{0, 0}, Tile{7 | tile_flip_x});
  floor.edit({}).set(Cell{1, 0}, Tile{2});

  const Answer answer = stage.apply(person, fragment_paste(other, {0, 0, 2, 1}, {1, 0}, "elsewhere"));
  EXPECT_THAT(answer.notice, HasSubstr(R"(no terrain "lava", tileset "other")"));
  EXPECT_THAT(answer.notice, HasSubstr(R"(layer "floor")"));
  EXPECT_EQ(corners(), ".gg.....");
  EXPECT_EQ(tiles(), ".3.....");
  EXPECT_EQ(person.map().tiles.at(ground).tile_at({1, 0}), Tile{3 | tile_flip_x});
  const Object door = object(raw(answer.object));
  EXPECT_EQ(door.x, 9);
  EXPECT_EQ(door.width, 2);
  EXPECT_EQ(door.properties.at("exit"), "0") << "here 99 would be some other object";
}

TEST(Copying, LeavesOutTheLayersOfAHiddenGroupUnlessOneIsNamed) {
  Map map;
  map.set_outline({.tile = {8, 8},
                   .layers = {{.id = ground},
                              {.id = LayerId{2}, .kind = LayerKind::scenery, .style = {.group = LayerId{4}}},
                              {.id = LayerId{3}, .style = {.group = LayerId{4}}},
                              {.id = LayerId{4}, .kind = LayerKind::group, .hidden = true}}});
  map = door_and_key(std::move(map));
  EXPECT_THAT(copied_from(map, {0, 0, 2, 1}).tile_layers, testing::ElementsAre(ground));
  EXPECT_THAT(copied_from(map, {0, 0, 2, 1}).objects, testing::IsEmpty());
  EXPECT_THAT(copied_from(map, {0, 0, 2, 1}, LayerId{3}).tile_layers, testing::ElementsAre(LayerId{3}));
  EXPECT_EQ(copied_from(map, {0, 0, 1, 1}, LayerId{4}).objects.size(), 1U);
}

TEST_F(Pasting, IsTrimmedByALockWhereAMoveIsRefused) {
  stage.paint_row(person, ".....www");
  stage.apply(person, marker(1, 5));
  stage.apply(admin, lock_middle);
  EXPECT_EQ(code_of(person, area_paste({5, 0, 2, 1}, {2, 0}, true)), v1::Refusal::LOCKED);
  EXPECT_THAT(stage.apply(person, area_paste({5, 0, 2, 1}, {2, 0})).notice, HasSubstr("pond"));
  EXPECT_EQ(corners(), "....wwww");
  EXPECT_EQ(objects(), 1U);
}

TEST_F(Pasting, SparesAndHeedsConditions) {
  stage.paint_row(bot, "ggg.....");
  stage.apply(bot, marker(1, 0));
  stage.paint_row(person, "....w...");
  v1::Edit guarded = area_paste({0, 0, 2, 1}, {4, 0});
  *guarded.mutable_unless_changed()->mutable_cells() = to_message(CellRect{4, 0, 2, 1});
  EXPECT_EQ(code_of(bot, guarded), v1::Refusal::CHANGED);

  stage.apply(bot, R"({"begin": {"run": "forest", "spare": true}})");
  EXPECT_THAT(stage.apply(bot, area_paste({0, 0, 2, 1}, {4, 0}, true)).notice, HasSubstr("spared"));
  stage.apply(bot, area_paste({0, 0, 2, 1}, {4, 0}));
  EXPECT_EQ(corners(), "ggg.wgg.");
  EXPECT_EQ(objects(), 1U);
}

TEST_F(Pasting, RefusesWhatMakesNoSenseAndChangesNothing) {
  stage.paint_row(person, "ws......");
  place_door_and_key();
  const auto code_after = [&](const auto& spoil) {
    v1::Edit edit = fragment_paste(person.map(), {0, 0, 2, 1}, {3, 0});
    spoil(*edit.mutable_paste(), fragment_in(edit));
    return code_of(person, edit);
  };
  EXPECT_EQ(code_of(person, R"({"paste": {}})"), v1::Refusal::INVALID);
  EXPECT_EQ(code_of(person, area_paste({0, 0, 2, 1}, {6, 0})), v1::Refusal::OUT_OF_BOUNDS);
  EXPECT_EQ(code_of(person, area_paste({0, 0, 9'000, 9'000}, {0, 0})), v1::Refusal::TOO_LARGE);
  EXPECT_EQ(code_after([](auto& paste, auto&) { paste.mutable_to()->set_x(50); }),
            v1::Refusal::OUT_OF_BOUNDS);
  EXPECT_EQ(code_after([](auto& paste, auto&) { paste.set_first_id(2); }), v1::Refusal::ALREADY_EXISTS);
  EXPECT_EQ(code_after([](auto&, auto& fragment) { fragment.mutable_cells()->set_width(3); }),
            v1::Refusal::INVALID);
  EXPECT_EQ(code_after([](auto&, auto& fragment) { fragment.clear_outline(); }), v1::Refusal::INVALID);
  EXPECT_EQ(code_after([](auto&, auto& fragment) { fragment.mutable_objects(0)->set_extras("<a"); }),
            v1::Refusal::INVALID);
  EXPECT_EQ(code_after([](auto&, auto& fragment) { fragment.mutable_objects(0)->set_width(-1); }),
            v1::Refusal::INVALID);
  EXPECT_EQ(corners(), "ws......");
  EXPECT_EQ(objects(), 2U);
}

TEST(PastingAtLimits, CountsAllItsObjects) {
  RoomLimits limits;
  limits.server[Limit::objects] = 3;
  Stage stage({0, 0, 7, 1}, limits);
  Client& person = stage.enter();
  const v1::Edit paste = fragment_paste(door_and_key(person.map()), {0, 0, 2, 1}, {0, 0});
  EXPECT_FALSE(stage.apply(person, paste).refusal);
  EXPECT_EQ(stage.apply(person, paste).refusal.value().code(), v1::Refusal::TOO_LARGE);
}

// What a cell or a corner is after the paste, by the plainest reading of the rule.
template <typename Unit>
auto expected_at(Point<Unit> point, Rect<Unit> from, Rect<Unit> to, bool move, auto before, auto erased) {
  if (to.contains(point)) return before(Point<Unit>{point.x - to.x + from.x, point.y - to.y + from.y});
  return move && from.contains(point) ? erased : before(point);
}

TEST(PastingAtRandom, ChangesItsRectangleAndNothingElseAcrossChunks) {
  const CellRect bounds{-12, 52, 24, 24};
  Stage stage(bounds);
  Client& person = stage.enter();
  std::mt19937 random(13);
  const auto below = [&](std::int32_t limit) {
    return static_cast<std::int32_t>(random() % static_cast<unsigned>(limit));
  };
  const auto somewhere = [&] { return Cell{bounds.x + below(14), bounds.y + below(14)}; };

  for (int round = 0; round < 60; ++round) {
    const Cell painted = somewhere();
    stage.apply(person, edit::paint(std::string(1, "wsg"[below(3)]),
                                    CellRect{painted.x, painted.y, below(9) + 1, 3}));
    const Cell stamped = somewhere();
    stage.apply(
        person,
        fmt::format(R"({{"stamp": {{"cell": {{"x": {}, "y": {}}}, "width": 2, "tiles": [1, 0, 3, {}]}}}})",
                    stamped.x + 5, stamped.y + 5, below(9) + 1));
    const TileLayer before = person.map().tiles.at(ground);
    const Cell origin = somewhere();
    const Cell target = somewhere();
    const CellRect from{origin.x, origin.y, below(11) + 1, below(11) + 1};
    const CellRect to{target.x, target.y, from.width, from.height};
    const bool move = round % 3 == 0;
    stage.apply(person,
                round % 3 == 1 ? fragment_paste(person.map(), from, target) : area_paste(from, target, move));
    if (round % 10 == 0) stage.crash();
    if (round % 7 == 0) {
      stage.apply(person, edit::undo());
      stage.apply(person, edit::redo());
    }

    const TileLayer after = read_durable_map(stage.database(), stage.map_id()).value().map.tiles.at(ground);
    const auto tile_before = [&](Cell cell) { return before.tile_at(cell); };
    const auto terrain_before = [&](Corner corner) { return before.at(corner); };
    int wrong = 0;
    for_each_point(bounds, [&](Cell cell) {
      wrong += after.tile_at(cell) != expected_at(cell, from, to, move, tile_before, derived_tile) ? 1 : 0;
    });
    for_each_point(corners_of(bounds), [&](Corner corner) {
      const TerrainId terrain =
          expected_at(corner, corners_of(from), corners_of(to), move, terrain_before, no_terrain);
      wrong += after.at(corner) != terrain ? 1 : 0;
    });
    ASSERT_EQ(wrong, 0) << "in round " << round;
  }

  const Map archived = contents_in(read_archive(stage.database(), stage.map_id()));
  EXPECT_EQ(encode_area(archived.tiles.at(ground), bounds),
            encode_area(person.map().tiles.at(ground), bounds));
}

}  // namespace
}  // namespace cotile
