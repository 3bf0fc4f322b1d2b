#pragma once

#include <functional>
#include <thread>

#include "server/backup/backups.hpp"

namespace cotile {

// A thread that makes each backup when it is due. It logs a failure, and tries again later. Nodes may share a
// folder. `on_idle` runs on that thread before each wait.
std::jthread schedule_backups(const StoreAddress& store, const BackupPlan& plan,
                              const std::function<void()>& on_idle);

}  // namespace cotile
