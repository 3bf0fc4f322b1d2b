#include "client/cli/sync/sync.hpp"

#include <sstream>

#include "common/formats/zip/zip.hpp"

namespace cotile::cli {

std::map<std::string, std::string> SyncRun::server_hashes() {
  const v1::FileList list = Api(endpoint).files(project);
  folder.set_epoch(list.epoch());
  std::map<std::string, std::string> hashes;
  for (const v1::FileList::File& file : list.files()) {
    hashes[file.path()] = file.hash();
    if (folder.base_hash_of(file.path()) == file.hash() || folder.hash_of(file.path()) != file.hash())
      continue;
    if (const std::string bytes = folder.bytes_of(file.path()); hash_of_file(bytes) == file.hash())
      folder.set_base(file.path(), bytes);
  }
  problems.erase(project);
  for (const std::string& warning : list.warnings()) problems[project].push_back(warning);
  return hashes;
}

std::string SyncRun::zip_of(FileSet files, const SyncState& state, const std::vector<FileState>& deletions) {
  SyncState bases;
  bases.epoch = state.epoch;
  for (const auto& [path, bytes] : files) {
    if (state.files.contains(path)) bases.files[path] = state.files.at(path);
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
