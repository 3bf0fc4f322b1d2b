#include "server/api/mcp/area_grid.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

#include <fmt/format.h>

#include "common/wire/refused.hpp"
#include "server/api/mcp/wording.hpp"

namespace cotile::api::mcp {
namespace {

constexpr std::int32_t grid_side_max = 64;
constexpr std::size_t grid_bytes_max = 20'000;
constexpr std::string_view nothing = "nothing";

// Gives each meaning a symbol of its own, which is the first letter of its name where that is free.
class Legend {
 public:
  char symbol_for(const std::string& meaning) {
    if (const auto found = symbols_.find(meaning); found != symbols_.end()) return found->second;
    char symbol = meaning == nothing ? '.' : '?';
    if (symbol == '?' && !free_.empty()) {
      const std::size_t initial = meaning.starts_with('"') ? free_.find(meaning.at(1)) : std::string::npos;
      const std::size_t chosen = initial == std::string::npos ? 0 : initial;
      symbol = free_.at(chosen);
      free_.erase(chosen, 1);
    }
    if (symbol != '?') entries_.push_back(fmt::format("{} = {}", symbol, meaning));
    return symbols_[meaning] = symbol;
  }

  [[nodiscard]] std::size_t size() const { return symbols_.size(); }
  [[nodiscard]] std::string text() const {
    return fmt::format("{}{}", fmt::join(entries_, ", "), size() > entries_.size() ? ", ? = others" : "");
  }

 private:
  std::string free_ = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  std::map<std::string, char> symbols_;
  std::vector<std::string> entries_;
};

// Empty if every point holds nothing.
std::string grid_of(std::string_view heading, CornerRect points,
                    const std::function<std::string(Corner)>& meaning_at) {
  Legend legend;
  std::string rows = fmt::format("{:>8}", "");
  for (std::int32_t x = points.x; x < points.right(); ++x) rows += std::to_string(std::abs(x) % 10);
  for_each_point(points, [&](Corner point) {
    if (point.x == points.x) rows += fmt::format("\n{:>7} ", point.y);
    rows += legend.symbol_for(meaning_at(point));
  });
  if (legend.size() > 1)
    return fmt::format("{}, {}. {}\n{}\n", heading, span_of(points), legend.text(), rows);
  const std::string only = meaning_at({points.x, points.y});
  return only == nothing ? "" : fmt::format("{}: all {}\n", heading, only);
}

std::string grids_of(const Map& map, CellRect cells, const Layer& layer) {
  const auto name_of = [&](TerrainId id) {
    const Terrain* terrain = map.outline.find(id);
    return terrain == nullptr ? std::string(nothing) : literal(terrain->name);
  };
  const TileLayer& tiles = map.tiles.at(layer.id);
  const auto on_corner = [&](Corner corner) { return name_of(tiles.at(corner)); };
  const auto on_cell = [&](Corner cell) {
    const TerrainId terrain = map.cell_grid(layer.id).at(cell);
    const Tile tile = tiles.tile_at({cell.x, cell.y});
    if (terrain != no_terrain || tile == derived_tile) return name_of(terrain);
    return fmt::format("tile {}", raw(tile));
  };
  const std::string name = literal(layer.name);
  return grid_of("Corners of the layer " + name, corners_of(cells), on_corner) +
         grid_of("Cells of the layer " + name, points_of(cell_grid_of(layer.id), cells), on_cell);
}

}  // namespace

std::string area_grid(const Map& map, CellRect cells, const std::vector<const Layer*>& layers) {
  if (std::max(cells.width, cells.height) > grid_side_max) {
    throw Refused(
        v1::Refusal::TOO_LARGE,
        "A grid shows up to {0}x{0} cells, and this area has {1}x{2}. Give a smaller width and height, "
        "or ask for a picture.",
        grid_side_max, cells.width, cells.height);
  }
  std::string text;
  for (const Layer* layer : layers) {
    if (text.size() > grid_bytes_max) return text + "More layers follow. Give `layer` to see one of them.\n";
    if (layer->kind == LayerKind::tiles) text += grids_of(map, cells, *layer);
  }
  return text.empty() ? "There is no terrain and no tile here.\n" : text;
}

}  // namespace cotile::api::mcp
