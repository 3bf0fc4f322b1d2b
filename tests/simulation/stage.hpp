#pragma once

// The real room, store and client sessions, with the sockets and threads between them replaced by steps
// that a test takes in any order it likes.

#include <deque>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/cpp/internal/session.hpp"
#include "server/room/room.hpp"
#include "server/store/database.hpp"

namespace cotile {

inline constexpr LayerId ground{1};
inline constexpr CellRect everywhere{-20'000, -20'000, 40'000, 40'000};

v1::Edit edit_from(std::string_view json);
v1::ClientMessage message_from(std::string_view json);

// A row of corners as letters: each terrain's name, and "." for none.
std::string row_of(const Map& map, std::int32_t y, LayerId layer = ground);

class Client : public Peer {
 public:
  explicit Client(v1::Member who) : member(std::move(who)) {}

  void submit(const v1::Edit& edit) { session.submit(edit); }
  void submit(std::string_view json) { submit(edit_from(json)); }
  [[nodiscard]] const Map& map() const { return session.replica().map(); }

  void send(SharedFrame frame) override { arriving.push_back(std::move(frame)); }
  [[nodiscard]] bool congested() const override { return stalled; }
  [[nodiscard]] bool reads_deltas() const override { return wants_deltas; }
  void resume_input() override {}
  void dismiss(const v1::Refusal& reason) override;

  v1::Member member;
  internal::Session session{"token", {}};
  bool linked = false;
  bool stalled = false;
  bool wants_deltas = true;  // It must not change while linked.
  std::deque<SharedFrame> arriving;
  std::vector<v1::ServerMessage> heard;
  std::vector<Answer> answers;
  std::optional<v1::Refusal> dismissal;
};

// Its map has the tile layer "ground", the scenery layer "things", the terrains "w", "s" and "g",
// the 40 x 40 sprite "tree", and the plain tiles 1 to 9. Tiles are 8 pixels.
class Stage {
 public:
  // Making a database costs more than a short story does, so stages can use one in turn.
  explicit Stage(CellRect bounds, RoomLimits limits = {},
                 const std::shared_ptr<Database>& database = new_database());
  // On a map that the database has.
  Stage(std::shared_ptr<Database> database, MapId map, RoomLimits limits = {});
  static std::shared_ptr<Database> new_database();
  // Adds a map like the stage's own. In a project it shares the art of the others.
  static MapId add_map(Database& database, std::string_view name, CellRect bounds);

  // A new member's client, linked and subscribed.
  Client& enter(v1::Member::Role role = v1::Member::EDITOR, CellRect area = everywhere);
  // Another client of the same member.
  Client& enter_as(const v1::Member& member, CellRect area = everywhere);

  Answer apply(Client& client, const v1::Edit& edit);
  Answer apply(Client& client, std::string_view json) { return apply(client, edit_from(json)); }
  // A block at the top left, spelled as row_of() does, where "." leaves the corner alone.
  Answer paint_row(Client& client, std::string_view row);

  // Takes every step until none is left.
  void settle();

  // Each is false if there was nothing to do.
  bool step();  // Whichever comes next.
  bool upload(Client& client);
  bool work();
  bool take_commit();
  bool write_commit();
  bool report_commit();
  // As in a crowded room. It trims however little the journal holds, so that short stories meet trimmings
  // too.
  bool report_commit_and_trim();
  bool execute_request();
  bool deliver_reply();
  bool deliver_newest_reply();  // Reading threads overtake each other.
  bool flush_presence();
  static bool download(Client& client);

  void link(Client& client);
  // What was on its way in either direction is lost.
  void cut(Client& client);
  void unstall(Client& client);
  // The room is lost with all that it has not written. Every client links to a new one.
  void crash();
  void checkpoint();
  void leave_store_to_room() { has_store_to_itself_ = true; }
  void wait(UnixMs time) { now_ += time; }

  // As the janitor does.
  void fold(UnixMs cutoff);
  void name_version(std::string_view name);
  ImageId add_image(PixelSize size);
  [[nodiscard]] Room& room() { return *room_; }
  [[nodiscard]] const std::optional<Commit>& unwritten_commit() const { return commit_; }
  [[nodiscard]] Database& database() { return database_; }
  [[nodiscard]] MapId map_id() const { return map_; }
  [[nodiscard]] UnixMs now() const { return now_; }

 private:
  void open_room();

  RoomLimits limits_;
  std::shared_ptr<Database> shared_database_;
  Database& database_ = *shared_database_;
  MapId map_{};
  std::list<Client> clients_;
  std::optional<Room> room_;
  std::optional<Commit> commit_;
  bool commit_written_ = false;
  bool has_store_to_itself_ = false;
  std::deque<StoreReply> replies_;
  MemberId members_ = 0;
  UnixMs now_ = 1'000;
};

}  // namespace cotile
