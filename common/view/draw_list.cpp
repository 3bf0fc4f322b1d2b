#include "common/view/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <span>
#include <tuple>

#include "common/map/projection.hpp"
#include "common/view/cell_tiles.hpp"
#include "common/view/layer_tiles.hpp"
#include "common/view/render_options.hpp"

namespace cotile {
namespace {

// Sums of 256ths are exact in a double, so scrolling can never round a sprite's edge another way.
double snap(double pixels) {
  constexpr double steps_per_pixel = 256;
  return std::round(pixels * steps_per_pixel) / steps_per_pixel;
}

std::uint32_t with_opacity(std::uint32_t tint, double opacity) {
  return (static_cast<std::uint32_t>(std::lround((tint >> 24U) * opacity)) << 24U) | (tint & 0xFF'FFFFU);
}

ScreenRect screen_rect(PixelRect rect) {
  return {.x = static_cast<double>(rect.x),
          .y = static_cast<double>(rect.y),
          .width = static_cast<double>(rect.width),
          .height = static_cast<double>(rect.height)};
}

std::int32_t furthest_offset(const Outline& outline) {
  std::int32_t furthest = 0;
  for (const Layer& layer : outline.layers) {
    if (layer.kind == LayerKind::image) continue;
    const Pixel offset = placement_of(outline, layer).offset;
    furthest = std::max({furthest, std::abs(offset.x), std::abs(offset.y)});
  }
  return furthest;
}

// A cell terrain's tile depends on the cells round it.
std::int32_t neighbours_needed(const Outline& outline) {
  return outline.has_cell_terrains() ? 1 : 0;
}

// `draw` comes with its target in map pixels.
void add(DrawList& list, Draw draw, PixelRect viewport) {
  if (is_pixel_for_pixel(draw)) {
    const Pixel position{static_cast<std::int32_t>(draw.target.x), static_cast<std::int32_t>(draw.target.y)};
    const std::optional<Clipped> part = clip(draw.source, position, viewport, draw.flips);
    if (!part) return;
    draw.source = part->source;
    draw.target = screen_rect({part->screen.x, part->screen.y, part->source.width, part->source.height});
  } else {
    const auto [x, y, width, height] = draw.target;
    const Object box{.x = x, .y = y, .width = width, .height = height, .rotation = draw.rotation};
    if (!overlaps(extent_of(box), viewport)) return;
    draw.target.x -= viewport.x;
    draw.target.y -= viewport.y;
  }
  list.push_back(draw);
}

// The tile's frame at that time. Without a time, animations stand still.
ShownFrame shown_at(const Outline& outline, Tile tile, AnimationTime time) {
  const Tileset* tileset = tileset_of(outline.tilesets, tile);
  if (tileset == nullptr || tileset->tiles.empty()) return {tile};
  return time ? frame_at(*tileset, tile, *time) : ShownFrame{frame_at(*tileset, tile, 0).tile};
}

// The bottom left of the cell's box. Where that lies between pixels, it is rounded as Tiled rounds it.
Pixel foot_of(Cell cell, const Outline& outline) {
  const PixelRect box = pixels_of({cell.x, cell.y, 1, 1}, outline);
  if (outline.stagger) return {box.x, box.y + (outline.tile.height / 2 * 2)};
  if (!outline.isometric_origin) return {box.x, box.bottom()};
  return {box.right() - outline.tile.width, box.y + outline.tile.height + (outline.tile.height % 2)};
}

// Swapping x and y is a flip and a quarter turn, which swaps the other flips and the sides too. The picture
// keeps its bottom left corner.
void swap_axes(Draw& draw) {
  const double radians = draw.rotation * std::numbers::pi / 180;
  const double shift = (draw.target.height - draw.target.width) / 2;
  draw.target.x += snap(shift * (std::cos(radians) - std::sin(radians)));
  draw.target.y += snap(shift * (std::sin(radians) + std::cos(radians)));
  draw.flips = {draw.flips.y, !draw.flips.x};
  draw.rotation += 90;
}

void fit_in_proportion(Draw& draw) {
  ScreenRect& box = draw.target;
  const double scale = std::min(box.width / draw.source.width, box.height / draw.source.height);
  const double width = draw.source.width * scale;
  const double height = draw.source.height * scale;
  box = {snap(box.x + ((box.width - width) / 2)), snap(box.y + ((box.height - height) / 2)), width, height};
}

void add_tiles(DrawList& list, const Map& map, const Layer& layer, PixelRect viewport, AnimationTime time) {
  const Outline& outline = map.outline;
  LayerTiles tiles(map, layer, cells_touching(grown(viewport, overhang(outline)), outline));
  for_each_cell_back_to_front(tiles.cells(), outline, [&](Cell cell) {
    if (tiles.plain_at(cell) == no_tile) return;
    for (const CellTile tile : tiles.at(cell)) {
      if (const std::optional<Draw> draw = draw_of(outline, tile, cell, time)) add(list, *draw, viewport);
    }
  });
}

void add_objects(DrawList& list, const Map& map, const Layer& layer, PixelRect viewport, AnimationTime time) {
  for (const Object* object : objects_touching(map, layer, viewport)) {
    if (object->hidden) continue;
    if (const std::optional<Draw> draw = object_draw(map.outline, *object, time)) add(list, *draw, viewport);
  }
}

void add_image(DrawList& list, const Layer& layer, PixelRect viewport) {
  const auto [width, height] = layer.style.image_size;
  if (layer.style.image.empty()) return;
  Rect<unit::Cells> copies = coarsen<unit::Cells>(viewport, width, height);
  if (!layer.style.repeat_x) copies = {0, copies.y, 1, copies.height};
  if (!layer.style.repeat_y) copies = {copies.x, 0, copies.width, 1};
  for_each_point(copies, [&](Cell copy) {
    const PixelRect target{copy.x * width, copy.y * height, width, height};
    add(list, {.image_layer = layer.id, .source = {0, 0, width, height}, .target = screen_rect(target)},
        viewport);
  });
}

// A layer that is offset is seen through a viewport that is offset the other way.
PixelRect shifted_back(PixelRect viewport, Pixel offset) {
  return {viewport.x - offset.x, viewport.y - offset.y, viewport.width, viewport.height};
}

void add_layer(DrawList& list, const Map& map, const Layer& layer, PixelRect viewport, AnimationTime time) {
  const Placement placement = placement_of(map.outline, layer);
  const PixelRect seen = shifted_back(viewport, placement.offset);
  const std::size_t first = list.size();
  if (layer.kind == LayerKind::tiles) add_tiles(list, map, layer, seen, time);
  if (layer.kind == LayerKind::scenery) add_objects(list, map, layer, seen, time);
  if (layer.kind == LayerKind::image) add_image(list, layer, seen);
  const Blend blend = blend_of(map.outline, layer);
  for (Draw& draw : std::span(list).subspan(first)) {
    draw.tint =
        draw.tint == no_tint ? placement.tint : with_opacity(placement.tint, (draw.tint >> 24U) / 255.0);
    draw.blend = blend;
  }
}

}  // namespace

bool is_pixel_for_pixel(const Draw& draw) {
  const ScreenRect& target = draw.target;
  return draw.rotation == 0 && target.width == draw.source.width && target.height == draw.source.height &&
         target.x == std::floor(target.x) && target.y == std::floor(target.y);
}

std::vector<const Object*> objects_touching(const Map& map, const Layer& layer, PixelRect area) {
  std::vector<const Object*> objects;
  map.scenery.for_each_touching(area, [&](const Object& object) {
    if (object.layer == layer.id) objects.push_back(&object);
  });
  std::ranges::sort(objects, {}, [&](const Object* object) {
    const double bottom = layer.style.listed_order ? 0 : object->y + object->height;
    return std::tuple{object->z, bottom, object->order == 0, object->order, object->id};
  });
  return objects;
}

DrawList draw_list(const Map& map, const Layer& layer, PixelRect viewport, AnimationTime time) {
  DrawList list;
  add_layer(list, map, layer, viewport, time);
  return list;
}

DrawList draw_list(const Map& map, PixelRect viewport) {
  DrawList list;
  for (const Layer* layer : shown_layers(map.outline)) add_layer(list, map, *layer, viewport, std::nullopt);
  return list;
}

CellRect cells_showing_in(const Outline& outline, PixelRect viewport) {
  return grown(cells_touching(grown(viewport, overhang(outline) + furthest_offset(outline)), outline),
               neighbours_needed(outline));
}

PixelRect pixels_showing(const Outline& outline, CellRect cells) {
  return grown(pixels_of(grown(cells, neighbours_needed(outline)), outline),
               overhang(outline) + furthest_offset(outline));
}

std::optional<Draw> draw_of(const Outline& outline, Tile tile, Cell cell) {
  const Tileset* tileset = tileset_of(outline.tilesets, tile);
  if (tileset == nullptr) return std::nullopt;
  Draw draw{.tile = Tile{number_of(tile)},
            .source = picture_of(*tileset, tile).source,
            .flips = {(raw(tile) & tile_flip_x) != 0, (raw(tile) & tile_flip_y) != 0}};
  const TileFit fit = fit_of(outline, *tileset, {draw.source.width, draw.source.height});
  const double width = draw.source.width * fit.scale_x;
  const double height = draw.source.height * fit.scale_y;
  // Its box stands on its cell's bottom left.
  const Pixel foot = foot_of(cell, outline);
  draw.target = {snap(foot.x + (tileset->offset.x * fit.scale_x) + ((fit.box.width - width) / 2)),
                 snap(foot.y + (tileset->offset.y * fit.scale_y) - ((fit.box.height + height) / 2)), width,
                 height};
  const bool is_diagonal = (raw(tile) & tile_flip_diagonal) != 0;
  if (outline.stagger && outline.stagger->hexagonal) {
    draw.rotation = (is_diagonal ? 60 : 0) + ((raw(tile) & tile_turn_120) != 0 ? 120 : 0);
  } else if (is_diagonal) {
    swap_axes(draw);
  }
  return draw;
}

std::optional<Draw> draw_of(const Outline& outline, CellTile tile, Cell cell, AnimationTime time) {
  if (tile.terrain == nullptr) {
    const ShownFrame frame = shown_at(outline, tile.plain, time);
    std::optional<Draw> draw = draw_of(outline, frame.tile, cell);
    if (draw) draw->remaining_ms = frame.remaining_ms;
    return draw;
  }
  const Sheet& sheet = tile.terrain->sheet;
  Draw draw{.terrain = tile.terrain->id,
            .source = {tile.tile->source.x, tile.tile->source.y, sheet.tile.width, sheet.tile.height},
            .target = screen_rect(pixels_of({cell.x, cell.y, 1, 1}, outline))};
  if (time && !sheet.frames.empty() && sheet.frame_ms != 0) {
    const Pixel shift = sheet.frames[static_cast<std::size_t>(*time / sheet.frame_ms % sheet.frames.size())];
    draw.source.x += shift.x;
    draw.source.y += shift.y;
    draw.remaining_ms = sheet.frame_ms - static_cast<std::uint32_t>(*time % sheet.frame_ms);
  }
  return draw;
}

std::optional<Draw> object_draw(const Outline& outline, const Object& object, AnimationTime time) {
  Draw draw{.target = {snap(object.x), snap(object.y), snap(object.width), snap(object.height)},
            .rotation = object.rotation,
            .flips = {object.flip_x, object.flip_y}};
  if (const Sprite* sprite = outline.find(object.sprite)) {
    draw.sprite = sprite->id;
    draw.source = sprite->source;
  } else if (const Tileset* tileset = tileset_of(outline.tilesets, object.tile)) {
    const ShownFrame frame = shown_at(outline, object.tile, time);
    draw.tile = frame.tile;
    draw.remaining_ms = frame.remaining_ms;
    draw.source = picture_of(*tileset, draw.tile).source;
    if (keeps_proportions(*tileset)) fit_in_proportion(draw);
  } else {
    return std::nullopt;
  }
  if (object.flip_diagonal) swap_axes(draw);
  draw.tint = with_opacity(no_tint, opacity_of(object));
  return draw;
}

const ImageId& image_of(const Outline& outline, const Draw& draw) {
  if (draw.image_layer != LayerId{}) return outline.find(draw.image_layer)->style.image;
  if (const Tileset* tileset = tileset_of(outline.tilesets, draw.tile)) {
    return tileset->image.empty() ? tileset->pictures.at(index_of(*tileset, draw.tile).value_or(0)).image
                                  : tileset->image;
  }
  if (draw.sprite != no_sprite) return outline.find(draw.sprite)->image;
  return outline.find(draw.terrain)->sheet.image;
}

}  // namespace cotile
