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

// The record's art and types as the library would hold them.
Library library_of(const stored::OutlineRecord& record);

// What tells a library that the entry is gone.
stored::LibraryEntry removal_of(Link link);

// A digest of each entry, for noticing changes. It means nothing outside this process.
using Digests = std::map<Link, std::size_t>;
Digests digests_of(const Library& library);
// The entries that differ from those digests, and a removal for each one that is missing.
Library changes_since(const Digests& digests, const Library& library);

// For a map that comes into a project: links each entry to an equal one of the library, or else makes it a
// new one, with a name that is free there. A copy of one of the project's own maps matches by name alone.
void link_to_library(OutlineDraft& draft, const Library& library, bool is_of_this_project);

// Takes on these entries. One that has been removed stays if the map uses it. Returns false if the map had no
// room for all of them.
bool follow_library(OutlineDraft& draft, const Library& entries, const std::function<Uses()>& find_uses);

}  // namespace cotile
