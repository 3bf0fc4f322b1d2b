#include "cotile/view/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "cotile/view/cell_tiles.hpp"

namespace cotile {
namespace {

// Sums of 256ths are exact in a double, so scrolling can never round a sprite's edge another way.
double snap(double pixels) {
  constexpr double steps_per_pixel = 256;
  return std::round(pixels * steps_per_pixel) / steps_per_pixel;
}

ScreenRect screen_rect(PixelRect rect) {
  return {.x = static_cast<double>(rect.x),
          .y = static_cast<double>(rect.y),
          .width = static_cast<double>(rect.width),
          .height = static_cast<double>(rect.height)};
}

// `draw` comes with its target in map pixels, and with a bounding box that touches the viewport.
void add(DrawList& list, Draw draw, PixelRect viewport) {
  if (is_pixel_for_pixel(draw)) {
    const Pixel position{static_cast<std::int32_t>(draw.target.x), static_cast<std::int32_t>(draw.target.y)};
    const std::optional<Clipped> part = clip(draw.source, position, viewport, draw.flips);
    if (!part) return;
    draw.source = part->source;
    draw.target = screen_rect({part->screen.x, part->screen.y, part->source.width, part->source.height});
  } else {
    draw.target.x -= viewport.x;
    draw.target.y -= viewport.y;
  }
  list.push_back(draw);
}

Draw tile_draw(CellTile tile, Cell cell, PixelSize map_tile) {
  const PixelSize size = tile.terrain->sheet.tile;
  return {.terrain = tile.terrain->id,
          .source = {tile.tile->source.x, tile.tile->source.y, size.width, size.height},
          .target = screen_rect(pixels_of({cell.x, cell.y, 1, 1}, map_tile))};
}

Draw sprite_draw(const Sprite& sprite, const Object& object) {
  return {.sprite = sprite.id,
          .source = sprite.source,
          .target = {snap(object.x), snap(object.y), snap(object.width), snap(object.height)},
          .rotation = object.rotation,
          .flips = {object.flip_x, object.flip_y}};
}

void add_tiles(DrawList& list, const Map& map, const Layer& layer, PixelRect viewport) {
  const Outline& outline = map.outline;
  const TileLayer& grid = map.tiles.at(layer.id);
  const CellRect visible = intersection(cells_touching(viewport, outline.tile), outline.bounds);
  CellTiles rule{outline, layer};

  for_each_point(chunks_touching(visible), [&](ChunkPosition position) {
    const Chunk& chunk = grid.chunk(position);
    const CellRect cells = cells_of(position);
    for_each_point(intersection(cells, visible), [&](Cell cell) {
      const CellCorners corners = chunk.at(Cell{cell.x - cells.x, cell.y - cells.y});
      for (const CellTile tile : rule.at(cell, corners))
        add(list, tile_draw(tile, cell, outline.tile), viewport);
    });
  });
}

void add_sprites(DrawList& list, const Map& map, const Layer& layer, PixelRect viewport) {
  for (const Object* object : objects_touching(map, layer, viewport)) {
    if (const Sprite* sprite = map.outline.find(object->sprite))
      add(list, sprite_draw(*sprite, *object), viewport);
  }
}

void add_layer(DrawList& list, const Map& map, const Layer& layer, PixelRect viewport) {
  switch (layer.kind) {
    case LayerKind::tiles:
      add_tiles(list, map, layer, viewport);
      break;
    case LayerKind::scenery:
      add_sprites(list, map, layer, viewport);
      break;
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
  std::ranges::sort(objects, {},
                    [](const Object* object) { return std::pair{object->y + object->height, object->id}; });
  return objects;
}

DrawList draw_list(const Map& map, const Layer& layer, PixelRect viewport) {
  DrawList list;
  add_layer(list, map, layer, viewport);
  return list;
}

DrawList draw_list(const Map& map, PixelRect viewport) {
  DrawList list;
  for (const Layer& layer : map.outline.layers) {
    if (!layer.hidden) add_layer(list, map, layer, viewport);
  }
  return list;
}

const ImageId& image_of(const Outline& outline, const Draw& draw) {
  if (draw.sprite != no_sprite) return outline.find(draw.sprite)->image;
  return outline.find(draw.terrain)->sheet.image;
}

}  // namespace cotile
