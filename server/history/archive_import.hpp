#pragma once

// Checks an archive and stores it as a new map, a part at a time. No transaction is long, and the map shows
// only when it is whole.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "common/map/map.hpp"
#include "common/wire/refused.hpp"
#include "server/history/archive.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/staging.hpp"

namespace cotile {

Refused damaged_archive();

// Every function throws Refused if the archive cannot be read. Each gesture and comment is credited to the
// member here who has its author's name, if any.
class ArchiveImport {
 public:
  // Sees the archive's current map before any of it is stored, and may refuse it by throwing.
  using CheckMap = std::function<void(const Map&)>;

  // `reader` must not be in a transaction. What is stored counts against the quota of `payer`.
  ArchiveImport(Database& reader, const WriteToStore& write, MemberId payer, CheckMap check_map);

  void add(stored::Archive part);
  [[nodiscard]] bool has_all_parts() const { return has_all_parts_; }

  // The caller stores these, and records that the staged map uses them.
  [[nodiscard]] const std::set<ImageId>& images() const { return images_; }
  [[nodiscard]] const Staging& staging() const { return staging_; }

  // `on_created` runs in the transaction that makes the map visible.
  MapEntry finish(std::string_view name, UnixMs now,
                  const std::function<void(Database&, const MapEntry&)>& on_created);

 private:
  struct OpenVersion {
    v1::Version version;
    std::set<std::string> changed_keys;
  };

  void read_part(stored::Archive& part);
  void read_header(stored::Archive& first_part);
  void store_states();
  void add_version(stored::Archive::NamedVersion& named);
  void store_version();
  void store_history(stored::Archive& part);
  void add_log(const stored::SubjectBytes& log, stored::Checkpoint& history,
               std::map<GestureId, stored::Checkpoint::Reach>& reaches);
  void store_threads(const stored::Archive& part);
  MemberId member_here(const std::string& name);

  Database& reader_;
  MemberId payer_;
  CheckMap check_map_;
  Staging staging_;

  std::optional<stored::Archive> header_;  // The first part, without its records.
  bool has_all_parts_ = false;
  std::int64_t bytes_ = 0;  // Without the versions, whose pages are counted as they are stored.
  std::set<ImageId> images_;

  StatesByKey states_;             // Of the map, and then of each version in turn.
  std::optional<MapShape> shape_;  // Set once the map's states have been stored.
  std::set<LayerId> grids_;
  std::optional<OpenVersion> version_;

  std::map<std::string, MemberId> members_by_name_;
  std::map<MemberId, MemberId> authors_;  // From the archive's ids to this server's.
  std::string last_log_key_;
  std::uint64_t last_comment_ = 0;
};

}  // namespace cotile
