#include "cotile/host/janitor.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <vector>

#include <spdlog/spdlog.h>

#include "cotile/history/retention.hpp"
#include "cotile/host/clock.hpp"
#include "cotile/store/catalog.hpp"

namespace cotile {
namespace {

constexpr std::chrono::hours sweep_interval{1};

}  // namespace

Janitor::Janitor(const StoreAddress& store, Writer& writer, std::chrono::days history_limit)
    : reader_(store, Database::Access::read),
      writer_(writer),
      history_limit_(history_limit),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Janitor::run(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any woken_by_stop;
  while (!stop.stop_requested()) {
    try {
      sweep(stop);
    } catch (const std::exception& error) {
      spdlog::error("Could not list the maps, to fold their old history: {}", error.what());
    }
    woken_by_stop.wait_for(lock, stop, sweep_interval, [] { return false; });
  }
}

void Janitor::sweep(const std::stop_token& stop) {
  std::vector<MapEntry> maps = list_maps(reader_);
  for (const TrashEntry& deleted : list_trash(reader_)) maps.push_back(deleted.map);

  const WriteToStore write = [this](const auto& change) { writer_.write(change); };
  for (const MapEntry& map : maps) {
    if (stop.stop_requested()) return;
    try {
      fold_history(reader_, write, map.id, now_ms() - history_limit_.count(), stop);
    } catch (const std::exception& error) {
      spdlog::error("Could not fold the old history of the map \"{}\": {}", map.name, error.what());
    }
  }
}

}  // namespace cotile
