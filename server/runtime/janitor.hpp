#pragma once

#include <chrono>
#include <optional>
#include <thread>

#include "server/runtime/writer.hpp"

namespace cotile {

// A thread that removes the uploads that no map came to use, and folds away the history that is past the
// limit. It does both at once, and then hourly. Every minute it also collects the store's garbage.
std::jthread start_janitor(const StoreAddress& store, Writer& writer,
                           std::optional<std::chrono::days> history_limit);

}  // namespace cotile
