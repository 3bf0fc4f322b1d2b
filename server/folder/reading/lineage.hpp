#pragma once

// A three-way merge is only right if the local file has grown from its base, and lines up with it.

#include "common/formats/tiled/text/text_tree.hpp"
#include "common/map/map.hpp"

namespace cotile::folder {

// Whether `saved` has none of the changes from `before` to `after`. It was then probably made from `before`,
// by a program that had that open while a pull replaced it.
bool overlooks_changes(const Map& saved, const Map& before, const Map& after);

// Whether the counter of ids in `saved` has moved on since `before`, though it has no new object to show for
// it.
bool has_removed_new_objects(tiled::TextNode saved, tiled::TextNode before);

// Why cells or objects of the local file cannot be matched with those of its base. It is empty if they can.
std::string obstacle_to_merging(tiled::TextNode local, tiled::TextNode base);

}  // namespace cotile::folder
