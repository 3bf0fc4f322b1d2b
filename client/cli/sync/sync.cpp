#include "client/cli/sync/sync.hpp"

#include <algorithm>
#include <sstream>

#include "common/formats/zip/zip.hpp"

namespace cotile::cli {

void SyncRun::fetch_list() {
  const v1::FileList list = Api(endpoint).files(project);
  folder.set_epoch(list.epoch());
  on_server.clear();
  for (const v1::FileList::File& file : list.files()) {
    const std::string& path = file.path();
    on_server[path] = file;
    if (folder.base_hash_of(path) != file.hash() && folder.hash_of(path) == file.hash()) {
      if (const std::string bytes = folder.bytes_of(path); hash_of_file(bytes) == file.hash())
        folder.set_base(path, bytes);
    }
    const bool is_equal = folder.base_hash_of(path) == file.hash() && folder.hash_of(path) == file.hash();
    if (is_equal) folder.set_map(path, file.map());
  }
  problems.erase(project);
  for (const std::string& warning : list.warnings()) problems[project].push_back(warning);
}

bool SyncRun::is_unchanged_on_server(const std::string& path) const {
  return on_server.contains(path) && on_server.at(path).hash() == folder.base_hash_of(path) &&
         !is_replaced_on_server(path);
}

bool SyncRun::is_replaced_on_server(const std::string& path) const {
  const auto own = folder.state().files.find(path);
  return own != folder.state().files.end() && own->second.map() != 0 && on_server.contains(path) &&
         own->second.map() != on_server.at(path).map();
}

std::string SyncRun::zip_of(FileSet files, const SyncState& state, const std::vector<FileState>& deletions) {
  SyncState bases;
  bases.epoch = state.epoch;
  for (const auto& [path, bytes] : files) {
    if (state.files.contains(path)) bases.files[path] = state.files.at(path);
    std::ranges::move(folder.committed_versions(path), std::back_inserter(bases.committed));
  }
  for (const FileState& deleted : deletions) bases.files[deleted.path()] = deleted;
  files[state_file_name] = bases.bytes();
  std::ostringstream zip;
  write_zip(zip, files);
  return std::move(zip).str();
}

void SyncRun::note_problem(const v1::PushReport::File& file) {
  std::vector<std::string>& messages = problems[file.path()];
  for (const v1::Conflict& conflict : file.conflicts()) messages.push_back(conflict.message());
  if (!file.conflicts().empty())
    messages.emplace_back(
        "It is left as it is on both sides. Choose with --prefer local or --prefer server.");
  if (file.conflicts().empty())
    messages.insert(messages.end(), file.messages().begin(), file.messages().end());
}

}  // namespace cotile::cli
