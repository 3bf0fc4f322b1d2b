#include "common/edits/edits.hpp"

#include <memory>
#include <string>

#include "common/map/core/limits.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"
#include "tests/unit/proto/refusal.hpp"

namespace cotile {
namespace {

using v1::Refusal;

constexpr TerrainId water{1};
constexpr TerrainId grass{2};
constexpr LayerId ground{1};
constexpr LayerId things{2};

class Edits : public testing::Test {
 protected:
  Edits() {
    map.set_outline({.bounds = {-2, -2, 6, 4},
                     .tile = {32, 16},
                     .layers = {{.id = ground, .name = "ground", .base = water},
                                {.id = things, .name = "things", .kind = LayerKind::scenery}},
                     .terrains = {{water, "water"}, {grass, "grass"}},
                     .sprites = {{SpriteId{1}, "tree", "image", {0, 0, 40, 60}}}});
  }

  static v1::Edit edit(const std::string& action, const std::string& fields) {
    v1::Edit parsed;
    parse_json(fmt::format(R"({{"{}": {{{}}}}})", action, fields), parsed);
    return parsed;
  }

  Footprint footprint(const std::string& action, const std::string& fields) const {
    return resolve_corners(map, edit(action, fields)).footprint;
  }

  Object place(const std::string& fields) {
    Object object = resolve_place(map, edit("place", fields).place());
    map.scenery.replace(object.id, std::make_shared<Object>(object));
    return object;
  }

  Object change(const std::string& fields) const {
    return resolve_change(map, edit("changeObject", fields).change_object());
  }

  void refuses(const std::string& action, const std::string& fields, Refusal::Code code,
               std::string_view words) {
    const auto attempt = [&] {
      if (action == "place") {
        place(fields);
      } else if (action == "changeObject") {
        change(fields);
      } else {
        footprint(action, fields);
      }
    };
    expect_refusal(attempt, code, words);
  }

