#include <string>

#include "common/base/text.hpp"
#include "common/map/art/sheet_cutting.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"
#include "tests/unit/proto/refusal.hpp"

namespace cotile {
namespace {

v1::Edit parsed(const std::string& text) {
  v1::Edit edit;
  parse_json(text, edit);
  return edit;
}

void expect_malformed(const std::string& text, std::string_view words) {
  expect_refusal([&] { parsed(text); }, v1::Refusal::MALFORMED, words);
}

TEST(Messages, CarryEveryFieldOfAnOutlineAndAnObject) {
  const Outline outline{
      .bounds = {-1, -2, 3, 4},
      .tile = {5, 6},
      .layers = {{LayerId{7}, "things", LayerKind::scenery, true, TerrainId{8}, TerrainId{9}}},
      .terrains = {{last_terrain, "lava", {"sheet", {10, 11}, {{12, {13, 14}, 15}}}}},
      .sprites = {{SpriteId{16}, "tree", "picture", {17, 18, 19, 20}}}};
  EXPECT_EQ(from_message(to_message(outline)), outline);

  const Object object{ObjectId{UINT64_MAX},
                      LayerId{1},
                      SpriteId{2},
                      ObjectShape::ellipse,
                      3.5,
                      -4,
                      5,
                      6,
                      7,
                      true,
                      false,
                      "door",
                      {{"to", "cave"}}};
  EXPECT_EQ(from_message(to_message(object)), object);
}

TEST(Messages, GiveASheetOneVariantByDefaultAndKeepAnUnknownLayoutUnknown) {
  const SheetCut cut =
      from_message(parsed(R"({"addTerrain": {"sheet": {"layout": 256}}})").add_terrain().sheet());
  EXPECT_EQ(cut.variants, 1);
  EXPECT_THAT(std::get<SheetMisfit>(cut_sheet("art", {512, 32}, cut, {32, 32})).message,
              testing::HasSubstr("layout is unknown"));
}

TEST(Json, SpellsOutZerosOnOneLine) {
  EXPECT_EQ(to_json(to_message(Cell{0, 0})), R"({"x":0,"y":0})");
}

TEST(Json, NamesAnUnknownFieldAndTheOnesThereAre) {
  expect_malformed(R"({"pant": {}})", R"(There is no field "pant". Edit has the fields paint, erase,)");
  expect_malformed(R"({"paint": {"cell": {"z": 1}}})", R"("z" in "paint.cell". Point has the fields x, y.)");
}

TEST(Json, NamesABadValueAndWhatWouldDo) {
  expect_malformed(R"({"paint": {"cell": {"x": 1.5}}})",
                   R"("paint.cell.x" cannot be 1.5. Give a whole number)");
  expect_malformed(R"({"paint": {"shape": "star"}})", R"("star". Give one of SQUARE, CIRCLE, DIAMOND.)");
  expect_malformed(R"({"paint": {"cell": "1,2"}})", R"("1,2". Give an object with the fields x, y.)");
  expect_malformed(R"({"paint": {"cell": [1, 2]}})", R"("cell" in "paint" cannot be a list)");
  expect_malformed(R"({"paint": {"size": {}}})", R"("size" in "paint" cannot be an object)");
  expect_malformed(R"({"block": {"corners": [1, -1]}})", R"("block.corners[1]" cannot be -1)");
  expect_malformed(R"({"paint": {}, "erase": {}})", R"("erase" repeats or rules out)");
}

TEST(Json, NamesABadEntryOfALongList) {
  expect_malformed(R"({"block": {"corners": [1, 2, 3, 4, 5, "x", 7, -1]}})",
                   R"("block.corners[5]" cannot be "x")");
}

TEST(Json, PassesOnProtobufsWordsForBadSyntaxAndForALongText) {
  expect_malformed(R"({"paint": {} "erase": {}})", "Expected , or }");
  expect_malformed(R"({"pant": {})" + std::string(20'000, ' ') + "}", "pant: Cannot find field");
}

TEST(Json, SaysWhereItStopsBeingJson) {
  expect_malformed("", "ends too soon");
  expect_malformed(R"({"paint": {"terrain": "gr)", "ends too soon");
  expect_malformed("hello", "not valid JSON near `hello`");
  expect_malformed("[{}]", "not an object");
}

TEST(Json, IsOneObjectOnlyIfNothingCanReachPastItsBraces) {
  for (const char* text : {"{}", " {\"a\": [{}, {}]}\r", R"({"a": "}, {\"", 'b': '}'})"}) {
    EXPECT_TRUE(is_one_object(text)) << text;
  }
  for (const char* text :
       {"", "null", "[{}]", "{},", "{}, {}", "{}, null", "{{}", "{}}", "{}], [{}", R"({} "})"}) {
    EXPECT_FALSE(is_one_object(text)) << text;
  }
}

TEST(Json, IsRefusedDeepNestingButNotBracketsInText) {
  expect_malformed(R"({"block": {"corners": )" + std::string(1'000'000, '['), "nests more than 32 deep");
  const std::string brackets(100, '[');
  EXPECT_EQ(parsed(R"({"begin": {"run": "\")" + brackets + R"("}})").begin().run(), '"' + brackets);
}

TEST(Json, IsRefusedBrieflyPrintablyAndWithoutLoggingWhateverItHolds) {
  std::string huge;
  for (int i = 0; i < 50'000; ++i) huge += "森";
  testing::internal::CaptureStderr();
  for (const std::string& text :
       {huge, "{\"" + huge + "\": 1}", R"({"paint": {"size": ")" + huge + "\"}}",
        std::string("{\"begin\": {\"run\": \"\xFF\"}}"), std::string(R"({"begin": {"run": "\udc00"}})"),
        std::string(R"({"\u001b\n": 1})")}) {
    try {
      parsed(text);
      ADD_FAILURE() << "Accepted " << printable(text, 80);
    } catch (const Refused& refused) {
      EXPECT_TRUE(is_printable(refused.what())) << refused.what();
      EXPECT_LT(std::string_view(refused.what()).size(), 600U);
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace cotile
