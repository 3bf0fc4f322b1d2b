#include "server/runtime/host.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <tuple>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/access/authentication.hpp"
#include "server/access/disconnect_reasons.hpp"
#include "server/backup/backups.hpp"
#include "server/runtime/janitor.hpp"
#include "server/store/maps/garbage.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/projects.hpp"
#include "server/store/outages.hpp"
#include "server/store/postgres/notices.hpp"

namespace cotile {
namespace {

// More than there are cores, so that long reverts on some maps do not keep joins on others waiting. Each has
// a connection, and all of a server's must fit into the 20 that PgBouncer gives by default.
constexpr int room_reader_threads = 5;
constexpr int request_threads = 4;
constexpr int heavy_threads = 3;
constexpr std::chrono::seconds long_edit_interval{5};
constexpr std::chrono::seconds shared_library_interval{1};
constexpr std::chrono::seconds wind_down_timeout{7};  // Docker allows 10.

}  // namespace

Host::Host(HostOptions options)
    : options_(std::move(options)),
      loops_(options_.threads),
      writer_(options_.store, {.space_returned = [this] { close_read_only_rooms(); },
                               .store_failed = options_.on_store_failure}),
      room_readers_(room_reader_threads, options_.store, Database::Access::read),
      request_workers_(request_threads, options_.store, Database::Access::read),
      heavy_workers_(heavy_threads, options_.store, Database::Access::read) {
  for (EventLoop& loop : loops_) {
    rooms_.emplace_back(RoomServices{loop, writer_, room_readers_, wait_group_, options_.idle_time, limits(),
                                     member_limits_,
                                     [this] { first_loop().post([this] { publish_libraries(); }); }});
  }
}

Host::~Host() {
  for (EventLoop& loop : loops_) loop.stop();
}

void Host::become_node(std::string address, std::chrono::seconds lease_length) {
  node_.emplace(
      std::get<Postgres>(options_.store),
      Node::Options{std::move(address), lease_length, [this](Notice notice) { tell_rooms(notice); }});
}

void Host::start_chores() {
  try {
    if (!shares_store()) writer_.write(make_all_garbage_due);
  } catch (const DiskFull&) {
    spdlog::debug("Half-made maps stay until they fall due");
  }
  janitor_ = start_janitor(options_.store, writer_, options_.history_limit);
  first_loop().post([this] { finish_long_edits(); });
  first_loop().post([this] { watch_libraries(); });
}

Placement Host::place(Database& reader, MapId map) {
  return node_ ? node_->place(reader, map) : Placement();
}

std::optional<std::string> Host::store_trouble() const {
  if (node_ && !node_->reaches_database()) return std::string(DatabaseUnavailable::client_message);
  return writer_.trouble();
}

void Host::require_database() const {
  if (node_) std::ignore = node_->lease();
}

// A map cannot be exported or given a version during a long edit. So one that was interrupted by a restart, a
// failed commit or the trash is finished without waiting for someone to open the map.
void Host::finish_long_edits() {
  room_readers_.run([this](Database& database) {
    try {
      for (const MapId map : maps_with_long_edits(database)) {
        const Placement placement = place(database, map);
        if (placement.elsewhere) continue;
        Rooms& rooms = rooms_for(map);
        rooms.loop().post(
            [&rooms, map, ownership = placement.ownership] { rooms.finish_long_edit(map, ownership); });
      }
    } catch (const DatabaseUnavailable&) {
      spdlog::debug("Unfinished long edits wait for the database");
    } catch (const std::exception& error) {
      spdlog::error("Cannot look for unfinished long edits: {}", error.what());
    }
  });
  long_edit_alarm_.set(Clock::now() + long_edit_interval, [this] { finish_long_edits(); });
}

// This server's own commits start the publishing at once. Looking again finds what a crash interrupted, and
// what other nodes have committed.
void Host::watch_libraries() {
  publish_libraries();
  library_alarm_.set(Clock::now() + (shares_store() ? shared_library_interval : long_edit_interval),
                     [this] { watch_libraries(); });
}

// Opening a map costs as much for one new entry as for a hundred, so a burst of changes reaches closed maps
// in a few rounds. If it is too soon for the next, this sets the alarm for it.
bool Host::starts_round() {
  constexpr std::chrono::milliseconds round_interval{250};
  const Clock::time_point now = Clock::now();
  const Clock::time_point due = last_round_.load() + round_interval;
  if (now >= due) last_round_ = now;
  if (now < due) first_loop().post([this, due] { library_alarm_.set(due, [this] { watch_libraries(); }); });
  return now >= due;
}

// Maps that someone has open catch up with their library at once. The others do so one at a time, each one's
// commit starting the next, so that a large project does not crowd out the people who are editing.
void Host::publish_libraries() {
  if (stopping_.stop_requested() || writer_.trouble() || publishing_is_queued_.exchange(true)) return;
  room_readers_.run([this](Database& database) {
    publishing_is_queued_ = false;
    try {
      std::vector<MapId> behind = maps_behind_library(database);
      if (behind.empty()) return;
      for (Rooms& rooms : rooms_) {
        rooms.loop().post([&rooms, behind] {
          for (const MapId map : behind) rooms.follow_library(map);
        });
      }
      if (behind.back() <= last_opened_to_follow_.load() && !starts_round()) return;
      // It goes round in order of id, so that a map that cannot be opened does not hold up the rest.
      std::ranges::rotate(behind, std::ranges::upper_bound(behind, last_opened_to_follow_.load()));
      for (const MapId map : behind) {
        const Placement placement = place(database, map);
        if (placement.elsewhere) continue;
        last_opened_to_follow_ = map;
        Rooms& rooms = rooms_for(map);
        return rooms.loop().post(
            [&rooms, map, ownership = placement.ownership] { rooms.open_to_follow_library(map, ownership); });
      }
    } catch (const DatabaseUnavailable&) {
      spdlog::debug("Publishing libraries waits for the database");
    } catch (const std::exception& error) {
      spdlog::error("Cannot look for maps that are behind their library: {}", error.what());
    }
  });
}

void Host::close_read_only_rooms() {
  for (Rooms& rooms : rooms_) rooms.loop().post([&rooms] { rooms.close_read_only(); });
}

std::vector<std::string> Host::back_up(const std::filesystem::path& copy) {
  const std::unique_lock lock(backing_up_, std::try_to_lock);
  if (!lock) throw Refused(v1::Refusal::IN_USE, "Another backup is being made. Try again when it is done.");
  try {
    return make_verified_copy(options_.store, copy, stopping_.get_token());
  } catch (const std::exception& error) {
    if (stopping_.stop_requested()) throw Refused(server_stopping());
    spdlog::error("A backup failed: {}", error.what());
    throw Refused(v1::Refusal::UNAVAILABLE, "The server could not make a backup. {}", error.what());
  }
}

Rooms& Host::rooms_for(MapId map) {
  return rooms_[static_cast<std::size_t>(map) % rooms_.size()];
}

void Host::tell_other_nodes(Database& writer, Notice notice) const {
  if (shares_store()) post_notice(writer, notice);
}

void Host::tell_rooms(Notice notice) {
  if (notice.kind == Notice::Kind::comments_changed) {
    Rooms& rooms = rooms_for(MapId{notice.subject});
    return rooms.loop().post([&rooms, map = MapId{notice.subject}] { rooms.announce_comments(map); });
  }
  if (notice.kind == Notice::Kind::map_changed) {
    Rooms& rooms = rooms_for(MapId{notice.subject});
    rooms.loop().post([&rooms, map = MapId{notice.subject}] { rooms.review(map); });
    first_loop().post([this] { publish_libraries(); });
    return;
  }
  const auto member = static_cast<MemberId>(notice.subject);
  // A member's sockets were let in with the rights that they had then. Connecting again checks those afresh.
  const v1::Refusal reason = notice.kind == Notice::Kind::member_revoked
                                 ? access_revoked()
                                 : unavailable("Your role, access or devices have changed. Connect again.");
  for (Rooms& rooms : rooms_) rooms.loop().post([&rooms, member, reason] { rooms.dismiss(member, reason); });
}

void Host::wind_down() {
  stopping_.request_stop();
  if (node_) node_->start_leaving();
  for (Rooms& rooms : rooms_) {
    // The mark makes wait() below wait for this task, and so for any room that opens just before it runs.
    rooms.loop().post([&rooms, mark = std::make_shared<WaitGroup::Mark>(wait_group_)] { rooms.wind_down(); });
  }
  if (!wait_group_.wait(wind_down_timeout)) {
    spdlog::warn("Some clients are cut off without a goodbye. All acknowledged edits are on disk.");
  }
  if (node_) node_->leave();
}

}  // namespace cotile