  Map map;
};

TEST_F(Edits, PaintTheirTerrainAndEraseToTheLayersBase) {
  EXPECT_EQ(footprint("paint", R"("terrain": "grass", "cell": {"x": 3, "y": 1})"),
            (Footprint{{1, 3, 5, grass}, {2, 3, 5, grass}}));
  EXPECT_EQ(footprint("paint", R"("terrain": "#2", "layer": "#1", "corner": {}, "to": {"x": 9})"),
            (Footprint{{0, 0, 5, grass}}));
  EXPECT_EQ(footprint("erase", R"("corner": {"x": -2, "y": -2}, "size": 3, "shape": "diamond")"),
            (Footprint{{-2, -2, 0, water}, {-1, -2, -1, water}}));
}

TEST_F(Edits, ClipARectOfAnySizeToTheMap) {
  const Footprint whole = footprint("erase", R"("fill": {})");
  EXPECT_EQ(whole.size(), 5U);
  EXPECT_EQ(
      footprint("erase", R"("rect": {"x": -2, "y": -2000000000, "width": 2147483647, "height": 2147483647})"),
      whole);
  EXPECT_EQ(footprint("erase", R"("rect": {"x": 3, "y": 2, "width": 2147483647, "height": 2147483647})"),
            (Footprint{{2, 3, 5, water}}));
}

TEST_F(Edits, WriteABlockThroughItsPalette) {
  EXPECT_EQ(
      footprint(
          "block",
          R"("corner": {"x": -3}, "width": 3, "terrains": ["grass", ""], "corners": [1, 1, 2, 2, 0, 1])"),
      (Footprint{{0, -2, -1, grass}, {0, -1, 0, water}, {1, -1, 0, grass}}));
}

TEST_F(Edits, AreToldWhatThereIsWhenTheyNameSomethingElse) {
  refuses("paint", R"("terrain": "lava", "cell": {})", Refusal::NOT_FOUND,
          R"("lava". The map has "water", "grass")");
  refuses("paint", R"("terrain": "#258", "cell": {})", Refusal::NOT_FOUND, "#258");
  refuses("paint", R"("cell": {})", Refusal::INVALID, "Name a terrain");
  refuses("erase", R"("layer": "sky", "cell": {})", Refusal::NOT_FOUND, R"("sky". The map has "ground")");
  refuses("erase", R"("layer": "things", "cell": {})", Refusal::INVALID, R"("things" is a scenery layer)");
  refuses("place", R"("sprite": "ship")", Refusal::NOT_FOUND, R"("ship". The map has "tree")");
}

TEST_F(Edits, AreRefusedAStrokeThatMakesNoSense) {
  refuses("erase", "", Refusal::INVALID, "no place");
  refuses("erase", R"("terrain": "grass", "cell": {})", Refusal::INVALID, R"("grass")");
  refuses("erase", R"("cell": {}, "size": 0)", Refusal::INVALID, "size 0");
  refuses("erase", R"("cell": {}, "size": 1025)", Refusal::TOO_LARGE, "size 1025");
  refuses("erase", R"("cell": {}, "shape": 257)", Refusal::INVALID, "shape 257");
  refuses("erase", R"("rect": {"width": 2, "height": -1})", Refusal::INVALID, "2x-1");
  refuses("erase", R"("rect": {"width": 1, "height": 1}, "size": 1)", Refusal::INVALID, R"("size")");
  refuses("erase", R"("fill": {}, "shape": "circle")", Refusal::INVALID, R"("shape")");
  refuses("erase", R"("fill": {}, "to": {})", Refusal::INVALID, R"("to")");
  refuses("undo", "", Refusal::INVALID, "sets no corners");
}

TEST_F(Edits, AreRefusedOutsideTheMapEvenAtTheIntegerLimits) {
  for (const std::string value : {"7", "500001", "2147483647", "-2147483648"}) {
    for (const std::string axis : {"x", "y"}) {
      const std::string point = fmt::format(R"("{}": {})", axis, value);
      refuses("erase", R"("size": 3, "cell": {)" + point + "}", Refusal::OUT_OF_BOUNDS, value);
      refuses("erase", R"("corner": {)" + point + R"(}, "to": {"x": 7, "y": 7})", Refusal::OUT_OF_BOUNDS,
              value);
      refuses("erase", R"("fill": {)" + point + "}", Refusal::OUT_OF_BOUNDS, value);
      refuses("erase", R"("rect": {"width": 9, "height": 9, )" + point + "}", Refusal::OUT_OF_BOUNDS, value);
      refuses("block", R"("width": 1, "terrains": [""], "corners": [1], "corner": {)" + point + "}",
              Refusal::OUT_OF_BOUNDS, value);
    }
  }
  refuses("erase", R"("cell": {}, "to": {"x": -2147483648})", Refusal::OUT_OF_BOUNDS, "-2147483648");
}

TEST_F(Edits, AreRefusedMoreCornersThanTheLimit) {
  map.outline.bounds = {0, 0, map_side_max, map_side_max};
  refuses("erase", R"("fill": {})", Refusal::TOO_LARGE, "4198401");
  refuses("erase", R"("rect": {"width": 2049, "height": 2048})", Refusal::TOO_LARGE, "2049x2048");
  refuses("erase", R"("cell": {}, "to": {"x": 500000, "y": 500000}, "size": 1024)", Refusal::TOO_LARGE,
          "in parts");
}

TEST_F(Edits, AreRefusedABlockThatIsRaggedOrPastItsPalette) {
  refuses("block", R"("terrains": [""], "corners": [1])", Refusal::INVALID, "width 0");
  refuses("block", R"("width": 2, "terrains": [""], "corners": [1, 1, 1])", Refusal::INVALID, "3 corners");
  refuses("block", R"("width": 2, "terrains": [""], "corners": [1, 2])", Refusal::INVALID, "2 at corners[1]");
  refuses("block", R"("width": 2147483647)", Refusal::INVALID, "sets no corner");
  refuses("block", R"("width": 1, "terrains": ["lava"], "corners": [1])", Refusal::NOT_FOUND, "lava");
}

TEST_F(Edits, PlaceAnObjectAtItsNaturalSizeUnlessTheyGiveOne) {
  EXPECT_EQ(place(R"("id": 1, "sprite": "tree", "x": -100.5, "height": 9, "properties": {"kind": "oak"})"),
            (Object{.id = ObjectId{1},
                    .layer = things,
                    .sprite = SpriteId{1},
                    .x = -100.5,
                    .width = 40,
                    .height = 9,
                    .properties = {{"kind", "oak"}}}));
  EXPECT_EQ(extent_of(place(R"("id": 2, "shape": "ellipse")")), (PixelRect{0, 0, 32, 16}));
  EXPECT_EQ(place(R"("id": 3, "shape": "point")").width, 0);
}

TEST_F(Edits, AreRefusedAnObjectThatMakesNoSenseWhetherPlacedOrChanged) {
  place(R"("id": 1, "sprite": "tree")");
  const std::string long_name = R"("name": ")" + std::string(object_text_bytes_max + 1, 'n') + '"';
  for (const auto& [action, start] : {std::pair<std::string, std::string>{"place", R"("sprite": "tree", )"},
                                      {"changeObject", R"("id": 1, )"}}) {
    refuses(action, start + R"("x": "NaN")", Refusal::INVALID, "x cannot be nan");
    refuses(action, start + R"("rotation": "Infinity")", Refusal::INVALID, "rotation cannot be inf");
    refuses(action, start + R"("width": -1)", Refusal::INVALID, "width cannot be -1");
    refuses(action, start + R"("height": 65537)", Refusal::TOO_LARGE, "height cannot be 65537");
    refuses(action, start + R"("x": 128)", Refusal::OUT_OF_BOUNDS, "128,0");
    refuses(action, start + R"("y": -1e300)", Refusal::OUT_OF_BOUNDS, "-1e+300");
    refuses(action, start + long_name, Refusal::TOO_LARGE, "65537 bytes");
  }
  refuses("place", "", Refusal::INVALID, "nothing to place");
  refuses("place", R"("shape": 7)", Refusal::INVALID, "shape 7");
  refuses("place", R"("id": 1, "shape": "point")", Refusal::ALREADY_EXISTS, "id 1");
  refuses("changeObject", R"("id": 1, "setProperties": {"": "red"})", Refusal::INVALID, "has no name");
  refuses("changeObject", R"("id": 2)", Refusal::NOT_FOUND, "object 2");
}

TEST_F(Edits, ReachAnObjectThatTheBoundsHaveLeftButNotOneOnARemovedLayer) {
  place(R"("id": 1, "sprite": "tree")");
  map.outline.bounds.x = 100;
  EXPECT_EQ(change(R"("id": 1, "name": "oak")").name, "oak");
  map.outline.layers.pop_back();
  refuses("changeObject", R"("id": 1, "name": "oak")", Refusal::NOT_FOUND, "object 1");
}

TEST(Bounds, StayWithinTheLimits) {
  const auto check = [](CellRect cells) { return [=] { return checked_cells("map", to_message(cells)); }; };
  const CellRect farthest{-coordinate_max, coordinate_max - 1, map_side_max, 1};
  EXPECT_EQ(check(farthest)(), farthest);
  expect_refusal(check({0, 0, 0, 5}), Refusal::INVALID, "0x5");
  expect_refusal(check({0, 0, 5, 16'385}), Refusal::TOO_LARGE, "5x16385");
  expect_refusal(check({0, coordinate_max, 1, 1}), Refusal::TOO_LARGE, "0,500000");
  expect_refusal(check({INT32_MAX, 0, 9, 9}), Refusal::TOO_LARGE, "2147483647,0");
}

TEST(Names, MayBeAnyShortPlainText) {
  const auto check = [](const std::string& name) { return [=] { check_name("layer", name); }; };
  EXPECT_NO_THROW(check("Forêt 森 #2 🌲")());
  expect_refusal(check("  "), Refusal::INVALID, "layer name is blank");
  expect_refusal(check("#2"), Refusal::INVALID, "marks an id");
  expect_refusal(check("a\nb"), Refusal::INVALID, R"("a\nb")");
  expect_refusal(check("caf\xE9"), Refusal::INVALID, R"("caf\xE9")");
  expect_refusal(check(std::string(name_bytes_max + 1, 'n')), Refusal::TOO_LARGE, "129 bytes");
}

TEST(Quotes, AreShortValidUtf8WithoutControlCharacters) {
  EXPECT_EQ(quote("\x1B[0m\xC2\x9B"), R"("\x1B[0m\xC2\x9B")");
  EXPECT_EQ(quote("\xC0\xAF \xED\xA0\x80 \xF4\x90\x80\x80 \xE6\xA3"),
            R"("\xC0\xAF \xED\xA0\x80 \xF4\x90\x80\x80 \xE6\xA3")");
  const std::string start(name_bytes_max - 1, 'n');
  EXPECT_EQ(quote(start + "森"), '"' + start + "...\"");
}

}  // namespace
}  // namespace cotile
