#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "server/room/presence/client_cursor.hpp"
#include "server/room/session/peer.hpp"

namespace cotile {

// Who is in a room, and where. Everyone is a visitor. Those who have sent a Presence message are also
// listeners, and only they are told anything. Changes gather until a flush, so a listener hears only the
// newest.
class Presence {
 public:
  void add(Peer& peer, const v1::Member& member);
  void remove(Peer& peer);

  void present(Peer& peer, const v1::Presence& presence);
  // Puts the cursor of a client that sends no Presence, such as a bot, at its last edit.
  void note_edits(Peer& peer, const InboundMessage& edits, const Outline& outline);
  void drained(Peer& peer);

  [[nodiscard]] bool wants_flush() const { return changed_ && !listeners_.empty(); }
  void flush();

 private:
  struct Visitor {
    VisitorId id = 0;
    v1::Member member;
    ClientCursor cursor;
  };

  struct Listener {
    const Visitor* self = nullptr;
    VisitorId follows = 0;
    bool greeted = false;
    // It has panned or missed a flush, so visitors who have not moved must be checked too.
    bool recheck_all = true;
    VisitorId announced_through = 0;  // Ids count up, so it has heard of the visitors up to this one.
    std::vector<VisitorId> left;
    std::unordered_map<VisitorId, ClientCursor> in_sight;  // As it was last told.

    [[nodiscard]] bool sees(const Visitor& other) const;
    void look_at(const Visitor& other, v1::Company& changes);
  };

  void move(Visitor& visitor, const ClientCursor& cursor);
  // False if there is more to tell than one frame takes.
  bool tell(Peer& peer, Listener& listener);

  std::map<VisitorId, Visitor> visitors_;
  std::unordered_map<Peer*, Visitor*> by_peer_;
  std::unordered_map<Peer*, Listener> listeners_;
  std::set<VisitorId> placed_;  // Those who have ever had a cursor or a viewport.
  std::set<VisitorId> moved_;   // Since the last flush.
  VisitorId last_id_ = 0;
  bool changed_ = false;
};

}  // namespace cotile
