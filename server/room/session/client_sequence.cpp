#include "server/room/session/client_sequence.hpp"

#include <algorithm>
#include <utility>

#include "common/edits/entities/log.hpp"
#include "server/limits/stated_limits.hpp"
#include "server/metrics/metrics.hpp"

namespace cotile {
namespace {

// For one client: ten thousand refusals, or a whole window of the ids that the server chose.
constexpr std::size_t outcome_bytes_max = std::size_t{1} << 20U;
constexpr std::size_t journaled_sequence_bytes_max = std::size_t{1} << 20U;
constexpr std::size_t abandoned_gestures_max = 256;

ClientKey client_of(const stored::Ledger& record) {
  return {record.member(), record.client()};
}

auto outcomes_after(const stored::Ledger& record, std::uint64_t number) {
  return std::ranges::upper_bound(record.outcomes(), number, {}, &v1::Outcome::number);
}

std::size_t outcome_bytes_of(const stored::Ledger& record) {
  std::size_t bytes = 0;
  for (const v1::Outcome& outcome : record.outcomes()) bytes += outcome.ByteSizeLong();
  return bytes;
}

// Drops the outcomes that the client has confirmed. Past the limit, it also drops the oldest that it has only
// been sent.
void forget_old_outcomes(ClientSequence& sequence) {
  stored::Ledger& record = sequence.record;
  const std::uint64_t before_window = record.through() - std::min(record.through(), unacknowledged_edits_max);
  const std::uint64_t heard = std::max(record.confirmed(), before_window);
  int count = 0;
  for (const v1::Outcome& outcome : record.outcomes()) {
    if (outcome.number() > sequence.durable_through) break;
    if (outcome.number() > heard) {
      if (sequence.outcome_bytes <= outcome_bytes_max) break;
      record.set_forgotten(outcome.number());
    }
    sequence.outcome_bytes -= outcome.ByteSizeLong();
    ++count;
  }
  record.mutable_outcomes()->DeleteSubrange(0, count);
}

// The record with only the outcomes of the edits after `number`.
stored::Ledger part_after(stored::Ledger& record, std::uint64_t number) {
  google::protobuf::RepeatedPtrField<v1::Outcome> newer(outcomes_after(record, number),
                                                        record.outcomes().end());
  record.mutable_outcomes()->Swap(&newer);
  stored::Ledger part = record;
  record.mutable_outcomes()->Swap(&newer);
  return part;
}

}  // namespace

v1::Ack ClientSequence::ack(std::uint64_t after) const {
  v1::Ack ack;
  ack.set_through(durable_through);
  if (record.forgotten() > after) ack.set_forgotten(record.forgotten());
  ack.mutable_outcomes()->Add(outcomes_after(record, after), outcomes_after(record, durable_through));
  return ack;
}

ClientSequences::ClientSequences(const StoredMap& stored) {
  for (const stored::Batch& batch : stored.journal) {
    for (const stored::Ledger& newer : batch.ledgers()) {
      ClientSequence& sequence = sequence_of(client_of(newer));
      auto outcomes = std::move(*sequence.record.mutable_outcomes());
      outcomes.MergeFrom(newer.outcomes());
      sequence.record = newer;
      *sequence.record.mutable_outcomes() = std::move(outcomes);
      sequence.taken_through = sequence.durable_through = newer.through();
      sequence.outcome_bytes += outcome_bytes_of(newer);
      forget_old_outcomes(sequence);
      journal_bytes_ += newer.ByteSizeLong();
      sequence.last_used = ++edits_;
      sequence.checkpointed = false;
    }
  }
}

ClientSequence* ClientSequences::find(const ClientKey& key) {
  const auto found = sequences_.find(key);
  return found == sequences_.end() ? nullptr : &found->second;
}

ClientSequence& ClientSequences::adopt(const ClientKey& key, std::optional<stored::Ledger> saved) {
  if (ClientSequence* newer = find(key)) return *newer;
  ClientSequence& sequence = sequence_of(key);
  sequence.record.set_wrote_nothing(true);
  if (saved) sequence.record = std::move(*saved);
  sequence.outcome_bytes = outcome_bytes_of(sequence.record);
  sequence.taken_through = sequence.durable_through = sequence.record.through();
  forget_old_outcomes(sequence);
  return sequence;
}

void ClientSequences::release(const ClientKey& key) {
  ClientSequence& sequence = sequences_.at(key);
  sequence.connected = false;
  if (droppable(sequence)) sequences_.erase(key);
}

void ClientSequences::answer(ClientSequence& sequence, std::optional<v1::Outcome> outcome) {
  if (sequence.record.through() == sequence.taken_through) fresh_.push_back(&sequence);
  sequence.record.set_through(sequence.record.through() + 1);
  sequence.last_used = ++edits_;
  ++uncounted_edits_;
  if (!outcome) return;
  outcome->set_number(sequence.record.through());
  sequence.outcome_bytes += outcome->ByteSizeLong();
  *sequence.record.add_outcomes() = std::move(*outcome);
}

void ClientSequences::update_metrics() {
  metrics::edits_decided.Increment(static_cast<double>(std::exchange(uncounted_edits_, 0)));
}

void ClientSequences::close_gestures(const std::function<bool(GestureId)>& should_close) {
  for (auto& [key, sequence] : sequences_) {
    if (sequence.record.gesture() == no_gesture || !should_close(sequence.record.gesture())) continue;
    sequence.record.set_gesture(no_gesture);
    sequence.checkpointed = false;
  }
}

void ClientSequences::close_abandoned_gestures() {
  std::vector<const ClientSequence*> abandoned;
  for (const auto& [key, sequence] : sequences_) {
    if (!sequence.connected && sequence.record.gesture() != no_gesture) abandoned.push_back(&sequence);
  }
  if (abandoned.size() <= abandoned_gestures_max) return;
  std::ranges::sort(abandoned, {}, &ClientSequence::last_used);
  abandoned.resize(abandoned.size() - abandoned_gestures_max);

  std::set<GestureId> oldest;
  for (const ClientSequence* sequence : abandoned) oldest.insert(sequence->record.gesture());
  close_gestures([&](GestureId gesture) { return oldest.contains(gesture); });
}

std::set<GestureId> ClientSequences::open_gestures() const {
  std::set<GestureId> open;
  for (const auto& [key, sequence] : sequences_) open.insert(sequence.record.gesture());
  open.erase(no_gesture);
  return open;
}

bool ClientSequences::wants_checkpoint() const {
  return journal_bytes_ >= journaled_sequence_bytes_max;
}

void ClientSequences::take(stored::Batch& batch) {
  for (ClientSequence* sequence : fresh_) {
    forget_old_outcomes(*sequence);
    // Recovery reads only the journal, so a sequence's first row there must hold all of its outcomes.
    *batch.add_ledgers() = part_after(sequence->record, sequence->checkpointed ? 0 : sequence->taken_through);
    sequence->checkpointed = false;
  }
  for (const stored::Ledger& part : batch.ledgers()) journal_bytes_ += part.ByteSizeLong();
  take_fresh();
}

void ClientSequences::take(stored::Checkpoint& checkpoint) {
  for (ClientSequence* sequence : fresh_) sequence->checkpointed = false;
  for (auto& [key, sequence] : sequences_) {
    forget_old_outcomes(sequence);
    if (!sequence.checkpointed) *checkpoint.add_ledgers() = sequence.record;
    // An open gesture stays in memory, where reverting it can close it.
    const bool carried = sequence.record.gesture() != no_gesture;
    if (carried) *checkpoint.mutable_carried()->add_ledgers() = sequence.record;
    sequence.checkpointed = !carried;
  }
  take_fresh();
  journal_bytes_ = 0;
  checkpointing_ = true;
}

ClientSequences::Acks ClientSequences::committed() {
  Acks acks;
  acks.reserve(taken_.size());
  for (ClientSequence* sequence : std::exchange(taken_, {})) {
    const std::uint64_t acknowledged = std::exchange(sequence->durable_through, sequence->taken_through);
    acks.emplace_back(client_of(sequence->record), sequence->ack(acknowledged));
  }
  if (std::exchange(checkpointing_, false)) {
    std::erase_if(sequences_, [&](const auto& entry) { return droppable(entry.second); });
  }
  return acks;
}

ClientSequence& ClientSequences::sequence_of(const ClientKey& key) {
  ClientSequence& sequence = sequences_[key];
  sequence.record.set_member(key.member);
  sequence.record.set_client(key.client);
  return sequence;
}

void ClientSequences::take_fresh() {
  taken_ = std::exchange(fresh_, {});
  for (ClientSequence* sequence : taken_) sequence->taken_through = sequence->record.through();
}

bool ClientSequences::droppable(const ClientSequence& sequence) const {
  return !checkpointing_ && !sequence.connected && sequence.checkpointed &&
         sequence.durable_through == sequence.record.through() &&
         !pinned_.contains(client_of(sequence.record));
}

}  // namespace cotile
