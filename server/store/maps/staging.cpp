#include "server/store/maps/staging.hpp"

#include <utility>

#include <fmt/core.h>

#include "server/store/database.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

constexpr int slice_rows = 1'024;
constexpr std::size_t slice_bytes = std::size_t{512} << 10U;

using Records = google::protobuf::RepeatedPtrField<stored::SubjectBytes>;

// Moves one slice of records. Returns whether any are left.
bool move_slice(Records& from, Records& to) {
  for (std::size_t bytes = 0; !from.empty() && to.size() < slice_rows && bytes < slice_bytes;) {
    bytes += from.rbegin()->data().size();
    to.AddAllocated(from.ReleaseLast());
  }
  return !from.empty();
}

constexpr std::string_view select_staged =
    "SELECT id FROM maps WHERE name IS NULL AND id NOT IN (SELECT contents FROM versions)";

// Checks again that it is only staged: a final commit that seemed to fail may have succeeded.
void discard(Database& database, MapId map) {
  if (!database.query(fmt::format("{} AND id = ?", select_staged), map).next()) return;
  database.run("DELETE FROM states WHERE map = ?", map);
  database.run("DELETE FROM logs WHERE map = ?", map);
  database.run("DELETE FROM image_uses WHERE map = ?", map);
  database.run("DELETE FROM maps WHERE id = ?", map);
}

}  // namespace

void write_in_slices(const WriteToStore& write, Commit first,
                     const std::function<void(Database&, Commit rest)>& create) {
  auto& whole = std::get<stored::Checkpoint>(first.content);
  MapId staged{};
  try {
    for (;;) {
      Commit slice{
          .map = staged, .revision = first.revision, .modified_ms = first.modified_ms, .shape = first.shape};
      auto& part = slice.content.emplace<stored::Checkpoint>();
      const bool more_states = move_slice(*whole.mutable_states(), *part.mutable_states());
      const bool more_logs = move_slice(*whole.mutable_logs(), *part.mutable_logs());
      if (!more_states && !more_logs)
        return write([&](Database& writer) { create(writer, std::move(slice)); });
      write([&](Database& writer) { staged = create_unlisted_map(writer, std::move(slice)); });
    }
  } catch (...) {
    if (staged != MapId{}) write([&](Database& writer) { discard(writer, staged); });
    throw;
  }
}

void discard_staged_maps(Database& database, UnixMs before) {
  const std::string sql = fmt::format("{} AND modified_ms < ?", select_staged);
  for (const MapId map : all_ids<MapId>(database.query(sql, before))) discard(database, map);
}

}  // namespace cotile
