#include "server/runtime/janitor.hpp"

#include <exception>
#include <memory>

#include <spdlog/spdlog.h>

#include "server/history/retention.hpp"
#include "server/store/clock.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/garbage.hpp"
#include "server/store/maps/image_uses.hpp"

namespace cotile {
namespace {

constexpr std::chrono::hours sweep_interval{1};
constexpr std::chrono::minutes garbage_interval{1};
constexpr std::chrono::milliseconds unused_image_lifetime = std::chrono::days(1);

// One at a time, as the rooms' commits wait for each.
void remove_unused_images(Database& reader, const WriteToStore& write, const std::stop_token& stop) {
  const UnixMs before = now_ms() - unused_image_lifetime.count();
  for (const ImageId& image : unused_images(reader, before)) {
    if (stop.stop_requested()) return;
    write([&](Database& writer) { remove_if_unused(writer, image, before); });
  }
}

void fold_old_history(Database& reader, const WriteToStore& write, std::chrono::milliseconds limit,
                      const std::stop_token& stop) {
  for (const MapEntry& map : list_maps_and_trash(reader)) {
    if (stop.stop_requested()) return;
    try {
      fold_history(reader, write, map.id, now_ms() - limit.count(), stop);
    } catch (const std::exception& error) {
      spdlog::error("Could not fold the old history of the map \"{}\": {}", map.name, error.what());
    }
  }
}

}  // namespace

std::jthread start_janitor(const StoreAddress& store, Writer& writer,
                           std::optional<std::chrono::days> history_limit) {
  const auto reader = std::make_shared<Database>(store, Database::Access::read);
  const WriteToStore write = [&writer](const auto& change) { writer.write(change); };
  return std::jthread([=](const std::stop_token& stop) {
    Clock::time_point next_sweep = Clock::now();
    do {
      try {
        if (Clock::now() >= next_sweep) {
          next_sweep = Clock::now() + sweep_interval;
          if (history_limit) fold_old_history(*reader, write, *history_limit, stop);
          remove_unused_images(*reader, write, stop);
        }
        if (has_garbage(*reader, now_ms()))
          collect_garbage(write, now_ms(), [&] { return stop.stop_requested(); });
      } catch (const std::exception& error) {
        spdlog::error("Could not clear away old history, unused images and garbage: {}", error.what());
      }
    } while (sleep_unless_stopped(stop, garbage_interval));
  });
}

}  // namespace cotile
