#pragma once

// The outline in the form that its log holds. Every field is an absolute value, so the newest live write
// wins.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/edits/entities/stored.hpp"
#include "common/map/outline.hpp"

namespace cotile {

using OutlineEntry = stored::OutlineRecord::Entry;
using OutlineEntries = google::protobuf::RepeatedPtrField<OutlineEntry>;

// The kinds of entry that the maps of a project share. Layers are each map's own.
using ArtKind = stored::LibraryEntry::Kind;
inline constexpr std::array art_kinds{stored::LibraryEntry::TERRAIN, stored::LibraryEntry::SPRITE,
                                      stored::LibraryEntry::TILESET, stored::LibraryEntry::TYPE,
                                      stored::LibraryEntry::PREFAB};

// Such as "terrain".
std::string_view noun_of(ArtKind kind);
const OutlineEntries& entries_of(const stored::OutlineRecord& record, ArtKind kind);
OutlineEntries& entries_of(stored::OutlineRecord& record, ArtKind kind);

void merge(stored::OutlineRecord& record, const stored::OutlineRecord& change);

// What stays of a change that is undone: its ids and tile numbers remain used, and its layers keep their base
// terrain.
stored::OutlineRecord ids_kept_from(const stored::OutlineRecord& change);

// The record without the entries of its library that a change has nothing to do with: those that share
// neither an id nor a name with one of its own. Checking a change against this costs little, however large
// the library is.
stored::OutlineRecord excerpt_for(const stored::OutlineRecord& change, const stored::OutlineRecord& record);

// All the changes of a log in one record, whose lists may name an entry twice. Nothing if the log has the
// mark of an undo, which does not say what it changes.
std::optional<stored::OutlineRecord> changes_in(std::string_view log);

// Null if the id was never taken.
const OutlineEntry* entry_with_id(const OutlineEntries& entries, std::uint32_t id);

// An entry whose creation is left out has lost its name too. One that was only removed has not.
bool is_created(const OutlineEntries& entries, std::uint32_t id);

bool lies_below(const OutlineEntry& a, const OutlineEntry& b);
// The entries that exist, lowest first.
std::vector<const OutlineEntry*> stacked(const OutlineEntries& entries);

CustomData data_in(const v1::DataChange& state);
// Turns the entry's data into a change that gives the same data, whatever `current` has. That may be null.
void overwrite_data(OutlineEntry& entry, const OutlineEntry* current);

// A tileset's entry holds its corner sets too. put_tileset() leaves the entry's id, name and data alone.
Tileset tileset_in(const OutlineEntry& entry);
std::vector<CornerSet> corner_sets_in(const OutlineEntry& entry);
void put_tileset(OutlineEntry& entry, Tileset tileset, std::span<const CornerSet> corner_sets);
// What the tiles have moves with them to their indexes in `to`.
void carry_tiles_over(Tileset from, Tileset& to);

// These write only what differs, so that undoing one change leaves the others alone.
void omit_unchanged_tiles(OutlineEntry& entry, const Tileset& before);
void put_tile_change(OutlineEntry& entry, v1::ChangeTile change, const Tileset& tileset);
void put_type(OutlineEntry& entry, const TypeDefinition& type, const TypeDefinition* before = nullptr);

Outline outline_of(const stored::OutlineRecord& record);
// Gives the same for a record into which `change` has just been merged, but converts only what that names.
void update_outline(Outline& outline, const stored::OutlineRecord& record,
                    const stored::OutlineRecord& change);
// Without the locks, which a copy of a map does not inherit.
stored::OutlineRecord record_of(const Outline& outline);

// Throws Refused if the id has passed to another terrain since the revision. `what` starts the message.
void check_terrain_not_reused(const stored::OutlineRecord& record, std::uint32_t id, Revision revision,
                              std::string_view what);

}  // namespace cotile
