#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "server/history/log/journal.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/gestures.hpp"

namespace cotile {

// A map's durable history at one moment: the last checkpoint, and the journal after it. It holds a
// transaction, and never involves the map's room. Folded gestures are not in it.
class HistoryReader {
 public:
  HistoryReader(Database& database, MapId map);

  [[nodiscard]] GestureId folded_through() const { return folded_; }

  [[nodiscard]] std::optional<v1::Gesture> gesture(GestureId id) const;
  // Oldest first.
  [[nodiscard]] std::vector<v1::Gesture> run(std::string_view name) const;
  [[nodiscard]] std::vector<v1::Gesture> work_since(MemberId author, UnixMs since) const;
  // Newest first.
  [[nodiscard]] std::vector<v1::Gesture> newest(const GestureFilter& filter, std::size_t count_max) const;

  [[nodiscard]] v1::Gesture with_author_name(v1::Gesture gesture) const;

  // The entities that these gestures wrote to.
  [[nodiscard]] std::set<Entity> reach(const std::set<GestureId>& gestures) const;

  // Oldest first.
  using Visit = std::function<void(const LogEntry&)>;
  // `through` is the last revision of the gestures, if that is known.
  void for_each_write_by(const std::set<GestureId>& gestures, const Entity& entity, const Visit& visit,
                         Revision through = std::numeric_limits<Revision>::max()) const;
  // Also those of gestures that are left out, and of folded ones.
  void for_each_write(const Entity& entity, const Visit& visit) const;
  void for_each_live_write(const Entity& entity, const Visit& visit) const;

  // These two are cheaper than reading the map, as they skip all chunks.
  [[nodiscard]] Contents outline() const;
  [[nodiscard]] std::vector<Object> objects_where(const std::function<bool(const Object&)>& is_wanted) const;
  // The objects that any gesture has removed from these cells, even if it is left out. Last removed first.
  [[nodiscard]] std::vector<ObjectId> objects_removed_from(CellRect cells) const;

 private:
  using Wanted = std::function<bool(const v1::Gesture&)>;

  // Merges in the journal's gestures, oldest first. Where both have a gesture, the journal's record is the
  // newer.
  [[nodiscard]] std::vector<v1::Gesture> with_journal(std::vector<v1::Gesture> saved,
                                                      const Wanted& wanted) const;

  Database& database_;
  Transaction snapshot_;
  MapId map_;
  GestureId folded_;
  Journal journal_;  // It holds no marks: a reversal is always committed as a checkpoint.
};

}  // namespace cotile
