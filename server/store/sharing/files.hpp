#pragma once

// The rows of a project's folder.

#include <map>
#include <optional>
#include <vector>

#include "cotile/v1/merging.pb.h"
#include "server/store/records.hpp"

namespace cotile {

class Database;

struct FolderCounters {
  std::string epoch;
  std::int64_t commits = 0;
  std::int64_t library_sequence = 0;
  std::int64_t shown_sequence = 0;  // The one that the tileset and project files show.
};
FolderCounters read_folder_counters(Database& database, MapId project);

// Without their data and records. The files of maps that have left the project, or are in the trash, are kept
// for their return, but not listed.
std::vector<stored::ProjectFile> list_files(Database& database, MapId project);
// Adds those two.
void read_file_contents(Database& database, MapId project, stored::ProjectFile& file);

// The revision of each of the project's maps that has caught up with the library.
std::map<MapId, std::int64_t> settled_revisions(Database& database, MapId project);

// Counts a commit, and sets the shown sequence. False, with nothing changed, if another commit came first.
[[nodiscard]] bool begin_folder_commit(Database& database, MapId project, const FolderCounters& counters);
// A file that the server has rewritten stays charged to whoever it was, which `member` 0 says.
void write_project_file(Database& database, MapId project, const stored::ProjectFile& file, MemberId member);
void delete_project_file(Database& database, MapId project, std::string_view path);

// The whole file of a map in the trash, unless another has taken its path.
std::optional<stored::ProjectFile> read_trashed_file(Database& database, MapId project,
                                                     std::string_view path);

}  // namespace cotile
