#include "server/room/edit/edit_processor.hpp"

#include <algorithm>
#include <utility>

#include "common/edits/kinds/dab_batch.hpp"
#include "common/formats/core/format.hpp"
#include "common/formats/tiled/references.hpp"
#include "server/history/project/project.hpp"
#include "server/metrics/metrics.hpp"
#include "server/room/session/grouping.hpp"

namespace cotile {
namespace {

// What is added to the cost of an edit's kind.
constexpr std::int64_t corners_per_unit_cost = 256;
constexpr std::int64_t dabs_per_unit_cost = 32;  // In a batch.
constexpr std::int64_t new_gesture_cost = 24;    // For the rows that the store gives it.
constexpr std::int64_t refusal_cost = 32;

std::optional<std::string> fault_in_extras(const std::string& extras) {
  try {
    tiled::check_object_extras(extras);
    return std::nullopt;
  } catch (const FormatError& error) {
    return error.what();
  }
}

bool is_by_hand(const ClientSession& session) {
  return session.member.role() != v1::Member::BOT && session.sequence->record.begun().run().empty();
}

Authorship authorship_of(const ClientSession& session, v1::Edit::ActionCase action, UnixMs now) {
  const stored::Ledger& sequence = session.sequence->record;
  return {.member = session.member.id(),
          .gesture = sequence.gesture(),
          .run = sequence.begun().run(),
          .action = action,
          .by_hand = is_by_hand(session),
          .now = now};
}

stored::LongEdit long_edit_by(const ClientSession& session) {
  stored::LongEdit record;
  record.set_member(session.key.member);
  record.set_client(session.key.client);
  return record;
}

stored::LongEdit restore_by(const ClientSession& session) {
  stored::LongEdit record = long_edit_by(session);
  record.mutable_restore()->set_run(session.sequence->record.begun().run());
  record.mutable_restore()->set_by_hand(is_by_hand(session));
  if (const v1::Edit& edit = session.inbox.front(); edit.has_merge())
    record.mutable_restore()->set_change(static_cast<std::int64_t>(edit.merge().change()));
  return record;
}

void check_allowed(const ClientSession& session, const EditKind& kind) {
  const stored::Ledger& sequence = session.sequence->record;
  // A refused group must be able to end, even if it was refused for the member's role.
  if (sequence.refused_depth() == 0 || !std::holds_alternative<EndsGroup>(kind.handler)) {
    require(session.member, kind.right);
    check_group_began(sequence);
  }
  if (!kind.takes_condition && session.inbox.front().has_unless_changed()) {
    throw Refused(v1::Refusal::INVALID,
                  "Only an edit that writes can have a condition. Leave out unlessChanged.");
  }
  if (!kind.allowed_while_sparing && sequence.begun().spare()) {
    throw Refused(v1::Refusal::INVALID,
                  "Restoring, merging, resizing and removing a layer cannot spare what people made. Do it "
                  "in a run that does not spare, or outside any.");
  }
}

}  // namespace

EditProcessor::EditProcessor(RoomContext context, LongEdit& long_edit, std::string epoch)
    : context_(context),
      long_edit_(long_edit),
      settings_{.epoch = std::move(epoch),
                .corners_max = context.limits.server[Limit::edit_corners],
                .fault_in_extras = fault_in_extras,
                .replace_references = tiled::replace_references} {}

void EditProcessor::rename(std::string_view name) {
  settings_.where = named_in_refusal(name);
  settings_.is_library = name.ends_with('/');
}

template <typename Decide>
void EditProcessor::answer(ClientSession& session, const EditKind& kind, const Decide& decide) {
  const Revision before = context_.pending.revision();
  Outcome outcome;
  try {
    outcome = decide();
  } catch (const Refused& refused) {
    *outcome.emplace().mutable_refusal() = refused.refusal();
    if (std::holds_alternative<BeginsGroup>(kind.handler)) refuse_group(session.sequence->record);
    cost_ += refusal_cost;
    metrics::edits_refused.Increment();
  }
  if (session.waiting) return;
  if (context_.pending.revision() != before) session.sequence->record.clear_wrote_nothing();
  context_.sequences.answer(*session.sequence, std::move(outcome));
  session.inbox.pop();
}

std::int64_t EditProcessor::process(ClientSession& session) {
  if (const std::int64_t cost = process_dabs(session); cost > 0) return cost;
  const EditKind kind = kind_of(session.inbox.front());
  cost_ = kind.cost;
  if (long_edit_.holds_back(session.key)) {
    long_edit_.hold_back(session);
  } else {
    answer(session, kind, [&] { return handle(session, kind); });
  }
  return cost_;
}

// Answers as many of a pack's next dabs as can be written together. Returns their cost, which is 0 for none.
std::int64_t EditProcessor::process_dabs(ClientSession& session) {
  ClientSequence& sequence = *session.sequence;
  const bool may_join_gesture = sequence.record.gesture() != no_gesture &&
                                sequence.record.refused_depth() == 0 && may(session.member, Right::edit) &&
                                !long_edit_.under_way();
  const int packed = session.inbox.packed_count();
  if (packed < 2 || !may_join_gesture) return 0;

  DabBatch batch(proposal_of(session, no_images_));
  for (int taken = 0; taken < packed && batch.add(session.inbox.front()); ++taken) {
    context_.sequences.answer(sequence, std::nullopt);
    session.inbox.pop();
  }
  if (batch.empty()) return 0;
  const Resolution resolution = batch.resolve();
  context_.pending.write(resolution, authorship_of(session, v1::Edit::kPaint, context_.now));
  return std::ssize(resolution.writes) + (resolution.corners / corners_per_unit_cost) +
         (resolution.edits / dabs_per_unit_cost);
}

void EditProcessor::resume(ClientSession& session, const EditReply& reply) {
  const EditKind kind = kind_of(session.inbox.front());
  const Overloaded go_on{
      [&](const EditChecked& checked) { return write(session, kind, checked.images); },
      [&](const EditPlanned& planned) { return follow_plan(session, planned.plan, *planned.first); },
      [](const v1::Refusal& refusal) -> Outcome { throw Refused(refusal); },
  };
  session.waiting = false;
  answer(session, kind, [&] { return std::visit(go_on, reply); });
  context_.sessions.queue_turn(session);
  session.peer->resume_input();
}

EditProcessor::Outcome EditProcessor::handle(ClientSession& session, const EditKind& kind) {
  check_allowed(session, kind);
  const v1::Edit& edit = session.inbox.front();
  const Overloaded handlers{
      [&](const Writes&) { return check_and_write(session, kind); },
      [&](ChangesLocks handler) { return change_locks(session, handler); },
      [&](BeginsGroup) {
        begin_group(session.sequence->record, edit.begin());
        return Outcome();
      },
      [&](EndsGroup) {
        end_group(session.sequence->record);
        return Outcome();
      },
      [&](Reverses handler) {
        return ask_store(session, PlanReversal{long_edit_by(session), session.member, handler.target(edit)});
      },
      [&](Restores) {
        return ask_store(session, PlanRestore{restore_by(session), edit.restore(), condition_of(session)});
      },
  };
  return std::visit(handlers, kind.handler);
}

// Most edits are written at once. The store is asked first if the edit names an image or changes a project's
// library, or if its condition goes back further than the journal.
EditProcessor::Outcome EditProcessor::check_and_write(ClientSession& session, const EditKind& kind) {
  const bool needs_history = session.inbox.front().has_unless_changed() &&
                             condition_of(session)->since() < context_.pending.journal_start();
  const v1::Edit& edit = session.inbox.front();
  const bool reaches_project =
      kind.library != LibraryEffect::none && context_.pending.contents().map().outline.project != 0;
  std::vector<ImageId> images = kind.images != nullptr ? kind.images(edit) : std::vector<ImageId>();
  if (!needs_history && !reaches_project && images.empty()) return write(session, kind, no_images_);

  CheckEdit query{.member = session.member,
                  .condition = condition_of(session),
                  .images = std::move(images),
                  .changes_library = reaches_project};
  if (reaches_project && kind.library == LibraryEffect::may_take_art) {
    query.library_change = [handler = std::get<ChangesOutline>(std::get<Writes>(kind.handler)), edit,
                            member = session.member,
                            settings = settings_](const Contents& contents, const ImageSizes& sizes) {
      return handler.resolve(
          {.edit = edit, .member = member, .contents = contents, .settings = settings, .images = sizes});
    };
  }
  if (query.condition || query.library_change) return ask_store(session, std::move(query));

  // The other checks read nothing that the room writes, so they need no checkpoint first.
  HistoryQuery light = wait_for(session, std::move(query));
  light.asked_at = 0;
  context_.queries.add(std::move(light));
  return std::nullopt;
}

EditProcessor::Outcome EditProcessor::write(ClientSession& session, const EditKind& kind,
                                            const ImageSizes& images) {
  stored::Ledger& sequence = session.sequence->record;
  if (session.inbox.front().has_unless_changed()) {
    cost_ += edit_cost::search;
    condition_of(session)->check(context_.pending.journal());
  }
  Resolution resolution = resolve_within_limits(std::get<Writes>(kind.handler), proposal_of(session, images));
  const bool starts_gesture = sequence.gesture() == no_gesture;
  if (resolution.writes.empty() && starts_gesture) resolution.writes.push_back(empty_write());
  if (long_edit_.holds_back(resolution, sequence.gesture())) long_edit_.hold_back(session);
  if (session.waiting || resolution.writes.empty()) return std::move(resolution.outcome);

  // The kind's cost covers one write and one new object. A thin line covers few corners, but many chunks.
  cost_ += std::ssize(resolution.writes) - 1;
  cost_ += std::max<std::int64_t>(resolution.new_objects - 1, 0) * edit_cost::usual;
  if (starts_gesture) cost_ += new_gesture_cost;
  const GestureId gesture = context_.pending.write(
      resolution, authorship_of(session, session.inbox.front().action_case(), context_.now));
  if (sequence.has_begun()) sequence.set_gesture(gesture);
  return std::move(resolution.outcome);
}

Resolution EditProcessor::resolve_within_limits(const Writes& handler, const Proposal& proposal) {
  const Limits& limits = context_.limits.server;
  try {
    Resolution resolution = resolve(handler, proposal);
    cost_ += resolution.corners / corners_per_unit_cost;
    if (!resolution.corner_limit_checked) check_corner_count(settings_, resolution.corners);
    const std::int64_t objects =
        std::ssize(proposal.contents.map().scenery.objects()) + resolution.new_objects;
    if (resolution.new_objects > 0 && objects > limits[Limit::objects]) {
      throw limits.refuse(Limit::objects, "The map has no room for more scenery.", "Remove some first.");
    }
    return resolution;
  } catch (const TooManyCorners& refused) {
    throw limits.refuse(Limit::edit_corners, refused.cause(), refused.remedy());
  }
}

EditProcessor::Outcome EditProcessor::change_locks(ClientSession& session, ChangesLocks handler) {
  Resolution resolution = handler.resolve(proposal_of(session, no_images_));
  if (long_edit_.holds_back(resolution, no_gesture)) {
    long_edit_.hold_back(session);
  } else {
    context_.pending.write_without_gesture(resolution, session.member.id());
  }
  return std::move(resolution.outcome);
}

// A plan of one part is carried out here. One of several becomes the room's long edit.
EditProcessor::Outcome EditProcessor::follow_plan(ClientSession& session, const SharedPlan& plan,
                                                  Part& first) {
  const bool is_long = first.end < plan->steps();
  if (is_long ? long_edit_.under_way() : long_edit_.holds_back(*plan)) {
    long_edit_.hold_back(session);
    return std::nullopt;
  }
  const auto is_reversed = [&](GestureId id) { return plan->reverses(id); };
  if (plan->is_out_of_date(context_.pending.journal())) {
    // It reverses a run that is still going. Once closed, that cannot grow again, so this happens only once.
    context_.sequences.close_gestures(is_reversed);
    context_.queries.repeat(wait_for(session, PlanAgain{plan->record}));
    return std::nullopt;
  }

  if (const std::optional<Condition> condition = condition_of(session)) {
    condition->check(context_.pending.journal());
  }
  first.prepare(context_.pending, /*midway=*/false);

  stored::Ledger& sequence = session.sequence->record;
  Progress progress;
  if (plan->record.has_restore()) progress.set_gesture(sequence.gesture());
  if (is_long) {
    long_edit_.start(session, plan, first, progress);
    return std::nullopt;
  }
  context_.sequences.close_gestures(is_reversed);
  first.carry_out(context_.pending, progress, context_.now);
  if (plan->record.has_restore() && sequence.has_begun()) sequence.set_gesture(progress.gesture());
  return plan->outcome(progress);
}

// The reply comes to resume(). If the client leaves first, the edit is dropped unanswered, and sent again.
EditProcessor::Outcome EditProcessor::ask_store(ClientSession& session, StoreQuery query) {
  context_.queries.add(wait_for(session, std::move(query)));
  return std::nullopt;
}

HistoryQuery EditProcessor::wait_for(ClientSession& session, StoreQuery query) const {
  session.waiting = true;
  return {std::move(query), context_.pending.revision(), session.key.member, session.weak_from_this()};
}

Proposal EditProcessor::proposal_of(const ClientSession& session, const ImageSizes& images) const {
  return {.edit = session.inbox.front(),
          .member = session.member,
          .contents = context_.pending.contents(),
          .settings = settings_,
          .revision = context_.pending.revision() + 1,
          .spare = session.sequence->record.begun().spare(),
          .images = images};
}

std::optional<Condition> EditProcessor::condition_of(const ClientSession& session) const {
  const v1::Edit& edit = session.inbox.front();
  if (!edit.has_unless_changed()) return std::nullopt;
  return Condition(edit.unless_changed(), session.sequence->record.gesture(), context_.pending.revision());
}

}  // namespace cotile
