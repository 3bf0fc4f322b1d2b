#include "server/history/project/project.hpp"

#include <utility>

#include "common/edits/edits.hpp"
#include "common/edits/library/linking.hpp"
#include "common/edits/rights.hpp"
#include "server/history/log/image_uses.hpp"
#include "server/store/maps/map_store.hpp"

namespace cotile {

std::string named_in_refusal(std::string_view map_name) {
  return fmt::format("the {} {}", map_name.ends_with('/') ? "library" : "map", quote(map_name));
}

void catch_up_with_library(Database& database, const StoredMap& stored, PendingState& pending) {
  if (stored.project == MapId{} && stored.followed != project_is_new) return;
  const LibraryNews news = read_library(database, stored.project, stored.followed);
  OutlineDraft draft(pending.contents().outline_record(), stored.epoch, pending.revision() + 1);
  follow_news(draft, news, [&] { return uses_of(pending.contents().map()); });
  pending.write_for_server(draft.change());
}

Contents current_contents(Database& database, const StoredMap& stored) {
  PendingState pending(stored);
  catch_up_with_library(database, stored, pending);
  return pending.contents();
}

void for_each_map_of(Database& database, MapId project,
                     const std::function<void(const MapEntry&, const Contents&)>& visit) {
  for (const MapEntry& entry : list_project(database, project)) {
    if (const std::optional<StoredMap> stored = read_map(database, entry.id))
      visit(entry, current_contents(database, *stored));
  }
}

void require_project_access(const v1::Member& member, MapId project) {
  if (project == MapId{} || may_see(member, raw(project), raw(project))) return;
  throw Refused(v1::Refusal::FORBIDDEN,
                "Art and types are shared by all maps of the project, and {} has access to only some. Ask "
                "an admin for access to the project.",
                quote(member.name()));
}

void check_project_allows(Database& database, MapId map, const v1::Member& member,
                          const stored::OutlineRecord& before, const stored::OutlineRecord& after) {
  const MapId project = find_map(database, map).value_or(MapEntry()).project;
  if (project == MapId{}) return;
  const Library changes = changes_since(digests_of(library_of(before)), library_of(after));
  if (changes.empty()) return;
  require_project_access(member, project);
  if (!takes_art_away(outline_of(before), outline_of(after))) return;

  for_each_map_of(database, project, [&](const MapEntry& other, const Contents& contents) {
    if (other.id == map) return;
    OutlineDraft draft(contents.outline_record(), "", 0);
    follow_library(draft, changes, [] { return Uses(); });
    check_used_art_stays(uses_of(contents.map()), contents.map().outline, outline_of(draft.record()),
                         named_in_refusal(other.name));
  });
}

bool follow_news(OutlineDraft& draft, const LibraryNews& news, const std::function<Uses()>& find_uses) {
  const bool is_in_project = news.project != MapId{};
  if (is_in_project && news.is_first) link_to_library(draft, news.entries, raw(news.project), find_uses);
  if (draft.record().project() != raw(news.project)) draft.set_project(raw(news.project));
  return !is_in_project || follow_library(draft, news.entries, find_uses);
}

Library library_without_followed(Database& database, MapId map, Revision since, AssumedState assumed) {
  stored::OutlineRecord record;
  for_each_stored_write(database, map, OutlineEntity{}, assumed, [&](const LogEntry& entry, bool live) {
    auto change = parse_record<stored::OutlineRecord>(entry.payload);
    if (entry.gesture == no_gesture && entry.revision > since) drop_followed(change);
    merge(record, live ? change : ids_kept_from(change));
  });
  return library_of(record);
}

void note_followed(Digests& known, const LibraryNews& news, const Library& own) {
  if (news.is_first) known.clear();
  const Digests digests = digests_of(own);
  for (const auto& [link, shared] : news.entries) {
    known.erase(link);
    // An entry that had to be renamed here stays unknown, so that its new name is published.
    if (shared.entry().exists() && own.contains(link) && own.at(link).entry().name() == shared.entry().name())
      known[link] = digests.at(link);
  }
}

LibraryCommit library_commit(MapId project, std::int64_t followed, const Library& changes) {
  LibraryCommit commit{.project = project, .followed = followed};
  for (const auto& [link, shared] : changes)
    collect_images(commit.published.emplace_back(shared).entry(), commit.images);
  return commit;
}

}  // namespace cotile
