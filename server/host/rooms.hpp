#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "cotile/host/open_room.hpp"

namespace cotile {

// The open maps of one loop. Everything here runs on that loop.
class Rooms {
 public:
  explicit Rooms(RoomServices services) : services_(services) {}

  [[nodiscard]] EventLoop& loop() const { return services_.loop; }

  // Starts to load the map if it is not open. Throws Refused if the server is stopping, or the member
  // who is about to join has been revoked.
  std::shared_ptr<OpenRoom> open(RoomAddress address, const std::string& name, MemberId member);

  // Opens the map with nobody in it, unless the server is stopping.
  void finish_long_edit(MapId map);

  // Those that were opened while the disk was full. Their clients come back to rooms that can save.
  void close_read_only();

  // Both also reach the map's versions.
  void close_deleted(MapId map);
  void announce_name(MapId map);
  void dismiss_revoked(MemberId member);

  // Opens no more, and winds down those that are open.
  void wind_down();

 private:
  RoomServices services_;
  std::unordered_map<MapId, std::shared_ptr<OpenRoom>> rooms_;
  // For a join whose token was checked just before the revoking. Only a start reinstates anyone.
  std::unordered_set<MemberId> revoked_;
  bool winding_down_ = false;
};

}  // namespace cotile
