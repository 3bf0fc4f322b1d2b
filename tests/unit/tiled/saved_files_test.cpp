// Files as people save them, with Tiled's own picture as the judge.

#include <stb/stb_image_write.h>

#include "common/formats/tiled/tilesets/sheet_tileset.hpp"
#include "common/formats/zip/zip.hpp"
#include "common/image/other_formats.hpp"
#include "tests/support/art.hpp"
#include "tests/unit/tiled/studio.hpp"

namespace cotile {
namespace {

const std::string ground_xml = layer_xml("1,2,3,6,7,8");

std::string objects_xml(const std::string& inside) {
  return R"(<objectgroup name="things">)" + inside + "</objectgroup>";
}

std::string tileset_with(const std::string& attributes) {
  return replaced(tileset_xml(), R"(tilewidth="8" tileheight="8")", attributes);
}

// With the kind of file's writer from stb.
std::string image_file(const Image& image, const auto& write, auto... more) {
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
  };
  write(+append, &bytes, image.size().width, image.size().height, 4, image.row(0).data(), more...);
  return bytes;
}

class SavedFiles : public Studio {
 protected:
  // Also after an export and an import, in both syntaxes.
  void expect_drawn_as_in_tiled(const std::string& text) {
    SCOPED_TRACE(text);
    const Map map = import_text(text).map;
    const Image expected = tileds_picture(files, "map.tmx");
    EXPECT_EQ(pixels_differing(picture(map), expected), 0);
    for (const Syntax syntax : {Syntax::xml, Syntax::json}) {
      const FileSet out = exported(map, syntax);
      EXPECT_EQ(pixels_differing(tileds_picture(out, name_for(syntax)), expected), 0);
      EXPECT_EQ(pixels_differing(picture(import_from(out, name_for(syntax)).map), expected), 0);
    }
  }

