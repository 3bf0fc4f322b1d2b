#pragma once

// Looking things up on a map by the names that edits use, and checking an edit's values. The server decides
// with these, and bots predict with them. Each throws Refused, naming the offending value.

#include <string>
#include <string_view>

#include "common/map/grid/footprint.hpp"
#include "common/map/map.hpp"
#include "cotile/v1/edit.pb.h"

namespace cotile {

// Quotes users' text for a message: shortened between characters, with control characters escaped.
std::string quote(std::string_view text);

// Such as `house "inn"`, or `tree near the cell 3,4` for one without a name.
std::string label_of(const Object& object, const Outline& outline);

// A name is not blank, has at most name_bytes_max bytes, no control characters and no leading "#". `what` is
// a noun such as "terrain".
void check_name(std::string_view what, std::string_view name);

// A rectangle is not empty, is at most map_side_max a side, and lies within coordinate_max of the origin.
CellRect checked_cells(std::string_view what, const v1::Rect& rect);

// A reference is a name, or "#" and an id. The refusal lists what there is.
const Layer& layer_named(const Outline& outline, std::string_view reference);
// The same, where the kind matters and an empty reference means the lowest of that kind.
const Layer& layer_named(const Outline& outline, std::string_view reference, LayerKind kind);
const Terrain& terrain_named(const Outline& outline, std::string_view reference);
const Sprite& sprite_named(const Outline& outline, std::string_view reference);
const Tileset& tileset_named(const Outline& outline, std::string_view reference);
Tile tile_named(const Outline& outline, std::string_view tileset_reference, std::uint32_t index);
const Prefab& prefab_named(const Outline& outline, std::string_view reference);
const TypeDefinition& type_named(const Outline& outline, std::string_view reference);

struct CornerWrite {
  LayerId layer;
  Footprint footprint;  // Inside the map's bounds.
};

// The corners that an edit such as paint, erase or block sets, before locks and sparing trim them.
CornerWrite resolve_corners(const Map& map, const v1::Edit& edit);

void check_tile(const Outline& outline, Tile tile);

// Checks the object's position, size, shape and text, but not whether its properties fit their types.
void check_values(const Object& object);

// Whether any of it lies on the map.
bool is_on_map(const Object& object, const Outline& outline);

// The id is taken as it is, even 0. Refuses an id that is in use, and an object wholly outside the map.
Object resolve_place(const Map& map, const v1::Place& place);

// The object as it will be after the change.
Object resolve_change(const Map& map, const v1::ChangeObject& change);

const Object& object_with_id(const Map& map, ObjectId id);

// For a terrain that is to be a layer's `role`, such as "base".
void check_on_corners(std::string_view terrain, const Sheet& sheet, std::string_view role);
const Terrain& corner_terrain_named(const Outline& outline, std::string_view reference,
                                    std::string_view role);

}  // namespace cotile
