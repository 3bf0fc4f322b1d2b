#pragma once

#include <map>
#include <set>
#include <string>

#include "client/cli/sync/local_folder.hpp"
#include "client/cpp/cotile/sdk/api.hpp"

namespace cotile::cli {

// One push, one pull, or one of each.
struct SyncRun {
  Endpoint endpoint;
  std::string project;  // With its slash.
  std::string prefer;
  LocalFolder& folder;

  std::vector<std::pair<std::string, std::string>> done;     // Such as "pushed", and a path.
  std::map<std::string, std::vector<std::string>> problems;  // By path.
  std::vector<std::string> warnings;

  std::map<std::string, v1::FileList::File> on_server;  // By path.

  // Fills `on_server`, and takes each file that equals the server's as being in step.
  void fetch_list();
  // Whether the server has the file as it was when it was last in step.
  [[nodiscard]] bool is_unchanged_on_server(const std::string& path) const;
  // Whether the path's file on the server shows another map than the local one.
  [[nodiscard]] bool is_replaced_on_server(const std::string& path) const;
  // A zip of these files and of the deletions, with their bases from `state`.
  [[nodiscard]] std::string zip_of(FileSet files, const SyncState& state,
                                   const std::vector<FileState>& deletions = {});
  // Notes a conflict or a failure.
  void note_problem(const v1::PushReport::File& file);
};

// In push.cpp and pull.cpp. Each needs a folder that has just been scanned.
void push_folder(SyncRun& run);
void pull_folder(SyncRun& run);

}  // namespace cotile::cli
