#pragma once

// A backup is a whole store in one SQLite file. Everything here throws std::runtime_error, and leaves no
// partial file. One damaged map must not prevent backing up the others, so damaged records are copied and
// logged. Only damage to the file itself is a failure.

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "server/store/database.hpp"

namespace cotile {

// Replaces any file at `copy`, and returns the faults found in the records. The store may be in use, and its
// writer is never blocked.
[[nodiscard]] std::vector<std::string> make_verified_copy(const StoreAddress& store,
                                                          const std::filesystem::path& copy,
                                                          const std::stop_token& stop = {});

// Returns the faults of a backup or a store, without changing it. It may be in use, and a file may be from an
// earlier release.
[[nodiscard]] std::vector<std::string> verify_any_format(const StoreAddress& store);

// A backup cannot know which tokens, passwords and invitations were revoked after it was made.
enum class SignIns : bool { end, keep };

// Readies a restored store for serving. Every map gets a new epoch, so that clients reload it.
void finish_restore(Database& restored, SignIns sign_ins);

// The data folder must be unused and hold no store.
void restore_backup(const std::filesystem::path& backup, const std::filesystem::path& data_folder,
                    SignIns sign_ins = SignIns::end);

struct BackupPlan {
  std::filesystem::path folder;
  std::chrono::seconds interval{};
  std::size_t keep = 0;
};

// Adds a backup named after the time, with "-damaged" if it has faults. Once it is on disk, the oldest are
// removed, but never the last undamaged one.
std::filesystem::path add_backup(const StoreAddress& store, const BackupPlan& plan,
                                 std::chrono::sys_seconds now, const std::stop_token& stop = {});

// Whether the file has the name that add_backup() gives an undamaged backup.
bool is_sound_backup(const std::filesystem::path& path);

// Computed from the age of the newest backup, so that restarts neither skip nor add any.
std::chrono::seconds time_until_due(const BackupPlan& plan);

}  // namespace cotile
