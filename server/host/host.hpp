#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "cotile/host/event_loop.hpp"
#include "cotile/host/janitor.hpp"
#include "cotile/host/rooms.hpp"
#include "cotile/host/store_threads.hpp"
#include "cotile/host/unfinished.hpp"

namespace cotile {

struct HostOptions {
  std::filesystem::path database_file;
  std::size_t threads = 1;
  std::chrono::seconds idle_time{};
  std::optional<std::chrono::days> history_limit;
  // Nothing more can be saved until the process has started again. It is called once, on any thread.
  std::function<void()> on_sync_failure;
  Limits limits;
};

// All the server's threads, and the rooms on them. It knows nothing of sockets. Any thread may call it.
class Host {
 public:
  explicit Host(const HostOptions& options);
  ~Host();

  // An id always leads to the same loop, so a map is never open twice and threads share no list of maps.
  // A map's versions open on its loop.
  [[nodiscard]] Rooms& rooms_for(MapId map);

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] EventLoop& first_loop() { return loops_.front(); }
  [[nodiscard]] Writer& writer() { return writer_; }
  [[nodiscard]] Workers& request_workers() { return request_workers_; }
  [[nodiscard]] Unfinished& unfinished() { return unfinished_; }

  // Why edits cannot be saved just now, in words for clients. Nothing if they can.
  [[nodiscard]] std::optional<std::string> store_trouble() const { return writer_.trouble(); }

  // Blocks while it makes a copy of the store, and gives the faults in its records. Throws Refused, also if
  // another is being made.
  [[nodiscard]] std::vector<std::string> back_up(const std::filesystem::path& copy);

  void close_deleted(MapId map);
  void announce_name(MapId map);
  void dismiss_revoked(MemberId member);

  // Commits what the rooms have taken, dismisses their peers, and waits a bounded time for the goodbyes.
  void wind_down();

 private:
  void finish_long_edits();
  void close_read_only_rooms();

  std::filesystem::path database_file_;
  std::mutex backing_up_;
  std::stop_source stopping_;

  Limits limits_;

  // Destroyed from the bottom up: each may still be handing work to those above it.
  Unfinished unfinished_;
  std::deque<EventLoop> loops_;
  Alarm long_edit_alarm_{first_loop()};
  std::deque<Rooms> rooms_;
  Writer writer_;
  Workers lookup_workers_;
  Workers request_workers_;  // Apart from the rooms' lookups, so that an upload never holds up an undo.
  std::optional<Janitor> janitor_;
};

}  // namespace cotile
