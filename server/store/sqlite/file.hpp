#pragma once

// Operations on an SQLite store's file that portable SQL cannot express. Each throws std::runtime_error, also
// if it is stopped.

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "server/store/database.hpp"

namespace SQLite {
class Database;
}

namespace cotile {

// It only looks at the sizes of the file and its write-ahead log.
bool holds_data(const std::filesystem::path& file);
// Throws if the file is gone or empty while its log is not. SQLite would delete the log.
void refuse_orphaned_log(const std::filesystem::path& file);

// Copies a snapshot of a store, which may be in use, including what is in its write-ahead log.
void copy_file_store(const std::filesystem::path& file, const std::filesystem::path& copy,
                     const std::stop_token& stop);

// What SQLite finds wrong with the file's pages and indexes. Throws if it is not a store at all.
std::vector<std::string> page_faults(const std::filesystem::path& file, const std::stop_token& stop = {});

// Changes nothing. Throws if the file is not a store at all.
bool has_older_format(const std::filesystem::path& file);
// Whether release 0.1 wrote it, and its pages are undamaged.
bool is_sound_first_format(const std::filesystem::path& file);

// Brings a copy that nobody else uses to today's format, or makes an empty store if there is no file.
void upgrade_copy(const std::filesystem::path& copy);

// Throws if the store of a data folder has lost commits, or was itself lost under a running server.
void refuse_data_loss(const std::filesystem::path& file);

// Whether the store holds anything but the unedited demo map.
bool holds_user_maps(const std::filesystem::path& file);

// Throws DiskError unless the disk takes a few megabytes more. Commits nothing.
void probe_for_space(Database& writer);

// After a failed sync, the kernel's cache may show a commit that it will never write out, and every later
// commit would depend on it. This rewrites the log in place and syncs it, which needs no free space.
void rewrite_log(SQLite::Database& file);

}  // namespace cotile
