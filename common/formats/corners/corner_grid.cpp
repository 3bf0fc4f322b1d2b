#include "common/formats/corners/corner_grid.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>

#include "common/formats/corners/placeholder.hpp"
#include "common/image/png.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/tools/block.hpp"
#include "common/starter/starter.hpp"

namespace cotile {
namespace {

CellRect bounds_of(std::int32_t width, std::size_t corners) {
  const auto height = width == 0 ? 0 : static_cast<std::int32_t>(corners / static_cast<std::size_t>(width));
  if (std::min(width, height) < 2 || std::max(width, height) > map_side_max + 1) {
    throw FormatError(
        fmt::format("It has {}x{} corners. A map has 2 to {} a side.", width, height, map_side_max + 1));
  }
  return {0, 0, width - 1, height - 1};
}

}  // namespace

TerrainId CornerGrid::terrain(std::string_view name, std::optional<Rgba> colour) {
  if (const auto known = ids_.find(name); known != ids_.end()) return known->second;
  if (kinds_.size() == raw(last_terrain)) {
    throw FormatError(
        fmt::format("It has over {} terrains or colours. Reduce them, and in a picture turn off smoothing.",
                    raw(last_terrain)));
  }
  kinds_.push_back({std::string(name), colour.value_or(placeholder_colour(name))});
  return ids_[std::string(name)] = static_cast<TerrainId>(kinds_.size());
}

void CornerGrid::add(TerrainId terrain) {
  if (std::ssize(corners_) == exchange_cells_max) {
    throw FormatError(fmt::format("It has over {} corners. Split it into several maps.", exchange_cells_max));
  }
  corners_.push_back(terrain);
}

bool CornerGrid::ends_empty() const {
  const auto row = static_cast<std::size_t>(width);
  bool column_empty = true;
  for (std::size_t last = row - 1; last < corners_.size(); last += row) {
    column_empty = column_empty && corners_[last] == no_terrain;
  }
  return column_empty || std::ranges::count(std::span(corners_).last(row), no_terrain) == width;
}

Import CornerGrid::to_map(const KeepImage& keep) const {
  const CellRect bounds = bounds_of(width, corners_.size());
  Import import{starter_map(bounds, starter_tile, "",
                            [&](const StarterImage& image) { return keep(image.png, image.size); })};
  std::vector<Terrain>& terrains = import.map.outline.terrains;

  std::array<TerrainId, 256> id_in_map{};
  std::vector<std::string_view> placeholders;
  for (const Kind& kind : kinds_) {
    auto terrain = std::ranges::find(terrains, kind.name, &Terrain::name);
    if (terrain == terrains.end()) {
      if (terrains.size() == raw(last_terrain)) {
        throw FormatError(
            fmt::format("With the starter terrains it has over {}. Reduce them.", raw(last_terrain)));
      }
      const auto id = static_cast<TerrainId>(terrains.size() + 1);
      terrain = terrains.insert(terrains.end(), {id, kind.name});
    }
    if (terrain->sheet.tiles.empty() || terrain->is_on_cells()) {
      terrain->sheet = placeholder_sheet(kind.colour, starter_tile, keep);
      placeholders.emplace_back(kind.name);
    }
    id_in_map.at(raw(ids_.at(kind.name))) = terrain->id;
  }
  if (!placeholders.empty()) {
    import.warnings.push_back(
        fmt::format("These terrains have placeholder art until you give them sheets: {}.",
                    fmt::join(placeholders, ", ")));
  }

  if (ends_empty()) {
    import.warnings.emplace_back(
        "The last row or column of corners is empty. If a spreadsheet added it, resize the map.");
  }

  std::vector<TerrainId> row(static_cast<std::size_t>(width));
  for (std::int32_t y = 0; y <= bounds.height; ++y) {
    std::ranges::transform(
        std::span(corners_).subspan(row.size() * static_cast<std::size_t>(y), row.size()), row.begin(),
        [&](TerrainId id) { return id == no_terrain ? skipped_corner : id_in_map.at(raw(id)); });
    import.map.tiles.at(starter_ground).write(block_footprint({0, y, width, 1}, row, corners_of(bounds)));
  }
  return import;
}

CornerGrid read_colours(std::string_view png) {
  const Image image = decode_png(png);
  CornerGrid grid;
  grid.width = image.size().width;
  Rgba previous;
  TerrainId terrain = no_terrain;
  for_each_point(image.rect(), [&](Pixel pixel) {
    const Rgba colour = image.at(pixel);
    if (colour != previous) {
      const std::string name = fmt::format("{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
      terrain = colour.alpha < 128 ? no_terrain
                                   : grid.terrain(name, Rgba{colour.red, colour.green, colour.blue, 255});
      previous = colour;
    }
    grid.add(terrain);
  });
  return grid;
}

}  // namespace cotile
