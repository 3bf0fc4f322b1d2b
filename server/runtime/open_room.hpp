#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/cluster/map_ownership.hpp"
#include "server/metrics/metrics.hpp"
#include "server/room/session/peer.hpp"
#include "server/runtime/commit_pacer.hpp"
#include "server/runtime/event_loop.hpp"
#include "server/runtime/map_loading.hpp"
#include "server/runtime/member_limits.hpp"
#include "server/runtime/wait_group.hpp"
#include "server/runtime/writer.hpp"

namespace cotile {

// What the rooms of one loop share.
struct RoomServices {
  EventLoop& loop;
  Writer& writer;
  Workers& readers;
  WaitGroup& wait_group;
  std::chrono::seconds idle_time;  // How long a room without peers stays in memory.
  const Limits& limits;
  MemberLimits& member_limits;
  // Called after a commit that has changed a library, or has followed one.
  std::function<void()> on_library_commit;
};

// Gives a Room its clock and its disk, from loading to unloading. Everything here runs on the room's loop.
// Whatever goes wrong ends only this room: its peers are dismissed, and the next client opens it afresh.
// While the disk is full it opens read-only, and dismisses only those who edit.
class OpenRoom : public std::enable_shared_from_this<OpenRoom> {
 public:
  OpenRoom(RoomServices services, RoomAddress address, std::string name, SharedOwnership ownership,
           std::function<void()> on_closed);

  void load();

  // As in Room, but a peer may join while the map is loading. Its input is not accepted until that is done. A
  // peer that the room has dismissed must still leave, and may be dismissed again until it has.
  void join(Peer& peer, const v1::Member& member, const std::string& client);
  void leave(Peer& peer);
  void receive(Peer& peer, InboundMessage inbound);
  void drained(Peer& peer);
  [[nodiscard]] bool accepts_input(Peer& peer) const;

  // Dismisses all of the member's peers, including those that wait for the map to load. Their undecided edits
  // are dropped.
  void dismiss(MemberId member, const v1::Refusal& reason);

  // Checks whether the map has been renamed or deleted.
  void review();
  void announce_comments();
  // Has the room catch up with its library. Does nothing while it is loading, since it then does that anyway.
  void follow_library();
  // Skips the wait that a room without peers normally has before it closes.
  void close_when_done() { idle_ = visitors_.empty(); }

  // Closes the room if its node's lease has lapsed, since another node may be changing the map.
  bool keeps_ownership();

  // Takes no more input, and closes once what it has taken is on disk.
  void wind_down();

  // Closes at once. What is not yet committed has not been acknowledged either, so its senders still hold it.
  void close(const v1::Refusal& reason);

  [[nodiscard]] RoomAddress address() const { return address_; }
  [[nodiscard]] bool has_visitors() const { return !visitors_.empty(); }
  [[nodiscard]] bool is_read_only() const { return cannot_save_.has_value(); }

 private:
  struct Visitor {
    v1::Member member;
    std::string client;
    std::optional<v1::Refusal> edits_blocked;  // Why its edits are not being taken.
  };

  struct Timer {
    Alarm alarm;
    bool pending = false;
  };

  // Running things on the loop, and off it.
  template <typename Call>
  void drive(Call call, bool can_wait = false);
  void post(std::function<void()> task);
  void set_alarm(Alarm& alarm, Clock::time_point when, std::function<void()> task);
  void set_once(Timer& timer, Clock::time_point when, std::function<void()> task);
  template <typename Job, typename Then>
  void run_on(Workers& workers, Job job, Then then);

  // Opening and closing.
  void watch_lease();
  void read(const MapClaim& claim);
  void start(std::shared_ptr<Room> room);
  void start_idling();
  void close_when_settled();
  void close_deleted();
  void fail(const StoreFailure& failure);

  // Peers.
  bool blocks_edits(Visitor& visitor);
  void dismiss_those(const std::function<std::optional<v1::Refusal>(const Visitor&)>& reason_for);

  // The room's turns.
  void request_turn();
  void take_turn();
  void await_next_commit();
  void commit_when_due();
  void write(Commit taken);
  void announce_commit();
  [[nodiscard]] bool should_trim() const;
  void flush_presence_when_due();

  RoomServices services_;
  WaitGroup::Mark mark_;
  metrics::ScopedCount counted_{metrics::open_maps};
  RoomAddress address_;
  std::string name_;
  SharedOwnership ownership_;  // Null if this is the only server, and once closed.
  Alarm lease_alarm_{services_.loop};
  std::function<void()> on_closed_;

  std::shared_ptr<Room> room_;  // Null while loading, and once closed.
  std::unordered_map<Peer*, Visitor> visitors_;
  std::optional<v1::Refusal> cannot_save_;  // Why it is read-only.
  Timer dismissal_timer_{Alarm(services_.loop)};

  bool turn_requested_ = false;
  CommitPacer pacer_;
  Timer commit_timer_{Alarm(services_.loop)};
  Clock::time_point next_presence_flush_;  // At the earliest.
  Timer presence_timer_{Alarm(services_.loop)};

  bool idle_ = false;
  bool winding_down_ = false;
  bool checkpoint_requested_ = false;
  bool closed_ = false;
  Alarm closing_alarm_{services_.loop};
};

}  // namespace cotile
