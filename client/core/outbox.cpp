#include "client/core/outbox.hpp"

#include <algorithm>
#include <utility>

namespace cotile {

std::optional<std::uint64_t> Outbox::Answered::ticket_of(std::uint64_t number) const {
  if (number < first_number || number - first_number >= count) return std::nullopt;
  return first_ticket + (number - first_number);
}

std::uint64_t Outbox::add(std::string edit) {
  bytes_ += edit.size();
  edits_.push_back(std::move(edit));
  return last_ticket();
}

void Outbox::repeat_first(std::string edit) {
  if (std::exchange(repeated_, 1) > 0) return;
  bytes_ += edit.size();
  edits_.push_front(std::move(edit));
}

std::optional<Outbox::Batch> Outbox::next_batch() {
  const std::size_t sendable = std::min(edits_.size(), limits_.in_flight_max);
  if (!connected_ || in_flight_ >= sendable) return std::nullopt;

  Batch batch{.first = through_ + in_flight_ + 1, .confirmed = through_, .edits = edits_[in_flight_]};
  for (++in_flight_; in_flight_ < sendable; ++in_flight_) {
    const std::string& edit = edits_[in_flight_];
    if (batch.edits.size() + edit.size() > limits_.batch_bytes_max) break;
    batch.edits += edit;
  }
  ever_sent_ = std::max(ever_sent_, in_flight_);
  return batch;
}

Outbox::Answered Outbox::welcome(std::string_view epoch, std::uint64_t through) {
  // A count that cannot be ours comes from an older backup, or from a server that has forgotten this client.
  // A newer backup's count holds, unless its numbers may be those of other edits.
  const bool is_ours = !epoch_.empty() && through >= through_ && through - through_ <= ever_sent_;
  const bool same_history = is_ours && (epoch == epoch_ || !reused_numbers_);
  if (!same_history) {
    reused_numbers_ = reused_numbers_ || !epoch_.empty();
    through_ = through;
    ever_sent_ = 0;
  }
  epoch_ = epoch;
  connected_ = true;
  in_flight_ = 0;
  Answered answered = acknowledge(through);
  answered.renumbered = !same_history;
  return answered;
}

Outbox::Answered Outbox::acknowledge(std::uint64_t through) {
  // It may cover more than this connection has sent: the server was still committing the last one's edits.
  const std::uint64_t claimed = through - std::min(through, through_);
  const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(claimed, ever_sent_));
  const std::size_t repeated = std::min(count, repeated_);
  const Answered answered{
      .first_ticket = answered_ + 1, .first_number = through_ + repeated + 1, .count = count - repeated};

  for (std::size_t i = 0; i < count; ++i) {
    bytes_ -= edits_.front().size();
    edits_.pop_front();
  }
  answered_ += answered.count;
  repeated_ -= repeated;
  through_ += count;
  ever_sent_ -= count;
  in_flight_ -= std::min(in_flight_, count);
  return answered;
}

}  // namespace cotile
