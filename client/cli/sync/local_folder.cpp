#include "client/cli/sync/local_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/cli/files.hpp"
#include "common/base/text.hpp"
#include "common/edits/edits.hpp"

namespace cotile::cli {
namespace {

namespace fs = std::filesystem;

}  // namespace

LocalFolder::Lock::Lock(const LocalFolder& folder)
    : descriptor_(open(folder.root_.c_str(), O_RDONLY | O_CLOEXEC)) {
  flock(descriptor_, LOCK_EX);
}

LocalFolder::Lock::~Lock() {
  close(descriptor_);
}

LocalFolder::LocalFolder(const fs::path& root) : root_(fs::canonical(root)) {}

bool LocalFolder::is_inside(const fs::path& path) const {
  const fs::path inside = fs::weakly_canonical(path).lexically_relative(root_);
  return !inside.empty() &&
         std::ranges::none_of(inside, [](const fs::path& part) { return part.string().starts_with('.'); });
}

LocalFolder::Stamp LocalFolder::stamp_of(const std::string& path) const {
  struct stat status{};
  if (stat((root_ / path).c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return {status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

bool LocalFolder::scan() {
  std::map<std::string, Stamp> listed;
  for (fs::recursive_directory_iterator next(root_, fs::directory_options::skip_permission_denied), end;
       next != end; ++next) {
    const std::string path = next->path().string().substr(root_.string().size() + 1);
    const bool is_folder = next->is_directory();
    if (!is_folder && !may_be_synced(path)) continue;
    if (next->path().filename().string().starts_with('.') || !is_utf8(path) ||
        git_.ignores(is_folder ? path + '/' : path)) {
      next.disable_recursion_pending();
    } else if (!is_folder && (!next->is_symlink() || is_inside(next->path()))) {
      listed[path] = stamp_of(path);
    }
  }
  if (stamp_of(state_file_name) != state_stamp_) {
    state_stamp_ = stamp_of(state_file_name);
    state_ = SyncState(bytes_of(state_file_name));
  }
  if (listed == listed_) return false;
  listed_ = std::move(listed);
  index_ = {};
  for (const auto& [path, stamp] : listed_) index_.add(path);
  return true;
}

LocalFolder::Seen& LocalFolder::look_at(const std::string& path) {
  Seen& seen = seen_[path];
  if (const Stamp stamp = stamp_of(path); stamp != seen.stamp) {
    const std::string bytes = bytes_of(path);
    seen = {stamp, stamp == Stamp() ? "" : hash_of_file(bytes),
            kind_of_file(path, [&] { return std::string(bytes); })};
  }
  return seen;
}

std::string LocalFolder::hash_of(const std::string& path) {
  return look_at(path).hash;
}

std::optional<FileKind> LocalFolder::kind_of(const std::string& path) {
  const std::optional<FileKind> by_name = kind_of_file(path, [] { return ""; });
  return by_name ? by_name : look_at(path).kind;
}

std::string LocalFolder::bytes_of(const std::string& path) const {
  return stamp_of(path) == Stamp() ? "" : read_file(root_ / path);
}

std::string LocalFolder::base_hash_of(const std::string& path) const {
  const auto found = state_.files.find(path);
  return found == state_.files.end() ? "" : found->second.hash();
}

std::vector<std::string> LocalFolder::references_of(const std::string& path) {
  if (kind_of(path) == v1::stored::ProjectFile::IMAGE) return {};
  Seen& seen = look_at(path);
  if (!seen.hash.empty() && seen.hash == base_hash_of(path)) {
    const auto& references = state_.files.at(path).references();
    return {references.begin(), references.end()};
  }
  try {
    if (!seen.references) seen.references = references_in(path, bytes_of(path));
  } catch (const FormatError&) {
    seen.references.emplace();  // Pushing the file names the fault.
  }
  return *seen.references;
}

std::set<std::string> LocalFolder::tracked() {
  std::vector<std::string> paths;
  paths.reserve(listed_.size());
  for (const auto& [path, stamp] : listed_) paths.push_back(path);
  std::set<std::string> chosen = files_to_push(
      paths, [&](const std::string& path) { return kind_of(path); },
      [&](const std::string& path) { return references_of(path); });
  for (const auto& [path, file] : state_.files) {
    if (listed_.contains(path)) chosen.insert(path);
  }
  return chosen;
}

std::set<std::string> LocalFolder::needed_by(const std::string& path) {
  std::set<std::string> needed{path};
  for (std::vector<std::string> next{path}; !next.empty();) {
    const std::vector<std::string> references = references_of(next.back());
    next.pop_back();
    for (const std::string& reference : references) {
      const std::optional<std::string> found = index_.find(reference);
      if (found && kind_of(*found) && needed.insert(*found).second) next.push_back(*found);
    }
  }
  return needed;
}

bool LocalFolder::replace(const std::string& path, const std::string& expected_hash,
                          const std::optional<std::string>& bytes) {
  const fs::path target = root_ / path;
  if (!may_be_synced(path) || !is_printable(path) || !is_inside(target) ||
      (fs::is_symlink(target) && !fs::exists(target)))
    throw std::runtime_error(
        "Its path leads out of the folder, or to a file that is not Tiled's. It was not written.");
  if (hash_of(path) != expected_hash) return false;
  if (bytes) {
    fs::create_directories(target.parent_path());
    write_file(target, [&](std::ostream& out) { out << *bytes; }, Sync::yes);
  } else {
    fs::remove(target);
  }
  return true;
}

void LocalFolder::set_base(const std::string& path, const std::optional<std::string>& bytes) {
  if (bytes) {
    FileState next = state_of_file(path, *bytes);
    next.set_map(state_.files[path].map());
    state_.files[path] = std::move(next);
  } else {
    state_.files.erase(path);
  }
  state_has_changed_ = true;
}

void LocalFolder::set_pulled_base(const std::string& path, const std::string& bytes) {
  const FileState before = state_.files.contains(path) ? state_.files.at(path) : FileState();
  set_base(path, bytes);
  if (before.map() == 0) return;
  FileState& file = state_.files.at(path);
  file.set_before_last_pull(before.base());
  file.set_before_pulls(before.before_pulls().empty() ? before.base() : before.before_pulls());
}

void LocalFolder::set_map(const std::string& path, std::uint64_t map) {
  FileState& file = state_.files.at(path);
  if (file.map() == map) return;
  file.set_map(map);
  file.clear_before_last_pull();
  file.clear_before_pulls();
  state_has_changed_ = true;
}

std::vector<FileState> LocalFolder::committed_versions(const std::string& path) {
  std::vector<FileState> versions;
  if (kind_of(path) == v1::stored::ProjectFile::IMAGE || hash_of(path) == base_hash_of(path)) return versions;
  for (const std::string& bytes : git_.recent_versions(path)) {
    try {
      if (hash_of_file(bytes) != base_hash_of(path)) versions.push_back(state_of_file(path, bytes));
    } catch (const FormatError&) {
      continue;  // The server never had a version that cannot be read.
    }
  }
  return versions;
}

void LocalFolder::save_state() {
  if (!std::exchange(state_has_changed_, false)) return;
  write_file(root_ / state_file_name, [&](std::ostream& out) { out << state_.bytes(); }, Sync::yes);
  state_stamp_ = stamp_of(state_file_name);
}

}  // namespace cotile::cli
