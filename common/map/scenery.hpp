#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <unordered_map>

#include "cotile/map/geometry.hpp"
#include "cotile/map/ids.hpp"
#include "cotile/map/object.hpp"

namespace cotile {

// The objects of all of a map's layers, found by id or by their whole extent.
class Scenery {
 public:
  using Objects = std::unordered_map<ObjectId, std::shared_ptr<const Object>>;

  [[nodiscard]] const Objects& objects() const { return objects_; }

  // Null if there is none.
  [[nodiscard]] std::shared_ptr<const Object> find(ObjectId id) const;

  // Null removes it.
  void replace(ObjectId id, std::shared_ptr<const Object> object);

  // Each object once, in no order. It costs what is near the area, however many objects lie elsewhere.
  void for_each_touching(PixelRect area, const std::function<void(const Object&)>& visit) const;

 private:
  Objects objects_;
};

}  // namespace cotile
