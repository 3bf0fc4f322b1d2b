#pragma once

#include <atomic>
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

#include "server/cluster/node.hpp"
#include "server/runtime/event_loop.hpp"
#include "server/runtime/rooms.hpp"
#include "server/runtime/wait_group.hpp"
#include "server/runtime/writer.hpp"
#include "server/store/notice.hpp"

namespace cotile {

struct HostOptions {
  StoreAddress store;
  std::size_t threads = 1;
  std::chrono::seconds idle_time{};
  std::optional<std::chrono::days> history_limit;
  // Nothing more can be saved until the process has started again. It is called once, on any thread.
  std::function<void()> on_store_failure;
  Limits limits;
};

// All the server's threads, and the rooms on them. It knows nothing of sockets. Any thread may call it.
class Host {
 public:
  explicit Host(HostOptions options);
  ~Host();

  // Call each once, in this order, before any client comes. Only a server on PostgreSQL becomes a node.
  void become_node(std::string address, std::chrono::seconds lease_length);
  void start_chores();

  // An id always leads to the same loop, so a map is never open twice and threads share no list of maps.
  // A map's versions open on its loop.
  [[nodiscard]] Rooms& rooms_for(MapId map);

  // Which node serves the map. It blocks, and throws Refused.
  [[nodiscard]] Placement place(Database& reader, MapId map);

  [[nodiscard]] const Limits& limits() const { return options_.limits; }
  [[nodiscard]] MemberLimits& member_limits() { return member_limits_; }
  [[nodiscard]] EventLoop& first_loop() { return loops_.front(); }
  [[nodiscard]] Writer& writer() { return writer_; }
  [[nodiscard]] Workers& request_workers() { return request_workers_; }
  [[nodiscard]] Workers& heavy_workers() { return heavy_workers_; }
  [[nodiscard]] WaitGroup& wait_group() { return wait_group_; }
  [[nodiscard]] bool shares_store() const { return std::holds_alternative<Postgres>(options_.store); }
  [[nodiscard]] Node* node() { return node_ ? &*node_ : nullptr; }

  // Why edits cannot be saved just now, in words for clients. Nothing if they can.
  [[nodiscard]] std::optional<std::string> store_trouble() const;
  // Throws DatabaseUnavailable if this node has lost its lease. That fails sooner than a worker that waits
  // for the network.
  void require_database() const;

  // Blocks while it makes a copy of the store, and gives the faults in its records. Throws Refused, also if
  // another is being made.
  [[nodiscard]] std::vector<std::string> back_up(const std::filesystem::path& copy);

  // Call the first inside the change's transaction, and the second once that is durable.
  void tell_other_nodes(Database& writer, Notice notice) const;
  void tell_rooms(Notice notice);

  // Commits what the rooms have taken, dismisses their peers, and waits a bounded time for the sockets to
  // close.
  void wind_down();

 private:
  void finish_long_edits();
  void watch_libraries();
  bool starts_round();
  void publish_libraries();
  void close_read_only_rooms();

  HostOptions options_;
  std::mutex backing_up_;
  std::stop_source stopping_;
  std::atomic<bool> publishing_is_queued_ = false;
  std::atomic<Clock::time_point> last_round_{};
  std::atomic<MapId> last_opened_to_follow_{};

  // Destroyed from the bottom up: each may still be handing work to those above it.
  WaitGroup wait_group_;
  std::deque<EventLoop> loops_;
  Alarm long_edit_alarm_{first_loop()};
  Alarm library_alarm_{first_loop()};
  std::deque<Rooms> rooms_;
  std::optional<Node> node_;
  Writer writer_;
  MemberLimits member_limits_{options_.limits, writer_};
  // Separate pools, so that an export never holds up a sign-in, and neither holds up an undo.
  Workers room_readers_;
  Workers request_workers_;
  Workers heavy_workers_;
  std::jthread janitor_;
};

}  // namespace cotile
