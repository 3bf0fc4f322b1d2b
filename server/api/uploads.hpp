#pragma once

#include <span>
#include <vector>

#include "common/starter/starter.hpp"
#include "server/api/api.hpp"
#include "server/store/maps/image_staging.hpp"

namespace cotile::api {

// The result points into `images`.
std::vector<NewImage> views_of(std::span<const StarterImage> images);

// Stores images that came with the request. They count against the member's quota, and go after a day unless
// a map uses them by then. Throws Refused (TOO_LARGE).
void store_uploads(const Call& call, std::span<const NewImage> images);

}  // namespace cotile::api
