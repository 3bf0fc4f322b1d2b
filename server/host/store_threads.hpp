#pragma once

// The threads that may wait for the disk, so that the network threads never do.

#include <chrono>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "cotile/store/database.hpp"
#include "cotile/store/records.hpp"

namespace cotile {

class DiskError;

// Threads that each have a connection to the database. Destroying them abandons the jobs not yet begun.
class Workers {
 public:
  using Job = std::function<void(Database&)>;

  Workers(int count, const std::filesystem::path& file, Database::Access access);

  // From any thread. The job must not throw.
  void run(Job job);

 private:
  void serve(const std::stop_token& stop, Database& database);

  std::mutex mutex_;
  std::condition_variable_any job_added_;
  std::deque<Job> jobs_;
  std::deque<Database> databases_;
  std::vector<std::jthread> threads_;
};

// The one thread that writes.
class Writer {
 public:
  using Failure = std::optional<std::string>;
  using Done = std::function<void(const Failure&)>;

  // Both run on the writing thread.
  struct Events {
    std::function<void()> space_returned;
    std::function<void()> sync_failed;  // Once. This writer saves nothing more.
  };

  explicit Writer(const std::filesystem::path& file, Events events = {});

  // Shares one transaction, and so one sync, with all other commits that are waiting.
  // `done` runs on the writing thread.
  void commit(Commit commit, Done done);

  // Blocks until the change is durable. What it throws is rolled back, and thrown again here.
  void write(const std::function<void(Database&)>& change);

  [[nodiscard]] Workers& thread() { return thread_; }

  // Why nothing can be saved, in words for clients. A full disk is tried every second until it has room.
  [[nodiscard]] Failure trouble() const;

  // For a job on thread() that has met one.
  void report(const DiskError& error);

 private:
  struct Waiting {
    Commit commit;
    Done done;
    Failure failure;
  };

  void write_waiting(Database& database);
  void probe_while_full(const std::stop_token& stop);
  void probe(Database& database);

  Events events_;
  mutable std::mutex mutex_;
  std::vector<Waiting> waiting_;
  Failure trouble_;
  std::condition_variable_any trouble_began_;

  // Only the writing thread uses these.
  bool sync_failed_ = false;
  bool fullness_logged_ = false;
  std::chrono::steady_clock::time_point quiet_until_;

  Workers thread_;
  std::jthread prober_;
};

}  // namespace cotile
