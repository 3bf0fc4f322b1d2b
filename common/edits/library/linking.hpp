#pragma once

#include <functional>

#include "common/edits/library/library.hpp"

namespace cotile {

// Whether a map can use the library's entry in place of its own.
// The library may have added data since the file was made. If the file has any that the library lacks, using
// the library's entry would lose it.
bool can_stand_for(stored::LibraryEntry shared, stored::LibraryEntry own);

// For a map that comes into a project: links each entry to the same art in the library, or else makes it a
// new entry, with a name that is free there. A copy of one of the project's own maps matches by name alone. A
// map from another project leaves behind the art that it does not use.
void link_to_library(OutlineDraft& draft, const Library& library, std::int64_t project,
                     const std::function<Uses()>& find_uses);

}  // namespace cotile
