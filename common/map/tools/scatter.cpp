#include "common/map/tools/scatter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <set>

#include "common/map/core/hash.hpp"
#include "common/map/projection.hpp"
#include "common/map/tools/tile_edit.hpp"

namespace cotile {
namespace {

// The middle of its bottom edge, on which it stands.
ExactPoint foot_of(const Object& object) {
  return {object.x + (object.width / 2), object.y + object.height};
}

double distance_between(ExactPoint one, ExactPoint other) {
  return std::sqrt(((one.x - other.x) * (one.x - other.x)) + ((one.y - other.y) * (one.y - other.y)));
}

class Scatterer {
 public:
  Scatterer(const Scatter& scatter, const Map& map) : scatter_(scatter), map_(map), outline_(map.outline) {}

  Scattered run() && {
    const bool is_tile_layer = outline_.find(scatter_.layer)->kind == LayerKind::tiles;
    if (is_tile_layer) note_present_tiles();
    for (const Cell cell : scatter_.cells) {
      if (!scatter_.erases && share_of(roll(cell, 0)) >= scatter_.density) continue;
      if (!is_on_chosen_terrain(cell)) continue;
      if (is_tile_layer) {
        scatter_.erases ? erase_tile(cell) : add_tile(cell);
      } else {
        scatter_.erases ? erase_objects(cell) : add_object(cell);
      }
    }
    return std::move(result_);
  }

 private:
  // Each purpose has a number, so that the choices for one cell are independent.
  [[nodiscard]] std::uint64_t roll(Cell cell, std::int32_t purpose) const {
    return hash_of(hash_of(scatter_.seed, {purpose, 0}), cell);
  }

  [[nodiscard]] const Scatter::Item& item_for(Cell cell) const {
    return pick_by_weight(scatter_.items, roll(cell, 1),
                          [](const Scatter::Item& item) { return item.weight; });
  }

  [[nodiscard]] bool is_mirrored(Cell cell) const { return scatter_.flips && share_of(roll(cell, 2)) < 0.5; }

  // The highest layer with any terrain on the cell decides.
  [[nodiscard]] bool is_on_chosen_terrain(Cell cell) const {
    if (scatter_.terrains.empty()) return true;
    const auto is_chosen = [&](TerrainId id) { return std::ranges::count(scatter_.terrains, id) > 0; };
    for (const Layer& layer : std::views::reverse(outline_.layers)) {
      if (layer.kind != LayerKind::tiles) continue;
      const TerrainId on_cell = map_.cell_grid(layer.id).at(Corner{cell.x, cell.y});
      if (on_cell != no_terrain) return is_chosen(on_cell);
      const CellCorners corners = map_.tiles.at(layer.id).at(cell);
      if (corners != CellCorners{}) return std::ranges::all_of(corners, is_chosen);
    }
    return false;
  }

  [[nodiscard]] const Scatter::Item* item_showing(SpriteId sprite, Tile tile) const {
    const Tile number = renumbered(outline_.tilesets, Tile{number_of(tile)});
    const auto found = std::ranges::find_if(scatter_.items, [&](const Scatter::Item& item) {
      return item.sprite == sprite && item.tile == number;
    });
    return found == scatter_.items.end() ? nullptr : &*found;
  }

  // The spacing, in cells.
  [[nodiscard]] double tile_spacing() const {
    return scatter_.spacing / std::min(outline_.tile.width, outline_.tile.height);
  }

  void note_present_tiles() {
    CellRect extent;
    for (const Cell cell : scatter_.cells) extent = united(extent, {cell.x, cell.y, 1, 1});
    const CellRect near = grown(extent, static_cast<std::int32_t>(tile_spacing()));
    for (const auto [cell, tile] : overrides_in(map_.tiles.at(scatter_.layer), near)) {
      if (item_showing(no_sprite, tile) != nullptr) tile_columns_[cell.y].insert(cell.x);
    }
  }

  [[nodiscard]] bool has_tile_near(Cell cell) const {
    const double spacing = tile_spacing();
    const auto reach = static_cast<std::int32_t>(spacing);
    const auto end = tile_columns_.upper_bound(cell.y + reach);
    return std::any_of(tile_columns_.lower_bound(cell.y - reach), end, [&](const auto& row) {
      const double rise = row.first - cell.y;
      const double run = std::sqrt((spacing * spacing) - (rise * rise));
      const auto next = row.second.upper_bound(static_cast<std::int32_t>(std::floor(cell.x - run)));
      return next != row.second.end() && *next < cell.x + run;
    });
  }

