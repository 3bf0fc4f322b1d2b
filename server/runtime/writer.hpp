#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/runtime/store_failure.hpp"
#include "server/runtime/workers.hpp"
#include "server/store/records.hpp"

namespace cotile {

// Writes the rooms' commits, in groups. It has one thread on SQLite. On PostgreSQL it has two, so that a
// group can start while another waits for the network.
class Writer {
 public:
  using Failure = std::optional<StoreFailure>;
  using Done = std::function<void(const Failure&)>;

  // Both run on the writing thread.
  struct Events {
    std::function<void()> space_returned;
    std::function<void()> store_failed;  // Called once. This writer saves nothing more.
  };

  explicit Writer(const StoreAddress& store, Events events = {});

  // Shares one transaction, and so one sync, with other commits that are waiting. `done` runs on a writing
  // thread. Commits may overtake each other, so a room must wait for `done` before its next.
  void commit(Commit commit, Done done);

  // Whether no other map has committed in the last few seconds.
  [[nodiscard]] bool serves_only(MapId map) const;

  // Whether a checkpoint is waiting or being written.
  [[nodiscard]] bool has_checkpoint() const { return checkpoints_ > 0; }

  // Blocks until the change is durable. What it throws is rolled back, and thrown again here.
  // Changes run one at a time, across all servers.
  void write(const std::function<void(Database&)>& change);
  // The same without blocking. `done` gets what was thrown, on the writing thread. The change must outlive
  // that.
  void write(const std::function<void(Database&)>& change, std::function<void(std::exception_ptr)> done);

  [[nodiscard]] Workers& thread() { return thread_; }

  // Why nothing can be saved, in words for clients. A full or failing disk is tried every second.
  [[nodiscard]] std::optional<std::string> trouble() const;

  // Tells the writer of a disk error that a job on thread() has met.
  void report(const DiskError& error);

 private:
  struct Waiting {
    Commit commit;
    Done done;
    Failure failure;
  };

  void note_commit(MapId map);
  void queue_write(Waiting waiting);
  void queue_append(Waiting waiting);
  void write_waiting(Database& database);
  void append_waiting(Database& database);
  void probe(Database& database);

  Events events_;
  const bool on_postgres_;
  std::atomic<int> checkpoints_ = 0;
  mutable std::mutex mutex_;
  std::vector<Waiting> waiting_;
  std::vector<Waiting> waiting_appends_;  // Only on PostgreSQL: the commits that only_appends() accepts.
  std::optional<std::string> trouble_;
  std::optional<MapId> last_map_;
  std::chrono::steady_clock::time_point shared_until_;

  // Only SQLite's one writing thread uses these.
  bool store_failed_ = false;
  bool trouble_logged_ = false;
  std::chrono::steady_clock::time_point quiet_until_;

  Workers thread_;
  // Only on PostgreSQL: it runs write(), so that no commit waits for another server's change.
  std::optional<Workers> changes_thread_;
  std::jthread prober_;  // Only on SQLite.
};

}  // namespace cotile
