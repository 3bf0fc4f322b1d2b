#include "cotile/host/backups.hpp"

#include <algorithm>
#include <condition_variable>
#include <ctime>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <fmt/chrono.h>
#include <fnmatch.h>
#include <spdlog/spdlog.h>

#include "cotile/history/verify.hpp"
#include "cotile/store/data_folder.hpp"
#include "cotile/store/store_file.hpp"

namespace cotile {
namespace {

namespace fs = std::filesystem;
using std::chrono::seconds;

constexpr seconds retry_interval = std::chrono::minutes(10);

// A file on its way to a name that it gets only when it is whole and synced. The next one in the same folder
// clears away what a crash has left.
class Partial {
 public:
  explicit Partial(const fs::path& target)
      : target_(fs::absolute(target)), path_(target_.parent_path() / "cotile.partial") {
    discard();
  }
  Partial(const Partial&) = delete;
  Partial& operator=(const Partial&) = delete;
  ~Partial() { discard(); }

  [[nodiscard]] const fs::path& path() const { return path_; }

  void finish() const {
    sync_path(path_);
    fs::rename(path_, target_);
    sync_path(target_.parent_path());
  }

 private:
  void discard() const {
    std::error_code ignored;
    fs::remove(path_, ignored);
    fs::remove(path_.string() + "-journal", ignored);
  }

  fs::path target_;
  fs::path path_;
};

void copy_and_verify(const fs::path& store, const fs::path& copy, const std::stop_token& stop) {
  copy_store(store, copy, stop);
  const std::vector<std::string> faults = verify_store(copy, stop);
  if (faults.empty()) return;
  throw std::runtime_error(fmt::format("{} is damaged, and `cotile-server --verify` lists the faults. {}",
                                       store.string(), faults.front()));
}

// Oldest first. Files of any other name are not ours to count or remove.
std::set<fs::path> backups_in(const fs::path& folder) {
  std::set<fs::path> backups;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (fnmatch("cotile-????????T??????Z.db", path.filename().c_str(), 0) == 0) backups.insert(path);
  }
  return backups;
}

}  // namespace

void make_verified_copy(const fs::path& store, const fs::path& copy, const std::stop_token& stop) {
  const Partial partial(copy);
  copy_and_verify(store, partial.path(), stop);
  partial.finish();
}

void restore_backup(const fs::path& backup, const fs::path& data_folder) {
  const DataFolder folder(data_folder);
  if (fs::exists(folder.database_file()) || holds_data(folder.database_file())) {
    throw std::runtime_error(
        fmt::format("{} already holds a store, which was left as it is. Restore into a new or empty folder.",
                    data_folder.string()));
  }
  const Partial partial(folder.database_file());
  copy_and_verify(backup, partial.path(), {});
  renew_epochs(partial.path());
  partial.finish();
  folder.mark_used();
}

fs::path add_backup(const fs::path& store, const BackupPlan& plan, std::chrono::sys_seconds now,
                    const std::stop_token& stop) {
  const std::tm utc = fmt::gmtime(std::chrono::system_clock::to_time_t(now));
  fs::path added = plan.folder / fmt::format("cotile-{:%Y%m%dT%H%M%S}Z.db", utc);
  make_verified_copy(store, added, stop);

  std::set<fs::path> others = backups_in(plan.folder);
  others.erase(added);
  while (!others.empty() && others.size() >= plan.keep) fs::remove(others.extract(others.begin()).value());
  return added;
}

// One from the future, made under a wrong clock, must not put off the next.
seconds time_until_due(const BackupPlan& plan) {
  seconds wait{0};
  for (const fs::path& backup : backups_in(plan.folder)) {
    const auto age =
        std::chrono::floor<seconds>(fs::file_time_type::clock::now() - fs::last_write_time(backup));
    if (age >= seconds(0)) wait = std::max(wait, plan.interval - age);
  }
  return wait;
}

BackupSchedule::BackupSchedule(fs::path store, BackupPlan plan)
    : store_(std::move(store)),
      plan_(std::move(plan)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void BackupSchedule::run(const std::stop_token& stop) const {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any woken_by_stop;
  while (!stop.stop_requested())
    woken_by_stop.wait_for(lock, stop, back_up_if_due(stop), [] { return false; });
}

// Gives the time until it is worth looking again.
seconds BackupSchedule::back_up_if_due(const std::stop_token& stop) const {
  try {
    create_synced_folder(plan_.folder);
    if (const seconds wait = time_until_due(plan_); wait > seconds(0)) return wait;
    const auto now = std::chrono::floor<seconds>(std::chrono::system_clock::now());
    spdlog::info("Backed up to {}", add_backup(store_, plan_, now, stop).string());
    return plan_.interval;
  } catch (const std::exception& error) {
    if (!stop.stop_requested()) spdlog::error("A scheduled backup failed: {}", error.what());
    return std::min(plan_.interval, retry_interval);
  }
}

}  // namespace cotile
