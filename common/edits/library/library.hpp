#pragma once

// Each map of a project holds its own copy of every entry of the library, under its own ids and tile numbers.
// A link says which entry a copy stands for. These functions translate in both directions.

#include <cstdint>
#include <functional>
#include <map>
#include <span>

#include "common/edits/library/uses.hpp"

namespace cotile {

using Link = std::uint64_t;
using Library = std::map<Link, stored::LibraryEntry>;

bool are_equal(const google::protobuf::Message& one, const google::protobuf::Message& other);

// One of the record's entries as the library would hold it.
stored::LibraryEntry shared_form(const stored::OutlineRecord& record, ArtKind kind, const OutlineEntry& own);
// The record's art and types as the library would hold them.
Library library_of(const stored::OutlineRecord& record);

// What tells a library that the entry is gone.
stored::LibraryEntry removal_of(Link link);

// A digest of each entry, for noticing changes. It means nothing outside this process.
using Digests = std::map<Link, std::size_t>;
Digests digests_of(const Library& library);
// The entries that differ from those digests, and a removal for each one that is missing.
Library changes_since(const Digests& digests, const Library& library);
// The same, if the record has changed since only by the writes of this log. It costs only what those name.
Library changes_since(const Digests& digests, const stored::OutlineRecord& record, std::string_view log);
// Whether each of the entries has that digest.
bool all_match(const Digests& digests, const Library& entries);

// Takes on these entries. What the map uses stays, even if the library has lost it. Returns false if the map
// had no room for all of them.
bool follow_library(OutlineDraft& draft, const Library& news, const std::function<Uses()>& find_uses);

// An undo leaves out a gesture, but not what was followed after it, which may hide it. This gives each entry
// that is still as in `before` the value that it has in `after`.
void follow_reversal(OutlineDraft& draft, const Library& before, const Library& after);
// Takes from a change that belongs to no gesture what it followed, and leaves the entries that it links.
void drop_followed(stored::OutlineRecord& change);

// A map may use a tile that the library's tileset has lost, or a terrain whose art is now for the other grid,
// if it painted just as another map changed the art, or was a version or in the trash then. This turns the
// map's copy of each such entry into a new entry with a name of its own, so that the map looks as it did.
// Returns the entries to take on: `news`, and those that the map no longer has a copy of.
Library keep_misfits_apart(OutlineDraft& draft, Library news, const std::function<const Uses&()>& uses);

}  // namespace cotile
