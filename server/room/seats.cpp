#include "cotile/room/seats.hpp"

namespace cotile {

Seat& Seats::add(Peer& peer, const v1::Member& member, const ClientKey& key) {
  Seat& seat = *(by_peer_[&peer] = std::make_shared<Seat>());
  seat.peer = &peer;
  seat.member = member;
  seat.key = key;
  by_key_[key] = &seat;
  return seat;
}

void Seats::remove(Seat& seat) {
  if (seat.queued) {
    std::erase(turns_, &seat);
    std::erase(resting_, &seat);
  }
  by_key_.erase(seat.key);
  by_peer_.erase(by_peer_.find(seat.peer));
}

Seat* Seats::find(Peer& peer) const {
  const auto found = by_peer_.find(&peer);
  return found == by_peer_.end() ? nullptr : found->second.get();
}

Seat* Seats::find(const ClientKey& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : found->second;
}

void Seats::queue_turn(Seat& seat) {
  if (seat.queued || seat.waiting || seat.inbox.empty()) return;
  seat.queued = true;
  turns_.push_back(&seat);
}

Seat& Seats::next_turn() {
  Seat& seat = *turns_.front();
  turns_.pop_front();
  seat.queued = false;
  return seat;
}

void Seats::rest(Seat& seat) {
  seat.queued = true;
  resting_.push_back(&seat);
}

void Seats::wake() {
  turns_.insert(turns_.end(), resting_.begin(), resting_.end());
  resting_.clear();
}

}  // namespace cotile
