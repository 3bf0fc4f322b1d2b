#include "server/history/queries/history_reader.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <ranges>
#include <utility>

#include "common/edits/entities/entity_type.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/wire/convert.hpp"
#include "server/history/log/replay.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/members/members.hpp"

namespace cotile {
namespace {

constexpr ObjectId last_object_id{std::numeric_limits<std::uint64_t>::max()};

}  // namespace

HistoryReader::HistoryReader(Database& database, MapId map)
    : database_(database), snapshot_(database), map_(map), folded_(cotile::folded_through(database, map)) {
  for (const stored::Batch& batch : read_journal(database, map)) {
    for (const stored::SubjectBytes& log : batch.logs()) {
      const Entity entity = entity_of(log.subject());
      for_each_entry(log.data(), [&](const LogEntry& entry) { journal_.append(entity, entry); });
    }
    for (const v1::Gesture& gesture : batch.gestures()) {
      if (gesture.id() > folded_) journal_.edit_gesture(gesture.id()) = gesture;
    }
  }
}

std::optional<v1::Gesture> HistoryReader::gesture(GestureId id) const {
  const auto found = journal_.gestures().find(id);
  return found == journal_.gestures().end() ? find_gesture(database_, map_, id) : found->second;
}

std::vector<v1::Gesture> HistoryReader::run(std::string_view name) const {
  return with_journal(gestures_of_run(database_, map_, name),
                      [&](const v1::Gesture& gesture) { return gesture.run() == name; });
}

std::vector<v1::Gesture> HistoryReader::work_since(MemberId author, UnixMs since) const {
  return with_journal(gestures_since(database_, map_, author, since), [&](const v1::Gesture& gesture) {
    return gesture.author() == author && gesture.ended_ms() >= since;
  });
}

std::vector<v1::Gesture> HistoryReader::newest(const GestureFilter& filter, std::size_t count_max) const {
  std::vector<v1::Gesture> gestures =
      with_journal(newest_gestures(database_, map_, filter, count_max),
                   [&](const v1::Gesture& gesture) { return filter.admits(gesture); });
  std::ranges::reverse(gestures);
  if (gestures.size() > count_max) gestures.resize(count_max);
  return gestures;
}

std::vector<v1::Gesture> HistoryReader::with_journal(std::vector<v1::Gesture> saved,
                                                     const Wanted& wanted) const {
  std::vector<v1::Gesture> gestures = std::move(saved);
  std::erase_if(gestures, [&](const v1::Gesture& old) { return journal_.gestures().contains(old.id()); });
  for (const auto& [id, gesture] : journal_.gestures()) {
    if (wanted(gesture)) gestures.push_back(gesture);
  }
  std::ranges::sort(gestures, {}, &v1::Gesture::id);
  return gestures;
}

v1::Gesture HistoryReader::with_author_name(v1::Gesture gesture) const {
  // Work that came in an archive keeps its author's name, who need not be a member here.
  if (const auto author = find_member(database_, gesture.author())) gesture.set_author_name(author->name());
  return gesture;
}

std::set<Entity> HistoryReader::reach(const std::set<GestureId>& gestures) const {
  std::set<Entity> entities;
  for (const GestureId id : gestures) {
    for (const std::string& key : read_reach(database_, map_, id)) entities.insert(entity_of(key));
  }
  journal_.for_each_log([&](const Entity& entity, std::string_view log) {
    for_each_entry(log, [&](const LogEntry& entry) {
      if (gestures.contains(entry.gesture)) entities.insert(entity);
    });
  });
  return entities;
}

void HistoryReader::for_each_write_by(const std::set<GestureId>& gestures, const Entity& entity,
                                      const Visit& visit, Revision through) const {
  if (gestures.empty()) return;
  const auto search = [&](std::string_view log) {
    for_each_entry(log, [&](const LogEntry& entry) {
      if (entry.is_write() && gestures.contains(entry.gesture)) visit(entry);
    });
  };
  read_log(database_, map_, key_of(entity), search, *gestures.begin(), through);
  search(journal_.log_of(entity));
}

void HistoryReader::for_each_write(const Entity& entity, const Visit& visit) const {
  for_each_stored_write(database_, map_, entity, {}, [&](const LogEntry& entry, bool) { visit(entry); });
  for_each_entry(journal_.log_of(entity), visit);
}

void HistoryReader::for_each_live_write(const Entity& entity, const Visit& visit) const {
  for_each_stored_write(database_, map_, entity, {}, [&](const LogEntry& entry, bool live) {
    if (live) visit(entry);
  });
  for_each_entry(journal_.log_of(entity), visit);
}

Contents HistoryReader::outline() const {
  Contents contents;
  read_state(database_, map_, OutlineEntity{}, contents);
  contents.write_log(OutlineEntity{}, journal_.log_of(OutlineEntity{}));
  return contents;
}

// The store has no index of objects, so every object is read. Only those that may count are kept.
std::vector<Object> HistoryReader::objects_where(const std::function<bool(const Object&)>& is_wanted) const {
  Contents contents;
  const auto keep_if_wanted = [&](std::string_view key, std::string_view state) {
    const Entity entity = entity_of(key);
    for_each_entry(state, [&](const LogEntry& entry) {
      const Object saved = from_message(parse_record<stored::ObjectWrite>(entry.payload).place());
      if (is_wanted(saved) || !journal_.log_of(entity).empty()) contents.write(entity, entry);
    });
  };
  for_each_state(database_, map_, key_of(ObjectId{}), key_of(last_object_id), keep_if_wanted);
  journal_.for_each_log([&](const Entity& entity, std::string_view log) {
    if (std::holds_alternative<ObjectId>(entity)) contents.write_log(entity, log);
  });

  std::vector<Object> objects;
  for (const auto& [id, object] : contents.map().scenery.objects()) {
    if (is_wanted(*object)) objects.push_back(*object);
  }
  return objects;
}

std::vector<ObjectId> HistoryReader::objects_removed_from(CellRect cells) const {
  std::map<ObjectId, Revision> removals;
  const auto search = [&](const Entity& entity, std::string_view log) {
    const auto* id = std::get_if<ObjectId>(&entity);
    if (id == nullptr) return;
    for_each_entry(log, [&](const LogEntry& entry) {
      if (parse_record<stored::ObjectWrite>(entry.payload).has_remove() &&
          type_of(entity).touches(entity, entry.payload, cells))
        removals[*id] = std::max(removals[*id], entry.revision);
    });
  };
  for_each_log_block(database_, map_, key_of(ObjectId{}), key_of(last_object_id),
                     [&](std::string_view key, std::string_view log) { search(entity_of(key), log); });
  journal_.for_each_log(search);

  const auto keys = std::views::keys(removals);
  std::vector<ObjectId> ids(keys.begin(), keys.end());
  std::ranges::sort(ids, std::greater(), [&](ObjectId id) { return removals.at(id); });
  return ids;
}

}  // namespace cotile
