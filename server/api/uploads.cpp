#include "server/api/uploads.hpp"

#include "server/api/quotas.hpp"
#include "server/store/maps/image_uses.hpp"

namespace cotile::api {

std::vector<NewImage> views_of(std::span<const StarterImage> images) {
  std::vector<NewImage> views;
  for (const StarterImage& image : images) views.push_back({image.png, image.size});
  return views;
}

void store_uploads(const Call& call, std::span<const NewImage> images) {
  if (images.empty()) return;
  std::int64_t bytes = 0;
  for (const NewImage& image : images) bytes += std::ssize(image.png);
  require_room_for_bytes(call, call.services.reader, bytes);

  std::size_t stored = 0;
  store_images(call.services.write, images, [&](Database& writer, const ImageId& id) {
    record_upload(writer, id, call.member.id(), call.services.now);
    if (++stored == images.size()) require_room_for_bytes(call, writer);
  });
}

}  // namespace cotile::api
