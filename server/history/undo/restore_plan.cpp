// The steps of a restore: the outline, then each chunk and object that differs from the version's.

#include <set>
#include <span>
#include <utility>

#include "common/edits/entities/outline_record.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/edits/library/uses.hpp"
#include "common/wire/refused.hpp"
#include "server/history/log/replay.hpp"
#include "server/history/undo/plan.hpp"
#include "server/store/maps/map_store.hpp"

namespace cotile {
namespace {

// What counts towards a part's size. An entity counts extra, as a chunk and its borders are compared corner
// by corner.
constexpr std::size_t units_per_entity = 3;
constexpr std::size_t state_bytes_per_unit = 2'048;

Refused version_gone() {
  return {v1::Refusal::NOT_FOUND, "The version has just been deleted."};
}

class RestorePart final : public Part {
 public:
  RestorePart(const Plan& plan, std::span<const Entity> entities, Contents version, Revision version_revision)
      : plan_(plan), entities_(entities), version_(std::move(version)), version_revision_(version_revision) {}

  void prepare(const PendingState& pending, bool midway) override {
    for (const Terrain& terrain : version_.map().outline.terrains) {
      check_terrain_not_reused(pending.contents().outline_record(), raw(terrain.id), version_revision_,
                               "The version can be forked, but not restored: it");
    }
    resolution_ =
        resolve_restore(pending.contents(), version_.map(), entities_, plan_.record.member(), midway);
    if (resolution_.writes.empty() && entities_.size() == plan_.steps()) {
      throw Refused(v1::Refusal::NOTHING_TO_DO, "The map is as in that version already.");
    }
  }

  void carry_out(PendingState& pending, Progress& progress, UnixMs now) override {
    const bool ends_without_gesture = end == plan_.steps() && progress.gesture() == no_gesture;
    if (resolution_.writes.empty() && ends_without_gesture) resolution_.writes.push_back(empty_write());
    if (resolution_.writes.empty()) return;
    write_part(plan_, resolution_, pending, progress, now);
    bring_back_used_art(pending, version_.map());
  }

 private:
  const Plan& plan_;
  std::span<const Entity> entities_;
  Contents version_;  // The version's outline, and its state of `entities_`.
  Revision version_revision_;
  Resolution resolution_;
};

class RestorePlan final : public Plan {
 public:
  RestorePlan(stored::LongEdit what, std::vector<Entity> where, Revision version_revision)
      : Plan(std::move(what), std::move(where)), version_revision_(version_revision) {}

  [[nodiscard]] std::size_t steps() const override { return entities.size(); }

  std::unique_ptr<Part> read_part(Database& database, std::size_t first, std::size_t size) const override {
    const MapId version{record.restore().version()};
    Contents contents;
    if (read_state(database, version, OutlineEntity{}, contents) == 0) throw version_gone();

    std::size_t bytes = 0;
    std::size_t step = first;
    for (; step < steps() && ((step - first) * units_per_entity) + (bytes / state_bytes_per_unit) < size;
         ++step) {
      if (step > 0) bytes += read_state(database, version, entities[step], contents);
    }
    auto part = std::make_unique<RestorePart>(*this, std::span(entities).subspan(first, step - first),
                                              std::move(contents), version_revision_);
    part->end = step;
    return part;
  }

 private:
  Revision version_revision_;
};

}  // namespace

SharedPlan plan_restore(Database& database, MapId map, stored::LongEdit record) {
  const std::optional<StoredMap> version = read_map(database, MapId{record.restore().version()});
  if (!version) throw version_gone();
  const PendingState now(read_map(database, map).value());
  const PendingState then(*version);
  // A restore leaves a project's art as it is.
  if (const Map& restored = then.contents().map(); now.contents().map().outline.project != 0)
    check_art_fits(restored, restored.outline, now.contents().outline_record());
  return std::make_shared<RestorePlan>(
      std::move(record), entities_to_restore(now.contents(), then.contents()), version->revision);
}

}  // namespace cotile
