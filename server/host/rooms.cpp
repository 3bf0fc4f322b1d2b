#include "cotile/host/rooms.hpp"

#include "cotile/access/tokens.hpp"
#include "cotile/proto/refused.hpp"

namespace cotile {

std::shared_ptr<OpenRoom> Rooms::open(MapId map, const std::string& name, MemberId member) {
  if (revoked_.contains(member)) throw Refused(access_revoked());
  if (winding_down_) throw Refused(server_stopping());
  if (const auto found = rooms_.find(map); found != rooms_.end()) return found->second;

  auto room = std::make_shared<OpenRoom>(services_, map, name, [this, map] { rooms_.erase(map); });
  rooms_.emplace(map, room);
  room->load();
  return room;
}

void Rooms::close_deleted(MapId map) {
  const auto found = rooms_.find(map);
  if (found == rooms_.end()) return;
  const std::shared_ptr<OpenRoom> room = found->second;  // Closing erases the entry.
  room->close(map_deleted(room->name()));
}

void Rooms::announce_name(MapId map) {
  if (const auto found = rooms_.find(map); found != rooms_.end()) found->second->announce_name();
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
