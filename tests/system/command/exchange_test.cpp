#include <sstream>

#include <StormLib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/formats/zip/zip.hpp"
#include "common/image/png.hpp"
#include "tests/support/noise_png.hpp"
#include "tests/system/command_fixture.hpp"

namespace cotile {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string little_endian(std::uint32_t value, int bytes) {
  std::string text;
  for (int byte = 0; byte < bytes; ++byte) text += static_cast<char>(value >> (8 * byte));
  return text;
}

// 3 x 2 corners. The southern row, which comes first, is Ldrt, Lgrs, Lgrs; one corner of it is under water.
std::string warcraft_terrain(std::uint32_t version) {
  const bool wide = version == 12;
  std::string bytes = "W3E!" + little_endian(version, 4) + "L" + little_endian(0, 4) + little_endian(3, 4) +
                      "LdrtLgrsLrok" + little_endian(1, 4) + "CLdi" + little_endian(3, 4) +
                      little_endian(2, 4) + std::string(8, '\0');
  for (const std::uint32_t flags : {0U, 1U, wide ? 0x101U : 0x41U, 2U, 2U, 0U}) {
    bytes += little_endian(8'192, 4) + little_endian(flags, wide ? 2 : 1) + little_endian(0x0200, 2);
  }
  return bytes;
}

std::string zip_of(const FileSet& files) {
  std::ostringstream zip;
  write_zip(zip, files);
  return zip.str();
}

std::string tiled_map(std::string_view image) {
  return fmt::format(R"(<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
    <tileset firstgid="1" name="t" tilewidth="4" tileheight="4"><image source="{}"/></tileset>
    <layer name="floor" width="2" height="1"><data encoding="csv">1,0</data></layer></map>)",
                     image);
}

std::string red_tile() {
  Image image({4, 4});
  for_each_point(image.rect(), [&](Pixel pixel) { image.at(pixel) = {255, 0, 0, 255}; });
  return encode_png(image);
}

class CommandExchange : public CommandTest {
 protected:
  [[nodiscard]] std::string exported(const std::string& map, const std::string& name,
                                     Words flags = {}) const {
    flags.insert(flags.begin(), {"export", map, "-o", path(name)});
    run(flags);
    return contents_of(path(name));
  }

