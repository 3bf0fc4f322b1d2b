#pragma once

// What each kind of edit does, by the file that defines it. table.cpp says which kind uses which.

#include <span>

#include "common/edits/kinds/resolution.hpp"

namespace cotile {

// corners.cpp
CornerWrite resolve_paint(const Map& map, const v1::Edit& edit);
TileWrite resolve_erase(const Map& map, const v1::Edit& edit);
CornerWrite resolve_block(const Map& map, const v1::Edit& edit);

void check_stroke(const v1::Stroke& message, CellRect bounds);

// scatter.cpp
Resolution resolve_scatter(const Proposal& proposal);

// stamp.cpp
TileWrite resolve_stamp(const Map& map, const v1::Edit& edit);

// paste.cpp
Resolution resolve_paste(const Proposal& proposal);

// objects.cpp
Resolution place_object(const Proposal& proposal);
Resolution change_object(const Proposal& proposal);
Resolution remove_object(const Proposal& proposal);

// The edits of the outline are in the folder outline. Each gives only the entries and fields that it changes.

// art.cpp
stored::OutlineRecord add_terrain(const Proposal& proposal);
stored::OutlineRecord change_terrain(const Proposal& proposal);
stored::OutlineRecord add_sprite(const Proposal& proposal);
stored::OutlineRecord change_sprite(const Proposal& proposal);
stored::OutlineRecord remove_entry(const Proposal& proposal);

// tilesets.cpp
stored::OutlineRecord add_tileset(const Proposal& proposal);
stored::OutlineRecord change_tileset(const Proposal& proposal);
stored::OutlineRecord change_tile(const Proposal& proposal);

// data.cpp
stored::OutlineRecord define_type(const Proposal& proposal);
stored::OutlineRecord change_type(const Proposal& proposal);
stored::OutlineRecord change_data(const Proposal& proposal);

// prefabs.cpp
stored::OutlineRecord add_prefab(const Proposal& proposal);
stored::OutlineRecord rename_prefab(const Proposal& proposal);
v1::Paste with_prefabs_fragment(v1::Paste paste, const Contents& contents);
// Adds the layers of a prefab's fragment that the map has no name for.
stored::OutlineRecord missing_layers(const v1::Paste& paste, const Contents& contents);

// layers.cpp
stored::OutlineRecord add_layer(const Proposal& proposal);
stored::OutlineRecord change_layer(const Proposal& proposal);
stored::OutlineRecord remove_layer(const Proposal& proposal);
stored::OutlineRecord resize_map(const Proposal& proposal);

// locks.cpp
Resolution claim_lock(const Proposal& proposal);
Resolution release_lock(const Proposal& proposal);

// restore.cpp. Writes what differs from the version in these entities, which are sorted. `midway` says that
// earlier parts of the restore have been written. What differs inside another member's lock was then made
// after the restore began, so it counts as newer and stays.
Resolution resolve_restore(const Contents& contents, const Map& version, std::span<const Entity> entities,
                           MemberId member, bool midway);

// Sorted: the outline, and the entities that differ.
std::vector<Entity> entities_to_restore(const Contents& now, const Contents& version);

}  // namespace cotile
