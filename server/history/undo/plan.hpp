#pragma once

// An undo, a redo, a revert, a restore or a merge may reach every entity of a map, so it is planned as steps,
// which are read and carried out a part at a time. Nearly all plans have just one part.

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "cotile/v1/access.pb.h"
#include "server/history/log/pending_state.hpp"
#include "server/history/undo/reversal.hpp"

namespace cotile {

using Progress = stored::LongEdit::Progress;

// As many steps as take the room a few milliseconds. Its plan must outlive it.
class Part {
 public:
  virtual ~Part() = default;

  // Catches up with the edits made since it was read. It may throw Refused, and does not change the map.
  // `midway` says that earlier parts have been carried out.
  virtual void prepare(const PendingState& pending, bool midway) = 0;
  virtual void carry_out(PendingState& pending, Progress& progress, UnixMs now) = 0;

  std::size_t end = 0;  // The step after its last.
  // Only in the first of several: a later part may be refused for a tile or a terrain that it uncovers.
  bool art_may_misfit = false;
};

// It never changes, so the room's thread and the reading threads share it.
class Plan {
 public:
  Plan(stored::LongEdit what, std::vector<Entity> where)
      : record(std::move(what)), entities(std::move(where)) {}
  virtual ~Plan() = default;

  // There is a step for each entity, and there may be more after those.
  [[nodiscard]] virtual std::size_t steps() const = 0;
  // On a reading thread. Throws Refused.
  virtual std::unique_ptr<Part> read_part(Database& database, std::size_t first, std::size_t size) const = 0;
  // Whether a gesture that it reverses has grown since it was planned.
  [[nodiscard]] virtual bool is_out_of_date(const Journal& /*journal*/) const { return false; }
  // What to tell its author at the end, if anything.
  [[nodiscard]] virtual std::optional<v1::Outcome> outcome(const Progress& /*progress*/) const { return {}; }

  [[nodiscard]] bool reverses(GestureId gesture) const;
  // The first step whose entity sorts after this one.
  [[nodiscard]] std::size_t step_after(const Entity& entity) const;

  const stored::LongEdit record;
  const std::vector<Entity> entities;  // Sorted, so the outline comes first.
};

using SharedPlan = std::shared_ptr<const Plan>;

// After a part: art that has been removed comes back, if these contents use it, apart from `except`.
void bring_back_used_art(PendingState& pending, const Map& contents, std::span<const Entity> except = {});

// Writes a part of a restore or a merge, as part of its one gesture.
void write_part(const Plan& plan, const Resolution& resolution, PendingState& pending, Progress& progress,
                UnixMs now);

// What a staged merge requires to be unchanged.
std::string digest_of_outline(stored::OutlineRecord record);

// These run on a reading thread, and throw Refused. `record` says whose edit it is.
SharedPlan plan_reversal(Database& database, MapId map, stored::LongEdit record, Reversal reversal);
SharedPlan plan_restore(Database& database, MapId map, stored::LongEdit record);
SharedPlan plan_merge(Database& database, MapId map, stored::LongEdit record);
// From the record of an earlier plan.
SharedPlan plan_again(Database& database, MapId map, const stored::LongEdit& record);

}  // namespace cotile
