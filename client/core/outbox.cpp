#include "client/core/outbox.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace cotile {
namespace {

constexpr std::size_t many_edits = 2'048;
constexpr std::size_t use_bytes_max = 13;

// Fills a batch, and lists each different dab once.
class Packer {
 public:
  explicit Packer(Outbox::Batch empty) : batch_(std::move(empty)) {}

  // False if the edit does not fit. The first always does.
  bool add(const Outbox::Entry& edit, std::size_t bytes_max) {
    const std::size_t bytes = batch_.edits.size() + edit.encoded->size() + (use_bytes_max * (count_ + 1));
    if (count_ > 0 && bytes > bytes_max) return false;
    const Corner point = edit.point.value_or(Corner{});
    for (const std::int32_t number : {index_of(edit), point.x, point.y}) batch_.uses.push_back(number);
    ++count_;
    return true;
  }

  Outbox::Batch finish() && {
    if (dabs_.empty()) batch_.uses.clear();
    return std::move(batch_);
  }

 private:
  std::int32_t index_of(const Outbox::Entry& edit) {
    if (edit.point) {
      const auto [known, is_new] = dabs_.try_emplace(*edit.encoded, listed_);
      if (!is_new) return known->second;
    }
    batch_.edits += *edit.encoded;
    return listed_++;
  }

  Outbox::Batch batch_;
  std::unordered_map<std::string_view, std::int32_t> dabs_;
  std::int32_t listed_ = 0;
  std::size_t count_ = 0;
};

}  // namespace

std::optional<std::uint64_t> Outbox::Answered::ticket_of(std::uint64_t number) const {
  if (number < first_number || number - first_number >= count) return std::nullopt;
  return first_ticket + (number - first_number);
}

std::uint64_t Outbox::add(Entry edit) {
  bytes_ += edit.encoded->size();
  edits_.push_back(std::move(edit));
  return last_ticket();
}

void Outbox::repeat_first(Entry edit) {
  if (std::exchange(repeated_, 1) > 0) return;
  bytes_ += edit.encoded->size();
  edits_.push_front(std::move(edit));
}

bool Outbox::has_batch() const {
  const std::size_t sendable = std::min(edits_.size(), limits_.in_flight_max);
  if (!connected_ || in_flight_ >= sendable) return false;
  return in_flight_ < many_edits || sendable - in_flight_ >= many_edits;
}

std::optional<Outbox::Batch> Outbox::next_batch() {
  if (!has_batch()) return std::nullopt;
  const std::size_t sendable = std::min(edits_.size(), limits_.in_flight_max);
  Packer packer({.first = through_ + in_flight_ + 1, .confirmed = through_});
  while (in_flight_ < sendable && packer.add(edits_[in_flight_], limits_.batch_bytes_max)) ++in_flight_;
  ever_sent_ = std::max(ever_sent_, in_flight_);
  return std::move(packer).finish();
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
    bytes_ -= edits_.front().encoded->size();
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
