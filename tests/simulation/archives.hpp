#pragma once

// Archives of small maps, each as one message.

#include <string_view>

#include "server/history/archive_import.hpp"
#include "server/history/durable_map.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {

inline stored::Archive read_archive(Database& database, MapId map) {
  stored::Archive whole;
  read_archive(database, map, [&](const stored::Archive& part) { whole.MergeFrom(part); });
  whole.clear_continues();
  return whole;
}

inline MapEntry store_archive(
    Database& database, std::string_view name, const stored::Archive& archive, UnixMs now,
    const ArchiveImport::CheckMap& check_map = [](const Map& /*map*/) {}) {
  ArchiveImport import(database, write_directly(database), /*payer=*/0, check_map);
  import.add(archive);
  return import.finish(name, now, [](Database& /*writer*/, const MapEntry& /*map*/) {});
}

// The map that importing it gives.
inline Map contents_in(const stored::Archive& archive) {
  const std::shared_ptr<Database> database = Stage::new_database();
  return read_durable_map(*database, store_archive(*database, "imported", archive, 0).id).value().map;
}

}  // namespace cotile
