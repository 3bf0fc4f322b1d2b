#include "cotile/room/judge.hpp"

#include "cotile/access/rights.hpp"
#include "cotile/history/durable_map.hpp"
#include "cotile/proto/edits.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/room/outline_edits.hpp"
#include "cotile/store/images.hpp"
#include "cotile/store/versions.hpp"

namespace cotile {
namespace {

// Costs, in small strokes.
constexpr std::int64_t corners_a_stroke = 256;
constexpr std::int64_t other_edit_cost = 8;
constexpr std::int64_t refusal_cost = 32;
constexpr std::int64_t search_cost = 4'096;  // A fill or a condition may search far, and then be refused.

std::int64_t fixed_cost(const v1::Edit& edit) {
  if (!edit.has_paint() && !edit.has_erase()) return other_edit_cost;
  return edit.paint().has_fill() || edit.erase().has_fill() ? search_cost : 1;
}

void begin(stored::Ledger& ledger, const v1::Begin& begin) {
  if (!begin.run().empty()) check_name("run", begin.run());
  if (begin.spare() && begin.run().empty()) {
    throw Refused(v1::Refusal::INVALID, "Only a run can spare what people made. Give it a name.");
  }
  *ledger.mutable_begun() = begin;
  ledger.set_gesture(no_gesture);
}

void end(stored::Ledger& ledger) {
  ledger.clear_begun();
  ledger.set_gesture(no_gesture);
}

PixelSize size_of_image(Database& database, const ImageId& image) {
  if (const std::optional<PixelSize> size = read_image_size(database, image)) return *size;
  throw Refused(v1::Refusal::NOT_FOUND, "No image has the id {}. Upload it to /api/v1/images first.",
                quote(image));
}

}  // namespace

std::int64_t Judge::decide(Seat& seat, UnixMs now) {
  now_ = now;
  cost_ = fixed_cost(seat.inbox.front());
  answer(seat, [this](Seat& asking) { return weigh(asking); });
  return cost_;
}

void Judge::conclude(Seat& seat, const Decision& decision) {
  seat.waiting = false;
  answer(seat, decision);
}

template <typename Decide>
void Judge::answer(Seat& seat, const Decide& decide) {
  std::optional<v1::Outcome> outcome;
  try {
    outcome = decide(seat);
  } catch (const Refused& refused) {
    *outcome.emplace().mutable_refusal() = refused.refusal();
    cost_ += refusal_cost;
  }
  if (seat.waiting) return;
  ledgers_.answer(*seat.ledger, std::move(outcome));
  seat.inbox.pop();
}

std::optional<v1::Outcome> Judge::weigh(Seat& seat) {
  require(seat.member, Right::edit);
  const v1::Edit& edit = seat.inbox.front();
  const bool reverses = edit.has_undo() || edit.has_redo() || edit.has_revert();
  const bool locks = edit.has_lock() || edit.has_unlock();
  if (!reverses && !locks && !edit.has_begin() && !edit.has_end()) return weigh_write(seat);
  if (edit.has_unless_changed()) {
    throw Refused(v1::Refusal::INVALID,
                  "Only an edit that writes can have a condition. Leave out unlessChanged.");
  }

  if (edit.has_begin()) begin(seat.ledger->record, edit.begin());
  if (edit.has_end()) end(seat.ledger->record);
  if (reverses) {
    inquiries_.add(reversal_inquiry(seat, [map = map_, member = seat.member, edit](Database& database) {
      return choose_reversal(database, map, member, edit);
    }));
  }
  if (!locks) return std::nullopt;
  Resolution resolution = resolve_lock_edit(draft_.contents(), {edit, seat.member, draft_.revision() + 1});
  draft_.write_for_good(resolution, seat.member.id());
  return std::move(resolution.outcome);
}

// Most edits are written at once. The rest first have the store read.
std::optional<v1::Outcome> Judge::weigh_write(Seat& seat) {
  const v1::Edit& edit = seat.inbox.front();
  const std::optional<Condition> condition = condition_of(seat);
  const bool needs_history = condition && condition->since() < draft_.journal_start();
  if (!needs_history && !edit.has_restore() && !image_named_by(edit)) return write(seat, {});

  inquiries_.add(inquiry_for(seat, [this, map = map_, edit, condition](Database& database) -> Decision {
    Findings findings;
    if (condition) condition->check(database, map);
    if (const std::optional<ImageId> image = image_named_by(edit))
      findings.image_size = size_of_image(database, *image);
    if (edit.has_restore()) {
      const MapId version = version_named(database, map, edit.restore().version()).contents;
      findings.version = std::make_shared<Map>(read_durable_map(database, version).value().map);
    }
    return [this, findings](Seat& asking) { return write(asking, findings); };
  }));
  return std::nullopt;
}

std::optional<v1::Outcome> Judge::write(Seat& seat, const Findings& findings) {
  const v1::Edit& edit = seat.inbox.front();
  stored::Ledger& ledger = seat.ledger->record;
  if (const std::optional<Condition> condition = condition_of(seat)) {
    cost_ += search_cost;
    condition->check(draft_.journal());
  }
  Resolution resolution =
      resolve({edit, seat.member, draft_.revision() + 1, ledger.begun().spare()}, findings);
  cost_ += resolution.corners / corners_a_stroke;
  if (resolution.writes.empty()) return std::move(resolution.outcome);

  const std::string& run = ledger.begun().run();
  const GestureId gesture =
      draft_.write(resolution, {.member = seat.member.id(),
                                .gesture = ledger.gesture(),
                                .run = run,
                                .action = edit.action_case(),
                                .by_hand = seat.member.role() != v1::Member::BOT && run.empty(),
                                .now = now_});
  if (ledger.has_begun()) ledger.set_gesture(gesture);
  return std::move(resolution.outcome);
}

Resolution Judge::resolve(const Proposal& proposal, const Findings& findings) const {
  const v1::Edit& edit = proposal.edit;
  if (proposal.spare && (edit.has_restore() || edit.has_remove_layer() || edit.has_resize())) {
    throw Refused(
        v1::Refusal::INVALID,
        "Restoring, resizing and removing a layer cannot spare what people made. Do it outside this run.");
  }
  const Contents& contents = draft_.contents();
  switch (edit.action_case()) {
    case v1::Edit::kPaint:
    case v1::Edit::kErase:
    case v1::Edit::kBlock:
      return resolve_corner_edit(contents, proposal);
    case v1::Edit::kStamp:
      return resolve_stamp_edit(contents, proposal);
    case v1::Edit::kPlace:
    case v1::Edit::kChangeObject:
    case v1::Edit::kRemoveObject:
      return resolve_object_edit(contents, proposal);
    case v1::Edit::kRestore:
      return resolve_restore(contents, proposal, *findings.version);
    case v1::Edit::ACTION_NOT_SET:
      throw Refused(v1::Refusal::INVALID,
                    "The edit has no action that this server knows. Give it one, such as \"paint\".");
    default:
      return resolve_outline_edit(contents, proposal, findings.image_size);
  }
}

std::optional<Condition> Judge::condition_of(const Seat& seat) const {
  const v1::Edit& edit = seat.inbox.front();
  if (!edit.has_unless_changed()) return std::nullopt;
  return Condition(edit.unless_changed(), seat.ledger->record.gesture(), draft_.revision());
}

Inquiry Judge::inquiry_for(Seat& seat, std::function<Decision(Database&)> read) const {
  seat.waiting = true;
  return {seat.weak_from_this(), std::move(read), draft_.revision()};
}

Inquiry Judge::reversal_inquiry(Seat& seat, std::function<Reversal(Database&)> choose) {
  return inquiry_for(seat, [this, map = map_, choose = std::move(choose)](Database& database) -> Decision {
    auto reversal = std::make_shared<Reversal>(choose(database));
    rebuild(database, map, *reversal);
    return [this, reversal](Seat& asking) { return reverse(asking, *reversal); };
  });
}

std::optional<v1::Outcome> Judge::reverse(Seat& seat, Reversal& reversal) {
  const auto is_reversed = [&](GestureId id) { return reversal.includes(id); };
  if (update_gestures(reversal, draft_.journal())) {
    // A run that is still going. Once closed it cannot grow again, so this happens only once.
    ledgers_.close_gestures(is_reversed);
    inquiries_.repeat(
        reversal_inquiry(seat, [gestures = reversal.gestures, state = reversal.state](Database&) {
          return Reversal{.gestures = gestures, .state = state};
        }));
    return std::nullopt;
  }

  catch_up(reversal, draft_.contents(), draft_.journal(), seat.member.id());
  ledgers_.close_gestures(is_reversed);
  const CellRect before = draft_.contents().map().outline.bounds;
  const bool visible = draft_.reverse(reversal, seat.member.id(), now_);
  if (intersection(before, draft_.contents().map().outline.bounds) != before) {
    return notice("The map shrank. Everything outside it is kept, and shows again when it grows.");
  }
  if (visible) return std::nullopt;
  return notice("Nothing visible changed: later work covers it, or it changed nothing.");
}

}  // namespace cotile
