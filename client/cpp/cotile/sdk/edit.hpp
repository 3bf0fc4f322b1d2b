#pragma once

// Builders for the common edits. The results are plain messages: set any other field before submitting one.

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "cotile/v1/edit.pb.h"

namespace cotile::edit {

struct Brush {
  std::int32_t size = 1;
  v1::Stroke::Shape shape = v1::Stroke::SQUARE;
};

v1::Edit paint(std::string_view terrain, Cell cell, Brush brush = {});
v1::Edit paint(std::string_view terrain, Corner corner, Brush brush = {});
v1::Edit paint(std::string_view terrain, CellRect cells);

v1::Edit erase(Cell cell, Brush brush = {});
v1::Edit erase(Corner corner, Brush brush = {});
v1::Edit erase(CellRect cells);
// These take away one cell terrain, and leave the corners.
v1::Edit erase(std::string_view terrain, Cell cell, Brush brush = {});
v1::Edit erase(std::string_view terrain, CellRect cells);

// Writes the terrain that `terrain_at` names at each corner. An empty name erases.
// One block holds up to 131,072 corners.
v1::Edit block(CornerRect corners, const std::function<std::string_view(Corner)>& terrain_at);
// The same for cell terrains.
v1::Edit cell_block(CellRect cells, const std::function<std::string_view(Cell)>& terrain_at);
// Like block(), for any size: it returns one edit for each band of rows. Submit them between begin() and
// end() to make one gesture. The default band is small enough not to delay teammates. Bot::limits() has the
// server's maximum.
std::vector<v1::Edit> blocks(CornerRect corners, const std::function<std::string_view(Corner)>& terrain_at,
                             std::int32_t band_corners = 65'536);

// Places an object with its top left at that map pixel. The new object's id is `place().id()` of the result.
v1::Edit place(std::string_view sprite, Pixel at);
v1::Edit place(v1::Object::Shape shape, Pixel at);
// A POLYGON or a POLYLINE, whose points count from `at`.
v1::Edit place(v1::Object::Shape shape, Pixel at, const std::vector<ExactPoint>& points);
v1::Edit move(ObjectId object, Pixel to);
v1::Edit remove(ObjectId object);

// As Scatter in edit.proto.
struct Decoration {
  std::map<std::string, double> sprites;  // With their weights.
  double density = 0.2;
  double spacing = 0;
  bool flips = false;
  std::vector<std::string> terrains;
  std::uint64_t seed = 0;
};
// One scatter covers up to 16,384 cells.
v1::Edit scatter(const Decoration& decoration, CellRect cells);

v1::Edit add_prefab(std::string_view name, CellRect cells);
// What is empty in the prefab leaves the map as it is.
v1::Edit place_prefab(std::string_view name, Cell top_left);

// `type` is a word such as "int" or "object", or the name of an enum or a class. Without it, the value takes
// the type of the class's field, or else the type that the property has, or else is a string.
v1::Edit set_property(ObjectId object, std::string_view key, std::string_view value,
                      std::string_view type = {});
v1::PropertyType property_type(std::string_view type);

struct Field {
  std::string key;
  std::string type;
  std::string default_value;
};
v1::Edit add_class(std::string_view name, const std::vector<Field>& fields);
v1::Edit add_enum(std::string_view name, const std::vector<std::string>& values);

v1::Edit add_terrain(std::string_view name, v1::SheetSource sheet);

// `image` is the id of an upload, which is cut into tiles of the map's size.
v1::Edit add_tileset(std::string_view name, std::string_view image);
v1::Edit add_tileset(std::string_view name, v1::TilesetSource source);
// The tile's number is its tileset's `first` plus its index.
v1::Edit stamp(Tile tile, Cell cell);

v1::Edit add_layer(std::string_view name, v1::Layer::Kind kind, std::string_view base_terrain = {});
v1::Edit remove_layer(std::string_view layer);
v1::Edit resize(CellRect bounds);

// The edits between begin() and end() are one step of undo. With a name they are a run, which can be reverted
// by name.
v1::Edit begin(std::string_view run = {});
// Like begin(), but the edits skip the corners and objects that people last changed by hand.
v1::Edit begin_sparing(std::string_view run = {});
v1::Edit end();

// `skip` lists steps to go past, each from the `step` of a refusal.
v1::Edit undo(const std::vector<std::uint64_t>& skip = {});
v1::Edit redo(const std::vector<std::uint64_t>& skip = {});
v1::Edit revert(std::string_view run);
v1::Edit revert_gesture(std::uint64_t gesture);
v1::Edit revert_work(std::string_view member, std::int64_t since_ms);
v1::Edit restore(std::string_view version);
// For the change that Api::prepare_merge() or Api::push() has given.
v1::Edit merge(std::uint64_t change);

// Its answer holds the lock's id. An empty layer means every layer.
v1::Edit lock(CellRect cells, std::string_view layer = {});
v1::Edit lock_layer(std::string_view layer);
v1::Edit unlock(LockId id);

// The edit is refused as CHANGED if anything in the cells has been written after that revision.
v1::Edit unless_changed(v1::Edit edit, CellRect cells, std::uint64_t since);

}  // namespace cotile::edit
