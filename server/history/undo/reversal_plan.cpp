// The steps of a reversal: each entity that its gestures wrote to, then each gesture's own record.

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "common/edits/kinds/resolution.hpp"
#include "common/wire/refused.hpp"
#include "server/history/log/replay.hpp"
#include "server/history/project/project.hpp"
#include "server/history/undo/plan.hpp"
#include "server/store/members/members.hpp"

namespace cotile {
namespace {

// A part's size is one unit for each entity, plus units for long logs and many marks. Logs are replayed on a
// reading thread, but the room cannot checkpoint meanwhile.
constexpr std::size_t entries_per_unit = 1'024;
constexpr std::size_t marks_per_unit = 64;

bool reaches_outline(std::span<const Entity> sorted) {
  return !sorted.empty() && std::holds_alternative<OutlineEntity>(sorted.front());
}

OutlineDraft followed(const Contents& contents, const Rebuilt& rebuilt) {
  OutlineDraft draft(contents.outline_record(), "", 0);
  if (!rebuilt.library_after.empty()) follow_reversal(draft, rebuilt.library_before, rebuilt.library_after);
  return draft;
}

// Runs a check, and has its refusal say which step cannot be taken.
auto naming_step(const Reversal& reversal, const auto& check) {
  try {
    return check();
  } catch (const Refused& refused) {
    v1::Refusal refusal = refused.refusal();
    refusal.set_step(reversal.gestures.front().id());
    throw Refused(std::move(refusal));
  }
}

class ReversalPart final : public Part {
 public:
  ReversalPart(const Plan& plan, const Reversal& reversal, Rebuilt rebuilt,
               std::span<const v1::Gesture> records)
      : plan_(plan),
        reversal_(reversal),
        member_(plan.record.member()),
        rebuilt_(std::move(rebuilt)),
        records_(records) {}

  void prepare(const PendingState& pending, bool /*midway*/) override {
    naming_step(reversal_, [&] { catch_up_and_check(pending); });
  }

  void carry_out(PendingState& pending, Progress& progress, UnixMs now) override {
    const CellRect before = pending.contents().map().outline.bounds;
    if (pending.reverse(rebuilt_.contents, rebuilt_.logs, reversal_.state, member_, now))
      progress.set_visible(true);
    if (follow_in_library(pending)) progress.set_visible(true);
    if (intersection(before, pending.contents().map().outline.bounds) != before) progress.set_shrank(true);
    if (progress.first_revision() == 0) progress.set_first_revision(pending.revision());
    pending.set_state(records_, reversal_.state, progress.first_revision());
    // A change to the outline can uncover a whole layer. What later parts will rewrite must not count yet.
    const auto later = std::span(plan_.entities).subspan(std::min(end, plan_.entities.size()));
    bring_back_used_art(pending, has_outline() ? pending.contents().map() : rebuilt_.contents.map(), later);
  }

 private:
  void catch_up_and_check(const PendingState& pending) {
    catch_up(reversal_, rebuilt_, pending.contents(), pending.journal(), member_);
    const Map& now = pending.contents().map();
    const Map& part = rebuilt_.contents.map();
    if (!has_outline()) return check_art_fits(part, now.outline, pending.contents().outline_record());

    const OutlineDraft draft = followed(rebuilt_.contents, rebuilt_);
    const Outline after = outline_of(draft.record());
    if (takes_art_away(now.outline, after))
      check_used_art_stays(uses_of(now, after, plan_.entities), now.outline, after, "this map");
    check_art_fits(part, after, draft.record());
    const auto comes_back = [&](const Layer& layer) { return now.outline.find(layer.id) == nullptr; };
    if (std::ranges::any_of(after.layers, comes_back))
      check_art_fits(now, after, draft.record(), plan_.entities);
  }

  [[nodiscard]] bool has_outline() const {
    return !rebuilt_.logs.empty() && std::holds_alternative<OutlineEntity>(rebuilt_.logs.front().entity);
  }

  // Returns whether that changed anything.
  bool follow_in_library(PendingState& pending) const {
    if (!has_outline()) return false;
    const OutlineDraft draft = followed(pending.contents(), rebuilt_);
    pending.write_for_server(draft.change());
    return draft.change().ByteSizeLong() > 0;
  }

