#pragma once

// What passes between a room and the store.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "common/base/ids.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/map/art/sheet.hpp"
#include "cotile/v1/map.pb.h"
#include "cotile/v1/store.pb.h"

namespace cotile {

class Database;

enum class MapId : std::int64_t {};
using UnixMs = std::int64_t;

// A map's `followed`, until it has taken note that it is in another project, or in none.
inline constexpr std::int64_t project_is_new = -1;

// A map as a room opens it: the last checkpoint's states, and the journal since.
struct StoredMap {
  MapId id{};
  std::string name;
  std::string epoch;
  // A fencing token. Each opening raises it, so that an earlier room can no longer commit.
  std::int64_t fence = 0;
  Revision revision = 0;
  std::vector<stored::SubjectBytes> states;
  std::vector<stored::Batch> journal;  // Oldest first.
  std::optional<stored::LongEdit> long_edit;
  stored::LongEdit::Progress progress;
  MapId project{};
  std::int64_t followed = 0;  // The sequence number of the library that it has caught up with.
};

// What the list of maps shows without opening them.
struct MapShape {
  v1::Rect bounds;
  v1::Size tile;
};

// What a commit has to do with the map's project. The store ignores it if the map has just left that.
struct LibraryCommit {
  MapId project{};
  std::int64_t followed = 0;
  std::vector<stored::LibraryEntry> published;  // What the map has changed, for the others to follow.
  std::set<ImageId> images;                     // Those that these entries show.
};

// What a room writes in one transaction.
struct Commit {
  MapId map{};
  std::int64_t fence = 0;
  Revision revision = 0;          // The map's revision afterwards. Unchanged if every edit was refused.
  UnixMs modified_ms = 0;         // The time of the newest edit; 0 if the revision is unchanged.
  std::optional<MapShape> shape;  // Present if it may have changed.
  std::variant<stored::Batch, stored::Checkpoint> content;
  std::map<MemberId, std::int64_t> logged_bytes;  // What each member's edits have added to the logs.
  std::set<ImageId> images;                       // The images that `content` refers to.
  std::optional<LibraryCommit> library;
};

}  // namespace cotile
