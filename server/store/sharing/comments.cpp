#include "server/store/sharing/comments.hpp"

#include <map>

#include "server/store/database.hpp"

namespace cotile {

std::vector<v1::Thread> read_threads(Database& database, MapId map, MemberId reader) {
  std::map<std::uint64_t, v1::Thread> threads;
  Rows rows = database.query(
      "SELECT id, comments.thread, author, author_name, created_ms, x, y, resolved, words, through FROM "
      "comments "
      "LEFT JOIN comment_reads AS reads ON reads.map = comments.map AND reads.thread = comments.thread AND "
      "member = ? "
      "WHERE comments.map = ? ORDER BY id",
      reader, map);
  while (rows.next()) {
    v1::Thread& thread = threads[rows.integer<std::uint64_t>(1)];
    if (thread.id() == 0) {
      thread.set_id(rows.integer<std::uint64_t>(1));
      thread.mutable_at()->set_x(rows.integer<std::int32_t>(5));
      thread.mutable_at()->set_y(rows.integer<std::int32_t>(6));
      thread.set_resolved(rows.integer<bool>(7));
    }
    if (rows.bytes(8).empty()) continue;
    v1::Comment& comment = *thread.add_comments();
    comment.set_id(rows.integer<std::uint64_t>(0));
    comment.set_author(rows.integer<MemberId>(2));
    comment.set_author_name(std::string(rows.bytes(3)));
    comment.set_created_ms(rows.integer(4));
    comment.set_text(std::string(rows.bytes(8)));
    if (comment.author() != reader && comment.id() > rows.integer<std::uint64_t>(9))
      thread.set_unread(thread.unread() + 1);
  }
  std::vector<v1::Thread> shown;
  for (auto& [id, thread] : threads) {
    if (!thread.comments().empty()) shown.push_back(std::move(thread));
  }
  return shown;
}

std::uint64_t count_comments(Database& database, MapId map) {
  Rows rows = database.query("SELECT max(id) FROM comments WHERE map = ?", map);
  return rows.next() ? rows.integer<std::uint64_t>(0) : 0;
}

void add_comment(Database& database, MapId map, const v1::Thread& thread, const v1::Comment& comment) {
  database.run(
      "INSERT INTO comments (map, id, thread, author, author_name, created_ms, x, y, resolved, words) VALUES "
      "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      map, comment.id(), thread.id(), comment.author(), comment.author_name(), comment.created_ms(),
      thread.at().x(), thread.at().y(), thread.resolved(), comment.text());
}

void delete_comment(Database& database, MapId map, std::uint64_t comment) {
  database.run("UPDATE comments SET words = '' WHERE map = ? AND id = ?", map, comment);
}

void set_resolved(Database& database, MapId map, std::uint64_t thread, bool resolved) {
  database.run("UPDATE comments SET resolved = ? WHERE map = ? AND id = ?", resolved, map, thread);
}

void mark_read(Database& database, MapId map, MemberId reader, std::uint64_t thread, std::uint64_t through) {
  database.run(
      "INSERT INTO comment_reads (map, member, thread, through) VALUES (?, ?, ?, ?) ON CONFLICT (map, "
      "member, thread) "
      "DO UPDATE SET through = excluded.through WHERE comment_reads.through < excluded.through",
      map, reader, thread, through);
}

}  // namespace cotile
