
#include "common/edits/rights.hpp"
#include "server/access/members.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/sharing/comments.hpp"

namespace cotile::api {
namespace {

void check_comment(std::string_view text) {
  constexpr std::size_t text_bytes_max = 4'000;
  if (trimmed(text).empty()) throw Refused(v1::Refusal::INVALID, "The comment is blank. Write something.");
  if (text.size() > text_bytes_max)
    throw Refused(v1::Refusal::TOO_LARGE, "The comment has {} bytes, and may have {}. Shorten it.",
                  text.size(), text_bytes_max);
}

v1::Thread thread_with_id(Database& database, MapId map, MemberId reader, std::uint64_t id) {
  for (v1::Thread& thread : read_threads(database, map, reader)) {
    if (thread.id() == id) return std::move(thread);
  }
  throw Refused(v1::Refusal::NOT_FOUND, "The map has no thread {}. `cotile comment list` shows those it has.",
                id)
      .or_plainly("That thread has been deleted.");
}

std::uint64_t id_in(const Call& call, std::size_t argument) {
  return id_from<std::uint64_t>(call.arguments.at(argument), "the map's route /comments");
}

// `change` returns the id of the thread to answer with, or 0 if that is gone.
Response change_comments(const Call& call, bool tells_others,
                         const std::function<std::uint64_t(Database&, MapId)>& change) {
  v1::Thread thread;
  call.services.write([&](Database& writer) {
    const MapEntry map = map_seen_by(writer, call.member, call.arguments.at(0));
    if (map.is_library())
      throw Refused(v1::Refusal::INVALID, "A library has no comments. Name one of the project's maps.");
    lock_map(writer, map.id);
    if (const std::uint64_t id = change(writer, map.id))
      thread = thread_with_id(writer, map.id, call.member.id(), id);
    if (tells_others) call.services.announce(writer, {Notice::Kind::comments_changed, raw(map.id)});
  });
  return json_response(thread);
}

// A thread without an id is new.
std::uint64_t write_comment(const Call& call, Database& writer, MapId map, v1::Thread thread,
                            const std::string& text) {
  constexpr std::uint64_t comments_max = 10'000;
  v1::Comment comment;
  comment.set_id(count_comments(writer, map) + 1);
  if (comment.id() > comments_max)
    throw Refused(v1::Refusal::TOO_LARGE,
                  "The map has had {} comments, which is the limit. Go on in a copy of it.", comments_max);
  comment.set_author(call.member.id());
  comment.set_author_name(call.member.name());
  comment.set_created_ms(call.services.now);
  comment.set_text(text);
  if (thread.id() == 0) thread.set_id(comment.id());
  add_comment(writer, map, thread, comment);
  // A reply opens a resolved thread again, so that it is not missed.
  set_resolved(writer, map, thread.id(), false);
  mark_read(writer, map, call.member.id(), thread.id(), comment.id());
  return thread.id();
}

}  // namespace

Response get_comments(const Call& call) {
  Database& reader = call.services.reader;
  v1::ThreadList list;
  for (v1::Thread& thread :
       read_threads(reader, map_named(reader, call.arguments.at(0)).id, call.member.id())) {
    if (!thread.resolved()) list.set_unread(list.unread() + thread.unread());
    *list.add_threads() = std::move(thread);
  }
  return json_response(list);
}

Response post_thread(const Call& call) {
  const auto wanted = body_of<v1::NewComment>(call);
  check_comment(wanted.text());
  if (!wanted.has_at())
    throw Refused(v1::Refusal::INVALID,
                  R"(A thread needs a place in pixels, such as "at": {{"x": 64, "y": 96}}.)");
  v1::Thread thread;
  *thread.mutable_at() = wanted.at();
  Response response = change_comments(call, /*tells_others=*/true, [&](Database& writer, MapId map) {
    return write_comment(call, writer, map, thread, wanted.text());
  });
  response.status = status_created;
  return response;
}

Response post_reply(const Call& call) {
  const auto wanted = body_of<v1::NewComment>(call);
  check_comment(wanted.text());
  Response response = change_comments(call, /*tells_others=*/true, [&](Database& writer, MapId map) {
    return write_comment(call, writer, map, thread_with_id(writer, map, call.member.id(), id_in(call, 1)),
                         wanted.text());
  });
  response.status = status_created;
  return response;
}

Response patch_thread(const Call& call) {
  const auto wanted = body_of<v1::ChangeThread>(call);
  return change_comments(call, wanted.has_resolved(), [&](Database& writer, MapId map) {
    const v1::Thread thread = thread_with_id(writer, map, call.member.id(), id_in(call, 1));
    if (wanted.has_resolved() && thread.comments(0).author() != call.member.id())
      require(call.member, Right::edit);
    if (wanted.has_resolved()) set_resolved(writer, map, thread.id(), wanted.resolved());
    mark_read(writer, map, call.member.id(), thread.id(),
              std::min(wanted.read_through(), thread.comments().rbegin()->id()));
    return thread.id();
  });
}

Response remove_comment(const Call& call) {
  return change_comments(call, /*tells_others=*/true, [&](Database& writer, MapId map) {
    const v1::Thread thread = thread_with_id(writer, map, call.member.id(), id_in(call, 1));
    const auto comment = std::ranges::find(thread.comments(), id_in(call, 2), &v1::Comment::id);
    if (comment == thread.comments().end())
      throw Refused(v1::Refusal::NOT_FOUND, "The thread has no comment {}.", id_in(call, 2));
    if (comment->author() != call.member.id()) require(call.member, Right::revert_others);
    delete_comment(writer, map, comment->id());
    return thread.comments_size() > 1 ? thread.id() : 0;
  });
}

}  // namespace cotile::api
