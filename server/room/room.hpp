#pragma once

#include <optional>
#include <string>

#include "server/room/commit/commits.hpp"
#include "server/room/edit/edit_processor.hpp"
#include "server/room/session/scheduler.hpp"
#include "server/room/session_manager.hpp"

namespace cotile {

// The rules of one open map. It has no socket, clock or disk. A shell gives it those: OpenRoom in the server,
// and Stage in the simulation tests.
//
// An edit goes from a session's inbox, through the edit processor, into the pending state. A commit takes it
// to the disk, and only then do clients hear of it.
//
// After any call, the shell asks for work, a commit and requests. If a commit or a request fails, the shell
// dismisses the peers and drops the room, and the next client opens it afresh from what the store has.
class Room {
 public:
  // Throws std::runtime_error if the records are damaged. It may be built on any thread.
  explicit Room(const StoredMap& stored, RoomLimits limits = {});

  // The shell has checked the token. The peer must leave, or be dismissed, before it is destroyed.
  void join(Peer& peer, const v1::Member& member, const std::string& client) {
    session_manager_.join(peer, member, client);
  }
  // These four do nothing for a peer that has been dismissed.
  void leave(Peer& peer);
  void receive(Peer& peer, InboundMessage inbound);
  void drained(Peer& peer);  // The peer is no longer congested.
  // False while enough of the peer's edits are waiting: stop reading its socket.
  [[nodiscard]] bool accepts_input(Peer& peer) const;

  // Decides a millisecond or so of the waiting edits, a fair share from each peer.
  [[nodiscard]] bool has_work() const;
  void work(UnixMs now);

  // One commit is under way at a time. Whatever is decided meanwhile goes into the next.
  [[nodiscard]] bool wants_commit() const;
  // `has_store_to_itself` says that no other map is committing, so that a longer checkpoint delays nobody.
  Commit take_commit(bool has_store_to_itself = false);
  // The commit is on disk: now, and only now, everyone may hear of it. Between these two calls the shell may
  // only take a trimming, so that the disk works while the clients are told.
  [[nodiscard]] Announcement committed() { return {commits_.finish(), sequences_.committed()}; }
  void announce(Announcement announcement) { session_manager_.announce(std::move(announcement)); }
  // A commit with no news for anyone, which keeps later ones small.
  [[nodiscard]] bool allows_trimming() const { return commits_.allows_trimming(); }
  [[nodiscard]] bool wants_trimming() const {
    return allows_trimming() && pending_.journal().wants_trimming();
  }
  Commit take_trimming() { return commits_.take_trimming(); }

  // The shell executes each request on a reading thread, and delivers the replies in any order.
  std::optional<StoreRequest> take_request();
  void deliver(const StoreReply& reply);

  // Tells clients who has come, gone or moved. The shell decides how often.
  [[nodiscard]] bool wants_presence_flush() const { return session_manager_.wants_presence_flush(); }
  void flush_presence() { session_manager_.flush_presence(); }

  // Tells the clients, if the name is new.
  void rename(const std::string& name) {
    session_manager_.rename(name);
    processor_.rename(name);
  }
  // Tells the clients that the map's comments have changed.
  void announce_comments() { session_manager_.announce_comments(); }
  // Call it when the map's library may have changed, or the map may have moved to another project.
  void follow_library() { library_.refresh(); }

  // Before unloading: makes the next commit a checkpoint, if the journal holds anything.
  void request_checkpoint() { commits_.request_checkpoint(); }
  // Nothing is waiting, undecided or uncommitted, so dropping the room loses nothing.
  [[nodiscard]] bool settled() const;

 private:
  [[nodiscard]] bool has_edits_to_decide() const { return sessions_.has_turns() && !scheduler_.overloaded(); }
  [[nodiscard]] bool only_throttled_sessions_wait() const;
  std::int64_t take_turn(ClientSession& session);

  UnixMs now_ = 0;
  ClientSessions sessions_;
  PendingState pending_;
  Scheduler scheduler_{pending_.journal()};
  ClientSequences sequences_;
  HistoryQueries queries_;
  RoomContext context_;
  LongEdit long_edit_;
  EditProcessor processor_;
  CommittedState committed_;
  LibraryFollower library_;
  Commits commits_;
  SessionManager session_manager_;
};

}  // namespace cotile
