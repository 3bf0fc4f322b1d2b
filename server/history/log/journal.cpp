#include "server/history/log/journal.hpp"

#include <algorithm>
#include <utility>

namespace cotile {
namespace {

// Every editor waits for a checkpoint, so these keep it to a few milliseconds.
constexpr std::size_t bytes_max = std::size_t{256} << 10U;  // About 8,000 small strokes.
constexpr std::size_t entities_max = 512;
constexpr std::size_t objects_max = 128;
constexpr std::size_t gestures_max = 512;
constexpr std::size_t batches_max = 1'024;

// A gesture's reach lists the entities that it wrote to, so that undoing it need not search for them.
void extend_reaches(std::map<GestureId, stored::Checkpoint::Reach>& reaches,
                    const stored::SubjectBytes& log) {
  GestureId previous = no_gesture;
  for_each_entry(log.data(), [&](const LogEntry& entry) {
    if (!entry.is_write() || entry.gesture == no_gesture) return;
    if (std::exchange(previous, entry.gesture) == entry.gesture) return;
    stored::Checkpoint::Reach& reach = reaches[entry.gesture];
    reach.set_gesture(entry.gesture);
    if (reach.subjects().empty() || *reach.subjects().rbegin() != log.subject())
      reach.add_subjects(log.subject());
  });
}

}  // namespace

void Journal::append(const Entity& entity, const LogEntry& entry) {
  Log& log = logs_[entity];
  const std::size_t bytes_before = log.entries.size();
  if (log.taken_bytes == bytes_before) fresh_entities_.push_back(entity);
  if (bytes_before == 0) log.since = entry.revision;
  if (bytes_before == 0 && std::holds_alternative<ObjectId>(entity)) ++objects_;
  append_entry(log.entries, entry);
  has_marks_ = has_marks_ || !entry.is_write();
  fresh_bytes_ += log.entries.size() - bytes_before;
  bytes_ += log.entries.size() - bytes_before;
}

std::string_view Journal::log_of(const Entity& entity) const {
  const auto found = logs_.find(entity);
  return found == logs_.end() ? std::string_view() : found->second.entries;
}

std::string_view Journal::fresh_log_of(const Entity& entity) const {
  const auto found = logs_.find(entity);
  return found == logs_.end() ? std::string_view() : log_of(entity).substr(found->second.taken_bytes);
}

void Journal::for_each_log(const std::function<void(const Entity&, std::string_view log)>& visit) const {
  for (const auto& [entity, log] : logs_) visit(entity, log.entries);
}

v1::Gesture& Journal::edit_gesture(GestureId id) {
  fresh_gestures_.insert(id);
  return gestures_[id];
}

bool Journal::full() const {
  return bytes_ >= bytes_max || logs_.size() - extra_objects() >= entities_max ||
         objects_ - extra_objects() >= objects_max || gestures_.size() >= gestures_max ||
         batches_ >= batches_max;
}

bool Journal::wants_trimming() const {
  return bytes_ >= bytes_max * 3 / 4 || logs_.size() >= entities_max * 3 / 4 || objects_ >= objects_max / 4 ||
         gestures_.size() >= carried_gestures_ + (gestures_max / 4) || batches_ >= batches_max / 2;
}

stored::Batch Journal::take_batch() {
  stored::Batch batch;
  for (const Entity& entity : fresh_entities_) {
    Log& log = logs_.at(entity);
    stored::SubjectBytes& added = *batch.add_logs();
    added.set_subject(key_of(entity));
    added.set_data(log.entries.substr(log.taken_bytes));
    log.taken_bytes = log.entries.size();
  }
  for (const GestureId id : fresh_gestures_) *batch.add_gestures() = gestures_.at(id);

  fresh_entities_.clear();
  fresh_gestures_.clear();
  fresh_bytes_ = 0;
  ++batches_;
  return batch;
}

stored::Checkpoint Journal::take_checkpoint(const Contents& contents,
                                            const std::set<GestureId>& open_gestures,
                                            std::size_t chunks_max) {
  Journal taken = std::exchange(*this, {});
  stored::Checkpoint checkpoint;
  std::map<GestureId, stored::Checkpoint::Reach> reaches;
  const std::set<Entity> left = taken.chunks_past(chunks_max);
  for (const Entity& entity : taken.entities_in_order()) {
    Log& log = taken.logs_.at(entity);
    if (left.contains(entity)) {
      carry(entity, std::move(log), *checkpoint.mutable_carried());
      continue;
    }
    stored::SubjectBytes& state = *checkpoint.add_states();
    state.set_subject(key_of(entity));
    state.set_data(contents.encode_state(entity));

    stored::SubjectBytes& block = *checkpoint.add_logs();
    block.set_subject(state.subject());
    block.set_data(std::move(log.entries));
    extend_reaches(reaches, block);
  }
  for (auto& [id, reach] : reaches) *checkpoint.add_reaches() = std::move(reach);

  for (auto& [id, gesture] : taken.gestures_) {
    if (open_gestures.contains(id)) {
      gestures_[id] = gesture;
      *checkpoint.mutable_carried()->add_gestures() = gesture;
    }
    *checkpoint.add_gestures() = std::move(gesture);
  }
  carried_gestures_ = gestures_.size();
  return checkpoint;
}

// Sorted, so that the store writes to few pages of its indexes.
std::vector<Entity> Journal::entities_in_order() const {
  std::vector<Entity> entities;
  entities.reserve(logs_.size());
  for (const auto& [entity, log] : logs_) entities.push_back(entity);
  std::sort(entities.begin(), entities.end());
  return entities;
}

std::set<Entity> Journal::chunks_past(std::size_t oldest) const {
  if (logs_.size() <= oldest) return {};
  std::vector<std::pair<Revision, Entity>> chunks;
  for (const auto& [entity, log] : logs_) {
    if (std::holds_alternative<ChunkEntity>(entity)) chunks.emplace_back(log.since, entity);
  }
  std::sort(chunks.begin(), chunks.end());
  std::set<Entity> newer;
  for (std::size_t index = oldest; index < chunks.size(); ++index) newer.insert(chunks[index].second);
  return newer;
}

void Journal::carry(const Entity& entity, Log log, stored::Batch& carried) {
  stored::SubjectBytes& record = *carried.add_logs();
  record.set_subject(key_of(entity));
  record.set_data(log.entries);
  bytes_ += log.entries.size();
  log.taken_bytes = log.entries.size();
  logs_[entity] = std::move(log);
  has_carried_logs_ = true;
}

}  // namespace cotile
