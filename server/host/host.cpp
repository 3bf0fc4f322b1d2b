#include "cotile/host/host.hpp"

#include <memory>

#include <spdlog/spdlog.h>

#include "cotile/host/backups.hpp"
#include "cotile/store/disk_errors.hpp"
#include "cotile/store/map_store.hpp"
#include "cotile/store/staging.hpp"

namespace cotile {
namespace {

// More than there are cores, so that long reverts on some maps do not keep joins on others waiting.
constexpr int lookup_threads = 8;
constexpr int request_threads = 4;
constexpr std::chrono::seconds long_edit_interval{5};
constexpr std::chrono::seconds wind_down_patience{7};  // Docker allows 10.

}  // namespace

Host::Host(const HostOptions& options)
    : database_file_(options.database_file),
      limits_(options.limits),
      loops_(options.threads),
      writer_(options.database_file, {.space_returned = [this] { close_read_only_rooms(); },
                                      .sync_failed = options.on_sync_failure}),
      lookup_workers_(lookup_threads, options.database_file, Database::Access::read),
      request_workers_(request_threads, options.database_file, Database::Access::read) {
  for (EventLoop& loop : loops_) {
    rooms_.emplace_back(
        RoomServices{loop, writer_, lookup_workers_, unfinished_, options.idle_time, limits_});
  }
  if (options.history_limit) janitor_.emplace(options.database_file, writer_, *options.history_limit);
  try {
    writer_.write(discard_staged_maps);
  } catch (const DiskFull&) {
    spdlog::debug("Half-made maps stay until the next start");
  }
  first_loop().post([this] { finish_long_edits(); });
}

// Exports and versions wait for them, so after a restart, a failed commit or a stay in the trash they cannot
// be left until someone opens the map.
void Host::finish_long_edits() {
  lookup_workers_.run([this](Database& database) {
    try {
      for (const MapId map : maps_with_long_edits(database)) {
        Rooms& rooms = rooms_for(map);
        rooms.loop().post([&rooms, map] { rooms.finish_long_edit(map); });
      }
    } catch (const std::exception& error) {
      spdlog::error("Cannot look for unfinished long edits: {}", error.what());
    }
  });
  long_edit_alarm_.set(Clock::now() + long_edit_interval, [this] { finish_long_edits(); });
}

void Host::close_read_only_rooms() {
  for (Rooms& rooms : rooms_) rooms.loop().post([&rooms] { rooms.close_read_only(); });
}

std::vector<std::string> Host::back_up(const std::filesystem::path& copy) {
  const std::unique_lock lock(backing_up_, std::try_to_lock);
  if (!lock) throw Refused(v1::Refusal::IN_USE, "Another backup is being made. Try again when it is done.");
  try {
    return make_verified_copy(database_file_, copy, stopping_.get_token());
  } catch (const std::exception& error) {
    if (stopping_.stop_requested()) throw Refused(server_stopping());
    spdlog::error("A backup failed: {}", error.what());
    throw Refused(v1::Refusal::UNAVAILABLE, "The server could not make a backup. {}", error.what());
  }
}

Host::~Host() {
  for (EventLoop& loop : loops_) loop.stop();
}

Rooms& Host::rooms_for(MapId map) {
  return rooms_[static_cast<std::size_t>(map) % rooms_.size()];
}

// Every loop is told, as a version's id does not say where it is open.
void Host::close_deleted(MapId map) {
  for (Rooms& rooms : rooms_) rooms.loop().post([&rooms, map] { rooms.close_deleted(map); });
}

void Host::announce_name(MapId map) {
  Rooms& rooms = rooms_for(map);
  rooms.loop().post([&rooms, map] { rooms.announce_name(map); });
}

void Host::dismiss_revoked(MemberId member) {
  for (Rooms& rooms : rooms_) rooms.loop().post([&rooms, member] { rooms.dismiss_revoked(member); });
}

void Host::wind_down() {
  stopping_.request_stop();
  for (Rooms& rooms : rooms_) {
    // The mark covers a room that opens just before this task runs.
    rooms.loop().post(
        [&rooms, mark = std::make_shared<Unfinished::Mark>(unfinished_)] { rooms.wind_down(); });
  }
  if (!unfinished_.wait(wind_down_patience)) {
    spdlog::warn("Some clients are cut off without a goodbye. All acknowledged edits are on disk.");
  }
}

}  // namespace cotile
