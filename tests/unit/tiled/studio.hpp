#pragma once

// Files in memory, and the images of their maps.

#include <algorithm>
#include <memory>
#include <string>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "common/formats/tiled/tiled.hpp"
#include "common/image/png.hpp"
#include "common/image/render.hpp"
#include "common/map/projection.hpp"
#include "common/starter/starter.hpp"
#include "tests/support/tiled_program.hpp"

namespace cotile {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using tiled::Syntax;

// No two pixels near each other are alike, so that any shift or flip shows.
inline std::string pattern_png(PixelSize size) {
  Image image(size);
  for_each_point(image.rect(), [&](Pixel at) {
    image.at(at) = {static_cast<std::uint8_t>(at.x * 23), static_cast<std::uint8_t>(at.y * 29),
                    static_cast<std::uint8_t>((at.x * 5) + (at.y * 3)), 255};
  });
  return encode_png(image);
}

// Sixteen tiles of 8 pixels, with whatever else a test puts in it.
inline std::string tileset_xml(const std::string& inside = "") {
  return R"(<tileset firstgid="1" name="land" tilewidth="8" tileheight="8"><image source="land.png"/>)" +
         inside + "</tileset>";
}

inline std::string layer_xml(const std::string& cells, const std::string& attributes = R"(name="ground")") {
  return fmt::format(R"(<layer {} width="3" height="2"><data encoding="csv">{}</data></layer>)", attributes,
                     cells);
}

// Three cells by two.
inline std::string map_xml(const std::string& inside,
                           const std::string& attributes = R"(orientation="orthogonal")") {
  return fmt::format(R"(<map {} width="3" height="2" tilewidth="8" tileheight="8">{}</map>)", attributes,
                     inside);
}

// Tile 0 is all grass, 1 has grass on the left and water on the right, 2 is all water, and 3 has water only
// at the top right.
inline const std::string shore_set = R"(<wangsets><wangset name="shore" type="corner" tile="-1">
  <wangcolor name="grass" color="#00ff00" tile="-1" probability="1"/>
  <wangcolor name="water" color="#0000ff" tile="-1" probability="1"/>
  <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,1,0,1"/>
  <wangtile tileid="2" wangid="0,2,0,2,0,2,0,2"/><wangtile tileid="3" wangid="0,2,0,1,0,1,0,1"/>
</wangset></wangsets>)";

// A line a row, each terrain by its first letter.
inline std::string corners_of(const Map& map, std::size_t layer = 0) {
  const CornerRect all = corners_of(map.outline.bounds);
  std::string text;
  for_each_point(all, [&](Corner corner) {
    const Terrain* terrain = map.outline.find(map.tiles.at(map.outline.layers.at(layer).id).at(corner));
    text += terrain == nullptr ? '.' : terrain->name.front();
    if (corner.x == all.right() - 1) text += '\n';
  });
  return text;
}

class Studio : public testing::Test {
 protected:
  Import import_from(const FileSet& set, const std::string& name) {
    const auto read = [&](const std::filesystem::path& path) -> std::optional<std::string> {
      const auto found = set.find(path.string());
      return found == set.end() ? std::nullopt : std::optional(found->second);
    };
    return tiled::import_map(name, read, [&](const std::string& png, PixelSize) { return keep(png); });
  }

  Import import_text(const std::string& text) {
    files["map.tmx"] = text;
    return import_from(files, "map.tmx");
  }

  std::string refusal_of(const std::string& text) {
    try {
      import_text(text);
    } catch (const FormatError& error) {
      return error.what();
    }
    return "it was imported";
  }

  FileSet exported(const Map& map, Syntax syntax = Syntax::xml) {
    return tiled::export_map(map, name_for(syntax), syntax,
                             [&](const ImageId& id) { return images_.at(id); });
  }

  // In both syntaxes.
  void expect_stable_bytes(const Map& map) {
    for (const Syntax syntax : {Syntax::xml, Syntax::json}) {
      const FileSet first = exported(map, syntax);
      const Import again = import_from(first, name_for(syntax));
      const FileSet second = exported(again.map, syntax);
      EXPECT_THAT(again.warnings, IsEmpty());
      EXPECT_EQ(second.at(name_for(syntax)), first.at(name_for(syntax)));
      EXPECT_TRUE(second == first) << "the images differ";
    }
  }

  Map starter(CellRect bounds, PixelSize tile, std::string_view base) {
    return starter_map(bounds, tile, base, [&](const StarterImage& image) { return keep(image.png); });
  }

  Image picture(const Map& map, std::optional<PixelRect> view = std::nullopt) {
    return render(map, view.value_or(pixels_of(map.outline.bounds, map.outline)),
                  [&](const ImageId& id) { return decode_png(images_.at(id)); });
  }

  static Image tileds_picture(const FileSet& set, const std::string& name) {
    return decode_png(run_tiled(set, {"tmxrasterizer", "--no-smoothing"}, name, "out.png"));
  }

  static std::string name_for(Syntax syntax) { return syntax == Syntax::xml ? "map.tmx" : "map.tmj"; }

  FileSet files{{"land.png", pattern_png({32, 32})}};

 private:
  ImageId keep(const std::string& png) {
    return images_.emplace(std::to_string(std::hash<std::string>{}(png)), png).first->first;
  }

  std::map<ImageId, std::string> images_;
};

}  // namespace cotile
