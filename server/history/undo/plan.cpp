#include "server/history/undo/plan.hpp"

#include <algorithm>

#include "common/edits/library/uses.hpp"
#include "common/wire/refused.hpp"
#include "server/store/maps/gestures.hpp"

namespace cotile {

bool Plan::reverses(GestureId gesture) const {
  return std::ranges::binary_search(record.reversal().gestures(), gesture);
}

std::size_t Plan::step_after(const Entity& entity) const {
  const auto next = std::upper_bound(entities.begin(), entities.end(), entity);
  return static_cast<std::size_t>(next - entities.begin());
}

SharedPlan plan_again(Database& database, MapId map, const stored::LongEdit& record) {
  if (record.restore().has_change()) return plan_merge(database, map, record);
  if (record.has_restore()) return plan_restore(database, map, record);

  Reversal reversal{.state = record.reversal().state(),
                    .of_revert = record.reversal().of_revert(),
                    .undoes_revert = record.reversal().undoes_revert()};
  for (const GestureId id : record.reversal().gestures()) {
    std::optional<v1::Gesture> gesture = find_gesture(database, map, id);
    if (!gesture) {
      throw Refused(v1::Refusal::NOT_FOUND, "Gesture {} has just passed the server's limit on history.", id)
          .or_plainly("That work is now older than the history that the server keeps.");
    }
    reversal.gestures.push_back(*std::move(gesture));
  }
  return plan_reversal(database, map, record, std::move(reversal));
}

void bring_back_used_art(PendingState& pending, const Map& contents, std::span<const Entity> except) {
  if (!has_removed_art(pending.contents().outline_record())) return;
  const Outline& outline = pending.contents().map().outline;
  OutlineDraft draft(pending.contents().outline_record(), "", 0);
  bring_back_used_art(draft, uses_of(contents, outline, except));
  pending.write_for_server(draft.change());
}

void write_part(const Plan& plan, const Resolution& resolution, PendingState& pending, Progress& progress,
                UnixMs now) {
  const stored::LongEdit::Restore& restore = plan.record.restore();
  progress.set_gesture(
      pending.write(resolution, {.member = plan.record.member(),
                                 .gesture = progress.gesture(),
                                 .run = restore.run(),
                                 .action = restore.has_change() ? v1::Edit::kMerge : v1::Edit::kRestore,
                                 .by_hand = restore.by_hand(),
                                 .continues_edit = progress.first_revision() != 0,
                                 .now = now}));
  if (progress.first_revision() == 0) progress.set_first_revision(pending.revision());
}

}  // namespace cotile
