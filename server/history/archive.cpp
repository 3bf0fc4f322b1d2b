#include "server/history/archive.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <string>
#include <utility>

#include "common/edits/entities/entity_type.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/wire/refused.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/log/image_uses.hpp"
#include "server/history/log/pending_state.hpp"
#include "server/history/upgrade.hpp"
#include "server/history/upgrade_records.hpp"
#include "server/store/maintenance/audit.hpp"
#include "server/store/maps/folding.hpp"
#include "server/store/maps/gestures.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/members/members.hpp"
#include "server/store/sharing/comments.hpp"

namespace cotile {
namespace {

constexpr std::uint32_t archive_format = 2;

using Records = google::protobuf::RepeatedPtrField<stored::SubjectBytes>;

void add(Records& records, const std::string& key, std::string data) {
  if (data.empty()) return;
  stored::SubjectBytes& record = *records.Add();
  record.set_subject(key);
  record.set_data(std::move(data));
}

Refused damaged_archive() {
  return {v1::Refusal::INVALID, "The archive is damaged. Export the map again."};
}

// Locks, the project and merges are dropped, because another server has other members and maps.
std::string for_another_server(const Entity& entity, std::string log) {
  if (!std::holds_alternative<OutlineEntity>(entity)) return log;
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

PendingState pending_of(const Records& states) {
  return PendingState(StoredMap{.states = {states.begin(), states.end()}});
}

void check_readable(const stored::SubjectBytes& log, const Map& map) {
  const Entity entity = entity_of(log.subject());
  const auto* chunk = std::get_if<ChunkEntity>(&entity);
  if (chunk != nullptr && !map.tiles.contains(chunk->layer)) throw DamagedRecord("log, which has no layer");
  const EntityType& type = type_of(entity);
  for_each_entry(log.data(), [&](const LogEntry& entry) { type.check_payload(entry.payload); });
}

Commit commit_of(stored::Checkpoint checkpoint, const PendingState& pending, Revision revision, UnixMs time) {
  return {.revision = revision,
          .modified_ms = time,
          .shape = shape_of(pending.contents()),
          .content = std::move(checkpoint)};
}

// The whole history as one journal, with this server's ids for its authors.
Journal journal_of(Database& database, const stored::Archive& archive) {
  Journal journal;
  std::map<MemberId, MemberId> ids;
  for (const v1::Gesture& gesture : archive.gestures()) {
    const auto [id, is_new] = ids.try_emplace(gesture.author());
    if (is_new) id->second = find_member(database, gesture.author_name()).value_or(v1::Member()).id();
    v1::Gesture& copy = journal.edit_gesture(gesture.id()) = gesture;
    copy.set_author(id->second);
    copy.clear_reverter();  // An archive names only authors.
  }
  for (const stored::SubjectBytes& log : archive.logs()) {
    const Entity entity = entity_of(log.subject());
    for_each_entry(log.data(), [&](LogEntry entry) {
      entry.author = ids[entry.author];
      journal.append(entity, entry);
    });
  }
  return journal;
}

void store_threads(Database& database, MapId map, const stored::Archive& archive) {
  std::uint64_t id = 0;
  for (v1::Thread thread : archive.threads()) {
    thread.set_id(id + 1);
    for (v1::Comment comment : thread.comments()) {
      comment.set_id(++id);
      comment.set_author(find_member(database, comment.author_name()).value_or(v1::Member()).id());
      add_comment(database, map, thread, comment);
    }
  }
}

}  // namespace

stored::Archive read_archive(Database& database, MapId map) {
  const StoredMap stored = read_map(database, map).value();
  require_no_long_edit(stored);
  const PendingState pending(stored);
  stored::Archive archive;
  archive.set_format(archive_format);
  archive.set_revision(pending.revision());
  archive.set_folded_through(folded_through(database, map));

  std::map<std::string, Entity> entities;
  const auto note = [&](const Entity& entity, auto...) { entities.emplace(key_of(entity), entity); };
  pending.contents().for_each_entity(note);
  pending.journal().for_each_log(note);
  for (const std::string& key : list_entities(database, map)) note(entity_of(key));
  for (const auto& [key, entity] : entities) {
    std::string log;
    read_log(database, map, key, [&](std::string_view block) { log += block; });
    log += pending.journal().log_of(entity);
    add(*archive.mutable_logs(), key, for_another_server(entity, std::move(log)));
    add(*archive.mutable_states(), key, for_another_server(entity, pending.contents().encode_state(entity)));
  }

  std::map<GestureId, v1::Gesture> gestures = pending.journal().gestures();
  for_each_gesture(database, map, [&](const v1::Gesture& saved) { gestures.emplace(saved.id(), saved); });
  for (auto& [id, gesture] : gestures) {
    if (const auto author = find_member(database, gesture.author())) gesture.set_author_name(author->name());
    *archive.add_gestures() = std::move(gesture);
  }

  const std::vector<VersionEntry> versions = list_versions(database, map);
  for (const VersionEntry& entry : std::views::reverse(versions)) {
    stored::Archive::NamedVersion& named = *archive.add_versions();
    *named.mutable_version() = to_message(entry);
    const StoredMap contents = read_map(database, entry.contents).value();
    named.mutable_states()->Add(contents.states.begin(), contents.states.end());
  }
  for (v1::Thread& thread : read_threads(database, map, /*reader=*/0)) {
    thread.clear_unread();
    *archive.add_threads() = std::move(thread);
  }
  return archive;
}

std::set<ImageId> images_in(const stored::Archive& archive) {
  std::set<ImageId> images;
  collect_images(archive.logs(), images);
  collect_images(archive.states(), images);
  for (const stored::Archive::NamedVersion& version : archive.versions())
    collect_images(version.states(), images);
  images.erase("");
  return images;
}

void upgrade_archive(stored::Archive& archive) {
  try {
    if (archive.format() < archive_format) upgrade_records(archive);
  } catch (const DamagedRecord&) {
    throw damaged_archive();
  }
}

Map contents_in(const stored::Archive& archive) {
  if (archive.format() > archive_format) {
    throw Refused(v1::Refusal::INVALID,
                  "The archive has format {}, and this server reads up to {}. Upgrade the server.",
                  archive.format(), archive_format);
  }
  if (std::ranges::count(archive.gestures(), no_gesture, &v1::Gesture::id) > 0) throw damaged_archive();
  try {
    Map map = pending_of(archive.states()).contents().map();
    for (const stored::SubjectBytes& log : archive.logs()) check_readable(log, map);
    for (const stored::Archive::NamedVersion& version : archive.versions()) pending_of(version.states());
    return map;
  } catch (const DamagedRecord&) {
    throw damaged_archive();
  }
}

MapEntry store_archive(Database& database, std::string_view name, const stored::Archive& archive,
                       UnixMs now) {
  const PendingState pending = pending_of(archive.states());
  stored::Checkpoint history = journal_of(database, archive).take_checkpoint(pending.contents(), {});
  *history.mutable_states() = archive.states();
  MapEntry entry =
      create_map(database, name, commit_of(std::move(history), pending, archive.revision(), now));
  fold_through(database, entry.id, archive.folded_through());
  upgrade_map(database, entry.id);
  store_threads(database, entry.id, archive);

  for (const stored::Archive::NamedVersion& named : archive.versions()) {
    const v1::Version& version = named.version();
    stored::Checkpoint contents;
    *contents.mutable_states() = named.states();
    create_version(
        database, entry.id, version.name(), version.author_name(),
        commit_of(std::move(contents), pending_of(named.states()), version.revision(), version.created_ms()));
  }
  return entry;
}

}  // namespace cotile
