#pragma once

#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/api.hpp"
#include "client/cpp/cotile/sdk/bot.hpp"
#include "common/edits/edits.hpp"
#include "tests/support/art.hpp"
#include "tests/system/command_fixture.hpp"

namespace cotile {

// Ways to look at the maps of a server.
class MapsTest : public CommandTest {
 protected:
  // Writes tiles_png(), and returns its path.
  [[nodiscard]] std::string art(std::int32_t columns, std::int32_t rows, std::uint8_t shade) const {
    return file(fmt::format("art-{}x{}-{}.png", columns, rows, shade), tiles_png(columns, rows, shade));
  }
  [[nodiscard]] std::string sheet(std::uint8_t shade) const { return art(16, 1, shade); }

  void stamp(const std::string& map, const std::string& tileset, int tile) const {
    run({"stamp", map, "--tileset", tileset, "--tile", std::to_string(tile), "--cell", "0,0"});
  }

  [[nodiscard]] Image rendered(const std::string& map, Words flags = {}) const {
    flags.insert(flags.begin(), {"render", map, "-o", path("rendered.png")});
    run(flags);
    return decode_png(contents_of(path("rendered.png")));
  }

  // Which tile of which art the cell 0,0 shows, as "SHADE COLUMN,ROW".
  [[nodiscard]] std::string shown(const std::string& map, const Words& flags = {}) const {
    const Rgba pixel = rendered(map, flags).at({4, 4});
    return pixel.alpha == 0 ? "nothing" : fmt::format("{} {},{}", pixel.red, pixel.green, pixel.blue);
  }

  [[nodiscard]] Map read(const std::string& map) const {
    Bot reader(admin, map);
    reader.subscribe(reader.outline().bounds);
    return reader.confirmed();
  }
  [[nodiscard]] Outline outline(const std::string& map) const { return Bot(admin, map).outline(); }
  [[nodiscard]] Object object(const std::string& map, const std::string& id) const {
    return object_with_id(read(map), ObjectId{std::stoull(id)});
  }

  // Exports to "out/map.tmx", and returns that file's text.
  [[nodiscard]] std::string exported_tmx(const std::string& map) const {
    std::filesystem::remove_all(path("out"));
    std::filesystem::create_directory(path("out"));
    run({"export", map, "-o", path("out/map.tmx")});
    return contents_of(path("out/map.tmx"));
  }

  static Lines names_of(const auto& parts) {
    Lines names;
    for (const auto& part : parts) names.push_back(part.name);
    return names;
  }

  static auto mentions(const auto&... words) { return testing::AllOf(testing::HasSubstr(words)...); }

  const Endpoint admin{server.url(), server.token()};
};

// The project "game", without art and with tiles of 8 pixels, and its maps "game/town" and "game/cave".
class ProjectTest : public MapsTest {
 protected:
  ProjectTest() {
    run({"project", "create", "game", "--tile", "8", "--empty"});
    run({"create", "game/town", "--size", "4x4"});
    run({"create", "game/cave", "--size", "4x4"});
  }
};

}  // namespace cotile
