#pragma once

// Loads an SQLite store into a PostgreSQL database that no server has used. The copy is compared with the
// original and verified before it is committed, so a failure leaves the database empty. Both throw
// std::runtime_error.

#include <filesystem>

#include "server/backup/backups.hpp"

namespace cotile {

// No server may be using the folder, and its store is left unchanged. Maps keep their epochs, so clients
// carry on without reloading.
void move_store(const std::filesystem::path& data_folder, const Postgres& database);

void restore_backup(const std::filesystem::path& backup, const Postgres& database, SignIns sign_ins);

}  // namespace cotile
