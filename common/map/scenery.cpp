#include "common/map/scenery.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace cotile {
namespace {

using BucketPosition = Point<unit::Buckets>;
using BucketRect = Rect<unit::Buckets>;

// A level's buckets are 2 to this power pixels a side.
std::size_t side_bits(std::size_t level) {
  return 8 + (2 * level);
}

std::int64_t side_pixels(std::size_t level) {
  return std::int64_t{1} << side_bits(level);
}

std::size_t level_for(PixelRect extent) {
  std::size_t level = 0;
  while (side_pixels(level) < std::max(extent.width, extent.height)) ++level;
  return level;
}

BucketPosition bucket_under(std::int64_t x, std::int64_t y, std::size_t level) {
  return {static_cast<std::int32_t>(x >> side_bits(level)), static_cast<std::int32_t>(y >> side_bits(level))};
}

// An object reaches at most one bucket right of its own, and one below.
BucketRect buckets_reaching(PixelRect area, std::size_t level) {
  const BucketPosition first = bucket_under(area.x - side_pixels(level), area.y - side_pixels(level), level);
  const BucketPosition last = bucket_under(area.right() - 1, area.bottom() - 1, level);
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

}  // namespace

std::shared_ptr<const Object> Scenery::find(ObjectId id) const {
  const auto found = objects_.find(id);
  return found == objects_.end() ? nullptr : found->second;
}

void Scenery::replace(ObjectId id, std::shared_ptr<const Object> object) {
  if (const auto old = objects_.find(id); old != objects_.end()) {
    unindex(id, *old->second);
    objects_.erase(old);
  }
  if (!object) return;
  index(id, *object);
  objects_.emplace(id, std::move(object));
}

void Scenery::for_each_touching(PixelRect area, const std::function<void(const Object&)>& visit) const {
  if (area.empty()) return;
  const auto search = [&](const Bucket& bucket) {
    for (const auto& [id, entry] : bucket) {
      if (overlaps(entry.extent, area)) visit(*entry.object);
    }
  };
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    const Level& buckets = levels_[level];
    const BucketRect near = buckets_reaching(area, level);
    if (std::cmp_greater(near.area(), buckets.size())) {
      for (const auto& [position, bucket] : buckets) {
        if (near.contains(position)) search(bucket);
      }
      continue;
    }
    for_each_point(near, [&](BucketPosition position) {
      if (const auto found = buckets.find(position); found != buckets.end()) search(found->second);
    });
  }
}

void Scenery::index(ObjectId id, const Object& object) {
  const PixelRect extent = extent_of(object);
  const std::size_t level = level_for(extent);
  if (level >= levels_.size()) levels_.resize(level + 1);
  levels_[level][bucket_under(extent.x, extent.y, level)].emplace(id, Entry{extent, &object});
}

void Scenery::unindex(ObjectId id, const Object& object) {
  const PixelRect extent = extent_of(object);
  const std::size_t level = level_for(extent);
  const BucketPosition position = bucket_under(extent.x, extent.y, level);
  Bucket& bucket = levels_[level][position];
  bucket.erase(id);
  if (bucket.empty()) levels_[level].erase(position);
}

}  // namespace cotile
