#pragma once

#include "common/image/render.hpp"
#include "server/store/database.hpp"

namespace cotile::api {

// Loads the images for one picture from the store. A render keeps them all in memory, so past a budget it
// throws Refused (TOO_LARGE).
LoadImage art_loader(Database& reader);

}  // namespace cotile::api
