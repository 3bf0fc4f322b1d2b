#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "common/edits/entities/contents.hpp"
#include "common/edits/entities/entity.hpp"
#include "common/edits/entities/log.hpp"
#include "server/store/records.hpp"

namespace cotile {

// The log entries and gestures since the last checkpoint. "Fresh" ones have not been taken by a commit yet.
class Journal {
 public:
  static constexpr std::size_t all_chunks = std::numeric_limits<std::size_t>::max();

  void append(const Entity& entity, const LogEntry& entry);
  [[nodiscard]] std::string_view log_of(const Entity& entity) const;
  [[nodiscard]] std::string_view fresh_log_of(const Entity& entity) const;
  void for_each_log(const std::function<void(const Entity&, std::string_view log)>& visit) const;

  // Until the next checkpoint, this many objects count towards no limit but that on bytes.
  void allow_extra_objects(std::size_t count) { extra_objects_max_ = count; }
  [[nodiscard]] std::size_t extra_objects() const { return std::min(objects_, extra_objects_max_); }

  // Creates the gesture if it is new, and marks it as fresh.
  v1::Gesture& edit_gesture(GestureId id);
  // Includes those that were still open at the last checkpoint.
  [[nodiscard]] const std::map<GestureId, v1::Gesture>& gestures() const { return gestures_; }

  [[nodiscard]] const std::vector<Entity>& fresh_entities() const { return fresh_entities_; }
  [[nodiscard]] std::size_t fresh_bytes() const { return fresh_bytes_; }
  [[nodiscard]] std::size_t entity_count() const { return logs_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  [[nodiscard]] bool empty() const { return bytes_ == 0 && batches_ == 0; }
  // It holds a mark of an undo or redo. Opening the map could not replay that without the older history.
  [[nodiscard]] bool needs_checkpoint() const { return has_marks_; }
  // The last checkpoint left some logs for a later one.
  [[nodiscard]] bool has_carried_logs() const { return has_carried_logs_; }
  // If it grew further, its checkpoint would hold up the room, and replaying it would slow the next opening.
  [[nodiscard]] bool full() const;

  // It is worth a small checkpoint, if that would delay nobody. Enough of those keep it from ever being full.
  [[nodiscard]] bool wants_trimming() const;

  // Takes what is fresh, as one row of the stored journal.
  stored::Batch take_batch();
  // Takes everything, and empties the journal. Open gestures are carried over into the new journal, and so
  // are the logs of all but the oldest `chunks_max` chunks. Those are replayed on opening, so give a limit
  // only while needs_checkpoint() is false.
  stored::Checkpoint take_checkpoint(const Contents& contents, const std::set<GestureId>& open_gestures,
                                     std::size_t chunks_max = all_chunks);

 private:
  struct Log {
    std::string entries;
    std::size_t taken_bytes = 0;
    Revision since = 0;  // That of its first entry.
  };

  [[nodiscard]] std::vector<Entity> entities_in_order() const;
  [[nodiscard]] std::set<Entity> chunks_past(std::size_t oldest) const;
  void carry(const Entity& entity, Log log, stored::Batch& carried);

  std::unordered_map<Entity, Log> logs_;
  std::map<GestureId, v1::Gesture> gestures_;
  std::vector<Entity> fresh_entities_;
  std::set<GestureId> fresh_gestures_;
  std::size_t fresh_bytes_ = 0;
  std::size_t bytes_ = 0;
  std::size_t objects_ = 0;
  std::size_t extra_objects_max_ = 0;
  std::size_t batches_ = 0;
  std::size_t carried_gestures_ = 0;
  bool has_marks_ = false;
  bool has_carried_logs_ = false;
};

}  // namespace cotile
