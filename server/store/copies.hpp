#pragma once

// A copy of either kind of store, as one SQLite file. Each throws std::runtime_error, also when stopped.

#include <filesystem>
#include <stop_token>

#include "cotile/store/database.hpp"

namespace cotile {

// One moment of a store, which may be in use, as a new file. It is not yet synced.
void copy_store(const StoreAddress& store, const std::filesystem::path& copy,
                const std::stop_token& stop = {});

// Gives every map of a copy a new epoch.
void renew_epochs(const std::filesystem::path& copy);

}  // namespace cotile
