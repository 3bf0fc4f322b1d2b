#include "server/room/library/library_follower.hpp"

#include <utility>

namespace cotile {

LibraryFollower::LibraryFollower(RoomContext context, const LongEdit& long_edit, const StoredMap& stored)
    : context_(context),
      long_edit_(long_edit),
      epoch_(stored.epoch),
      project_(stored.project),
      followed_(stored.followed) {
  if (project_ != MapId{}) known_ = digests_of(library_of(context_.pending.contents().outline_record()));
}

Library LibraryFollower::unpublished() const {
  if (project_ == MapId{} || followed_ == project_is_new) return {};
  const stored::OutlineRecord& record = context_.pending.contents().outline_record();
  if (has_followed_) return changes_since(known_, library_of(record));
  return changes_since(known_, record, context_.pending.journal().fresh_log_of(OutlineEntity{}));
}

std::optional<StoreQuery> LibraryFollower::take_query() {
  if (being_read_ || applied_ == wanted_ || long_edit_.under_way()) return std::nullopt;
  being_read_ = wanted_;
  recent_ = being_published_;
  return ReadLibrary{project_, followed_};
}

void LibraryFollower::follow(LibraryNews news) {
  const Ticket ticket = std::exchange(being_read_, std::nullopt).value();
  if (long_edit_.under_way()) return;
  applied_ = ticket;
  const bool knows_project = context_.pending.contents().map().outline.project == raw(news.project);
  if (!news.is_first && knows_project && all_match(known_, news.entries)) {
    // It is only what this map has published, if anything.
    unsaved_ = std::exchange(followed_, news.sequence) != news.sequence || unsaved_;
  } else {
    // The news may be older than this map's own changes. Those entries are read again after the next commit.
    const Library own = news.is_first ? Library() : unpublished();
    const auto is_ours = [&](const auto& entry) {
      return own.contains(entry.first) || recent_.contains(entry.first);
    };
    if (news.is_first || std::erase_if(news.entries, is_ours) == 0) followed_ = news.sequence;
    project_ = news.project;

    PendingState& pending = context_.pending;
    OutlineDraft draft(pending.contents().outline_record(), epoch_, pending.revision() + 1);
    follow_news(draft, news, [&] { return uses_of(pending.contents().map()); });
    pending.write_for_server(draft.change());
    note_followed(known_, news, library_of(pending.contents().outline_record()));
    unsaved_ = true;
    has_followed_ = true;
  }
  if (!unsaved_) taken_ = applied_;
  if (!unsaved_ && !commit_under_way_) committed_ = applied_;
}

void LibraryFollower::take(Commit& commit) {
  commit_under_way_ = true;
  taken_ = applied_;
  const Library changes = unpublished();
  has_followed_ = false;
  if (!std::exchange(unsaved_, false) && changes.empty()) return;
  for (const auto& [link, entry] : changes) being_published_.insert(link);
  recent_.insert(being_published_.begin(), being_published_.end());
  note_followed(known_, {.entries = changes}, changes);
  commit.library = library_commit(project_, followed_, changes);
}

void LibraryFollower::committed() {
  commit_under_way_ = false;
  being_published_.clear();
  committed_ = taken_;
}

}  // namespace cotile
