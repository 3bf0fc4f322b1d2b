#include "server/room/edit/long_edit.hpp"

#include <algorithm>
#include <utility>

#include "common/wire/refused.hpp"

namespace cotile {

LongEdit::LongEdit(RoomContext context, const StoredMap& stored) : context_(context) {
  if (!stored.long_edit) return;
  task_ = Task{.client = {stored.long_edit->member(), stored.long_edit->client()},
               .progress = stored.progress,
               .phase = Phase::midway};
  context_.sequences.pin(task_->client);
  context_.queries.add({ResumeLongEdit{*stored.long_edit, entity_of(stored.progress.last_subject())}});
}

void LongEdit::start(ClientSession& session, SharedPlan plan, const Part& first, Progress progress) {
  const std::size_t refusable = first.art_may_misfit ? 0 : first_refusable_step(*plan);
  const bool needs_dry_run = refusable < plan->entities.size();
  task_ = Task{.client = session.key,
               .plan = std::move(plan),
               .progress = std::move(progress),
               .phase = needs_dry_run ? Phase::dry_run : Phase::beginning,
               .next = needs_dry_run ? refusable : 0,
               .asked_at = context_.pending.revision()};
  context_.sequences.pin(session.key);
  hold_back(session);
  read_next_part();
}

// Otherwise only a lock can refuse a chunk. The outline needs no dry run, as it is in the first part, and
// refusing that changes nothing.
std::size_t LongEdit::first_refusable_step(const Plan& plan) const {
  const auto binds = [&](const Lock& lock) { return lock.owner != plan.record.member(); };
  if (std::ranges::any_of(context_.pending.contents().map().outline.locks, binds)) return 0;
  return plan.step_after(ObjectId{});
}

bool LongEdit::holds_back(const ClientKey& client) const {
  return task_ && task_->client == client;
}

bool LongEdit::holds_back(const Entity& entity) const {
  if (std::holds_alternative<OutlineEntity>(entity)) return true;
  // Corners are absolute values, so a stroke and a part can come in either order.
  if (std::holds_alternative<ChunkEntity>(entity)) return false;
  const SharedPlan& plan = task_.value().plan;
  return !plan || std::binary_search(plan->entities.begin(), plan->entities.end(), entity);
}

bool LongEdit::holds_back(const Resolution& resolution, GestureId joined) const {
  if (!task_) return false;
  return (task_->plan && task_->plan->reverses(joined)) ||
         std::ranges::any_of(resolution.writes, [&](const Write& write) { return holds_back(write.entity); });
}

bool LongEdit::holds_back(const Plan& other) const {
  if (!task_) return false;
  if (!task_->plan) return true;
  const auto is_ours = [&](GestureId id) { return id == gesture() || task_->plan->reverses(id); };
  const auto is_held = [&](const Entity& entity) { return holds_back(entity); };
  return std::ranges::any_of(other.record.reversal().gestures(), is_ours) ||
         std::ranges::any_of(other.entities, is_held);
}

void LongEdit::hold_back(ClientSession& session) {
  session.waiting = true;
  std::erase_if(held_, [](const std::weak_ptr<ClientSession>& held) { return held.expired(); });
  held_.push_back(session.weak_from_this());
}

void LongEdit::take(stored::Checkpoint& checkpoint) {
  checkpoint.MergeFrom(std::exchange(unsaved_, {}));
}

void LongEdit::read_next_part() {
  const Task& task = task_.value();
  context_.queries.add({ReadPart{task.plan, task.next}, task.asked_at});
}

void LongEdit::proceed(const PartReply& reply) {
  Task& task = task_.value();
  if (!task.plan) context_.sequences.adopt(task.client, reply.sequence);
  task.plan = reply.plan;
  try {
    if (reply.refusal) throw Refused(*reply.refusal);
    reply.part->prepare(context_.pending, midway());
  } catch (const Refused& refused) {
    v1::Outcome outcome;
    *outcome.mutable_refusal() = refused.refusal();
    if (midway()) {
      // The dry run should have ruled this out. If not, the author must learn that part of the edit stands.
      outcome.mutable_refusal()->set_message(
          fmt::format("It stopped partway; undo takes that back. {}", refused.what()));
    }
    return finish(std::move(outcome));
  }
  if (task.phase == Phase::dry_run) return continue_dry_run(*reply.part);
  carry_out(*reply.part);
}

void LongEdit::continue_dry_run(const Part& part) {
  Task& task = task_.value();
  task.next = part.end;
  if (task.next >= task.plan->entities.size()) {
    task.phase = Phase::beginning;
    task.next = 0;
  }
  read_next_part();
}

void LongEdit::carry_out(Part& part) {
  Task& task = task_.value();
  const Plan& plan = *task.plan;
  if (std::exchange(task.phase, Phase::midway) == Phase::beginning) {
    *unsaved_.mutable_long_edit() = plan.record;
    context_.sequences.close_gestures([&](GestureId id) { return plan.reverses(id); });
  }
  part.carry_out(context_.pending, task.progress, context_.now);
  if (part.end == plan.steps()) return finish(plan.outcome(task.progress));

  task.next = part.end;
  task.progress.set_last_subject(key_of(plan.entities[std::min(part.end, plan.entities.size()) - 1]));
  *unsaved_.mutable_progress() = task.progress;
  read_next_part();
}

void LongEdit::finish(std::optional<v1::Outcome> outcome) {
  if (midway()) unsaved_.mutable_progress()->set_done(true);
  const ClientKey& client = task_.value().client;
  ClientSequence& sequence = *context_.sequences.find(client);
  if (sequence.record.has_begun() && gesture() != no_gesture) sequence.record.set_gesture(gesture());
  sequence.record.clear_wrote_nothing();
  context_.sequences.answer(sequence, std::move(outcome));
  context_.sequences.unpin(client);
  task_.reset();

  // The author's session will find that its first edit has been answered, and drop it like any resent edit.
  for (const std::weak_ptr<ClientSession>& held : std::exchange(held_, {})) {
    if (const auto session = held.lock()) {
      session->waiting = false;
      context_.sessions.queue_turn(*session);
    }
  }
}

}  // namespace cotile
