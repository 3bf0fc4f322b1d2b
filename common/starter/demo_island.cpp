#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "cotile/starter/noise.hpp"
#include "cotile/starter/starter.hpp"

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
constexpr Spot village{48, 29.5};
constexpr CornerRect field{31, 31, 7, 4};

constexpr auto roads = std::to_array<Road>({
    {{48.5, 32}, {48.5, 38}},
    {{44, 29.5}, {37, 28.5}},
    {{37, 28.5}, {30, 27}},
    {{30, 27}, {24, 29}},
    {{24, 29}, {19, 35}},
    {{52, 29.5}, {60, 30.5}},
    {{60, 30.5}, {66, 28}},
    {{66, 28}, {72, 29}},
    {{72, 29}, {76, 33}},
    {{52, 27}, {53, 21}},
    {{53, 21}, {50, 16}},
    {{50, 16}, {51, 12}},
});

constexpr auto landmarks = std::to_array<Landmark>({
    {"inn", {47.6, 26.2}},    {"house", {41.6, 27.4}},   {"house", {57.2, 28.8}},
    {"cottage", {36.6, 27}},  {"cottage", {61.8, 27.8}}, {"cottage", {42, 35.4}},
    {"house", {55.6, 36}},    {"house", {56.6, 22.6}},   {"cottage", {18.6, 34}},
    {"cottage", {77, 32}},    {"well", {48.2, 30.6}},    {"stall", {45.2, 29.2}},
    {"stall", {51.4, 31.8}},  {"barrel", {50.6, 26.4}},  {"barrel", {44.4, 26.5}},
    {"barrel", {46.6, 29.2}}, {"barrel", {49.9, 39.7}},  {"pier", {48.6, 43.8}},
    {"boat", {50.7, 43.2}},   {"boat", {44.5, 44.6}},    {"autumn-tree", {45.6, 35.6}},
    {"tree", {51.8, 36}},     {"tree", {43.4, 23.2}},    {"autumn-tree", {60, 23.6}},
});

Spot spot_of(Corner corner) {
  return {static_cast<double>(corner.x), static_cast<double>(corner.y)};
}

// About how many cells inside the oval a spot is.
double inside(Spot spot, Spot centre, double radius_x, double radius_y) {
  return (1 - length((spot.x - centre.x) / radius_x, (spot.y - centre.y) / radius_y)) *
         std::min(radius_x, radius_y);
}

// About how many cells from the sea.
double inland(Spot spot) {
  const double mainland = inside(spot, {48, 30}, 39, 24) + (4.5 * noise(21, spot.x / 11, spot.y / 11));
  const double islets =
      std::max({inside(spot, {54, 55}, 6, 4), inside(spot, {10, 54}, 5, 4), inside(spot, {87, 8}, 5, 3.6)});
  const double bay = inside(spot, {48, 53}, 14, 12.4);
  const double lake = inside(spot, {67, 19}, 5.5, 3.4);
  return std::max(std::min({mainland, -bay, -1.6 * lake}), islets) +
         (1.1 * noise(22, spot.x / 3.7, spot.y / 3.7));
}

double distance_to(Road road, Spot spot) {
  const Spot run{road.to.x - road.from.x, road.to.y - road.from.y};
  const Spot offset{spot.x - road.from.x, spot.y - road.from.y};
  const double along = ((offset.x * run.x) + (offset.y * run.y)) / (art::square(run.x) + art::square(run.y));
  const double share = std::clamp(along, 0.0, 1.0);
  return length(offset.x - (share * run.x), offset.y - (share * run.y));
}

TerrainId terrain_at(Corner corner) {
  const Spot spot = spot_of(corner);
  const double height = inland(spot);
  if (height < 0) return water;
  if (height < 2.5 + (0.9 * noise(23, spot.x / 8, spot.y / 8))) return sand;

  const double square = inside(spot, village, 5.4, 4.2);
  if (square > 0) return stone;
  const bool on_road = std::ranges::any_of(roads, [&](Road road) { return distance_to(road, spot) < 0.85; });
  return on_road || field.contains(corner) ? dirt : grass;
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

  // Whether the spot's cell is all of one terrain.
  [[nodiscard]] bool lies_on(TerrainId terrain, Spot spot) const {
    const Cell cell{static_cast<int>(spot.x), static_cast<int>(spot.y - 0.3)};
    return mask_of(map_.tiles.at(starter_ground).at(cell), terrain) == full_mask;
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
    planter.place("fence", {x + 0.5, field.bottom() + 0.1});
  }
}

// Empty for bare ground.
std::string_view wild_sprite(const Planter& planter, Spot spot, art::Dice& dice) {
  if (planter.lies_on(sand, spot)) return dice.chance(7) ? "rock" : "";
  if (!planter.lies_on(grass, spot) || !planter.has_room(spot, 24)) return "";

  const double clearing = std::max(0.0, inside(spot, village, 19, 11)) / 3;
  const double woods = noise(24, spot.x / 8, spot.y / 7) + 0.15 - clearing;
  const bool fits_tree = planter.has_room(spot, 64) && planter.lies_on(grass, {spot.x, spot.y - 1});
  if (fits_tree && dice.chance(woods > 0.1 ? 88 : 5)) {
    if (spot.y + (14 * noise(25, spot.x / 9, spot.y / 9)) < 21) return "pine";
    return dice.chance(noise(26, spot.x / 6, spot.y / 6) > 0.45 ? 60 : 3) ? "autumn-tree" : "tree";
  }
  if (dice.chance(woods > -0.15 ? 25 : 7)) return "bush";
  if (dice.chance(noise(27, spot.x / 4, spot.y / 4) > 0.2 ? 45 : 5)) return "flowers";
  return dice.chance(3) ? "rock" : "";
}

// All are chosen before any is placed, so they keep clear of the village but may crowd each other.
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

  Planter planter{map};
  for (const auto& [sprite, foot] : landmarks) planter.place(sprite, foot);
  plant_field(planter);
  plant_wilds(planter);
}

}  // namespace cotile
