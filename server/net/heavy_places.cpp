#include "cotile/net/heavy_places.hpp"

#include <cstddef>

namespace cotile::net {

HeavyPlaces::Place::Place(HeavyPlaces& of, MemberId member) : of_(of), member_(member) {
  const auto places = static_cast<std::size_t>(of_.limits_[Limit::heavy_requests]);
  const std::scoped_lock lock(of_.mutex_);
  if (of_.holders_.size() >= places) {
    throw of_.limits_.refuse(Limit::heavy_requests, "Too many exports, uploads and copies are under way.",
                             "Try again in a moment.", v1::Refusal::UNAVAILABLE);
  }
  if (2 * of_.holders_.count(member) >= places) {
    throw of_.limits_.refuse(
        Limit::heavy_requests, "Too many of your exports, uploads and copies are under way.",
        "One member may have half of them. Wait for one to end.", v1::Refusal::UNAVAILABLE);
  }
  of_.holders_.insert(member);
}

HeavyPlaces::Place::~Place() {
  const std::scoped_lock lock(of_.mutex_);
  of_.holders_.erase(of_.holders_.find(member_));
}

}  // namespace cotile::net
