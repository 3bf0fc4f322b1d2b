#include "common/map/art/sheet_cutting.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "common/map/art/sheet_layouts.hpp"
#include "common/map/core/limits.hpp"

namespace cotile {
namespace {

constexpr std::int32_t variants_max = 64;
constexpr std::int32_t frames_max = 16;
constexpr std::int32_t listed_tiles_max = 4'096;
constexpr std::int32_t start_max = 16'384;

// Pixels allowed after the last tile and one more spacing. More suggests a wrong tile size or spacing.
constexpr std::int32_t leftover_pixels_max = 4;

// With all variants and frames, and whatever lies before its start.
CellRect block_of(const Arrangement& arrangement, const SheetCut& cut) {
  const Cell start = cut.at.value_or(Cell{});
  return {0, 0, start.x + (arrangement.columns * cut.frames), start.y + (arrangement.rows * cut.variants)};
}

PixelSize image_size_for(CellRect block, const SheetCut& cut, PixelSize tile) {
  const auto length = [&](std::int32_t count, std::int32_t side) {
    return (2 * cut.margin) + (count * side) + ((count - 1) * cut.spacing);
  };
  return {length(block.width, tile.width), length(block.height, tile.height)};
}

bool has_proportions_of(PixelSize tile, PixelSize map_tile) {
  return std::int64_t{tile.width} * map_tile.height == std::int64_t{tile.height} * map_tile.width;
}

// The size of tile at which the block fills the image: the expected one, or else one of the same proportions.
std::optional<PixelSize> filling_tile(CellRect block, const SheetCut& cut, PixelSize image,
                                      PixelSize expected) {
  const PixelSize exact = image_size_for(block, cut, expected);
  // Some packers leave out the far margin, and some add a spacing after the last tile.
  const auto is_slight = [&](std::int32_t leftover) {
    return leftover >= -cut.margin && leftover <= cut.spacing + leftover_pixels_max;
  };
  if (is_slight(image.width - exact.width) && is_slight(image.height - exact.height)) return expected;

  const PixelSize gaps = image_size_for(block, cut, {0, 0});
  const PixelSize tile{(image.width - gaps.width) / block.width, (image.height - gaps.height) / block.height};
  const bool fills = tile.width > 0 && tile.height > 0 && image_size_for(block, cut, tile) == image;
  return fills && !cut.tile && has_proportions_of(tile, expected) ? std::optional(tile) : std::nullopt;
}

// Sheets in the first four layouts are whole files, so there a leftover means a mistake. The others are
// mostly parts of larger images.
std::optional<PixelSize> fitting_tile(CellRect block, const SheetCut& cut, PixelSize image,
                                      PixelSize expected) {
  if (!cut.at) {
    const std::optional<PixelSize> filling = filling_tile(block, cut, image, expected);
    if (filling || cut.layout <= SheetLayout::warcraft) return filling;
  }
  const PixelSize needed = image_size_for(block, cut, expected);
  const bool fits = needed.width - cut.margin <= image.width && needed.height - cut.margin <= image.height;
  return fits ? std::optional(expected) : std::nullopt;
}

void sort_by_mask(std::vector<SheetTile>& tiles) {
  const auto key = [](const SheetTile& tile) {
    const Pixel first = tile.quarters.empty() ? tile.source : tile.quarters.front();
    return std::array<int, 3>{tile.mask, first.y, first.x};
  };
  std::ranges::sort(tiles, {}, key);
}

void add_frames(Sheet& sheet, const SheetCut& cut, std::int32_t block_pixels) {
  if (cut.frames == 1) return;
  const bool goes_back = cut.layout == SheetLayout::rpg_maker;
  for (std::int32_t frame = 0; frame < cut.frames; ++frame) sheet.frames.push_back({frame * block_pixels, 0});
  for (std::int32_t frame = cut.frames - 2; goes_back && frame > 0; --frame)
    sheet.frames.push_back({frame * block_pixels, 0});
  const std::uint32_t usual_ms = goes_back ? 500 : 250;
  sheet.frame_ms = cut.frame_ms != 0 ? cut.frame_ms : usual_ms;
}

Sheet sheet_of(const ImageId& image, const Arrangement& arrangement, const SheetCut& cut, PixelSize tile) {
  std::vector<SheetTile> block = tiles_of(arrangement);
  add_missing_shapes(block, arrangement.kind);
  const PixelSize pitch{tile.width + cut.spacing, tile.height + cut.spacing};
  const Cell start = cut.at.value_or(Cell{});
  Sheet sheet{.image = image, .tile = tile, .kind = arrangement.kind};
  for (std::int32_t variant = 0; variant < cut.variants; ++variant) {
    const auto in_pixels = [&](Pixel place) {
      return Pixel{cut.margin + ((start.x + place.x) * pitch.width),
                   cut.margin + ((start.y + (variant * arrangement.rows) + place.y) * pitch.height)};
    };
    for (SheetTile next : block) {
      next.source = in_pixels(next.source);
      std::ranges::transform(next.quarters, next.quarters.begin(), in_pixels);
      sheet.tiles.push_back(std::move(next));
    }
  }
  sort_by_mask(sheet.tiles);
  add_frames(sheet, cut, arrangement.columns * pitch.width);
  return sheet;
}

std::optional<SheetMisfit> check_range(const std::string& what, std::int64_t value, std::int32_t low,
                                       std::int32_t high) {
  if (value >= low && value <= high) return std::nullopt;
  return SheetMisfit{"A sheet's " + what + " cannot be " + std::to_string(value) + ". Give " +
                     std::to_string(low) + " to " + std::to_string(high) + "."};
}

std::string spelled(PixelSize size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height);
}

std::optional<SheetMisfit> check_tile_size(PixelSize tile, PixelSize map_tile) {
  if (auto misfit = check_range("tile width", tile.width, 1, tile_reach_max)) return misfit;
  if (auto misfit = check_range("tile height", tile.height, 1, tile_reach_max)) return misfit;
  if (has_proportions_of(tile, map_tile)) return std::nullopt;
  return SheetMisfit{"Tiles of " + spelled(tile) + " do not have the proportions of the map's " +
                     spelled(map_tile) + "."};
}

bool lies_in_image(const Sheet& sheet, const SheetTile& tile, PixelSize image) {
  const auto fits_with = [&](Pixel shift) {
    const std::int64_t x = std::int64_t{tile.source.x} + shift.x;
    const std::int64_t y = std::int64_t{tile.source.y} + shift.y;
    return x >= 0 && y >= 0 && x + sheet.tile.width <= image.width && y + sheet.tile.height <= image.height;
  };
  return fits_with({}) && std::ranges::all_of(sheet.frames, fits_with);
}

std::variant<Sheet, SheetMisfit> listed_sheet(const ImageId& image, PixelSize image_size, Sheet sheet,
                                              PixelSize map_tile) {
  if (auto misfit = check_tile_size(sheet.tile, map_tile)) return *misfit;
  if (auto misfit = check_range("number of tiles", std::ssize(sheet.tiles), 1, listed_tiles_max))
    return *misfit;
  if (auto misfit = check_range("number of frames", std::ssize(sheet.frames), 0, 2 * frames_max))
    return *misfit;
  if (sheet.kind > TerrainKind::edge) return SheetMisfit{"A sheet's kind is CORNER, BLOB or EDGE."};
  if (!sheet.frames.empty() && sheet.frame_ms == 0)
    return SheetMisfit{"A sheet with frames needs their duration."};
  for (SheetTile& tile : sheet.tiles) {
    const bool is_mask = sheet.kind == TerrainKind::corner ? tile.mask <= full_mask
                                                           : reduced(tile.mask, sheet.kind) == tile.mask;
    if (!is_mask) return SheetMisfit{"A sheet of that kind has no mask " + std::to_string(tile.mask) + "."};
    if (!lies_in_image(sheet, tile, image_size))
      return SheetMisfit{"The tile for mask " + std::to_string(tile.mask) + " leaves the image of " +
                         spelled(image_size) + " pixels."};
    tile.quarters.clear();
  }
  sheet.image = image;
  add_missing_shapes(sheet.tiles, sheet.kind);
  sort_by_mask(sheet.tiles);
  return sheet;
}

std::optional<SheetMisfit> check_numbers(const SheetCut& cut, PixelSize map_tile) {
  if (auto misfit = check_range("margin", cut.margin, 0, tile_side_max)) return misfit;
  if (auto misfit = check_range("spacing", cut.spacing, 0, tile_side_max)) return misfit;
  if (auto misfit = check_range("number of variants", cut.variants, 1, variants_max)) return misfit;
  if (auto misfit = check_range("number of frames", cut.frames, 1, frames_max)) return misfit;
  if (auto misfit = check_range("first column", cut.at.value_or(Cell{}).x, 0, start_max)) return misfit;
  if (auto misfit = check_range("first row", cut.at.value_or(Cell{}).y, 0, start_max)) return misfit;
  return check_tile_size(cut.tile.value_or(map_tile), map_tile);
}

}  // namespace

