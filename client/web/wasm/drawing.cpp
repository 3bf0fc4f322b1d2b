// What the map looks like, and where its cells are drawn. src/engine/map_queries.ts describes each call.

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <vector>

#include "bridge.pb.h"
#include "client/web/wasm/client.hpp"
#include "common/map/projection.hpp"
#include "common/view/cell_tiles.hpp"
#include "common/view/draw_list.hpp"
#include "common/view/wang_lookup.hpp"
#include "common/wire/convert.hpp"

namespace cotile::web {
namespace {

// The source before the viewport clipped it. For a terrain's tile that is not known, and the clipped one
// serves.
PixelRect whole_source(const Outline& outline, const Draw& draw) {
  if (const Sprite* sprite = outline.find(draw.sprite)) return sprite->source;
  if (const Tileset* tileset = tileset_of(outline.tilesets, draw.tile))
    return picture_of(*tileset, draw.tile).source;
  if (const Layer* layer = outline.find(draw.image_layer))
    return {0, 0, layer->style.image_size.width, layer->style.image_size.height};
  return draw.source;
}

template <typename... Numbers>
void append_doubles(std::string& out, Numbers... numbers) {
  const std::array doubles{static_cast<double>(numbers)...};
  const auto bytes = std::bit_cast<std::array<char, sizeof(doubles)>>(doubles);
  out.append(bytes.data(), bytes.size());
}

void add_draw(bridge::Draws& draws, const Draw& draw) {
  const Outline& outline = shown_map().outline;
  const ImageId& image = image_of(outline, draw);
  const auto index = std::ranges::find(draws.images(), image) - draws.images().begin();
  if (index == draws.images_size()) draws.add_images(image);

  std::string& out = *draws.mutable_numbers();
  const auto append_rect = [&](const auto& rect) {
    append_doubles(out, rect.x, rect.y, rect.width, rect.height);
  };
  append_doubles(out, index);
  append_rect(draw.source);
  append_rect(whole_source(outline, draw));
  append_rect(draw.target);
  append_doubles(out, draw.rotation, draw.flips.x, draw.flips.y, draw.tint);
  append_doubles(out, raw(renumbered(outline.tilesets, draw.tile)));
}

// Empty for a tile that the map lacks.
v1::Tileset::Picture picture_message(Tile tile) {
  v1::Tileset::Picture message;
  if (const Tileset* tileset = tileset_of(shown_map().outline.tilesets, tile)) {
    const TilePicture picture = picture_of(*tileset, tile);
    message.set_image(picture.image);
    message.set_source(to_message(picture.source));
  }
  return message;
}

bridge::ExactPoint point_message(ExactPoint point) {
  bridge::ExactPoint message;
  message.set_x(point.x);
  message.set_y(point.y);
  return message;
}

// The page may project before the first outline has come, when a cell has no size to divide by.
const Outline& projected_outline() {
  static const Outline placeholder{.tile = {1, 1}};
  return shown_map().outline.tile.width > 0 ? shown_map().outline : placeholder;
}

}  // namespace

bridge::Draws list_draws(const v1::Rect& viewport) {
  bridge::Draws draws;
  for (const Draw& draw : draw_list(shown_map(), rect_from<PixelRect>(viewport))) add_draw(draws, draw);
  return draws;
}

bridge::Draws draw_object(const v1::Object& object) {
  bridge::Draws draws;
  if (const auto draw = object_draw(shown_map().outline, from_message(object), {})) add_draw(draws, *draw);
  return draws;
}

bridge::Ids list_shown_layers(const bridge::Nothing& /*request*/) {
  bridge::Ids message;
  for (const Layer* layer : shown_layers(shown_map().outline)) message.add_ids(raw(layer->id));
  return message;
}

v1::Point layer_offset(const bridge::Id& layer) {
  return to_message(offset_of(LayerId{layer.id()}));
}

bridge::Id renumber_tile(const bridge::Id& tile) {
  bridge::Id message;
  message.set_id(raw(renumbered(shown_map().outline.tilesets, Tile{tile.id()})));
  return message;
}

v1::Tileset::Picture tile_picture(const bridge::Id& tile) {
  return picture_message(Tile{tile.id()});
}

v1::Tileset::Picture corner_set_picture(const bridge::Id& request) {
  const auto terrain = static_cast<TerrainId>(request.id());
  const Outline& outline = shown_map().outline;
  for (const CornerSet& set : outline.corner_sets) {
    if (set.kind != TerrainKind::corner && std::ranges::count(set.terrains, terrain) > 0)
      return picture_message(WangLookup(set, outline.terrains).pick(terrain, full_mask_of(set.kind), 0));
  }
  CellTiles rule{outline, Layer{}};
  const std::vector<CellTile>& tiles = rule.at({}, {terrain, terrain, terrain, terrain});
  return picture_message(tiles.empty() ? no_tile : tiles.front().plain);
}

bridge::ExactPoint spot_to_pixel(const bridge::ExactPoint& spot) {
  return point_message(pixel_at({spot.x(), spot.y()}, projected_outline()));
}

bridge::ExactPoint pixel_to_spot(const bridge::ExactPoint& pixel) {
  return point_message(grid_at({pixel.x(), pixel.y()}, projected_outline()));
}

v1::Rect cells_to_pixels(const v1::Rect& cells) {
  return to_message(pixels_of(rect_from<CellRect>(cells), projected_outline()));
}

v1::Rect pixels_to_cells(const v1::Rect& pixels) {
  return to_message(cells_touching(rect_from<PixelRect>(pixels), projected_outline()));
}

v1::Rect cells_to_showing_pixels(const v1::Rect& cells) {
  return to_message(pixels_showing(projected_outline(), rect_from<CellRect>(cells)));
}

v1::Rect pixels_to_showing_cells(const v1::Rect& pixels) {
  return to_message(cells_showing_in(projected_outline(), rect_from<PixelRect>(pixels)));
}

}  // namespace cotile::web
