#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "server/runtime/open_room.hpp"

namespace cotile {

// The open maps of one loop. Everything here runs on that loop.
class Rooms {
 public:
  explicit Rooms(RoomServices services) : services_(std::move(services)) {}

  [[nodiscard]] EventLoop& loop() const { return services_.loop; }

  // Starts to load the map if it is not open. Throws Refused if the server is stopping.
  std::shared_ptr<OpenRoom> open(RoomAddress address, const std::string& name, SharedOwnership ownership);

  // Throws Refused if the member has been dismissed since the check of their credential began, at `since`.
  void require_unchanged(MemberId member, Clock::time_point since) const;

  // Opens the map with nobody in it, unless the server is stopping.
  void finish_long_edit(MapId map, SharedOwnership ownership);

  // Has the map catch up with its library, if anyone has it open.
  void follow_library(MapId map);
  // The same for any map, which is opened just for that if need be.
  void open_to_follow_library(MapId map, SharedOwnership ownership);

  // Closes the rooms that opened while the disk was full. Their clients reconnect to rooms that can save.
  void close_read_only();

  // Has the map's rooms, and those of its versions, check whether it has been renamed or deleted.
  void review(MapId map);
  void announce_comments(MapId map);
  void dismiss(MemberId member, const v1::Refusal& reason);

  // Opens no more, and winds down those that are open.
  void wind_down();

 private:
  struct Dismissal {
    Clock::time_point when;
    v1::Refusal reason;
  };

  RoomServices services_;
  std::unordered_map<MapId, std::shared_ptr<OpenRoom>> rooms_;
  std::unordered_map<MemberId, Dismissal> dismissals_;
  bool winding_down_ = false;
};

}  // namespace cotile
