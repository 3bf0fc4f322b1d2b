#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "common/wire/refused.hpp"
#include "server/room/broadcast/broadcaster.hpp"
#include "server/room/broadcast/committed_state.hpp"
#include "server/room/broadcast/overview_requests.hpp"
#include "server/room/context/room_context.hpp"
#include "server/room/library/library_follower.hpp"
#include "server/room/presence/presence.hpp"

namespace cotile {

// What clients must be told of a commit.
struct Announcement {
  ChangeSet changes;
  ClientSequences::Acks acks;
};

// A room's dealings with its clients: it welcomes them, passes each message to the part that answers it, and
// tells them of each commit.
class SessionManager {
 public:
  SessionManager(RoomContext context, CommittedState& committed, LibraryFollower& library,
                 const StoredMap& stored);

  void join(Peer& peer, const v1::Member& member, const std::string& client);
  void leave(ClientSession& session);
  void dismiss(ClientSession& session, const Refused& reason);
  void receive(ClientSession& session, InboundMessage inbound);
  void drained(ClientSession& session);
  void rename(const std::string& name);
  void announce_comments();

  // Sends a slice of what clients are owed.
  [[nodiscard]] bool has_work() const { return broadcaster_.has_work() || overviews_.has_work(); }
  void work();

  // Notes whose work an admin has reverted in the commit being taken. announce() tells them.
  void note_reverts(const stored::Checkpoint& checkpoint);
  // Tells clients of the commit that has just reached the disk.
  void announce(Announcement announcement);

  // A joining client is welcomed once its sequence has been read from the store. In a project the library is
  // read first, so that the client finds any art that was acknowledged before it came.
  std::optional<StoreQuery> take_query();
  void admit(const SequenceReply& reply);

  [[nodiscard]] bool wants_presence_flush() const { return presence_.wants_flush(); }
  void flush_presence() { presence_.flush(); }

 private:
  void welcome(ClientSession& session, ClientSequence& sequence);
  void dispatch(ClientSession& session, InboundMessage inbound);
  void receive_edits(ClientSession& session, InboundMessage inbound);
  void tell_of_reverts();
  void acknowledge(ClientSession& session, v1::Ack ack);

  RoomContext context_;
  CommittedState& committed_;
  LibraryFollower& library_;
  std::string name_;
  std::string epoch_;
  bool is_version_;  // A named version, which is stored as a map without a name.

  Broadcaster broadcaster_{committed_, context_.limits.server};
  OverviewRequests overviews_{committed_};
  Presence presence_;
  std::deque<std::pair<ReadSequence, LibraryFollower::Ticket>> sequences_to_read_;
  std::map<MemberId, std::string> reverted_by_;  // The admin's name, by author.
};

}  // namespace cotile
