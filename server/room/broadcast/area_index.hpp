#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "common/map/core/geometry.hpp"

namespace cotile {

// Finds the subscribed areas that a change touches without looking at those far from it,
// so that a viewer whose area nobody touches costs nothing.
template <typename Value>
class AreaIndex {
 public:
  void insert(ChunkRect area, Value value) {
    for_each_point(regions_of(area), [&](Region region) { regions_[region].push_back({area, value}); });
  }

  void erase(ChunkRect area, Value value) {
    for_each_point(regions_of(area), [&](Region region) {
      std::vector<Item>& items = regions_.at(region);
      std::erase_if(items, [&](const Item& item) { return item.value == value; });
      if (items.empty()) regions_.erase(region);
    });
  }

  // A value may be visited more than once.
  template <typename Visit>
  void for_each_touching(ChunkRect chunks, Visit visit) const {
    for_each_point(regions_of(chunks), [&](Region region) {
      const auto found = regions_.find(region);
      if (found == regions_.end()) return;
      for (const Item& item : found->second) {
        if (overlaps(item.area, chunks)) visit(item.value);
      }
    });
  }

 private:
  struct Regions;
  using Region = Point<Regions>;

  struct Item {
    ChunkRect area;
    Value value;
  };

  static Rect<Regions> regions_of(ChunkRect chunks) {
    constexpr std::int32_t region_chunks = 8;
    return coarsen<Regions>(chunks, region_chunks, region_chunks);
  }

  std::unordered_map<Region, std::vector<Item>> regions_;
};

}  // namespace cotile
