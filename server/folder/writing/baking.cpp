#include "server/folder/writing/baking.hpp"

#include "common/formats/folder/state.hpp"
#include "common/formats/tiled/tilesets/sheet_tileset.hpp"
#include "common/formats/tiled/tilesets/tileset_writer.hpp"
#include "common/image/png.hpp"
#include "common/image/render.hpp"
#include "common/map/projection.hpp"
#include "server/store/maps/images.hpp"

namespace cotile::folder {

CellStacks::CellStacks(const Map& map, const Layer& layer)
    : corners(map.tiles.at(layer.id)),
      cells(map.cell_grid(layer.id)),
      below_(map.outline, layer),
      on_top_(map.outline, layer.id, cells) {}

const std::vector<CellTile>& CellStacks::at(Cell cell) {
  stack_ = below_.at(cell, corners.at(cell), corners.tile_at(cell));
  if (const std::optional<CellTile> top = on_top_.at(cell)) stack_.push_back(*top);
  return stack_;
}

std::optional<Tile> CellStacks::single_tile_at(Cell cell) {
  const std::vector<CellTile>& stack = at(cell);
  if (stack.empty()) return no_tile;
  return stack.size() == 1 && stack.front().terrain == nullptr ? std::optional(stack.front().plain)
                                                               : std::nullopt;
}

Baker::Baker(const Outline& outline, stored::FileRecord& record) : outline_(outline), record_(record) {
  for (int index = 0; index < record.baked_size(); ++index)
    indexes_.emplace(key_of(record.baked(index)), index);
}

Baker::Key Baker::key_of(const Baked& tile) {
  Key key{{}, tile.time_ms()};
  for (const Baked::Part& part : tile.parts())
    key.first.push_back({part.terrain(), part.mask(), part.variant(), part.tile()});
  return key;
}

Tile Baker::tile_for(CellStacks& stacks, Cell cell) {
  Baked baked;
  for (const CellTile& shown : stacks.at(cell)) {
    Baked::Part& part = *baked.add_parts();
    part.set_tile(raw(shown.plain));
    if (shown.terrain == nullptr) continue;
    const std::vector<SheetTile>& tiles = shown.terrain->sheet.tiles;
    part.set_terrain(raw(shown.terrain->id));
    part.set_mask(shown.tile->mask);
    part.set_variant(static_cast<std::uint32_t>(
        shown.tile - &*std::ranges::find(tiles, shown.tile->mask, &SheetTile::mask)));
  }
  const auto add = [&] {
    const auto [found, is_new] = indexes_.emplace(key_of(baked), record_.baked_size());
    if (!is_new) return found->second;
    Baked& added = *record_.add_baked() = baked;
    for (const TerrainId terrain : stacks.corners.at(cell))
      added.mutable_corners()->push_back(static_cast<char>(terrain));
    added.set_cell_terrain(raw(stacks.cells.at(Corner{cell.x, cell.y})));
    return found->second;
  };
  const std::uint32_t index = add();
  if (checked_.insert(index).second) {
    const std::vector<std::uint64_t> times = frame_times(baked);
    for (std::size_t frame = 0; frame + 1 < times.size(); ++frame) {
      baked.set_time_ms(times[frame]);
      add();
    }
  }
  return Tile{first_baked_number + index};
}

std::vector<Draw> Baker::draws_of(const Baked& tile) const {
  const PixelRect cell = pixels_of({0, 0, 1, 1}, outline_);
  std::vector<Draw> draws;
  for (const Baked::Part& part : tile.parts()) {
    CellTile shown{.terrain = outline_.find(static_cast<TerrainId>(part.terrain())),
                   .plain = Tile{part.tile()}};
    if (shown.terrain != nullptr) {
      const auto variants =
          std::ranges::equal_range(shown.terrain->sheet.tiles, part.mask(), {}, &SheetTile::mask);
      if (part.variant() >= variants.size()) continue;
      shown.tile = &variants[part.variant()];
    }
    if (std::optional<Draw> draw = draw_of(outline_, shown, {0, 0}, tile.time_ms())) {
      draw->target.x -= cell.x;
      draw->target.y -= cell.y;
      draws.push_back(*draw);
    }
  }
  return draws;
}

std::vector<std::uint64_t> Baker::frame_times(Baked tile) const {
  constexpr std::size_t frames_max = 16;
  const std::vector<Draw> first = draws_of(tile);
  std::vector<std::uint64_t> times;
  for (std::vector<Draw> draws = first; times.empty() || (draws != first && times.size() < frames_max);
       draws = draws_of(tile)) {
    std::erase_if(draws, [](const Draw& draw) { return draw.remaining_ms == 0; });
    if (draws.empty()) return {};
    tile.set_time_ms(
        times.emplace_back(tile.time_ms() + std::ranges::min(draws, {}, &Draw::remaining_ms).remaining_ms));
  }
  return times;
}

Tileset Baker::measures(const std::string& name) const {
  const std::int32_t columns = tiled::generated_columns(outline_.tile);
  const std::int32_t rows = (record_.baked_size() + columns - 1) / columns;
  if (std::int64_t{rows} * columns * outline_.tile.width * outline_.tile.height > image_pixels_max)
    throw tiled::Fault(
        "Its terrains stack in so many ways that they do not fit one image. Paint them on more layers.");
  return {.name = name,
          .count = static_cast<std::uint32_t>(rows * columns),
          .tile = outline_.tile,
          .image_size = {columns * outline_.tile.width, rows * outline_.tile.height},
          .columns = columns};
}

void Baker::write(tiled::Node node, const std::string& name, Folder& folder, ImagePaths& images,
                  const std::string& stem) const {
  const Tileset grid = measures(name);
  tiled::write_measures(node, grid);
  std::vector<std::vector<Draw>> draws;
  std::string recipe = fmt::format("{}x{}", grid.tile.width, grid.tile.height);
  for (const Baked& tile : record_.baked()) {
    for (const Draw& draw : draws.emplace_back(draws_of(tile)))
      recipe += fmt::format(" {} {} {} {}", image_of(outline_, draw), draw.source.x, draw.source.y,
                            draw.source.width);
    recipe += ';';
  }
  const auto paint = [&] {
    std::map<ImageId, Image> art;
    Image sheet(grid.image_size);
    for (std::int32_t index = 0; index < record_.baked_size(); ++index) {
      Image tile(grid.tile);
      for (const Draw& draw : draws[static_cast<std::size_t>(index)]) {
        const ImageId& id = image_of(outline_, draw);
        if (!art.contains(id)) art[id] = decode_png(read_image(folder.reader, id).value());
        draw_on(tile, art.at(id), draw);
      }
      const Pixel corner{index % grid.columns * grid.tile.width, index / grid.columns * grid.tile.height};
      for_each_point(tile.rect(), [&](Pixel pixel) {
        sheet.at({corner.x + pixel.x, corner.y + pixel.y}) = tile.at(pixel);
      });
    }
    return encode_png(sheet);
  };
  const std::string owner(baked_owner);
  tiled::add_image_element(node, images.source_of(owner, hash_of_file(recipe), stem, paint), grid.image_size);

  for (const std::uint32_t index : checked_) {
    Baked frame = record_.baked(static_cast<int>(index));
    tiled::Node animation;
    for (const std::uint64_t end : frame_times(frame)) {
      if (animation.empty()) {
        const tiled::Node tile = node.append_child("tile");
        tiled::set_number(tile, "id", index);
        animation = tiled::child_or_new(tile, "animation");
      }
      const tiled::Node entry = animation.append_child("frame");
      tiled::set_number(entry, "tileid", indexes_.at(key_of(frame)));
      tiled::set_number(entry, "duration", static_cast<double>(end - frame.time_ms()));
      frame.set_time_ms(end);
    }
  }
}

}  // namespace cotile::folder
