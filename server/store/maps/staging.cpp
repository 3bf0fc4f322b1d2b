#include "server/store/maps/staging.hpp"

#include <chrono>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include <spdlog/spdlog.h>

#include "common/wire/refused.hpp"
#include "server/store/clock.hpp"
#include "server/store/database.hpp"
#include "server/store/digest.hpp"
#include "server/store/maps/catalog.hpp"

namespace cotile {
namespace {

// After this long without a write, other servers take it that the one that was staging has died.
constexpr std::chrono::milliseconds staging_pause_max = std::chrono::hours(1);

UnixMs staging_deadline() {
  return now_ms() + staging_pause_max.count();
}

std::int64_t new_id(Database& writer, Garbage::Kind kind) {
  if (kind == Garbage::Kind::map) return raw(create_unlisted_map(writer, {.content = stored::Checkpoint()}));
  constexpr std::size_t id_bytes = 7;  // So that it is never negative.
  return std::stoll(random_hex(id_bytes), nullptr, /*base=*/16);
}

Refused staging_expired() {
  return {v1::Refusal::UNAVAILABLE, "Storing it paused for too long, and was given up. Try again."};
}

// Deals a checkpoint's records out into checkpoints of one slice each.
class CheckpointSlicer {
 public:
  template <typename Record>
  void add(google::protobuf::RepeatedPtrField<Record>& records, Record* (stored::Checkpoint::*add_record)()) {
    for (Record& record : records) {
      if (slices_.empty() || slices_.back().bytes >= slice_bytes) slices_.emplace_back();
      slices_.back().bytes += row_bytes + record.ByteSizeLong();
      *(slices_.back().checkpoint.*add_record)() = std::move(record);
    }
  }

  WriteSteps steps(MapId map, Revision revision) {
    WriteSteps steps;
    for (Slice& slice : slices_) {
      steps.emplace_back([&slice, map, revision](Database& writer) {
        create_unlisted_map(writer,
                            {.map = map, .revision = revision, .content = std::move(slice.checkpoint)});
        return slice.bytes;
      });
    }
    return steps;
  }

 private:
  struct Slice {
    stored::Checkpoint checkpoint;
    std::size_t bytes = 0;
  };

  std::vector<Slice> slices_;
};

}  // namespace

Staging::Staging(WriteToStore write, Garbage::Kind kind) : write_(std::move(write)), rows_{.kind = kind} {
  write_([&](Database& writer) {
    rows_.id = new_id(writer, kind);
    add_garbage(writer, rows_, staging_deadline());
  });
}

// If the last commit only seemed to fail, the rows are no longer listed, and so they stay.
Staging::~Staging() {
  if (is_finished_) return;
  try {
    write_([&](Database& writer) { reschedule_garbage(writer, rows_, 0); });
    collect_garbage_briefly(write_);
  } catch (const std::exception& error) {
    spdlog::debug("Half-written rows are left for the janitor: {}", error.what());
  }
}

WriteToStore Staging::write() const {
  return [this](const StoreChange& change) {
    write_([&](Database& writer) {
      if (!reschedule_garbage(writer, rows_, staging_deadline())) throw staging_expired();
      change(writer);
    });
  };
}

void Staging::finish(const StoreChange& publish) {
  write_([&](Database& writer) {
    if (!reclaim_garbage(writer, rows_)) throw staging_expired();
    publish(writer);
  });
  is_finished_ = true;
}

void stage_checkpoint(const Staging& staging, Revision revision, stored::Checkpoint checkpoint) {
  // In order of key, a slice changes few pages of the indexes.
  sort_by_key(*checkpoint.mutable_states());
  sort_by_key(*checkpoint.mutable_logs());
  CheckpointSlicer slicer;
  slicer.add(*checkpoint.mutable_states(), &stored::Checkpoint::add_states);
  slicer.add(*checkpoint.mutable_logs(), &stored::Checkpoint::add_logs);
  slicer.add(*checkpoint.mutable_gestures(), &stored::Checkpoint::add_gestures);
  slicer.add(*checkpoint.mutable_reaches(), &stored::Checkpoint::add_reaches);
  write_in_slices(staging.write(), slicer.steps(staging.map(), revision));
}

}  // namespace cotile
