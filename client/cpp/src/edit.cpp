#include "client/cpp/cotile/sdk/edit.hpp"

#include <algorithm>
#include <atomic>
#include <string>
#include <type_traits>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/area.hpp"
#include "client/cpp/internal/random.hpp"
#include "common/wire/convert.hpp"

namespace cotile::edit {
namespace {

v1::Stroke& start_painting(v1::Edit& edit, std::string_view terrain) {
  edit.mutable_paint()->set_terrain(std::string(terrain));
  return *edit.mutable_paint();
}

// `at` is a Cell or a Corner.
template <typename Position>
void aim(v1::Stroke& stroke, Position at, Brush brush) {
  *(std::is_same_v<Position, Cell> ? stroke.mutable_cell() : stroke.mutable_corner()) = to_message(at);
  if (brush.size != 1) stroke.set_size(brush.size);
  stroke.set_shape(brush.shape);
}

// The terrain's place in the palette, from 1. It is added if it is new.
std::uint32_t palette_entry(v1::Block& block, std::string_view terrain) {
  const auto index = std::ranges::find(block.terrains(), terrain) - block.terrains().begin();
  if (index == block.terrains_size()) block.add_terrains(std::string(terrain));
  return static_cast<std::uint32_t>(index) + 1;
}

// Counts up from a random start, so that two programs do not collide. Consecutive ids are cheaper in the
// server's indexes than random ones.
std::uint64_t new_object_id() {
  constexpr std::uint64_t start_max = std::uint64_t{1} << 52U;  // Half of what JavaScript holds exactly.
  static std::atomic<std::uint64_t> last = internal::random_bits() % start_max;
  return ++last;
}

v1::Place& start_placing(v1::Edit& edit, Pixel at) {
  v1::Place& placing = *edit.mutable_place();
  placing.set_id(new_object_id());
  placing.set_x(at.x);
  placing.set_y(at.y);
  return placing;
}

}  // namespace

v1::Edit paint(std::string_view terrain, Cell cell, Brush brush) {
  v1::Edit edit;
  aim(start_painting(edit, terrain), cell, brush);
  return edit;
}

v1::Edit paint(std::string_view terrain, Corner corner, Brush brush) {
  v1::Edit edit;
  aim(start_painting(edit, terrain), corner, brush);
  return edit;
}

v1::Edit paint(std::string_view terrain, CellRect cells) {
  v1::Edit edit;
  *start_painting(edit, terrain).mutable_rect() = to_message(cells);
  return edit;
}

v1::Edit erase(Cell cell, Brush brush) {
  v1::Edit edit;
  aim(*edit.mutable_erase(), cell, brush);
  return edit;
}

v1::Edit erase(Corner corner, Brush brush) {
  v1::Edit edit;
  aim(*edit.mutable_erase(), corner, brush);
  return edit;
}

v1::Edit erase(CellRect cells) {
  v1::Edit edit;
  *edit.mutable_erase()->mutable_rect() = to_message(cells);
  return edit;
}

v1::Edit erase(std::string_view terrain, Cell cell, Brush brush) {
  v1::Edit edit = erase(cell, brush);
  edit.mutable_erase()->set_terrain(std::string(terrain));
  return edit;
}

v1::Edit erase(std::string_view terrain, CellRect cells) {
  v1::Edit edit = erase(cells);
  edit.mutable_erase()->set_terrain(std::string(terrain));
  return edit;
}

v1::Edit block(CornerRect corners, const std::function<std::string_view(Corner)>& terrain_at) {
  v1::Edit edit;
  v1::Block& write = *edit.mutable_block();
  *write.mutable_corner() = to_message(Corner{corners.x, corners.y});
  write.set_width(corners.width);
  for_each_point(corners,
                 [&](Corner corner) { write.add_corners(palette_entry(write, terrain_at(corner))); });
  return edit;
}

v1::Edit cell_block(CellRect cells, const std::function<std::string_view(Cell)>& terrain_at) {
  v1::Edit edit = block({cells.x, cells.y, cells.width, cells.height},
                        [&](Corner point) { return terrain_at({point.x, point.y}); });
  edit.mutable_block()->set_cells(true);
  return edit;
}

std::vector<v1::Edit> blocks(CornerRect corners, const std::function<std::string_view(Corner)>& terrain_at,
                             std::int32_t band_corners) {
  const std::int32_t band_rows = std::max(band_corners / std::max(corners.width, 1), 1);
  std::vector<v1::Edit> bands;
  for (std::int32_t y = corners.y; y < corners.bottom(); y += band_rows) {
    bands.push_back(
        block({corners.x, y, corners.width, std::min(band_rows, corners.bottom() - y)}, terrain_at));
  }
  return bands;
}

v1::Edit place(std::string_view sprite, Pixel at) {
  v1::Edit edit;
  start_placing(edit, at).set_sprite(std::string(sprite));
  return edit;
}

v1::Edit place(v1::Object::Shape shape, Pixel at) {
  v1::Edit edit;
  start_placing(edit, at).set_shape(shape);
  return edit;
}

v1::Edit move(ObjectId object, Pixel to) {
  v1::Edit edit;
  v1::ChangeObject& change = *edit.mutable_change_object();
  change.set_id(raw(object));
  change.set_x(to.x);
  change.set_y(to.y);
  return edit;
}

v1::Edit remove(ObjectId object) {
  v1::Edit edit;
  edit.mutable_remove_object()->set_id(raw(object));
  return edit;
}

v1::Edit place(v1::Object::Shape shape, Pixel at, const std::vector<ExactPoint>& points) {
  v1::Edit edit = place(shape, at);
  put_points(points, *edit.mutable_place());
  return edit;
}

v1::Edit scatter(const Decoration& decoration, CellRect cells) {
  v1::Edit edit;
  v1::Scatter& strewing = *edit.mutable_scatter();
  *strewing.mutable_stroke()->mutable_rect() = to_message(cells);
  for (const auto& [sprite, weight] : decoration.sprites) {
    v1::Scatter::Item& item = *strewing.add_items();
    item.set_sprite(sprite);
    item.set_weight(weight);
  }
  strewing.set_density(decoration.density);
  strewing.set_spacing(decoration.spacing);
  strewing.set_flips(decoration.flips);
  strewing.mutable_terrains()->Assign(decoration.terrains.begin(), decoration.terrains.end());
  strewing.set_seed(decoration.seed);
  return edit;
}

v1::Edit add_prefab(std::string_view name, CellRect cells) {
  v1::Edit edit;
  edit.mutable_add_prefab()->set_name(std::string(name));
  *edit.mutable_add_prefab()->mutable_cells() = to_message(cells);
  return edit;
}

v1::Edit place_prefab(std::string_view name, Cell top_left) {
  v1::Edit edit;
  v1::Paste& paste = *edit.mutable_paste();
  paste.set_prefab(std::string(name));
  *paste.mutable_to() = to_message(top_left);
  paste.set_skip_empty(true);
  return edit;
}

v1::Edit add_terrain(std::string_view name, v1::SheetSource sheet) {
  v1::Edit edit;
  edit.mutable_add_terrain()->set_name(std::string(name));
  *edit.mutable_add_terrain()->mutable_sheet() = std::move(sheet);
  return edit;
}

v1::PropertyType property_type(std::string_view type) {
  const std::optional<PropertyKind> kind = property_kind_named(type);
  return to_message(kind ? PropertyType{*kind} : PropertyType{.name = std::string(type)});
}

v1::Edit set_property(ObjectId object, std::string_view key, std::string_view value, std::string_view type) {
  v1::Edit edit;
  v1::ChangeObject& change = *edit.mutable_change_object();
  change.set_id(raw(object));
  (*change.mutable_set_properties())[std::string(key)] = value;
  if (!type.empty()) (*change.mutable_property_types())[std::string(key)] = property_type(type);
  return edit;
}

v1::Edit add_class(std::string_view name, const std::vector<Field>& fields) {
  v1::Edit edit;
  v1::TypeDefinition& type = *edit.mutable_define_type()->mutable_type();
  type.set_name(std::string(name));
  type.set_is_class(true);
  for (const Field& field : fields) {
    (*type.mutable_fields()->mutable_properties())[field.key] = field.default_value;
    (*type.mutable_fields()->mutable_property_types())[field.key] = property_type(field.type);
  }
  return edit;
}

v1::Edit add_enum(std::string_view name, const std::vector<std::string>& values) {
  v1::Edit edit;
  v1::TypeDefinition& type = *edit.mutable_define_type()->mutable_type();
  type.set_name(std::string(name));
  type.mutable_values()->Add(values.begin(), values.end());
  return edit;
}

v1::Edit add_tileset(std::string_view name, std::string_view image) {
  v1::Edit edit;
  edit.mutable_add_tileset()->set_name(std::string(name));
  edit.mutable_add_tileset()->mutable_grid()->set_image(std::string(image));
  return edit;
}

v1::Edit add_tileset(std::string_view name, v1::TilesetSource source) {
  v1::Edit edit;
  edit.mutable_add_tileset()->set_name(std::string(name));
  *edit.mutable_add_tileset()->mutable_source() = std::move(source);
  return edit;
}

v1::Edit stamp(Tile tile, Cell cell) {
  v1::Edit edit;
  *edit.mutable_stamp()->mutable_cell() = to_message(cell);
  edit.mutable_stamp()->add_tiles(raw(tile));
  return edit;
}

v1::Edit add_layer(std::string_view name, v1::Layer::Kind kind, std::string_view base_terrain) {
  v1::Edit edit;
  v1::AddLayer& layer = *edit.mutable_add_layer();
  layer.set_name(std::string(name));
  layer.set_kind(kind);
  layer.set_base_terrain(std::string(base_terrain));
  return edit;
}

v1::Edit remove_layer(std::string_view layer) {
  v1::Edit edit;
  edit.mutable_remove_layer()->set_layer(std::string(layer));
  return edit;
}

v1::Edit resize(CellRect bounds) {
  v1::Edit edit;
  *edit.mutable_resize()->mutable_bounds() = to_message(bounds);
  return edit;
}

v1::Edit begin(std::string_view run) {
  v1::Edit edit;
  edit.mutable_begin()->set_run(std::string(run));
  return edit;
}

v1::Edit begin_sparing(std::string_view run) {
  v1::Edit edit = begin(run);
  edit.mutable_begin()->set_spare(true);
  return edit;
}

v1::Edit end() {
  v1::Edit edit;
  edit.mutable_end();
  return edit;
}

v1::Edit undo(const std::vector<std::uint64_t>& skip) {
  v1::Edit edit;
  edit.mutable_undo()->mutable_skip()->Add(skip.begin(), skip.end());
  return edit;
}

v1::Edit redo(const std::vector<std::uint64_t>& skip) {
  v1::Edit edit;
  edit.mutable_redo()->mutable_skip()->Add(skip.begin(), skip.end());
  return edit;
}

v1::Edit revert(std::string_view run) {
  v1::Edit edit;
  edit.mutable_revert()->set_run(std::string(run));
  return edit;
}

v1::Edit revert_gesture(std::uint64_t gesture) {
  v1::Edit edit;
  edit.mutable_revert()->set_gesture(gesture);
  return edit;
}

v1::Edit revert_work(std::string_view member, std::int64_t since_ms) {
  v1::Edit edit;
  v1::Revert::Since& work = *edit.mutable_revert()->mutable_work();
  work.set_member(std::string(member));
  work.set_since_ms(since_ms);
  return edit;
}

v1::Edit merge(std::uint64_t change) {
  v1::Edit edit;
  edit.mutable_merge()->set_change(change);
  return edit;
}

v1::Edit restore(std::string_view version) {
  v1::Edit edit;
  edit.mutable_restore()->set_version(std::string(version));
  return edit;
}

v1::Edit lock(CellRect cells, std::string_view layer) {
  v1::Edit edit = lock_layer(layer);
  *edit.mutable_lock()->mutable_cells() = to_message(cells);
  return edit;
}

v1::Edit lock_layer(std::string_view layer) {
  v1::Edit edit;
  edit.mutable_lock()->set_layer(std::string(layer));
  return edit;
}

v1::Edit unlock(LockId id) {
  v1::Edit edit;
  edit.mutable_unlock()->set_lock(raw(id));
  return edit;
}

v1::Edit unless_changed(v1::Edit edit, CellRect cells, std::uint64_t since) {
  *edit.mutable_unless_changed()->mutable_cells() = to_message(cells);
  edit.mutable_unless_changed()->set_since(since);
  return edit;
}

v1::Edit copy_area(const AreaCopy& copy) {
  v1::Edit edit;
  *edit.mutable_paste()->mutable_to() = to_message(copy.to);
  v1::Paste::Area& area = *edit.mutable_paste()->mutable_area();
  *area.mutable_cells() = to_message(copy.from);
  area.set_move(copy.cut);
  if (copy.layer) area.set_layer(fmt::format("#{}", raw(*copy.layer)));
  return edit;
}

}  // namespace cotile::edit
