#pragma once

#include "common/image/render.hpp"

namespace cotile::api::mcp {

// These cells of the map, scaled to a size that a model can read, with their coordinates written on the
// picture. Throws Refused.
Image area_picture(Map map, CellRect cells, const LoadImage& load);

}  // namespace cotile::api::mcp
