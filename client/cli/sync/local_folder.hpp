#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "client/cli/sync/git.hpp"
#include "common/formats/core/paths.hpp"
#include "common/formats/folder/state.hpp"

namespace cotile::cli {

// The folder that is kept in step, and what it remembers. Paths count from its top.
class LocalFolder {
 public:
  // It waits until no other sync is at work in the folder.
  class Lock {
   public:
    explicit Lock(const LocalFolder& folder);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

   private:
    int descriptor_;
  };

  explicit LocalFolder(const std::filesystem::path& root);

  // Lists the files again, and reads the state if it has changed. Returns whether any file has changed since
  // the last scan.
  bool scan();
  [[nodiscard]] bool git_is_at_work() const { return git_.is_at_work(); }

  // The files that are in step, and those that a push would add.
  [[nodiscard]] std::set<std::string> tracked();
  // The files that a file leads to, with itself.
  [[nodiscard]] std::set<std::string> needed_by(const std::string& path);
  [[nodiscard]] std::optional<FileKind> kind_of(const std::string& path);
  // As the file is now, whether or not git ignores it. Both are empty if it is not there.
  [[nodiscard]] std::string hash_of(const std::string& path);
  [[nodiscard]] std::string bytes_of(const std::string& path) const;
  [[nodiscard]] std::string base_hash_of(const std::string& path) const;

  // Replaces the file, or without `bytes` removes it. It does nothing, and returns false, if the file no
  // longer has that hash. Throws if the path leads out of the folder.
  bool replace(const std::string& path, const std::string& expected_hash,
               const std::optional<std::string>& bytes);

  // Notes that the file was in step when it had these bytes.
  void set_base(const std::string& path, const std::optional<std::string>& bytes);
  // The same, for bytes from the server that a program with the file open has yet to load.
  void set_pulled_base(const std::string& path, const std::string& bytes);
  void set_map(const std::string& path, std::uint64_t map);
  // Each project and history has bases of its own.
  void set_epoch(const std::string& epoch) { state_.switch_to(epoch); }
  // Versions from git that are not the base, and may have come from another clone.
  [[nodiscard]] std::vector<FileState> committed_versions(const std::string& path);
  [[nodiscard]] const SyncState& state() const { return state_; }
  void save_state();

 private:
  using Stamp = std::tuple<std::uint64_t, std::int64_t, std::int64_t, std::int64_t>;
  struct Seen {
    Stamp stamp;
    std::string hash;
    std::optional<FileKind> kind;
    std::optional<std::vector<std::string>> references;
  };

  [[nodiscard]] bool is_inside(const std::filesystem::path& path) const;
  [[nodiscard]] Stamp stamp_of(const std::string& path) const;
  Seen& look_at(const std::string& path);
  std::vector<std::string> references_of(const std::string& path);

  std::filesystem::path root_;
  GitRules git_{root_};
  std::map<std::string, Stamp> listed_;
  PathIndex index_;
  std::map<std::string, Seen> seen_;
  SyncState state_;
  Stamp state_stamp_;
  bool state_has_changed_ = false;
};

}  // namespace cotile::cli
