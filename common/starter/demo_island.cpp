#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "common/map/tools/cell_strokes.hpp"
#include "common/starter/noise.hpp"
#include "common/starter/starter.hpp"

namespace cotile {
namespace {

using art::length;
using art::noise;

// As starter_terrains numbers them.
constexpr TerrainId water{1};
constexpr TerrainId sand{2};
constexpr TerrainId grass{3};
constexpr TerrainId dirt{4};
constexpr TerrainId stone{5};
constexpr TerrainId fence{6};
constexpr TerrainId wall{7};

// In cells.
struct Spot {
  double x = 0;
  double y = 0;
};

struct Road {
  Spot from;
  Spot to;
};

struct Landmark {
  std::string_view sprite;
  Spot foot;  // The middle of its bottom edge.
};

// The village lies in the middle of the map, where the editor opens.
constexpr Spot village{48, 29};
constexpr CornerRect field{31, 32, 7, 4};

struct Enclosure {
  Cell top_left;
  std::array<std::string_view, 6> rows;  // + is fence, and # is wall.
};

constexpr auto enclosures = std::to_array<Enclosure>({
    {{30, 31}, {"+++  +++", "+      +", "+      +", "+      +", "+      +", "++++++++"}},  // Round the field.
    {{60, 32}, {"##  ####", "##    ##", "#      #", "#       ", "##    ##", "#### ###"}},  // A ruined keep.
});

constexpr auto roads = std::to_array<Road>({
    {{48, 32}, {48, 38}},  // South, to the pier.
    {{42, 37}, {55, 37}},
    {{44, 29}, {35, 29}},  // West.
    {{35, 29}, {29, 27}},
    {{29, 27}, {25, 29}},
    {{25, 29}, {22, 35}},
    {{22, 35}, {18, 35}},
    {{52, 29}, {62, 29}},  // East.
    {{62, 29}, {66, 27}},
    {{66, 27}, {72, 30}},
    {{72, 30}, {73, 33}},
    {{73, 33}, {76, 33}},
    {{52, 27}, {52, 21}},  // North.
    {{52, 22}, {56, 22}},
    {{52, 21}, {49, 15}},
    {{49, 15}, {51, 11}},
});

constexpr auto landmarks = std::to_array<Landmark>({
    {"inn", {47.9, 26}},          {"house", {40.6, 28.7}},   {"house", {56.6, 28.7}},
    {"cottage", {36.4, 28.6}},    {"cottage", {61, 28.6}},   {"cottage", {42.4, 36.7}},
    {"house", {55, 36.7}},        {"house", {56, 21.7}},     {"cottage", {18.4, 34.7}},
    {"cottage", {75.6, 32.7}},    {"well", {48.1, 30}},      {"stall", {45.4, 28.8}},
    {"stall", {50.8, 30.8}},      {"barrel", {50.7, 26.1}},  {"barrel", {44.7, 26.1}},
    {"barrel", {46.8, 28.8}},     {"barrel", {49.3, 39.7}},  {"barrel", {49.9, 40}},
    {"pier", {48.1, 44}},         {"boat", {50.2, 43.4}},    {"boat", {44.5, 44.6}},
    {"autumn-tree", {45.8, 36}},  {"tree", {51.2, 35.9}},    {"tree", {43.4, 24.6}},
    {"autumn-tree", {59, 24.4}},  {"flowers", {49.5, 35.2}}, {"flowers", {46.8, 34.6}},
    {"bush", {53.8, 27.8}},       {"tree", {88, 7.4}},       {"tree", {53, 56.4}},
    {"autumn-tree", {9.6, 54.6}}, {"fence", {58.3, 21.9}},   {"fence", {59.3, 21.9}},
});

Spot spot_of(Corner corner) {
  return {static_cast<double>(corner.x), static_cast<double>(corner.y)};
}

// About how many cells inside the oval a spot is.
double inside(Spot spot, Spot centre, double radius_x, double radius_y) {
  return (1 - length((spot.x - centre.x) / radius_x, (spot.y - centre.y) / radius_y)) *
         std::min(radius_x, radius_y);
}

// About how many cells from the water.
double inland(Spot spot) {
  const double mainland = inside(spot, {47, 30}, 37, 23) + (4.5 * noise(21, spot.x / 11, spot.y / 11));
  const double islets = std::max(
      {inside(spot, {53, 56}, 5, 3.6), inside(spot, {10, 54}, 5, 4), inside(spot, {88, 7}, 4.2, 3.4)});
  const double bay = inside(spot, {48, 53}, 14, 12.2);
  const double lake = inside(spot, {66, 20}, 4.6, 3.2);
  const double roughness = std::min(1.0, length(spot.x - village.x, spot.y - 40) / 10);  // None at the pier.
  return std::max(std::min({mainland, -bay, -lake}), islets) +
         (1.1 * roughness * noise(22, spot.x / 3.7, spot.y / 3.7));
}

double distance_to(Road road, Spot spot) {
  const Spot run{road.to.x - road.from.x, road.to.y - road.from.y};
  const Spot offset{spot.x - road.from.x, spot.y - road.from.y};
  const double along = ((offset.x * run.x) + (offset.y * run.y)) / (art::square(run.x) + art::square(run.y));
  const double share = std::clamp(along, 0.0, 1.0);
  return length(offset.x - (share * run.x), offset.y - (share * run.y));
}

bool on_road(Spot spot) {
  return std::ranges::any_of(roads, [&](Road road) { return distance_to(road, spot) < 0.7; });
}

TerrainId terrain_at(Corner corner) {
  const Spot spot = spot_of(corner);
  const double height = inland(spot);
  if (height < 0) return water;
  if (height < 2.1 + (0.7 * noise(23, spot.x / 8, spot.y / 8))) return sand;

  const double square = inside(spot, village, 4.7, 3.9);
  if (square > 0) return stone;
  return on_road(spot) || square > -1.4 || field.contains(corner) ? dirt : grass;
}

// With a margin, so that no tree hides a fence or a wall.
bool is_enclosed(Cell cell) {
  return std::ranges::any_of(enclosures, [&](const Enclosure& enclosure) {
    const auto [x, y] = enclosure.top_left;
    return CellRect{x - 1, y, 10, 8}.contains(cell);
  });
}

void build(const Enclosure& enclosure, Map& map) {
  Footprint cells;
  Cell cell = enclosure.top_left;
  for (const std::string_view row : enclosure.rows) {
    cell.x = enclosure.top_left.x;
    for (const char mark : row) {
      if (mark != ' ') add_cell(cells, cell, mark == '+' ? fence : wall);
      ++cell.x;
    }
    ++cell.y;
  }
  map.tiles.at(cell_grid_of(starter_ground)).write(cells);
}

class Planter {
 public:
  explicit Planter(Map& map) : map_(map) {}

