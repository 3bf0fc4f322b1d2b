#include "server/backup/backups.hpp"

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <iterator>
#include <set>
#include <stdexcept>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <fnmatch.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "common/base/file_sync.hpp"
#include "common/base/utc.hpp"
#include "server/backup/verify.hpp"
#include "server/store/maintenance/copies.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/members/credentials.hpp"
#include "server/store/postgres/migration.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/file.hpp"

namespace cotile {
namespace {

namespace fs = std::filesystem;
using std::chrono::seconds;

constexpr std::uintmax_t megabyte = std::uintmax_t{1} << 20U;
constexpr std::uintmax_t spare_megabytes = 64;

// A sync, or the kernel by itself, would write a large file out at once. That fills the disk's queue, and
// every commit's sync waits behind it.
void write_out_gradually(const fs::path& path) {
  constexpr auto step_bytes = static_cast<off_t>(megabyte);
  constexpr std::chrono::milliseconds pause{5};
  const auto size = static_cast<off_t>(fs::file_size(path));
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  int error = file < 0 ? errno : 0;
  for (off_t start = 0; error == 0 && start < size; start += step_bytes) {
    if (::sync_file_range(file, start, step_bytes, SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER) != 0)
      error = errno;
    std::this_thread::sleep_for(pause);
  }
  if (file >= 0) ::close(file);
  // Some sandboxes lack the call.
  if (error != 0 && error != ENOSYS)
    throw std::system_error(error, std::generic_category(), "Cannot sync " + path.string());
}

// A temporary file that gets its real name only once it is complete and synced. It also removes one that a
// crash left in the same folder.
class PartialFile {
 public:
  explicit PartialFile(const fs::path& folder) : path_(folder / "cotile.partial") { discard(); }
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile() { discard(); }

  [[nodiscard]] const fs::path& path() const { return path_; }

  void finish(const fs::path& target) const {
    sync_path(path_);
    fs::rename(path_, target);
    sync_path(path_.parent_path());
  }

 private:
  void discard() const {
    std::error_code ignored;
    fs::remove(path_, ignored);
    fs::remove(path_.string() + "-journal", ignored);
  }

  fs::path path_;
};

// Checked first, since the copy is often on the store's own disk, and filling that would stop all edits.
void require_room(const StoreAddress& store, const fs::path& folder) {
  const auto* file = std::get_if<fs::path>(&store);
  if (file == nullptr || !fs::is_regular_file(*file)) return;
  const std::uintmax_t needed_megabytes = (fs::file_size(*file) / megabyte) + spare_megabytes;
  const std::uintmax_t free_megabytes = fs::space(folder).available / megabyte;
  if (free_megabytes >= needed_megabytes) return;
  throw std::runtime_error(
      fmt::format("A copy needs {} MB free in {}, which has {} MB. Make room, or use another disk.",
                  needed_megabytes, folder.string(), free_megabytes));
}

std::vector<std::string> copy_and_verify(const StoreAddress& store, const fs::path& copy,
                                         const std::stop_token& stop) {
  require_room(store, copy.parent_path());
  copy_store(store, copy, stop);
  write_out_gradually(copy);
  if (const std::vector<std::string> faults = page_faults(copy, stop); !faults.empty()) {
    throw std::runtime_error(fmt::format("{} is damaged, and `cotile-server --verify` lists the faults. {}",
                                         name_of(store), faults.front()));
  }
  upgrade_copy(copy);
  Database copied(copy, Database::Access::read);
  std::vector<std::string> faults = record_faults(copied, stop);
  for (const std::string& fault : faults) spdlog::error("{} is damaged. {}", name_of(store), fault);
  return faults;
}

bool is_named(const fs::path& path, const char* pattern) {
  return fnmatch(pattern, path.filename().c_str(), 0) == 0;
}

// Oldest first. Files with other names are neither counted nor removed.
std::set<fs::path> backups_in(const fs::path& folder) {
  std::set<fs::path> backups;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (is_sound_backup(path) || is_named(path, "cotile-????????T??????Z-damaged.db")) backups.insert(path);
  }
  return backups;
}

void remove_oldest(const BackupPlan& plan, const fs::path& added) {
  std::set<fs::path> others = backups_in(plan.folder);
  others.erase(added);
  if (!is_sound_backup(added)) {
    const auto last_sound = std::find_if(others.rbegin(), others.rend(), is_sound_backup);
    if (last_sound != others.rend()) others.erase(std::prev(last_sound.base()));
  }
  while (!others.empty() && others.size() >= plan.keep) fs::remove(others.extract(others.begin()).value());
}

}  // namespace

std::vector<std::string> make_verified_copy(const StoreAddress& store, const fs::path& copy,
                                            const std::stop_token& stop) {
  const PartialFile partial(fs::absolute(copy).parent_path());
  std::vector<std::string> faults = copy_and_verify(store, partial.path(), stop);
  partial.finish(copy);
  return faults;
}

std::vector<std::string> verify_any_format(const StoreAddress& store) {
  if (const auto* database = std::get_if<Postgres>(&store)) {
    require_current_format(*database);
    return verify_store(store);
  }
  const auto& file = std::get<fs::path>(store);
  if (std::vector<std::string> faults = page_faults(file); !faults.empty()) return faults;
  if (file == DataFolder::database_file_in(file.parent_path())) refuse_data_loss(file);
  const CurrentFormatFile current(file);
  Database reader(current.path(), Database::Access::read);
  return record_faults(reader);
}

void finish_restore(Database& restored, SignIns sign_ins) {
  renew_epochs(restored);
  if (sign_ins == SignIns::end) end_all_sign_ins(restored);
}

void restore_backup(const fs::path& backup, const fs::path& data_folder, SignIns sign_ins) {
  const DataFolder folder(data_folder);
  if (fs::exists(folder.database_file()) || holds_data(folder.database_file())) {
    throw std::runtime_error(
        fmt::format("{} already holds a store, which was left as it is. Restore into a new or empty folder.",
                    data_folder.string()));
  }
  const PartialFile partial(data_folder);
  copy_and_verify(backup, partial.path(), {});
  write_in_place(partial.path(), [&](Database& copy) { finish_restore(copy, sign_ins); });
  partial.finish(folder.database_file());
  folder.mark_used();
}

fs::path add_backup(const StoreAddress& store, const BackupPlan& plan, std::chrono::sys_seconds now,
                    const std::stop_token& stop) {
  const PartialFile partial(plan.folder);
  const bool is_sound = copy_and_verify(store, partial.path(), stop).empty();
  const std::string time = format_utc("%Y%m%dT%H%M%SZ", std::chrono::system_clock::to_time_t(now));
  fs::path added = plan.folder / fmt::format("cotile-{}{}.db", time, is_sound ? "" : "-damaged");
  partial.finish(added);
  remove_oldest(plan, added);
  return added;
}

bool is_sound_backup(const fs::path& path) {
  return is_named(path, "cotile-????????T??????Z.db");
}

// A backup dated in the future, by a wrong clock, is ignored so that it cannot delay the next one.
seconds time_until_due(const BackupPlan& plan) {
  seconds wait{0};
  for (const fs::path& backup : backups_in(plan.folder)) {
    const auto age =
        std::chrono::floor<seconds>(fs::file_time_type::clock::now() - fs::last_write_time(backup));
    if (age >= seconds(0)) wait = std::max(wait, plan.interval - age);
  }
  return wait;
}

}  // namespace cotile
