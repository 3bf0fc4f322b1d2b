#include "cotile/sdk/area.hpp"

#include <array>
#include <string>
#include <utility>

#include "cotile/map/limits.hpp"
#include "cotile/map/projection.hpp"
#include "cotile/proto/convert.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/sdk/edit.hpp"

namespace cotile::edit {
namespace {

template <typename Id>
std::string reference_to(Id id) {
  return fmt::format("#{}", raw(id));
}

CellRect destination(const AreaCopy& copy) {
  return {copy.to.x, copy.to.y, copy.from.width, copy.from.height};
}

void copy_corners(const Map& map, const AreaCopy& copy, LayerId layer, std::vector<v1::Edit>& edits) {
  if (copy.cut) edits.emplace_back(erase(copy.from)).mutable_erase()->set_layer(reference_to(layer));

  std::array<std::string, 256> references;  // By terrain id.
  for (const Terrain& terrain : map.outline.terrains) references[raw(terrain.id)] = reference_to(terrain.id);
  const TileLayer& tiles = map.tiles.at(layer);
  const auto terrain_at = [&](Corner corner) -> std::string_view {
    const Corner source{corner.x - copy.to.x + copy.from.x, corner.y - copy.to.y + copy.from.y};
    return references[raw(tiles.at(source))];
  };
  for (v1::Edit& band : blocks(corners_of(destination(copy)), terrain_at)) {
    band.mutable_block()->set_layer(reference_to(layer));
    edits.push_back(std::move(band));
  }
}

// After the corners, whose writing drops overrides. A row at a time keeps each stamp within its limit.
void copy_overrides(const Map& map, const AreaCopy& copy, LayerId layer, std::vector<v1::Edit>& edits) {
  const TileLayer& tiles = map.tiles.at(layer);
  for (std::int32_t row = 0; row < copy.from.height; ++row) {
    v1::Stamp stamp;
    bool overridden = false;
    for_each_point(CellRect{copy.from.x, copy.from.y + row, copy.from.width, 1}, [&](Cell cell) {
      stamp.add_tiles(raw(tiles.tile_at(cell)));
      overridden = overridden || tiles.tile_at(cell) != derived_tile;
    });
    if (!overridden) continue;
    stamp.set_layer(reference_to(layer));
    *stamp.mutable_cell() = to_message(Cell{copy.to.x, copy.to.y + row});
    stamp.set_width(copy.from.width);
    *edits.emplace_back().mutable_stamp() = std::move(stamp);
  }
}

bool centred_in(const Object& object, CellRect cells, const Outline& outline) {
  const auto [x, y] = grid_at({object.x + (object.width / 2), object.y + (object.height / 2)}, outline);
  return x >= cells.x && x < cells.right() && y >= cells.y && y < cells.bottom();
}

v1::Edit twin_of(const Object& object, double x, double y) {
  v1::Edit edit = object.sprite == no_sprite ? place(static_cast<v1::Object::Shape>(object.shape), {})
                                             : place(reference_to(object.sprite), {});
  v1::Place& twin = *edit.mutable_place();
  if (object.tile != no_tile) twin.set_tile(raw(object.tile));
  twin.set_layer(reference_to(object.layer));
  twin.set_x(x);
  twin.set_y(y);
  twin.set_width(object.width);
  twin.set_height(object.height);
  twin.set_rotation(object.rotation);
  twin.set_flip_x(object.flip_x);
  twin.set_flip_y(object.flip_y);
  twin.set_name(object.name);
  twin.mutable_properties()->insert(object.properties.begin(), object.properties.end());
  return edit;
}

// Unlike move(), it keeps fractions of a pixel.
v1::Edit moved(const Object& object, double x, double y) {
  v1::Edit edit = move(object.id, {});
  edit.mutable_change_object()->set_x(x);
  edit.mutable_change_object()->set_y(y);
  return edit;
}

void copy_objects(const Map& map, const AreaCopy& copy, LayerId layer, std::vector<v1::Edit>& edits) {
  const PixelRect from = pixels_of(copy.from, map.outline);
  const PixelRect to = pixels_of(destination(copy), map.outline);
  map.scenery.for_each_touching(from, [&](const Object& object) {
    if (object.layer != layer || !centred_in(object, copy.from, map.outline)) return;
    const double x = object.x + (to.x - from.x);
    const double y = object.y + (to.y - from.y);
    edits.push_back(copy.cut ? moved(object, x, y) : twin_of(object, x, y));
  });
}

}  // namespace

void check_copy(const Outline& outline, const AreaCopy& copy) {
  const CellRect bounds = outline.bounds;
  for (const CellRect cells : {copy.from, destination(copy)}) {
    if (intersection(cells, bounds) == cells) continue;
    throw Refused(v1::Refusal::OUT_OF_BOUNDS,
                  "The cells {},{},{},{} are not all on the map, whose cells are {},{},{},{}. Choose others, "
                  "or resize the map first.",
                  cells.x, cells.y, cells.width, cells.height, bounds.x, bounds.y, bounds.width,
                  bounds.height);
  }
  const std::int64_t corners = corners_of(copy.from).area();
  if (corners > edit_corners_max) {
    throw Refused(v1::Refusal::TOO_LARGE,
                  "The area has {} corners and one edit may cover {}. Copy it in parts.", corners,
                  edit_corners_max);
  }
}

std::vector<v1::Edit> copy_area(const Map& map, const AreaCopy& copy) {
  check_copy(map.outline, copy);
  std::vector<v1::Edit> edits{begin()};
  for (const Layer& layer : map.outline.layers) {
    if (copy.layer ? layer.id != *copy.layer : layer.hidden) continue;
    if (layer.kind == LayerKind::tiles) {
      copy_corners(map, copy, layer.id, edits);
      copy_overrides(map, copy, layer.id, edits);
    } else {
      copy_objects(map, copy, layer.id, edits);
    }
  }
  edits.push_back(end());
  return edits;
}

}  // namespace cotile::edit
