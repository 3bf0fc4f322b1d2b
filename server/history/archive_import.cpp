#include "server/history/archive_import.hpp"

#include <utility>
#include <variant>

#include "common/edits/entities/entity_type.hpp"
#include "server/history/log/pending_state.hpp"
#include "server/history/upgrade.hpp"
#include "server/history/upgrade_records.hpp"
#include "server/store/maps/folding.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/members/members.hpp"
#include "server/store/sharing/comments.hpp"

namespace cotile {
namespace {

// Each entity has one key, by which the store finds it.
Entity entity_with_key(const std::string& key) {
  const Entity entity = entity_of(key);
  if (key_of(entity) != key) throw DamagedRecord("key");
  return entity;
}

stored::SubjectBytes record_for(const std::string& key, const std::string& data) {
  stored::SubjectBytes record;
  record.set_subject(key);
  record.set_data(data);
  return record;
}

void take_state(stored::SubjectBytes& state, StatesByKey& states) {
  entity_with_key(state.subject());
  if (state.data().empty()) {
    states.erase(state.subject());
  } else {
    states[state.subject()] = std::move(*state.mutable_data());
  }
}

stored::Checkpoint checkpoint_of(const StatesByKey& states) {
  stored::Checkpoint checkpoint;
  for (const auto& [key, data] : states) *checkpoint.add_states() = record_for(key, data);
  return checkpoint;
}

// Decodes the outline and the states that are chosen, which shows that they can be read.
PendingState decode_states(const StatesByKey& states,
                           const std::function<bool(const std::string&)>& is_chosen) {
  const std::string outline_key = key_of(OutlineEntity{});
  StoredMap stored;
  for (const auto& [key, data] : states) {
    if (key == outline_key || is_chosen(key)) stored.states.push_back(record_for(key, data));
  }
  return PendingState(stored);
}

void require_layer(const Entity& entity, const auto& grids) {
  const auto* chunk = std::get_if<ChunkEntity>(&entity);
  if (chunk != nullptr && !grids.contains(chunk->layer)) throw DamagedRecord("chunk, which has no layer");
}

}  // namespace

Refused damaged_archive() {
  return {v1::Refusal::INVALID, "The archive is damaged. Export the map again."};
}

ArchiveImport::ArchiveImport(Database& reader, const WriteToStore& write, MemberId payer, CheckMap check_map)
    : reader_(reader), payer_(payer), check_map_(std::move(check_map)), staging_(write, Garbage::Kind::map) {}

void ArchiveImport::add(stored::Archive part) {
  if (has_all_parts_) throw damaged_archive();
  try {
    if (!header_) read_header(part);
    read_part(part);
  } catch (const DamagedRecord&) {
    throw damaged_archive();
  }
}

MapEntry ArchiveImport::finish(std::string_view name, UnixMs now,
                               const std::function<void(Database&, const MapEntry&)>& on_created) {
  if (!has_all_parts_) throw damaged_archive();
  try {
    upgrade_staged_map(reader_, staging_.write(), staging_.map());
  } catch (const DamagedRecord&) {
    throw damaged_archive();
  }
  MapEntry entry;
  staging_.finish([&](Database& writer) {
    entry = create_map(writer, name,
                       {.map = staging_.map(),
                        .revision = header_.value().revision(),
                        .modified_ms = now,
                        .shape = shape_,
                        .content = stored::Checkpoint()});
    fold_through(writer, entry.id, header_.value().folded_through());
    charge_for_map(writer, entry.id, payer_, bytes_);
    on_created(writer, entry);
  });
  return entry;
}

void ArchiveImport::read_header(stored::Archive& first_part) {
  if (first_part.format() > archive_format) {
    throw Refused(v1::Refusal::INVALID,
                  "The archive has format {}, and this server reads up to {}. Upgrade the server.",
                  first_part.format(), archive_format);
  }
  if (first_part.format() < archive_format) upgrade_records(first_part);
  stored::Archive& header = header_.emplace();
  header.set_format(first_part.format());
  header.set_revision(first_part.revision());
  header.set_folded_through(first_part.folded_through());
}

void ArchiveImport::read_part(stored::Archive& part) {
  images_.merge(images_in(part));
  bytes_ += static_cast<std::int64_t>(part.ByteSizeLong());
  has_all_parts_ = !part.continues();

  if (shape_ && !part.states().empty()) throw damaged_archive();
  for (stored::SubjectBytes& state : *part.mutable_states()) take_state(state, states_);
  const bool has_later_records = !part.versions().empty() || !part.gestures().empty() || !part.logs().empty();
  if (!shape_ && (has_later_records || has_all_parts_)) store_states();

  for (stored::Archive::NamedVersion& named : *part.mutable_versions()) add_version(named);
  if (has_all_parts_) store_version();
  store_history(part);
  store_threads(part);
}

void ArchiveImport::store_states() {
  const PendingState pending = decode_states(states_, [](const std::string& /*key*/) { return true; });
  check_map_(pending.contents().map());
  shape_ = shape_of(pending.contents());
  for (const auto& [grid, tiles] : pending.contents().map().tiles) grids_.insert(grid);
  stage_checkpoint(staging_, header_.value().revision(), checkpoint_of(states_));
}

void ArchiveImport::add_version(stored::Archive::NamedVersion& named) {
  bytes_ -= static_cast<std::int64_t>(named.ByteSizeLong());
  if (named.has_version()) {
    store_version();
    version_ = {named.version()};
    if (header_.value().format() < archive_format) states_.clear();
  }
  if (!version_) throw damaged_archive();
  for (stored::SubjectBytes& state : *named.mutable_states()) {
    version_->changed_keys.insert(state.subject());
    take_state(state, states_);
  }
}

// The states that it shares with the one before have been decoded already.
void ArchiveImport::store_version() {
  const std::optional<OpenVersion> open = std::exchange(version_, std::nullopt);
  if (!open) return;
  const PendingState changed =
      decode_states(states_, [&](const std::string& key) { return open->changed_keys.contains(key); });
  for (const auto& [key, data] : states_) require_layer(entity_of(key), changed.contents().map().tiles);
  create_version(staging_.write(), {.map = staging_.map(),
                                    .name = open->version.name(),
                                    .author_name = open->version.author_name(),
                                    .payer = payer_,
                                    .contents = {.revision = open->version.revision(),
                                                 .modified_ms = open->version.created_ms(),
                                                 .shape = shape_of(changed.contents()),
                                                 .content = checkpoint_of(states_)}});
}

void ArchiveImport::store_history(stored::Archive& part) {
  stored::Checkpoint history;
  for (v1::Gesture& gesture : *part.mutable_gestures()) {
    if (gesture.id() == no_gesture) throw damaged_archive();
    const auto author = authors_.try_emplace(gesture.author(), member_here(gesture.author_name())).first;
    gesture.set_author(author->second);
    gesture.clear_reverter();  // An archive names only authors.
    history.add_gestures()->Swap(&gesture);
  }

  std::map<GestureId, stored::Checkpoint::Reach> reaches;
  for (const stored::SubjectBytes& log : part.logs()) {
    // A log may go on in the next part, but it comes only once in each.
    const bool may_repeat = &log == &part.logs(0);
    if (log.subject() < last_log_key_ || (log.subject() == last_log_key_ && !may_repeat))
      throw damaged_archive();
    last_log_key_ = log.subject();
    add_log(log, history, reaches);
  }
  for (auto& [gesture, reach] : reaches) {
    reach.set_gesture(gesture);
    history.add_reaches()->Swap(&reach);
  }
  stage_checkpoint(staging_, header_.value().revision(), std::move(history));
}

void ArchiveImport::add_log(const stored::SubjectBytes& log, stored::Checkpoint& history,
                            std::map<GestureId, stored::Checkpoint::Reach>& reaches) {
  const std::string& key = log.subject();
  const Entity entity = entity_with_key(key);
  require_layer(entity, grids_);
  stored::SubjectBytes* block = nullptr;
  for_each_entry(log.data(), [&](LogEntry entry) {
    type_of(entity).check_payload(entry.payload);
    entry.author = authors_[entry.author];
    if (block == nullptr || block->data().size() >= slice_bytes) {
      block = history.add_logs();
      block->set_subject(key);
    }
    append_entry(*block->mutable_data(), entry);

    if (!entry.is_write() || entry.gesture == no_gesture) return;
    stored::Checkpoint::Reach& reach = reaches[entry.gesture];
    if (reach.subjects().empty() || *reach.subjects().rbegin() != key) reach.add_subjects(key);
  });
}

void ArchiveImport::store_threads(const stored::Archive& part) {
  WriteSteps steps;
  for (const v1::Thread& archived : part.threads()) {
    v1::Thread thread = archived;
    thread.set_id(last_comment_ + 1);
    thread.clear_comments();
    for (v1::Comment comment : archived.comments()) {
      comment.set_id(++last_comment_);
      comment.set_author(member_here(comment.author_name()));
      steps.emplace_back([map = staging_.map(), thread, comment](Database& writer) {
        add_comment(writer, map, thread, comment);
        return row_bytes + comment.ByteSizeLong();
      });
    }
  }
  write_in_slices(staging_.write(), steps);
}

MemberId ArchiveImport::member_here(const std::string& name) {
  const auto [member, is_new] = members_by_name_.try_emplace(name);
  if (is_new) member->second = find_member(reader_, name).value_or(v1::Member()).id();
  return member->second;
}

}  // namespace cotile
