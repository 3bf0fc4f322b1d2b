#include "cotile/room/judge.hpp"

#include "cotile/access/rights.hpp"
#include "cotile/proto/edits.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/room/outline_edits.hpp"
#include "cotile/store/images.hpp"

namespace cotile {
namespace {

// Costs, in small strokes.
constexpr std::int64_t corners_a_stroke = 256;
constexpr std::int64_t other_edit_cost = 8;
constexpr std::int64_t refusal_cost = 32;
constexpr std::int64_t fill_cost = 4'096;  // It may search far before it is refused.

std::int64_t fixed_cost(const v1::Edit& edit) {
  if (!edit.has_paint() && !edit.has_erase()) return other_edit_cost;
  return edit.paint().has_fill() || edit.erase().has_fill() ? fill_cost : 1;
}

void begin(stored::Ledger& ledger, const v1::Begin& begin) {
  if (!begin.run().empty()) check_name("run", begin.run());
  *ledger.mutable_begun() = begin;
  ledger.set_gesture(no_gesture);
}

void end(stored::Ledger& ledger) {
  ledger.clear_begun();
  ledger.set_gesture(no_gesture);
}

v1::Outcome notice(std::string text) {
  v1::Outcome outcome;
  outcome.set_notice(std::move(text));
  return outcome;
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
  if (edit.has_begin()) {
    begin(seat.ledger->record, edit.begin());
  } else if (edit.has_end()) {
    end(seat.ledger->record);
  } else if (edit.has_undo() || edit.has_redo() || edit.has_revert()) {
    inquiries_.add(reversal_inquiry(seat, [map = map_, member = seat.member, edit](Database& database) {
      return choose_reversal(database, map, member, edit);
    }));
  } else if (std::optional<ImageId> image = image_named_by(edit)) {
    inquiries_.add(image_inquiry(seat, std::move(*image)));
  } else {
    return write(seat, {});
  }
  return std::nullopt;
}

std::optional<v1::Outcome> Judge::write(Seat& seat, PixelSize image_size) {
  stored::Ledger& ledger = seat.ledger->record;
  const Authorship authorship{seat.member.id(), ledger.gesture(), ledger.begun().run(), now_};
  const Accepted accepted = draft_.apply(seat.inbox.front(), authorship, image_size);
  if (ledger.has_begun()) ledger.set_gesture(accepted.gesture);
  cost_ += accepted.corners / corners_a_stroke;

  if (accepted.chosen_id == ObjectId{}) return std::nullopt;
  v1::Outcome outcome;
  outcome.set_object(raw(accepted.chosen_id));
  return outcome;
}

Inquiry Judge::inquiry_for(Seat& seat, std::function<Decision(Database&)> read) const {
  seat.waiting = true;
  return {seat.weak_from_this(), std::move(read), draft_.revision()};
}

Inquiry Judge::image_inquiry(Seat& seat, ImageId image) {
  return inquiry_for(seat, [this, image = std::move(image)](Database& database) -> Decision {
    const std::optional<PixelSize> size = read_image_size(database, image);
    if (!size) {
      throw Refused(v1::Refusal::NOT_FOUND, "No image has the id {}. Upload it to /api/v1/images first.",
                    quote(image));
    }
    return [this, size = *size](Seat& asking) { return write(asking, size); };
  });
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

  catch_up(reversal, draft_.contents(), draft_.journal());
  ledgers_.close_gestures(is_reversed);
  if (draft_.apply(reversal, seat.member.id(), now_)) return std::nullopt;
  return notice("Nothing visible changed: later work covers it, or it changed nothing.");
}

}  // namespace cotile
