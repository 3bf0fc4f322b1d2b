#pragma once

// The strokes that every system is given, and the map that they should leave. None of it uses cotile's own
// brush, so it can judge cotile too.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <string_view>
#include <vector>

namespace bench {

inline constexpr int map_cells = 1024;
inline constexpr int map_corners = map_cells + 1;
inline constexpr int brush_size = 5;

// Terrain 1 is the first of these, as on a new cotile map. 0 is unpainted.
inline constexpr std::array<std::string_view, 5> terrain_names{"water", "sand", "grass", "dirt", "stone"};

// A diamond of brush_size corners across.
struct Stroke {
  int x = 0;
  int y = 0;
  std::uint8_t terrain = 0;
  bool ends_drag = false;
};

// Corners are numbered row by row.
using CornerIndex = std::uint32_t;
constexpr CornerIndex corner_at(int x, int y) {
  return static_cast<CornerIndex>((y * map_corners) + x);
}

template <typename Visit>
void for_each_corner(const Stroke& stroke, Visit visit) {
  constexpr int radius = brush_size / 2;
  for (int y = stroke.y - radius; y <= stroke.y + radius; ++y) {
    const int reach = radius - std::abs(y - stroke.y);
    for (int x = stroke.x - reach; x <= stroke.x + reach; ++x) {
      if (x >= 0 && y >= 0 && x < map_corners && y < map_corners) visit(corner_at(x, y));
    }
  }
}

// A terrain for each corner.
using Grid = std::vector<std::uint8_t>;
inline Grid empty_grid() {
  return Grid(std::size_t{map_corners} * map_corners);
}
void paint(Grid& grid, const Stroke& stroke);
std::uint32_t checksum(const Grid& grid);  // FNV-1a.

// A stroke that would make the grid wrong, to show that the checks notice.
Stroke stray_stroke(const Grid& grid);

// A square of corners.
struct Plot {
  int x = 0;
  int y = 0;
  int side = 0;
};

// Editors paint in plots of their own, so the right map does not depend on how their strokes interleave.
inline constexpr int editors_max = 225;
Plot plot_of(int editor);
int editor_of(CornerIndex corner);  // Only for corners that lie in a plot.

// A dab on every 16 x 16 corners of a plot, after which no system has storage left to allocate there.
std::vector<Stroke> groundwork(Plot plot);

// An endless, seeded path of drags. A drag is eight strokes of one terrain, each a corner from the last.
class Path {
 public:
  // Wanders about a plot.
  Path(Plot plot, unsigned seed);

  // Goes row by row, and has painted every corner of the map after sweep_strokes.
  static Path sweep();
  static constexpr std::uint64_t sweep_strokes = std::uint64_t{map_corners} * (map_corners / brush_size);

  Stroke next();

 private:
  void wander(bool new_drag);
  [[nodiscard]] bool brush_fits(int x, int y) const;

  Plot plot_;
  std::minstd_rand random_;
  bool sweeping_ = false;
  std::uint64_t count_ = 0;
  std::size_t heading_ = 0;
  Stroke stroke_;
};

}  // namespace bench
