#pragma once

// A three-way merge is only right if the local file has grown from its base, and lines up with it.

#include "common/formats/tiled/text/text_tree.hpp"
#include "common/map/map.hpp"

namespace cotile::folder {

// Whether `saved` takes back at least as many of the changes from `before` to `after` as it keeps. It was
// then probably made from `before`, by a program that had that open while a pull replaced it. If its counter
// of ids has passed the new objects, those that it lacks were deleted on purpose.
bool overlooks_changes(const Map& saved, const Map& before, const Map& after, bool has_counted_new_objects);

// Why cells or objects of the local file cannot be matched with those of its base. It is empty if they can.
std::string obstacle_to_merging(tiled::TextNode local, tiled::TextNode base);

}  // namespace cotile::folder
