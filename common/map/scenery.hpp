#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/core/object.hpp"

namespace cotile {

namespace unit {
struct Buckets;
}  // namespace unit

// The objects of all of a map's layers, found by id or by their whole extent.
class Scenery {
 public:
  // Not hashed: growing a hash table of 200,000 objects would stop the room for 100 ms.
  using Objects = std::map<ObjectId, std::shared_ptr<const Object>>;

  [[nodiscard]] const Objects& objects() const { return objects_; }

  // Null if there is none.
  [[nodiscard]] std::shared_ptr<const Object> find(ObjectId id) const;

  // Null removes it.
  void replace(ObjectId id, std::shared_ptr<const Object> object);

  // Each object once, in no order. It costs what is near the area, however many objects lie elsewhere.
  void for_each_touching(PixelRect area, const std::function<void(const Object&)>& visit) const;

 private:
  // A loose grid in levels, each four times as coarse as the last. An object lies in one bucket: the one
  // under its top left, on the finest level whose buckets are as large as it is.
  struct Entry {
    PixelRect extent;
    const Object* object = nullptr;  // Kept alive by objects_, in copies too.
  };
  using Bucket = std::map<ObjectId, Entry>;  // Removal is quick, however many objects lie on one spot.
  using Level = std::unordered_map<Point<unit::Buckets>, Bucket>;

  void index(ObjectId id, const Object& object);
  void unindex(ObjectId id, const Object& object);

  Objects objects_;
  std::vector<Level> levels_;
};

}  // namespace cotile
