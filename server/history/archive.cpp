#include "server/history/archive.hpp"

#include <ranges>
#include <utility>
#include <vector>

#include "common/edits/entities/entity_type.hpp"
#include "common/edits/entities/stored.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/log/image_uses.hpp"
#include "server/history/log/pending_state.hpp"
#include "server/history/project/project.hpp"
#include "server/store/maintenance/audit.hpp"
#include "server/store/maps/gestures.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/projects.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/members/members.hpp"
#include "server/store/sharing/comments.hpp"

namespace cotile {
namespace {

constexpr std::size_t archive_part_bytes = std::size_t{1} << 20U;

// Locks, the project and merges are dropped, because another server has other members and maps.
std::string for_another_server(const std::string& key, std::string_view log) {
  if (key != key_of(OutlineEntity{})) return std::string(log);
  std::string kept;
  for_each_entry(log, [&](LogEntry entry) {
    auto record = parse_record<stored::OutlineRecord>(entry.payload);
    record.clear_locks();
    record.clear_project();
    record.clear_merged();
    const std::string payload = stable_bytes(record);
    entry.payload = payload;
    append_entry(kept, entry);
  });
  return kept;
}

StatesByKey by_key(std::vector<stored::SubjectBytes> records) {
  StatesByKey states;
  for (stored::SubjectBytes& record : records)
    states.emplace_hint(states.end(), record.subject(), std::move(*record.mutable_data()));
  return states;
}

// Brings the states up to date with the journal and the library. It decodes no more than it must.
PendingState catch_up(Database& database, StoredMap stored, StatesByKey& states) {
  std::set<std::string> changed{key_of(OutlineEntity{})};
  for (const stored::Batch& batch : stored.journal) {
    for (const stored::SubjectBytes& log : batch.logs()) changed.insert(log.subject());
  }
  // To follow its library, a map must know which art it uses anywhere.
  if (!read_library(database, stored.project, stored.followed).entries.empty()) {
    for (const auto& [key, data] : states) changed.insert(key);
  }
  for (const std::string& key : changed) {
    stored::SubjectBytes& state = stored.states.emplace_back();
    state.set_subject(key);
    state.set_data(states[key]);
  }
  PendingState pending(stored);
  catch_up_with_library(database, stored, pending);
  for (const std::string& key : changed)
    states[key] = for_another_server(key, pending.contents().encode_state(entity_of(key)));
  std::erase_if(states, [](const auto& state) { return state.second.empty(); });
  return pending;
}

class ArchiveExport {
 public:
  ArchiveExport(Database& database, MapId map, const std::function<void(const stored::Archive&)>& visit)
      : database_(database), map_(map), visit_(visit) {}

  void run() {
    StoredMap stored = read_map(database_, map_).value();
    require_no_long_edit(stored);
    StatesByKey states = by_key(std::exchange(stored.states, {}));
    const PendingState pending = catch_up(database_, std::move(stored), states);
    part_.set_format(archive_format);
    part_.set_revision(pending.revision());
    part_.set_folded_through(folded_through(database_, map_));

    for (const auto& [key, data] : states) fill(*part_for(key.size() + data.size()).add_states(), key, data);
    add_versions(std::move(states));
    add_gestures(pending.journal().gestures());
    add_logs(pending.journal());
    for (v1::Thread& thread : read_threads(database_, map_, /*reader=*/0)) {
      thread.clear_unread();
      part_for(thread.ByteSizeLong()).add_threads()->Swap(&thread);
    }
    visit_(part_);
  }

 private:
  static void fill(stored::SubjectBytes& record, const std::string& key, const std::string& data) {
    record.set_subject(key);
    record.set_data(data);
  }

  // The part that the next record goes into.
  stored::Archive& part_for(std::size_t record_bytes) {
    if (part_bytes_ >= archive_part_bytes) {
      part_.set_continues(true);
      visit_(std::exchange(part_, {}));
      part_bytes_ = 0;
    }
    part_bytes_ += record_bytes;
    return part_;
  }

  void add_versions(StatesByKey previous) {
    const std::vector<VersionEntry> versions = list_versions(database_, map_);
    for (const VersionEntry& entry : std::views::reverse(versions)) {
      *part_for(entry.name.size()).add_versions()->mutable_version() = to_message(entry);
      StatesByKey states = by_key(read_states(database_, entry.contents));
      for (const auto& [key, data] : states) {
        const auto before = previous.extract(key);
        if (!before || before.mapped() != data) add_to_version(key, data);
      }
      for (const auto& [gone, data] : previous) add_to_version(gone, "");
      previous = std::move(states);
    }
  }

  void add_to_version(const std::string& key, const std::string& data) {
    auto& versions = *part_for(key.size() + data.size()).mutable_versions();
    if (versions.empty()) versions.Add();
    fill(*versions.rbegin()->add_states(), key, data);
  }

  void add_gestures(std::map<GestureId, v1::Gesture> in_journal) {
    std::map<MemberId, std::optional<v1::Member>> authors;
    const auto add = [&](v1::Gesture gesture) {
      const auto [author, is_new] = authors.try_emplace(gesture.author());
      if (is_new) author->second = find_member(database_, gesture.author());
      if (author->second) gesture.set_author_name(author->second->name());
      part_for(gesture.ByteSizeLong()).add_gestures()->Swap(&gesture);
    };
    for_each_gesture(database_, map_, [&](const v1::Gesture& saved) {
      const auto newer = in_journal.extract(saved.id());
      add(newer ? newer.mapped() : saved);
    });
    for (const auto& [id, gesture] : in_journal) add(gesture);
  }

  void add_logs(const Journal& journal) {
    const std::vector<std::string> saved = list_entities(database_, map_);
    std::set<std::string> keys(saved.begin(), saved.end());
    journal.for_each_log(
        [&](const Entity& entity, std::string_view /*log*/) { keys.insert(key_of(entity)); });
    for (const std::string& key : keys) {
      read_log(database_, map_, key, [&](std::string_view block) { add_to_log(key, block); });
      add_to_log(key, journal.log_of(entity_of(key)));
    }
  }

  // Entry by entry, so that the parts do not depend on when checkpoints happened.
  void add_to_log(const std::string& key, std::string_view block) {
    for_each_entry(for_another_server(key, block), [&](const LogEntry& entry) {
      auto& logs = *part_for(key.size() + entry.payload.size()).mutable_logs();
      if (logs.empty() || logs.rbegin()->subject() != key) logs.Add()->set_subject(key);
      append_entry(*logs.rbegin()->mutable_data(), entry);
    });
  }

  Database& database_;
  MapId map_;
  const std::function<void(const stored::Archive&)>& visit_;
  stored::Archive part_;
  std::size_t part_bytes_ = 0;
};

}  // namespace

void read_archive(Database& database, MapId map, const std::function<void(const stored::Archive&)>& visit) {
  ArchiveExport(database, map, visit).run();
}

std::set<ImageId> images_in(const stored::Archive& part) {
  std::set<ImageId> images;
  collect_images(part.logs(), images);
  collect_images(part.states(), images);
  for (const stored::Archive::NamedVersion& version : part.versions())
    collect_images(version.states(), images);
  images.erase("");
  return images;
}

}  // namespace cotile