  const Plan& plan_;
  const Reversal& reversal_;
  MemberId member_;
  Rebuilt rebuilt_;
  std::span<const v1::Gesture> records_;
};

// Whether a tileset has ever been replaced, or a terrain has changed between corners and cells.
bool has_reshaped_art(Database& database, MapId map) {
  std::set<std::uint32_t> tilesets;
  std::map<std::uint32_t, bool> on_cells;
  bool found = false;
  for_each_stored_write(database, map, OutlineEntity{}, {}, [&](const LogEntry& entry, bool /*live*/) {
    const auto change = parse_record<stored::OutlineRecord>(entry.payload);
    for (const OutlineEntry& tileset : change.tilesets())
      found = found || (tileset.has_tileset() && !tilesets.insert(tileset.id()).second);
    for (const OutlineEntry& terrain : change.terrains()) {
      if (!terrain.has_sheet()) continue;
      const bool is_on_cells = terrain.sheet().kind() != v1::Sheet::CORNER;
      found = found || on_cells.try_emplace(terrain.id(), is_on_cells).first->second != is_on_cells;
    }
  });
  return found;
}

class ReversalPlan final : public Plan {
 public:
  ReversalPlan(MapId map, stored::LongEdit what, std::vector<Entity> where, Reversal reversal)
      : Plan(std::move(what), std::move(where)), map_(map), reversal_(std::move(reversal)) {}

  [[nodiscard]] std::size_t steps() const override { return entities.size() + reversal_.gestures.size(); }

  std::unique_ptr<Part> read_part(Database& database, std::size_t first, std::size_t size) const override {
    return naming_step(reversal_, [&] { return rebuild_part(database, first, size); });
  }

  [[nodiscard]] bool is_out_of_date(const Journal& journal) const override {
    return std::ranges::any_of(journal.gestures(), [&](const auto& newer) {
      const v1::Gesture* planned = reversal_.find(newer.first);
      return planned != nullptr && planned->edits() != newer.second.edits();
    });
  }

  [[nodiscard]] std::optional<v1::Outcome> outcome(const Progress& progress) const override {
    if (progress.shrank()) {
      return notice("The map shrank. Everything outside it is kept, and shows again when it grows.");
    }
    if (progress.visible()) return std::nullopt;
    return notice("Nothing visible changed: later work covers it, or it changed nothing.");
  }

 private:
  std::unique_ptr<Part> rebuild_part(Database& database, std::size_t first, std::size_t size) const {
    Rebuilt rebuilt = rebuild_outline(database, map_, reversal_);
    if (first == 0) check_support_for_return(reversal_, rebuilt);
    if (first == 0 && reaches_outline(entities)) prepare_for_project(database, rebuilt);

    std::size_t step = first;
    std::size_t used = 0;
    for (; step < entities.size() && used < size; ++step) {
      const std::size_t entries = rebuild(database, map_, reversal_, entities[step], rebuilt);
      used += 1 + (entries / entries_per_unit) + (rebuilt.logs.back().gestures.size() / marks_per_unit);
    }
    std::span<const v1::Gesture> records;
    if (used < size) {
      records = std::span(reversal_.gestures).subspan(step - entities.size());
      records = records.first(std::min(records.size(), size - used));
    }

    auto part = std::make_unique<ReversalPart>(*this, reversal_, std::move(rebuilt), records);
    part->end = step + records.size();
    part->art_may_misfit = first == 0 && part->end < steps() && has_reshaped_art(database, map_);
    return part;
  }

  void prepare_for_project(Database& database, Rebuilt& rebuilt) const {
    Contents now;
    read_state(database, map_, OutlineEntity{}, now);
    if (now.outline_record().project() == 0) return;
    const Revision since = reversal_.gestures.front().id();
    rebuilt.library_before = library_without_followed(database, map_, since, {});
    rebuilt.library_after = library_without_followed(database, map_, since, state_after(reversal_));

    check_project_allows(database, map_, member_with_id(database, record.member()), now.outline_record(),
                         followed(rebuilt.contents, rebuilt).record());
  }

  MapId map_;
  Reversal reversal_;
};

void note_reverter(Database& database, Reversal& reversal, MemberId member) {
  for (v1::Gesture& gesture : reversal.gestures) {
    gesture.clear_reverted_by();
    gesture.set_reverter(reversal.of_revert ? member : MemberId{});
    gesture.set_revert_undone(reversal.undoes_revert);
  }
  if (reversal.state != v1::Gesture::REVERTED) return;
  const std::string name = find_member(database, member).value().name();
  for (v1::Gesture& gesture : reversal.gestures) {
    if (gesture.author() != member) gesture.set_reverted_by(name);
  }
}

}  // namespace

SharedPlan plan_reversal(Database& database, MapId map, stored::LongEdit record, Reversal reversal) {
  stored::LongEdit::Reversal& chosen = *record.mutable_reversal();
  chosen.Clear();
  chosen.set_state(reversal.state);
  chosen.set_of_revert(reversal.of_revert);
  chosen.set_undoes_revert(reversal.undoes_revert);
  for (const v1::Gesture& gesture : reversal.gestures) chosen.add_gestures(gesture.id());
  note_reverter(database, reversal, record.member());
  std::vector<Entity> entities = entities_reached(database, map, reversal);
  return std::make_shared<ReversalPlan>(map, std::move(record), std::move(entities), std::move(reversal));
}

}  // namespace cotile
