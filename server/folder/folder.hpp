#pragma once

#include <map>
#include <memory>
#include <set>

#include "common/formats/core/paths.hpp"
#include "common/formats/folder/files.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/sharing/files.hpp"

namespace cotile::folder {

using stored::ProjectFile;

// Another request has changed the folder since this one read it.
class FolderChanged : public std::runtime_error {
 public:
  FolderChanged() : std::runtime_error("The project's files have just changed.") {}
};

// A project's files as one snapshot of the store has them, with the changes that are yet to be saved. A copy
// is cheap, and can try out changes of its own.
class Folder {
 public:
  // The caller holds a transaction on `database` for as long as it uses this.
  Folder(Database& database, MapEntry library);

  // Without their data and records, unless those have been read.
  using Files = std::map<std::string, std::shared_ptr<const ProjectFile>>;
  [[nodiscard]] const Files& files() const { return files_; }
  [[nodiscard]] bool has(const std::string& path) const { return files_.contains(path); }
  // With its data and record. The path must be there.
  [[nodiscard]] std::shared_ptr<const ProjectFile> read(const std::string& path) const;
  // The path of the file that a reference means, in whatever letter case.
  [[nodiscard]] std::optional<std::string> find(const std::string& reference) const;
  [[nodiscard]] std::vector<std::string> paths_of(FileKind kind) const;
  [[nodiscard]] std::vector<std::string> referring_to(const std::string& path) const;
  // The first of "STEM.EXT", "STEM-2.EXT" and so on that no file has.
  [[nodiscard]] std::string free_path(const std::string& stem, std::string_view extension) const;

  // It sets the hash and the references from the data, and remembers the hash that the file came with.
  void put(ProjectFile file);
  void remove(const std::string& path);
  [[nodiscard]] std::vector<ProjectFile> changed_files() const;
  [[nodiscard]] std::size_t changed_bytes() const;
  // Writes the changes. Throws FolderChanged.
  void save(Database& writer, MemberId member);

  Database& reader;
  const MapEntry project;
  FolderCounters counters;

 private:
  mutable Files files_;
  mutable std::set<std::string> complete_;
  mutable std::optional<PathIndex> index_;
  std::set<std::string> changed_;
};

// Remembers a version of the file that its present one has grown from.
void add_former_hash(ProjectFile& file, const std::string& hash);

// Sets the hash from the data, and remembers the one that it had.
void note_version(ProjectFile& file);

}  // namespace cotile::folder
