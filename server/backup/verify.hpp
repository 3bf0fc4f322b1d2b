#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "server/store/database.hpp"

namespace cotile {

// Returns a line for each fault of a store or a backup. It only reads, so the store may be in use. Throws
// std::runtime_error if the file cannot be read or is not a store.
std::vector<std::string> verify_store(const StoreAddress& store);

// Checks only the records, not the database's pages. A server can still start on a store with such faults.
std::vector<std::string> record_faults(Database& database, const std::stop_token& stop = {});

}  // namespace cotile