  void add_tile(Cell cell) {
    const Tile present = map_.tiles.at(scatter_.layer).tile_at(cell);
    const bool is_taken = (present != derived_tile && present != no_tile) ||
                          map_.cell_grid(scatter_.layer).at(Corner{cell.x, cell.y}) != no_terrain;
    if (is_taken || has_tile_near(cell)) return;
    tile_columns_[cell.y].insert(cell.x);
    result_.tiles.push_back({cell, Tile{raw(item_for(cell).tile) | (is_mirrored(cell) ? tile_flip_x : 0)}});
  }

  void erase_tile(Cell cell) {
    const Tile tile = map_.tiles.at(scatter_.layer).tile_at(cell);
    const bool is_upright = (raw(tile) & (tile_flip_y | tile_flip_diagonal)) == 0;
    if (is_upright && item_showing(no_sprite, tile) != nullptr) result_.tiles.push_back({cell, derived_tile});
  }

  // Other art, such as a house, also keeps all of its own extent clear.
  bool is_crowded(const Object& object) {
    const ExactPoint foot = foot_of(object);
    const auto is_too_near = [&](ExactPoint other) {
      return distance_between(foot, other) < std::max(scatter_.spacing, 1.0);
    };
    if (last_in_the_way_ && is_too_near(*last_in_the_way_)) return true;

    const Pixel pixel{static_cast<std::int32_t>(foot.x), static_cast<std::int32_t>(foot.y)};
    double nearest = std::numeric_limits<double>::infinity();
    bool is_covered = false;
    const auto check = [&](const Object& other) {
      if (other.layer != object.layer || (other.sprite == no_sprite && other.tile == no_tile)) return;
      is_covered = is_covered ||
                   (extent_of(other).contains(pixel) && item_showing(other.sprite, other.tile) == nullptr);
      const double distance = distance_between(foot, foot_of(other));
      if (distance < nearest) last_in_the_way_ = foot_of(other);
      nearest = std::min(nearest, distance);
    };
    const PixelRect near =
        grown(PixelRect{pixel.x, pixel.y, 1, 1}, static_cast<std::int32_t>(scatter_.spacing) + 2);
    map_.scenery.for_each_touching(near, check);
    placed_.for_each_touching(near, check);
    return is_covered || (last_in_the_way_ && is_too_near(*last_in_the_way_));
  }

  void add_object(Cell cell) {
    // It keeps off the cell's border, so that rounding leaves the foot in this cell, for the eraser.
    const auto inside = [&](std::int32_t purpose) { return 0.125 + (0.75 * share_of(roll(cell, purpose))); };
    const ExactPoint foot = pixel_at({cell.x + inside(3), cell.y + inside(4)}, outline_);
    const Scatter::Item& item = item_for(cell);
    const Object object{.layer = scatter_.layer,
                        .sprite = item.sprite,
                        .x = std::round(foot.x - (item.size.width / 2.0)),
                        .y = std::round(foot.y - item.size.height),
                        .width = 1.0 * item.size.width,
                        .height = 1.0 * item.size.height,
                        .flip_x = is_mirrored(cell),
                        .tile = item.tile};
    if (is_crowded(object)) return;
    result_.placed.push_back(object);
    placed_.replace(ObjectId{result_.placed.size()}, std::make_shared<const Object>(object));
  }

  [[nodiscard]] bool is_as_scattered(const Object& object) const {
    const Scatter::Item* item = item_showing(object.sprite, object.tile);
    return item != nullptr && object.layer == scatter_.layer && object.width == item->size.width &&
           object.height == item->size.height && object.rotation == 0 && !object.flip_y && !object.hidden &&
           object.name.empty() && object.data() == CustomData{};
  }

  void erase_objects(Cell cell) {
    map_.scenery.for_each_touching(
        grown(pixels_of({cell.x, cell.y, 1, 1}, outline_), 1), [&](const Object& object) {
          const auto [x, y] = grid_at(foot_of(object), outline_);
          if (std::floor(x) == cell.x && std::floor(y) == cell.y && is_as_scattered(object))
            result_.removed.push_back(&object);
        });
  }

  const Scatter& scatter_;
  const Map& map_;
  const Outline& outline_;
  Scattered result_;
  Scenery placed_;
  // What is too near one cell is mostly too near the next, which saves a search.
  std::optional<ExactPoint> last_in_the_way_;
  std::map<std::int32_t, std::set<std::int32_t>> tile_columns_;  // Of the scatter's tiles, by row.
};

}  // namespace

Scattered scattered(const Scatter& scatter, const Map& map) {
  return Scatterer(scatter, map).run();
}

}  // namespace cotile
