#include "server/backup/verify.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "common/edits/edits.hpp"
#include "server/history/archive.hpp"
#include "server/history/log/pending_state.hpp"
#include "server/history/log/replay.hpp"
#include "server/store/maintenance/audit.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/outages.hpp"
#include "server/store/sqlite/file.hpp"

namespace cotile {
namespace {

std::string describe(const Entity& entity) {
  return std::visit(Overloaded{[](OutlineEntity) { return std::string("the outline"); },
                               [](ChunkEntity chunk) {
                                 return fmt::format("chunk {},{} of layer {}", chunk.position.x,
                                                    chunk.position.y, raw(chunk.layer));
                               },
                               [](ObjectId id) { return fmt::format("object {}", raw(id)); }},
                    entity);
}

class Verifier {
 public:
  Verifier(Database& database, std::stop_token stop) : database_(database), stop_(std::move(stop)) {}

  std::vector<std::string> run() {
    const Transaction snapshot(database_);
    for (const ImageId& id : list_images(database_)) examine("The image " + id, [&] { check_image(id); });
    for (const MapEntry& map : list_maps(database_)) examine_map(map.id, "map " + quote(map.name));
    for (const TrashEntry& deleted : list_trash(database_)) {
      examine_map(deleted.map.id, "deleted map " + quote(deleted.map.name));
    }
    return std::move(faults_);
  }

 private:
  void throw_if_stopped() const {
    if (stop_.stop_requested()) throw std::runtime_error("Verifying was stopped.");
  }

  // Runs one check, and records what it throws as a fault.
  void examine(std::string_view what, const std::function<void()>& check) {
    try {
      check();
    } catch (const DatabaseUnavailable&) {
      throw;
    } catch (const std::exception& error) {
      faults_.push_back(fmt::format("{}: {}", what, error.what()));
    }
    throw_if_stopped();
  }

  void examine_map(MapId map, std::string_view what) {
    examine(fmt::format("The {}", what), [&] {
      check_history_records(database_, map);
      StoredMap stored = read_any_map(database_, map);
      check_contents(stored);
      stored.journal.clear();
      check_against_logs(map, PendingState(stored).contents());
    });
    for (const VersionEntry& version : list_versions(database_, map)) {
      examine(fmt::format("The version {} of the {}", quote(version.name), what),
              [&] { check_contents(read_any_map(database_, version.contents)); });
    }
  }

  void check_image(const ImageId& id) {
    if (image_id_of(read_image(database_, id).value_or("")) != id) {
      throw std::runtime_error("Its bytes do not have its hash.");
    }
  }

  // Checks that a room could open the map, and that every image exists that it shows or an undo could bring
  // back.
  void check_contents(const StoredMap& stored) {
    const PendingState opened(stored);
    const std::string key = key_of(OutlineEntity{});
    stored::Archive outline;
    *outline.add_states() = *std::ranges::find(stored.states, key, &stored::SubjectBytes::subject);
    stored::SubjectBytes& log = *outline.add_logs();
    log.set_subject(key);
    read_log(database_, stored.id, key, [&](std::string_view block) { log.mutable_data()->append(block); });
    log.mutable_data()->append(opened.journal().log_of(OutlineEntity{}));
    for (const ImageId& id : images_in(outline)) {
      if (!read_image_size(database_, id)) throw std::runtime_error("The image " + id + " is missing.");
    }
  }

  void check_against_logs(MapId map, const Contents& saved) {
    Contents replayed;
    // The outline comes first, since replaying a chunk needs its layer.
    check_against_log(map, OutlineEntity{}, saved, replayed);
    replayed.take(OutlineEntity{}, saved);
    for (const std::string& key : list_entities(database_, map)) {
      const Entity entity = entity_of(key);
      if (!std::holds_alternative<OutlineEntity>(entity)) check_against_log(map, entity, saved, replayed);
    }
  }

  void check_against_log(MapId map, const Entity& entity, const Contents& saved, Contents& replayed) {
    throw_if_stopped();
    replay_stored_log(database_, map, entity, replayed);
    if (!saved.same(entity, replayed)) {
      throw std::runtime_error(fmt::format("The state of {} is not what its log gives.", describe(entity)));
    }
  }

  Database& database_;
  std::stop_token stop_;
  std::vector<std::string> faults_;
};

}  // namespace

// Records are checked only if the pages are intact, since damaged pages would add false faults. PostgreSQL
// checks its own pages.
std::vector<std::string> verify_store(const StoreAddress& store) {
  if (const auto* file = std::get_if<std::filesystem::path>(&store)) {
    if (std::vector<std::string> faults = page_faults(*file); !faults.empty()) return faults;
  }
  Database database(store, Database::Access::read);
  return record_faults(database);
}

std::vector<std::string> record_faults(Database& database, const std::stop_token& stop) {
  return Verifier(database, stop).run();
}

}  // namespace cotile
