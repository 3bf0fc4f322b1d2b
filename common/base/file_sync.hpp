#pragma once

// Making files and folders survive a power loss. Both functions throw std::system_error.

#include <filesystem>

namespace cotile {

// Syncs a file's contents, or a folder's list of files.
void sync_path(const std::filesystem::path& path);

// Creates the folder and any missing parents, and syncs each new entry.
void create_synced_folder(const std::filesystem::path& folder);

}  // namespace cotile