  void place(std::string_view sprite_name, Spot foot) {
    const Sprite& sprite = *std::ranges::find(map_.outline.sprites, sprite_name, &Sprite::name);
    const ObjectId id{map_.scenery.objects().size() + 1};
    Object object{.id = id,
                  .layer = starter_scenery,
                  .sprite = sprite.id,
                  .x = std::floor((foot.x * starter_tile.width) - (sprite.source.width / 2.0)),
                  .y = std::floor((foot.y * starter_tile.height) - sprite.source.height),
                  .width = static_cast<double>(sprite.source.width),
                  .height = static_cast<double>(sprite.source.height)};
    map_.scenery.replace(id, std::make_shared<const Object>(std::move(object)));
  }

  // Whether the spot's cell is open land, and all of one terrain.
  [[nodiscard]] bool lies_on(TerrainId terrain, Spot spot) const {
    const Cell cell{static_cast<int>(spot.x), static_cast<int>(spot.y - 0.3)};
    return !is_enclosed(cell) && mask_of(map_.tiles.at(starter_ground).at(cell), terrain) == full_mask;
  }

  // Whether something that wide and tall, in pixels, would cover nothing placed so far.
  [[nodiscard]] bool has_room(Spot foot, int side) const {
    const PixelRect area{static_cast<int>(foot.x * starter_tile.width) - (side / 2),
                         static_cast<int>(foot.y * starter_tile.height) - side, side, side};
    bool free = true;
    map_.scenery.for_each_touching(area, [&](const Object& /*object*/) { free = false; });
    return free;
  }

 private:
  Map& map_;
};

void plant_field(Planter& planter) {
  for (int x = field.x; x < field.right() - 1; ++x) {
    for (int row = 0; row < 4; ++row) planter.place("wheat", {x + 0.5, field.y + 0.7 + (0.8 * row)});
  }
}

// Empty for bare ground.
std::string_view wild_sprite(const Planter& planter, Spot spot, art::Dice& dice) {
  if (planter.lies_on(sand, spot)) return dice.chance(6) && planter.has_room(spot, 48) ? "rock" : "";
  if (!planter.lies_on(grass, spot) || !planter.has_room(spot, 24)) return "";

  const double clearing = std::max(0.0, inside(spot, village, 21, 12)) / 2.5;
  const double woods = noise(24, spot.x / 8, spot.y / 7) + 0.25 - clearing;
  const bool fits_tree = planter.has_room(spot, 64) && planter.lies_on(grass, {spot.x, spot.y - 1}) &&
                         !on_road({spot.x, spot.y - 2});
  if (fits_tree && dice.chance(woods > 0.1 ? 88 : 5)) {
    if (spot.y + (14 * noise(25, spot.x / 9, spot.y / 9)) < 21) return "pine";
    return dice.chance(noise(26, spot.x / 6, spot.y / 6) > 0.45 ? 60 : 3) ? "autumn-tree" : "tree";
  }
  if (dice.chance(woods > -0.15 ? 25 : 7)) return "bush";
  if (dice.chance(noise(27, spot.x / 4, spot.y / 4) > 0.2 ? 45 : 5)) return "flowers";
  return dice.chance(3) ? "rock" : "";
}

// All plants are chosen before any is placed, so they avoid the village but may overlap each other.
void plant_wilds(Planter& planter) {
  constexpr Spot pitch{1.5, 1.25};
  const CellRect grid{1, 1, static_cast<int>(demo_island_bounds.width / pitch.x) - 2,
                      static_cast<int>(demo_island_bounds.height / pitch.y) - 2};
  std::vector<Landmark> wilds;
  art::Dice dice{28};
  for_each_point(grid, [&](Cell place) {
    const Spot spot{((place.x + (0.5 * (place.y % 2))) * pitch.x) + (dice.roll(-12, 12) / 32.0),
                    (place.y * pitch.y) + (dice.roll(-10, 10) / 32.0)};
    const std::string_view sprite = wild_sprite(planter, spot, dice);
    if (!sprite.empty()) wilds.push_back({sprite, spot});
  });
  for (const auto& [sprite, foot] : wilds) planter.place(sprite, foot);
}

}  // namespace

void paint_demo_island(Map& map) {
  Footprint land;
  for_each_point(corners_of(demo_island_bounds), [&](Corner corner) {
    land.push_back({corner.y, corner.x, corner.x + 1, terrain_at(corner)});
  });
  map.tiles.at(starter_ground).write(land);
  for (const Enclosure& enclosure : enclosures) build(enclosure, map);

  Planter planter{map};
  for (const auto& [sprite, foot] : landmarks) planter.place(sprite, foot);
  plant_field(planter);
  plant_wilds(planter);
}

}  // namespace cotile
