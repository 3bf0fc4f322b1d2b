// Cell terrains cost about what corner terrains do.

#include <array>
#include <vector>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/edits.hpp"
#include "tests/bench/claims/workloads.hpp"

namespace cotile::claims {
namespace {

// The path with two terrains in turn. It uses the corner brush, which covers the same points on either grid.
v1::Edit stroke_with(const std::array<const char*, 2>& terrains, std::int64_t index) {
  v1::Edit stroke = path_stroke(index);
  const bool is_first = stroke.paint().terrain() == "sand" || stroke.paint().terrain() == "dirt";
  stroke.mutable_paint()->set_terrain(terrains.at(is_first ? 0 : 1));
  const v1::Point point = stroke.paint().cell();
  *stroke.mutable_paint()->mutable_corner() = point;
  return stroke;
}

void check_strokes(const Map& map, const std::array<const char*, 2>& terrains, std::int64_t strokes) {
  Map expected;
  expected.set_outline(map.outline);
  LayerId grid{};
  for (std::int64_t index = 0; index < strokes; ++index) {
    const CornerWrite write = resolve_corners(expected, stroke_with(terrains, index));
    expected.tiles.at(grid = write.layer).write(write.footprint);
  }
  for_each_point(points_of(grid, map.outline.bounds), [&](Corner point) {
    require(map.tiles.at(grid).at(point) == expected.tiles.at(grid).at(point),
            "The strokes did not all arrive.");
  });
}

// With a tileset, a stroke also has to look for tiles that it replaces.
double strokes_per_second(const Settings& settings, const std::array<const char*, 2>& terrains,
                          bool with_tileset) {
  const std::int64_t strokes = settings.quick ? 1'000'000 : 3'000'000;
  const Stage stage(settings, path_side);
  Bot bot(stage.bot(), Stage::map, patient());
  if (with_tileset) bot.apply(edit::add_tileset("plain", terrain_named(bot.outline(), "water").sheet.image));
  const double taken_ms = ms_taken_by([&] {
    bot.submit(edit::begin("path"));
    for (std::int64_t index = 0; index < strokes; ++index) bot.submit(stroke_with(terrains, index));
    bot.submit(edit::end());
    bot.flush();
  });
  check_strokes(stage.read(), terrains, strokes);
  return static_cast<double>(strokes) * 1'000 / taken_ms;
}

template <bool with_tileset>
void ingest(const Settings& settings, Report& report) {
  std::vector<double> corners;
  std::vector<double> cells;
  for (int round = 0; round < (settings.quick ? 3 : 5); ++round) {
    corners.push_back(strokes_per_second(settings, {"sand", "grass"}, with_tileset));
    cells.push_back(strokes_per_second(settings, {"wood-fence", "stone-wall"}, with_tileset));
  }
  report.add("corner_strokes_per_s", median(corners));
  report.add("cell_strokes_per_s", median(cells));
  report.add("ratio", median(cells) / median(corners), at_least(0.7));
}

}  // namespace

std::vector<Claim> cell_claims() {
  return {{"cells.ingest", ingest<false>}, {"cells.ingest_with_tileset", ingest<true>}};
}

}  // namespace cotile::claims
