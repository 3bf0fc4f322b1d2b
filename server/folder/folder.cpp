#include "server/folder/folder.hpp"

#include <fmt/core.h>

#include "common/formats/folder/state.hpp"

namespace cotile::folder {

Folder::Folder(Database& database, MapEntry library)
    : reader(database), project(std::move(library)), counters(read_folder_counters(reader, project.id)) {
  for (ProjectFile& file : list_files(reader, project.id)) {
    auto& slot = files_[file.path()];
    slot = std::make_shared<const ProjectFile>(std::move(file));
  }
}

std::shared_ptr<const ProjectFile> Folder::read(const std::string& path) const {
  std::shared_ptr<const ProjectFile>& file = files_.at(path);
  if (complete_.insert(path).second) {
    auto whole = std::make_shared<ProjectFile>(*file);
    read_file_contents(reader, project.id, *whole);
    file = std::move(whole);
  }
  return file;
}

std::optional<std::string> Folder::find(const std::string& reference) const {
  if (has(reference)) return reference;
  if (!index_) {
    index_.emplace();
    for (const auto& [path, file] : files_) index_->add(path);
  }
  return index_->find(reference);
}

std::vector<std::string> Folder::paths_of(FileKind kind) const {
  std::vector<std::string> paths;
  for (const auto& [path, file] : files_) {
    if (file->kind() == kind) paths.push_back(path);
  }
  return paths;
}

std::vector<std::string> Folder::referring_to(const std::string& path) const {
  const std::string folded = folded_path(path);
  std::vector<std::string> paths;
  for (const auto& [other, file] : files_) {
    if (std::ranges::count(file->references(), folded) > 0) paths.push_back(other);
  }
  return paths;
}

std::string Folder::free_path(const std::string& stem, std::string_view extension) const {
  std::string path = fmt::format("{}{}", stem, extension);
  for (int number = 2; find(path); ++number) path = fmt::format("{}-{}{}", stem, number, extension);
  return path;
}

void Folder::put(ProjectFile file) {
  note_version(file);
  file.clear_references();
  if (file.kind() != ProjectFile::IMAGE) {
    for (const std::string& path : references_in(file.path(), file.data()))
      file.add_references(folded_path(path));
  }
  const std::string path = file.path();
  if (index_ && !has(path)) index_->add(path);
  files_[path] = std::make_shared<const ProjectFile>(std::move(file));
  complete_.insert(path);
  changed_.insert(path);
}

void Folder::remove(const std::string& path) {
  files_.erase(path);
  index_.reset();
  changed_.insert(path);
}

std::vector<ProjectFile> Folder::changed_files() const {
  std::vector<ProjectFile> changed;
  for (const std::string& path : changed_) {
    if (has(path)) changed.push_back(*files_.at(path));
  }
  return changed;
}

std::size_t Folder::changed_bytes() const {
  std::size_t bytes = 0;
  for (const std::string& path : changed_)
    bytes += path.size() + (has(path) ? files_.at(path)->ByteSizeLong() : 0);
  return bytes;
}

void Folder::save(Database& writer, MemberId member) {
  if (!begin_folder_commit(writer, project.id, counters)) throw FolderChanged();
  ++counters.commits;
  for (const std::string& path : std::exchange(changed_, {})) {
    has(path) ? write_project_file(writer, project.id, *files_.at(path), member)
              : delete_project_file(writer, project.id, path);
  }
}

void add_former_hash(ProjectFile& file, const std::string& hash) {
  constexpr int remembered_max = 256;
  auto& hashes = *file.mutable_record()->mutable_former_hashes();
  *hashes.Add() = hash;
  if (hashes.size() > remembered_max) hashes.erase(hashes.begin());
}

void note_version(ProjectFile& file) {
  const std::string hash = hash_of_file(file.data());
  if (!file.hash().empty() && file.hash() != hash) add_former_hash(file, file.hash());
  file.set_hash(hash);
}

}  // namespace cotile::folder
