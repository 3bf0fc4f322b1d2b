#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "server/history/project/project.hpp"
#include "server/room/context/room_context.hpp"
#include "server/room/edit/long_edit.hpp"

namespace cotile {

// Keeps a map in step with its project's library. Whatever changes the map's art, an edit or an undo alike,
// is published by the same commit. What other maps have published is read from the store, and written here as
// a change that belongs to no gesture. Of two changes to one entry, the one committed later wins.
class LibraryFollower {
 public:
  // Stands for one call of refresh().
  using Ticket = std::uint64_t;

  LibraryFollower(RoomContext context, const LongEdit& long_edit, const StoredMap& stored);

  // Whether the map is in a project, or has yet to note that it has left one.
  [[nodiscard]] bool is_active() const { return project_ != MapId{} || followed_ == project_is_new; }

  // Has the library read again.
  Ticket refresh() { return ++wanted_; }
  // Whether what that reading found is on disk. During a long edit, which holds it back, nobody waits for it.
  [[nodiscard]] bool has_caught_up(Ticket ticket) const {
    return ticket <= committed_ || long_edit_.under_way();
  }
  [[nodiscard]] bool idle() const { return committed_ == wanted_; }

  std::optional<StoreQuery> take_query();
  void follow(LibraryNews news);

  [[nodiscard]] bool needs_commit() const { return unsaved_; }
  // Call it for every commit, before the journal gives up what is fresh.
  void take(Commit& commit);
  void committed();

 private:
  [[nodiscard]] Library unpublished() const;

  RoomContext context_;
  const LongEdit& long_edit_;
  std::string epoch_;
  MapId project_;
  std::int64_t followed_;
  Digests known_;                   // The map's entries as they were last published or followed.
  std::set<Link> being_published_;  // By the commit under way.
  // Published by commits that the reading under way may not see.
  std::set<Link> recent_;
  bool unsaved_ = false;
  bool has_followed_ = false;  // Since the last commit. Entries may then be unpublished that no write names.
  bool commit_under_way_ = false;

  // Each is the newest ticket that has come so far.
  Ticket wanted_ = 0;
  std::optional<Ticket> being_read_;
  Ticket applied_ = 0;
  Ticket taken_ = 0;
  Ticket committed_ = 0;
};

}  // namespace cotile