  void paint_a_village() const {
    run({"create", "map", "--size", "12x8", "--fill", "water"});
    run({"paint", "map", "--terrain", "sand", "--cell", "5,4", "--size", "7", "--shape", "circle"});
    run({"paint", "map", "--terrain", "grass", "--cell", "5,4", "--size", "3"});
    run({"place", "map", "tree", "--at", "150,90"});
  }
};

TEST_F(CommandExchange, APasteOnAnImportedMapCarriesEachVariantAndChangesNoOtherTile) {
  Image sheet({12, 4});
  for_each_point(sheet.rect(), [&](Pixel pixel) {
    sheet.at(pixel) = {static_cast<std::uint8_t>('1' + (pixel.x / 4)), 0, 0, 255};
  });
  std::ignore = file("sand.png", encode_png(sheet));
  run({"import", "map", file("map.tmx", R"(
    <map orientation="orthogonal" width="16" height="1" tilewidth="4" tileheight="4">
      <tileset firstgid="1" name="t" tilewidth="4" tileheight="4"><image source="sand.png"/>
        <wangsets><wangset name="ground" type="corner"><wangcolor name="sand"/>
          <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
          <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>
      <layer name="floor" width="16" height="1"><data encoding="csv">1,2,3,3,2,1,2,0,0,0,0,0,0,0,0,0</data></layer>
    </map>)")});
  const auto tiles = [&] {
    run({"render", "map", "--view", "0,0,64,4", "-o", path("map.png")});
    const Image picture = decode_png(contents_of(path("map.png")));
    std::string row;
    for (std::int32_t x = 0; x < 64; x += 4) {
      const auto [red, green, blue, alpha] = picture.at({x, 0});
      row += alpha == 0 ? '.' : static_cast<char>(red);
    }
    return row;
  };
  ASSERT_EQ(tiles(), "1233212.........");

  run({"copy", "map", "--rect", "0,0,6,1", "--to", "9,0"});
  EXPECT_EQ(tiles(), "1233212..123321.");
  run({"copy", "map", "--rect", "1,0,3,1", "--to", "3,0", "--cut"});
  EXPECT_EQ(tiles(), "1..2332..123321.");
  run({"undo", "map"});
  run({"undo", "map"});
  EXPECT_EQ(tiles(), "1233212.........");
}

TEST_F(CommandExchange, ReadsWarcraftTerrainOfBothVersionsAndSaysWhatIsLeftOut) {
  for (const std::uint32_t version : {11U, 12U}) {
    const std::string map = fmt::format("v{}", version);
    const Finished import = attempt({"import", map, file("war3map.w3e", warcraft_terrain(version))});
    EXPECT_THAT(import.err, HasSubstr("water (1 corners)"));
    EXPECT_THAT(run({"corners", map}), ElementsAre("Lrok,Lrok,Ldrt", "Ldrt,Lgrs,Lgrs"));
  }
}

TEST_F(CommandExchange, ReadsTheTerrainInsideAWarcraftMap) {
  const int input = dup(STDIN_FILENO);  // StormLib closes it while creating an archive.
  HANDLE archive = nullptr;
  ASSERT_TRUE(SFileCreateArchive(path("ponds.w3x").c_str(), MPQ_CREATE_ARCHIVE_V1, 16, &archive));
  ASSERT_TRUE(SFileAddFileEx(archive, file("terrain", warcraft_terrain(11)).c_str(), "war3map.w3e",
                             MPQ_FILE_COMPRESS, MPQ_COMPRESSION_ZLIB, MPQ_COMPRESSION_NEXT_SAME));
  ASSERT_TRUE(SFileCloseArchive(archive));
  dup2(input, STDIN_FILENO);
  close(input);

  run({"import", "ponds", path("ponds.w3x")});
  EXPECT_THAT(run({"corners", "ponds"}), ElementsAre("Lrok,Lrok,Ldrt", "Ldrt,Lgrs,Lgrs"));
}

TEST_F(CommandExchange, ReadsCornersAsSpreadsheetsSaveThem) {
  const Lines expected{"grass,,forêt noire", "'=sum,\"a,b\",", ",,"};
  const std::vector<std::string> spellings{
      "grass,,forêt noire\n'=sum,\"a,b\",\n,,\n",
      "\xEF\xBB\xBFgrass,,forêt noire\r\n\r\n'=sum,\"a,b\",\r\n,,",
      "sep=;\r\n\"grass\";\"\";forêt noire\r\n'=sum;a,b;\r\n;;\r\n\r\n",
      "grass\t\t forêt noire \r'=sum\ta,b\t\r\t\t\r",
  };
  for (std::size_t index = 0; index < spellings.size(); ++index) {
    const std::string map = fmt::format("map{}", index);
    run({"import", map, file("corners.csv", spellings[index])});
    EXPECT_EQ(run({"corners", map}), expected) << spellings[index];
    EXPECT_EQ(exported(map, "out.csv"), spellings[0]);
  }
}

TEST_F(CommandExchange, ReadsAPictureWithAColourForEachTerrain) {
  Image picture({2, 2});
  picture.at({0, 0}) = picture.at({1, 1}) = {0x20, 0x80, 0xff, 255};
  picture.at({1, 0}) = {0, 0, 0, 255};
  run({"import", "map", file("plan.png", encode_png(picture))});
  EXPECT_THAT(run({"corners", "map"}), ElementsAre("2080ff,000000", ",2080ff"));
}

TEST_F(CommandExchange, ABadFileIsRefusedWithItsCauseAndLeavesNoMap) {
  const std::string terrain = warcraft_terrain(11);
  const std::string zip = zip_of({{"a.tmx", tiled_map("a.png")}, {"b.tmx", tiled_map("a.png")}});
  const std::vector<std::array<std::string, 3>> cases{
      {"cut.w3e", terrain.substr(0, terrain.size() - 1), "ends before"},
      {"new.w3e", warcraft_terrain(13), "version 13"},
      {"text.w3x", "hello", "not a Warcraft III map"},
      {"titled.csv", "My map\na,b\nc,d\n", "Row 2 has 2 fields"},
      {"padded-title.csv", "My map,\na,a\na,a\n", "title or a header"},
      {"header.csv", "left,right\na,a\na,a\n", "title or a header"},
      {"capital.csv", "grass,grass\nGrass,grass\n", "letter case"},
      {"latin.csv", "for\xEAt,a\na,a\n", "UTF-8"},
      {"quote.csv", "a,a\n\"a,a\n", "Row 2"},
      {"line.csv", "a,a\n", "2x1 corners"},
      {"cut.png", red_tile().substr(0, 40), "cut.png"},
      {"notes.txt", "hello", "not a map"},
      {"lost.tmx", tiled_map("art/lost.png"), path("art/lost.png")},
      {"two.zip", zip, "2 maps"},
      {"cut.zip", zip.substr(0, zip.size() / 2), "cut short"},
      {"bad.cotile", zip_of({{"map.binpb", "\xFF\xFF"}}), "damaged"},
  };
  for (const auto& [name, bytes, cause] : cases) {
    EXPECT_THAT(refusal({"import", "broken", file(name, bytes)}), HasSubstr(cause));
  }
  EXPECT_THAT(run({"list"}), Not(testing::Contains(HasSubstr("broken"))));
}

TEST_F(CommandExchange, FindsTheMapInAFolderOrZipAndItsImagesBesideIt) {
  std::filesystem::create_directories(path("game/maps"));
  const FileSet files{{"game/maps/é t.tmx", tiled_map("../red é.png")}, {"game/red é.png", red_tile()}};
  for (const auto& [name, bytes] : files) std::ignore = file(name, bytes);
  run({"import", "folder", path("game")});
  run({"import", "zip", file("game.zip", zip_of(files))});

  EXPECT_EQ(decode_png(exported("folder", "folder.png")).at({3, 3}), (Rgba{255, 0, 0, 255}));
  EXPECT_EQ(exported("zip", "zip.png"), contents_of(path("folder.png")));
}

TEST_F(CommandExchange, FindsAFileWhoseNameWindowsOrAMacSpellsDifferently) {
  for (const std::string name : {"RED \u00C9.PNG", "red e\u0301.png"}) {
    const std::string map = std::to_string(name.size());
    run({"import", map,
         file("game.zip", zip_of({{"map.tmx", tiled_map("red \u00E9.png")}, {name, red_tile()}}))});
    EXPECT_EQ(decode_png(exported(map, "map.png")).at({3, 3}), (Rgba{255, 0, 0, 255}));
  }
}

TEST_F(CommandExchange, ATilesetAloneGivesABlankMapToPaintWithIt) {
  std::ignore = file("red.png", red_tile());
  run({"import", "map",
       file("lava.tsx", R"(<tileset name="lava" tilewidth="4" tileheight="4"><image source="red.png"/>
    <terraintypes><terrain name="lava"/></terraintypes><tile id="0" terrain="0,0,0,0"/></tileset>)")});
  run({"paint", "map", "--terrain", "lava", "--cell", "0,0"});

  const Image picture = decode_png(exported("map", "map.png"));
  EXPECT_EQ(picture.at({0, 0}), (Rgba{255, 0, 0, 255}));
  EXPECT_EQ(picture.at({20, 20}), Rgba{});
}

TEST_F(CommandExchange, APathInAnUploadNeverReachesOutsideIt) {
  const std::string outside = file("red.png", red_tile());
  for (const std::string& image : {outside, "../../../../../.." + outside}) {
    const std::string zip = file("map.zip", zip_of({{"map.tmx", tiled_map(image)}}));
    EXPECT_THAT(refusal({"import", "map", zip}), HasSubstr("red.png"));
  }
}

TEST_F(CommandExchange, AZipThatInflatesPastTheLimitIsRefused) {
  const std::string zip = zip_of({{"map.csv", std::string(import_bytes_max + 1, ',')}});
  EXPECT_THAT(refusal({"import", "map", file("bomb.zip", zip)}), HasSubstr("256 MB"));
}

TEST_F(CommandExchange, TheSameRevisionGivesTheSameBytesInEveryFormat) {
  paint_a_village();
  const Words names{"a.tmx", "a.tmj", "a.tmx.zip", "a.tmj.zip", "a.png", "a.csv", "a.cotile"};
  std::vector<std::string> before;
  for (const std::string& name : names) before.push_back(exported("map", name));
  server.terminate();
  server.restart();

  for (std::size_t index = 0; index < names.size(); ++index) {
    EXPECT_TRUE(exported("map", names[index]) == before[index]) << names[index];
  }
  run({"render", "map", "-o", path("render.png")});
  EXPECT_TRUE(contents_of(path("render.png")) == contents_of(path("a.png")));
}

TEST_F(CommandExchange, AnExportImportsAsTheSameMapAndExportsAsTheSameBytes) {
  paint_a_village();
  for (const std::string extension : {"tmx", "tmj"}) {
    const std::string first = exported("map", "first/map." + extension);
    run({"import", extension, path("first/map." + extension)});
    EXPECT_EQ(run({"corners", extension}), run({"corners", "map"}));
    EXPECT_EQ(exported(extension, "second/map." + extension), first);
    EXPECT_TRUE(exported(extension, "copy.png") == exported("map", "map.png"));
  }
}

TEST_F(CommandExchange, ExportsANamedVersion) {
  paint_a_village();
  const std::string then = exported("map", "then.csv");
  run({"version", "create", "map", "before stone"});
  run({"paint", "map", "--terrain", "stone", "--cell", "0,0"});
  run({"layer", "change", "map", "ground", "--name", "land"});

  EXPECT_EQ(exported("map", "version.csv", {"--version", "before stone"}), then);
  EXPECT_NE(exported("map", "now.csv"), then);
}

TEST_F(CommandExchange, AnArchiveTakesHistoryAndVersionsToAnotherServer) {
  paint_a_village();
  run({"version", "create", "map", "village"});
  const Lines village = run({"corners", "map"});
  run({"send", "map", "-", "--run", "quarry", new_member("digger", "bot")},
      paint_line("stone", "cell", 1, 1, 3));
  run({"sprite", "add", "map", "flag", "--image", file("red.png", red_tile())});
  run({"undo", "map"});
  const std::string picture = exported("map", "map.png");
  std::ignore = exported("map", "map.cotile");
  EXPECT_THAT(refusal({"import", "copy", path("map.cotile"), new_member("ed", "editor")}),
              HasSubstr("admin"));

  const ServerProcess other;
  const std::string there = "--server=" + other.url();
  run({"import", "map", path("map.cotile"), there});
  EXPECT_TRUE(exported("map", "there.png", {there}) == picture);
  EXPECT_EQ(run({"history", "map", there}), run({"history", "map"}));
  EXPECT_EQ(run({"corners", "map", "--version", "village", there}), village);

  run({"redo", "map", there});
  run({"place", "map", "flag", "--at", "0,0", there});
  EXPECT_EQ(decode_png(exported("map", "there.png", {there})).at({0, 0}), (Rgba{255, 0, 0, 255}));
  run({"revert", "map", "--run", "quarry", there});
  EXPECT_EQ(run({"corners", "map", there}), village);
}

TEST_F(CommandExchange, AnArchiveOverTheUploadLimitIsStreamedFromAFileOrAPipe) {
  run({"sprite", "add", "island", "noise", "--image", file("noise.png", png_of_noise(1'100))});
  const std::string archive = exported("island", "island.cotile");
  ASSERT_GT(archive.size(), std::size_t{4} << 20U) << "more than the server keeps in memory";

  const ServerProcess other({"--upload-bytes-max", "1MB"});
  const std::string there = "--server=" + other.url();
  run({"import", "from-file", path("island.cotile"), there});
  EXPECT_TRUE(exported("from-file", "again.cotile", {there}) == archive);

  ASSERT_EQ(mkfifo(path("pipe.cotile").c_str(), S_IRWXU), 0);
  const auto importing = start({"import", "from-pipe", path("pipe.cotile"), there});
  std::ofstream(path("pipe.cotile"), std::ios::binary) << archive;
  EXPECT_EQ(importing->finish().status, 0);
  EXPECT_TRUE(exported("from-pipe", "again.cotile", {there}) == archive);

  const std::string cut_short =
      file("short.cotile", std::string_view(archive).substr(0, archive.size() - 100));
  EXPECT_THAT(refusal({"import", "short", cut_short, there}), HasSubstr("damaged or cut short"));
}

}  // namespace
}  // namespace cotile