std::variant<Sheet, SheetMisfit> cut_sheet(const ImageId& image, PixelSize image_size, const SheetCut& cut,
                                           PixelSize map_tile) {
  if (auto misfit = check_tile_size(map_tile, map_tile)) return *misfit;
  if (cut.layout == SheetLayout::listed) return listed_sheet(image, image_size, cut.listed, map_tile);
  if (auto misfit = check_numbers(cut, map_tile)) return *misfit;

  const PixelSize expected = cut.tile.value_or(map_tile);
  std::string fitting;
  for (const Arrangement& arrangement : arrangements()) {
    if (arrangement.layout != cut.layout) continue;
    const CellRect block = block_of(arrangement, cut);
    if (const std::optional<PixelSize> tile = fitting_tile(block, cut, image_size, expected))
      return sheet_of(image, arrangement, cut, *tile);
    fitting += fitting.empty() ? std::string("the ") + arrangement.name + " layout needs " : " or ";
    fitting += spelled(image_size_for(block, cut, expected)) + " (" + std::to_string(block.width) + " by " +
               std::to_string(block.height) + " tiles)";
  }
  if (fitting.empty()) return SheetMisfit{"The sheet's layout is unknown."};
  return SheetMisfit{"The image is " + spelled(image_size) + " pixels, but with tiles of " +
                     spelled(expected) + " " + fitting +
                     ". Check the layout, its start, the tile size, margin, spacing and number of variants."};
}

}  // namespace cotile
