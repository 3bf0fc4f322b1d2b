#include "server/backup/backup_schedule.hpp"

#include <algorithm>
#include <system_error>

#include <spdlog/spdlog.h>

#include "common/base/file_sync.hpp"
#include "server/metrics/metrics.hpp"
#include "server/store/clock.hpp"
#include "server/store/folder_lock.hpp"

namespace cotile {
namespace {

using std::chrono::seconds;

constexpr seconds retry_interval = std::chrono::minutes(10);
constexpr seconds lock_retry_interval{10};

bool is_locked_by_another_node(const std::exception& error) {
  const auto* failure = dynamic_cast<const std::system_error*>(&error);
  return failure != nullptr && failure->code() == std::errc::operation_would_block;
}

// Returns how long to wait before checking again.
seconds back_up_if_due(const StoreAddress& store, const BackupPlan& plan, const std::stop_token& stop) {
  try {
    create_synced_folder(plan.folder);
    const FolderLock lock(plan.folder, FolderLock::Use::backups);
    if (const seconds wait = time_until_due(plan); wait > seconds(0)) return wait;
    const auto now = std::chrono::floor<seconds>(std::chrono::system_clock::now());
    const std::filesystem::path added = add_backup(store, plan, now, stop);
    (is_sound_backup(added) ? metrics::backups_made : metrics::backups_failed).Increment();
    spdlog::info("Backed up to {}", added.string());
    return plan.interval;
  } catch (const std::exception& error) {
    if (is_locked_by_another_node(error)) return lock_retry_interval;
    metrics::backups_failed.Increment();
    if (!stop.stop_requested()) spdlog::error("A scheduled backup failed: {}", error.what());
    return std::min(plan.interval, retry_interval);
  }
}

}  // namespace

std::jthread schedule_backups(const StoreAddress& store, const BackupPlan& plan,
                              const std::function<void()>& on_idle) {
  return std::jthread([=](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const seconds wait = back_up_if_due(store, plan, stop);
      on_idle();
      sleep_unless_stopped(stop, wait);
    }
  });
}

}  // namespace cotile
