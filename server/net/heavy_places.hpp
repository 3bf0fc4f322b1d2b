#pragma once

#include <mutex>
#include <set>

#include "cotile/meter/limits.hpp"
#include "cotile/store/records.hpp"

namespace cotile::net {

// Bounds the heavy requests that are under way. One member gets at most half of the places, and so cannot
// keep the others out. Any thread may use it.
class HeavyPlaces {
 public:
  explicit HeavyPlaces(const Limits& limits) : limits_(limits) {}

  class Place {
   public:
    // Throws Refused (UNAVAILABLE) if the member can have none.
    Place(HeavyPlaces& of, MemberId member);
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place();

   private:
    HeavyPlaces& of_;
    MemberId member_;
  };

 private:
  const Limits& limits_;
  std::mutex mutex_;
  std::multiset<MemberId> holders_;
};

}  // namespace cotile::net
