#include "cotile/host/rooms.hpp"

#include <vector>

#include "cotile/access/tokens.hpp"
#include "cotile/proto/refused.hpp"

namespace cotile {

std::shared_ptr<OpenRoom> Rooms::open(RoomAddress address, const std::string& name, MemberId member) {
  const MapId map = address.contents;
  if (revoked_.contains(member)) throw Refused(access_revoked());
  if (winding_down_) throw Refused(server_stopping());
  if (const auto found = rooms_.find(map); found != rooms_.end()) return found->second;

  auto room = std::make_shared<OpenRoom>(services_, address, name, [this, map] { rooms_.erase(map); });
  rooms_.emplace(map, room);
  room->load();
  return room;
}

void Rooms::finish_long_edit(MapId map) {
  if (!winding_down_) open({map, map}, /*name=*/{}, /*member=*/0);
}

void Rooms::close_read_only() {
  const Refused reason(v1::Refusal::UNAVAILABLE, "The server's disk has room again. Connect again.");
  const auto rooms = rooms_;  // Closing erases the entry.
  for (const auto& [map, room] : rooms) {
    if (room->is_read_only()) room->close(reason.refusal());
  }
}

void Rooms::close_deleted(MapId map) {
  std::vector<std::shared_ptr<OpenRoom>> deleted;  // Closing erases the entry.
  for (const auto& [contents, room] : rooms_) {
    if (contents == map || room->address().map == map) deleted.push_back(room);
  }
  for (const auto& room : deleted) room->close_deleted();
}

void Rooms::announce_name(MapId map) {
  for (const auto& [contents, room] : rooms_) {
    if (room->address().map == map) room->announce_name();
  }
}

void Rooms::dismiss_revoked(MemberId member) {
  revoked_.insert(member);
  const auto rooms = rooms_;  // One that fails erases its entry.
  for (const auto& [map, room] : rooms) room->dismiss(member, access_revoked());
}

void Rooms::wind_down() {
  winding_down_ = true;
  for (const auto& [map, room] : rooms_) room->wind_down();
}

}  // namespace cotile
