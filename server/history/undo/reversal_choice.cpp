#include <algorithm>
#include <optional>
#include <utility>

#include "common/edits/edits.hpp"
#include "common/edits/rights.hpp"
#include "common/wire/refused.hpp"
#include "server/history/undo/reversal.hpp"
#include "server/store/maps/gestures.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/members/members.hpp"

namespace cotile {
namespace {

using Steps = std::set<GestureId>;

std::string_view folded_note(Database& database, MapId map) {
  return folded_through(database, map) > 0
             ? " Older work is past the server's limit on history, and stays as it is for good."
             : "";
}

// The undo or the redo of a revert, which gives its gestures the opposite state.
Reversal flip_revert(std::vector<v1::Gesture> gestures, const v1::Member& member) {
  for (const v1::Gesture& gesture : gestures) {
    if (gesture.author() != member.id()) require(member, Right::revert_others);
  }
  const bool is_live = gestures.front().state() == v1::Gesture::LIVE;
  const bool undoes = !gestures.front().revert_undone();
  return {std::move(gestures), is_live ? v1::Gesture::REVERTED : v1::Gesture::LIVE, /*of_revert=*/true,
          undoes};
}

// When its author last made it or redid it.
Revision done_at(const v1::Gesture& gesture) {
  return std::max(gesture.last_revision(), gesture.reverter() == 0 ? gesture.state_revision() : 0);
}

// A member's next gesture clears their redo, so this is the revision after which an undo can be redone.
Revision redo_horizon(Database& database, MapId map, const v1::Member& member) {
  const std::vector<v1::Gesture> newest = newest_gestures(database, map, {.author = member.id()}, 1);
  return newest.empty() ? 0 : newest.front().id();
}

// A revert is known as a step by its oldest gesture.
std::vector<v1::Gesture> unless_skipped(std::vector<v1::Gesture> revert, const Steps& skipped) {
  if (!revert.empty() && skipped.contains(revert.front().id())) revert.clear();
  return revert;
}

Reversal choose_undo(Database& database, MapId map, const v1::Member& member, const Steps& skipped) {
  const std::optional<v1::Gesture> gesture = gesture_to_undo(database, map, member.id(), skipped);
  std::vector<v1::Gesture> reverted =
      unless_skipped(newest_revert(database, map, member.id(), /*undone=*/false), skipped);
  if (!reverted.empty() && (!gesture || reverted.front().state_revision() > done_at(*gesture))) {
    return flip_revert(std::move(reverted), member);
  }
  if (!gesture)
    throw Refused(v1::Refusal::NOTHING_TO_DO, "You have nothing to undo on this map.{}",
                  folded_note(database, map));
  return {.gestures = {*gesture}, .state = v1::Gesture::UNDONE};
}

Reversal choose_redo(Database& database, MapId map, const v1::Member& member, const Steps& skipped) {
  const std::optional<v1::Gesture> gesture = gesture_to_redo(database, map, member.id(), skipped);
  std::vector<v1::Gesture> reverted =
      unless_skipped(newest_revert(database, map, member.id(), /*undone=*/true), skipped);
  if (!reverted.empty() && reverted.front().state_revision() >
                               (gesture ? gesture->state_revision() : redo_horizon(database, map, member))) {
    return flip_revert(std::move(reverted), member);
  }
  if (!gesture)
    throw Refused(v1::Refusal::NOTHING_TO_DO, "You have nothing to redo on this map.{}",
                  folded_note(database, map));
  return {.gestures = {*gesture}, .state = v1::Gesture::LIVE};
}

std::vector<v1::Gesture> work_of(Database& database, MapId map, const v1::Revert::Since& work) {
  const MemberId author = member_named(database, work.member()).id();
  std::vector<v1::Gesture> gestures = gestures_since(database, map, author, work.since_ms());
  if (gestures.empty()) {
    throw Refused(v1::Refusal::NOTHING_TO_DO, "{} has done nothing on this map since then.{}",
                  quote(work.member()), folded_note(database, map));
  }
  return gestures;
}

std::vector<v1::Gesture> targets_of(Database& database, MapId map, const v1::Revert& revert) {
  if (revert.has_work()) return work_of(database, map, revert.work());
  if (revert.has_gesture()) {
    if (const std::optional<v1::Gesture> gesture = find_gesture(database, map, revert.gesture()))
      return {*gesture};
    throw Refused(v1::Refusal::NOT_FOUND, "This map has no gesture {}.{}", revert.gesture(),
                  folded_note(database, map))
        .or_plainly("That work is now older than the history that the server keeps.");
  }
  if (revert.run().empty()) {
    throw Refused(v1::Refusal::INVALID,
                  "The revert names nothing. Give it a run, a gesture or a member's work.");
  }
  std::vector<v1::Gesture> gestures = gestures_of_run(database, map, revert.run());
  if (gestures.empty()) {
    throw Refused(v1::Refusal::NOT_FOUND, "This map has no run named {}. Check the spelling.{}",
                  quote(revert.run()), folded_note(database, map));
  }
  return gestures;
}

void check_none_reverted_by_admin(const std::vector<v1::Gesture>& gestures) {
  for (const v1::Gesture& gesture : gestures) {
    if (gesture.reverted_by().empty()) continue;
    throw Refused(v1::Refusal::FORBIDDEN,
                  "{} reverted gesture {}, so only an admin can bring it back. Ask one.",
                  gesture.reverted_by(), gesture.id())
        .or_plainly(
            fmt::format("{} reverted that, so only an admin can bring it back.", gesture.reverted_by()));
  }
}

Reversal choose_revert(Database& database, MapId map, const v1::Member& member, const v1::Revert& revert) {
  std::vector<v1::Gesture> gestures = targets_of(database, map, revert);
  const auto is_anothers = [&](const v1::Gesture& gesture) { return gesture.author() != member.id(); };
  if (std::ranges::all_of(gestures, is_anothers)) require(member, Right::revert_others);
  if (!may(member, Right::revert_others)) std::erase_if(gestures, is_anothers);

  const bool any_undone = std::ranges::count(gestures, v1::Gesture::UNDONE, &v1::Gesture::state) > 0;
  gestures = affected_by(revert, member.id(), std::move(gestures));
  if (gestures.empty() && revert.bring_back() && any_undone) {
    throw Refused(v1::Refusal::NOTHING_TO_DO,
                  "None of that was reverted. What its author undid is theirs to redo.");
  }
  if (gestures.empty()) {
    throw Refused(v1::Refusal::NOTHING_TO_DO, "That is {} already.",
                  revert.bring_back() ? "in the map" : "left out");
  }
  if (!revert.bring_back())
    return {.gestures = std::move(gestures), .state = v1::Gesture::REVERTED, .of_revert = true};
  if (!may(member, Right::revert_others)) check_none_reverted_by_admin(gestures);
  return {.gestures = std::move(gestures), .state = v1::Gesture::LIVE, .of_revert = true};
}

}  // namespace

std::vector<v1::Gesture> affected_by(const v1::Revert& revert, MemberId member,
                                     std::vector<v1::Gesture> gestures) {
  const auto is_affected = [&](const v1::Gesture& gesture) {
    const v1::Revert::Since& work = revert.work();
    if (work.has_through() && std::max(gesture.id(), gesture.state_revision()) > work.through()) return false;
    if (gesture.state() != v1::Gesture::UNDONE)
      return (gesture.state() == v1::Gesture::REVERTED) == revert.bring_back();
    return revert.bring_back() && !revert.has_work() && gesture.author() == member;
  };
  std::erase_if(gestures, std::not_fn(is_affected));
  if (!revert.bring_back() || gestures.empty()) return gestures;

  // A bot may run and be reverted many times under one name. Only what was reverted last is brought back.
  const Revision last = std::ranges::max(gestures, {}, &v1::Gesture::state_revision).state_revision();
  std::erase_if(gestures, [&](const v1::Gesture& gesture) { return gesture.state_revision() != last; });
  return gestures;
}

Reversal choose_reversal(Database& database, MapId map, const v1::Member& member,
                         const ReversalTarget& target) {
  const Overloaded choose{
      [&](const v1::Undo& undo) {
        return choose_undo(database, map, member, {undo.skip().begin(), undo.skip().end()});
      },
      [&](const v1::Redo& redo) {
        return choose_redo(database, map, member, {redo.skip().begin(), redo.skip().end()});
      },
      [&](const v1::Revert& revert) { return choose_revert(database, map, member, revert); },
  };
  return std::visit(choose, target);
}

}  // namespace cotile
