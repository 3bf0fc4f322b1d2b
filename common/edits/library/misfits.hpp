#pragma once

// A map may use a tile that the library's tileset has lost, or a terrain whose art is now for the other grid.
// That happens if it painted just as another map changed the art, or if it was a version or in the trash
// then.

#include "common/edits/library/library.hpp"

namespace cotile {

// Turns the map's copy of each such entry into a new entry with a name of its own, so that the map looks as
// it did. Returns the entries to take on: `news`, and those that the map no longer has a copy of.
Library keep_misfits_apart(OutlineDraft& draft, Library news, const std::function<const Uses&()>& uses);

}  // namespace cotile
