#pragma once

// Who uploaded each image, and which maps use it. That decides who may see an image, and how long it is kept.
// A map uses an image from its first mention until the map is purged, since undo or a version can bring it
// back.

#include <optional>
#include <vector>

#include "common/map/art/sheet.hpp"
#include "common/map/core/geometry.hpp"
#include "cotile/v1/access.pb.h"
#include "server/store/records.hpp"

namespace cotile {

// The image must already be stored. It counts towards the member's quota.
void record_upload(Database& database, const ImageId& image, MemberId member, UnixMs now);

// The image must be stored.
void record_use(Database& database, const ImageId& image, MapId map);

// For an image that comes with a staged map. It counts as the member's upload only if no map uses it yet, so
// discarding the staged map takes the upload away again.
void record_import(Database& database, const ImageId& image, MapId map, MemberId member, UnixMs now);

// Returns nothing unless the member uploaded the image, or may see a map that uses it. So knowing a hash is
// not enough to put another team's art into one's own map.
std::optional<PixelSize> usable_image_size(Database& database, const v1::Member& member,
                                           const ImageId& image);

// For a map that is being deleted. The image is removed too, unless another map uses it. Returns false if the
// map had no use left.
bool remove_one_use_by(Database& database, MapId map);

// The images that no map uses, and that were last uploaded before this time.
std::vector<ImageId> unused_images(Database& database, UnixMs before);
// Does nothing if the image has been used or uploaded again since unused_images() listed it.
void remove_if_unused(Database& database, const ImageId& image, UnixMs before);

}  // namespace cotile
