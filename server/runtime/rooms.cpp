#include "server/runtime/rooms.hpp"

#include <utility>

#include "server/access/disconnect_reasons.hpp"

namespace cotile {

std::shared_ptr<OpenRoom> Rooms::open(RoomAddress address, const std::string& name,
                                      SharedOwnership ownership) {
  const MapId map = address.contents;
  if (winding_down_) throw Refused(server_stopping());
  if (const auto found = rooms_.find(map); found != rooms_.end()) {
    std::shared_ptr<OpenRoom> room = found->second;  // Closing erases the entry.
    if (room->keeps_ownership()) return room;
  }

  auto room = std::make_shared<OpenRoom>(services_, address, name, std::move(ownership),
                                         [this, map] { rooms_.erase(map); });
  rooms_.emplace(map, room);
  room->load();
  return room;
}

void Rooms::require_unchanged(MemberId member, Clock::time_point since) const {
  const auto found = dismissals_.find(member);
  if (found != dismissals_.end() && found->second.when >= since) throw Refused(found->second.reason);
}

void Rooms::finish_long_edit(MapId map, SharedOwnership ownership) {
  if (!winding_down_) open({map, map}, /*name=*/{}, std::move(ownership));
}

void Rooms::follow_library(MapId map) {
  if (const auto found = rooms_.find(map); found != rooms_.end() && found->second->has_visitors())
    std::shared_ptr(found->second)->follow_library();
}

void Rooms::open_to_follow_library(MapId map, SharedOwnership ownership) {
  if (const auto found = rooms_.find(map); found != rooms_.end()) {
    std::shared_ptr(found->second)->follow_library();
  } else if (!winding_down_) {
    open({map, map}, /*name=*/{}, std::move(ownership))->close_when_done();
  }
}

void Rooms::close_read_only() {
  const v1::Refusal reason = unavailable("The server's disk has room again. Connect again.");
  const auto rooms = rooms_;  // Closing erases the entry.
  for (const auto& [map, room] : rooms) {
    if (room->is_read_only()) room->close(reason);
  }
}

void Rooms::review(MapId map) {
  for (const auto& [contents, room] : rooms_) {
    if (room->address().map == map) room->review();
  }
}

void Rooms::announce_comments(MapId map) {
  const auto rooms = rooms_;  // One that fails erases its entry.
  for (const auto& [contents, room] : rooms) {
    if (room->address().map == map) room->announce_comments();
  }
}

void Rooms::dismiss(MemberId member, const v1::Refusal& reason) {
  dismissals_[member] = {Clock::now(), reason};
  const auto rooms = rooms_;  // One that fails erases its entry.
  for (const auto& [map, room] : rooms) room->dismiss(member, reason);
}

void Rooms::wind_down() {
  winding_down_ = true;
  for (const auto& [map, room] : rooms_) room->wind_down();
}

}  // namespace cotile
