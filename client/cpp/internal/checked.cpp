#include "client/cpp/internal/checked.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "client/cpp/cotile/sdk/endpoint.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/tools/locks.hpp"

namespace cotile::internal {
namespace {

template <typename Unit>
Rect<Unit> within(Rect<Unit> rect, std::int64_t reach) {
  const auto fits = [reach](std::int64_t start, std::int64_t length) {
    return start >= -reach && length >= 0 && start + length <= reach;
  };
  require_valid(fits(rect.x, rect.width) && fits(rect.y, rect.height));
  return rect;
}

}  // namespace

void require_valid(bool is_valid) {
  if (!is_valid)
    throw ConnectionError("The server sent a map that this client cannot read. Update the client.");
}

ChunkRect checked(ChunkRect chunks) {
  return within(chunks, (coordinate_max / chunk_cells) + 1);
}

ChunkPosition checked(ChunkPosition position) {
  checked(ChunkRect{position.x, position.y, 1, 1});
  return position;
}

Outline checked(Outline outline) {
  within(outline.bounds, coordinate_max);
  for (const Lock& lock : outline.locks) within(cells_of(lock), coordinate_max);
  const auto [width, height] = outline.tile;
  require_valid(std::min(width, height) >= 1 && std::max(width, height) <= tile_side_max);
  return outline;
}

Object checked(Object object) {
  const auto is_side = [](double pixels) { return pixels >= 0 && pixels <= object_side_max; };
  require_valid(std::isfinite(object.x) && std::isfinite(object.y) && std::isfinite(object.rotation) &&
                is_side(object.width) && is_side(object.height));
  return object;
}

}  // namespace cotile::internal