  std::string exported_text(const std::string& text, Syntax syntax = Syntax::xml) {
    return exported(import_text(text).map, syntax).at(name_for(syntax));
  }
};

TEST_F(SavedFiles, StaggeredAndHexagonalMapsAreDrawnAsInTiled) {
  for (const char* grid :
       {R"(orientation="staggered" staggeraxis="y" staggerindex="odd")",
        R"(orientation="staggered" staggeraxis="x" staggerindex="even")",
        R"(orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="odd")",
        R"(orientation="hexagonal" hexsidelength="3" staggeraxis="y" staggerindex="even")"})
    expect_drawn_as_in_tiled(map_xml(tileset_xml() + ground_xml, grid));
}

TEST_F(SavedFiles, TheWaysOfDrawingAreTileds) {
  const std::string large = tileset_with(R"(tilewidth="16" tileheight="16")");
  for (const std::string order : {"right-up", "left-down", "left-up"})
    expect_drawn_as_in_tiled(
        map_xml(large + layer_xml("1,2,3,4,1,2"), R"(orientation="orthogonal" renderorder=")" + order + '"'));
  for (const char* place : {R"(gid="536870914" x="4" y="12")", R"(gid="2" x="4.5" y="11.5")"})
    expect_drawn_as_in_tiled(map_xml(
        tileset_xml() + objects_xml(fmt::format(R"(<object id="1" {} width="8" height="8"/>)", place))));
  EXPECT_THAT(exported_text(
                  map_xml(R"(<imagelayer offsetx="0" offsety="-3"><image source="land.png"/></imagelayer>)")),
              HasSubstr(R"(offsetx="0" offsety="-3")"));
}

// These attributes are newer than the Tiled that the tests use.
TEST_F(SavedFiles, TilesMayBeScaledToTheGrid) {
  const auto drawn = [&](const std::string& more) {
    return picture(
        import_text(map_xml(tileset_with(R"(tilewidth="4" tileheight="2" tilerendersize="grid" )" + more) +
                            ground_xml))
            .map);
  };
  const Rgba top_right = decode_png(files.at("land.png")).at({3, 0});
  EXPECT_EQ(drawn("").at({7, 0}), top_right);
  const Image fitted = drawn(R"(fillmode="preserve-aspect-fit")");
  EXPECT_EQ(fitted.at({7, 1}), Rgba{});
  EXPECT_EQ(fitted.at({7, 2}), top_right);
}

TEST_F(SavedFiles, OpacityAndBlendModesApplyInGroupsToo) {
  const auto pixel = [&](const std::string& above) {
    return picture(import_text(map_xml(tileset_xml() + ground_xml + "<group>" + above + "</group>")).map)
        .at({4, 4});
  };
  const Rgba below = pixel("");
  const Rgba above = pixel(layer_xml("2,0,0,0,0,0"));
  EXPECT_NEAR(pixel(layer_xml("2,0,0,0,0,0", R"(mode="multiply")")).red, below.red * above.red / 255.0, 1);
  EXPECT_NEAR(pixel(objects_xml(R"(<object id="1" gid="2" y="8" width="8" height="8" opacity="0.5"/>)")).red,
              (below.red + above.red) / 2.0, 1);
}

TEST_F(SavedFiles, ImagesMayBeJpegGifOrBmp) {
  const Image flat = decode_png(tiles_png(1, 1, 200));
  EXPECT_EQ(decode_png(as_png(image_file(flat, stbi_write_bmp_to_func))).at({3, 3}), flat.at({3, 3}));
  EXPECT_NEAR(decode_png(as_png(image_file(flat, stbi_write_jpg_to_func, 95))).at({3, 3}).red, 200, 3);
  using namespace std::string_literals;
  files["dot.gif"] = "GIF89a\1\0\1\0\x80\0\0\x10\x20\x30\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;"s;
  const Map map =
      import_text(map_xml(R"(<imagelayer name="dot"><image source="dot.gif"/></imagelayer>)")).map;
  EXPECT_EQ(picture(map).at({0, 0}), (Rgba{0x10, 0x20, 0x30, 255}));
}

TEST_F(SavedFiles, AMissingFileThatNothingUsesIsAWarningAndKeepsItsReference) {
  const std::string text =
      map_xml(tileset_xml() + R"(<tileset firstgid="100" source="gone.tsx"/>)" + ground_xml);
  EXPECT_THAT(import_text(text).warnings, ElementsAre(HasSubstr("gone.tsx")));
  EXPECT_THAT(exported_text(text), HasSubstr(R"(source="gone.tsx")"));
}

TEST_F(SavedFiles, TiledsAutomappingTilesetNeedsNoFile) {
  const std::string text =
      map_xml(R"(<tileset firstgid="1" source=":/automap-tiles.tsx"/>)" + layer_xml("1,2,3,4,5,0"));
  EXPECT_THAT(import_text(text).warnings, IsEmpty());
  EXPECT_THAT(exported_text(text), HasSubstr("1,2,3"));
}

TEST_F(SavedFiles, PropertiesKeepTheirMeaning) {
  files["sets/land.tsx"] = replaced(
      tileset_xml(R"(<properties><property name="song" type="file" value="wind.ogg"/></properties>)"),
      "land.png", "../land.png");
  EXPECT_THAT(exported_text(
                  map_xml(R"(<properties><property name="mood" propertytype="Mood" value="calm"/></properties>
                                       <tileset firstgid="1" source="sets/land.tsx"/>)" +
                          ground_xml)),
              AllOf(HasSubstr(R"(propertytype="Mood")"), HasSubstr(R"(value="sets/wind.ogg")")));
}

TEST_F(SavedFiles, PlacedObjectsFollowTheFilesIdsInDrawingOrder) {
  Map map = import_text(map_xml(objects_xml(R"(<object id="4" name="old"/>)"),
                                R"(orientation="orthogonal" nextobjectid="15")"))
                .map;
  const LayerId layer = map.outline.layers.at(0).id;
  for (const Object& object : {Object{.id = ObjectId{9'000'000'001}, .layer = layer, .y = 9, .name = "front"},
                               Object{.id = ObjectId{9'000'000'002}, .layer = layer, .y = 2, .name = "back"}})
    map.scenery.replace(object.id, std::make_shared<const Object>(object));
  EXPECT_THAT(
      exported(map).at("map.tmx"),
      testing::ContainsRegex(
          R"(nextobjectid="17".*id="4" name="old".*id="1[56]" name="back".*id="1[56]" name="front")"));
}

TEST(GeneratedSheets, AreNoWiderThanUnityTakes) {
  Terrain terrain;
  terrain.sheet.tiles.resize(16);
  for (const std::int32_t side : {16, 128, 129, 300, 1'024})
    EXPECT_LE(tiled::grid_for(terrain, {side, side}).image_size.width, 2'048) << side;
}

TEST(Zips, AreTheSameInEveryTimeZone) {
  const auto zip_in = [](const char* zone) {
    setenv("TZ", zone, /*replace=*/1);
    tzset();
    std::ostringstream bytes;
    write_zip(bytes, {{"map.tmx", "<map/>"}});
    return bytes.str();
  };
  EXPECT_EQ(zip_in("EAST-11"), zip_in("WEST+8"));
}

}  // namespace
}  // namespace cotile
