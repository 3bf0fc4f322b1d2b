#pragma once

#include "common/map/map.hpp"
#include "cotile/v1/merging.pb.h"

namespace cotile::folder {

// Makes the layer show a file's changes. `before` and `after` hold the file's cells as plain tiles. A tile of
// a Wang set, or one that the record says was baked, becomes terrain again.
void put_changed_cells(Map& map, const Layer& layer, const TileLayer& before, const TileLayer& after,
                       const v1::stored::FileRecord& record);

}  // namespace cotile::folder
