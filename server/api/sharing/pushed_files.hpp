#pragma once

#include "common/formats/folder/state.hpp"
#include "common/merge/conflicts.hpp"
#include "server/folder/folder.hpp"

namespace cotile::api {

// The files of one push, and what has become of each.
class PushedFiles {
 public:
  using Result = v1::PushReport::File;

  // With `selects`, only the files that the maps lead to count. Throws FormatError.
  PushedFiles(FileSet upload, bool selects, Side preferred_side);

  // Forgets the bases if they are from another project or history. A version that has arrived through git
  // becomes the base, if the server had it after that.
  void settle_bases(const folder::Folder& folder);

  // In the order of their kinds.
  [[nodiscard]] std::vector<std::string> paths() const;
  [[nodiscard]] FileKind kind_of(const std::string& path) const { return kinds_.at(path); }
  [[nodiscard]] const std::string& bytes_of(const std::string& path) const { return files_.at(path); }
  // That of the file that it was renamed from, if any. Null if the file has none.
  [[nodiscard]] const FileState* state_of(const std::string& path) const;
  [[nodiscard]] std::vector<const FileState*> deletions() const;
  // A tileset's text as the folder has it now, or as it was in step. Nothing if the push does not tell.
  [[nodiscard]] std::optional<std::string> tileset_text(const std::string& reference, bool as_base) const;

  // The stored file that this one is a version of, which a rename may have moved.
  [[nodiscard]] std::optional<std::string> stored_path(const folder::Folder& folder,
                                                       const std::string& path) const;
  // Whether the local file descends from a version of the stored one.
  [[nodiscard]] bool descends_from(const std::string& path, const stored::ProjectFile& stored) const;
  // Whether the server has all that the local file holds.
  [[nodiscard]] bool is_known(const std::string& path, const stored::ProjectFile& stored) const;

  Result& result(const std::string& path);
  [[nodiscard]] bool is_any_waiting() const;
  // Runs `work`. If that refuses the file, or leaves conflicts, the result says so and this returns false.
  bool attempt(const std::string& path, const std::function<void(Conflicts&)>& work);
  [[nodiscard]] v1::PushReport report() const;

  const Side preferred;
  std::vector<v1::PushReport::Step> steps;

 private:
  FileSet files_;
  PathIndex index_;
  SyncState state_;
  std::map<std::string, FileKind> kinds_;
  std::map<std::string, Result> results_;
};

}  // namespace cotile::api
