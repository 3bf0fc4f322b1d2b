#include "client/cli/sync/git.hpp"

#include <set>
#include <stdexcept>

#include <git2.h>
#include <git2/sys/repository.h>

namespace cotile::cli {
namespace {

// Owns what a function of libgit2 puts in its first argument. It is null if the call fails.
template <typename Value, typename... Parameters>
auto made_by(int (*make)(Value**, Parameters...), void (*free)(Value*), auto... arguments) {
  Value* value = nullptr;
  make(&value, arguments...);
  return std::unique_ptr<Value, void (*)(Value*)>(value, free);
}

}  // namespace

GitRules::GitRules(const std::filesystem::path& folder) : repository_(nullptr, git_repository_free) {
  [[maybe_unused]] static const int started = git_libgit2_init();
  git_repository* found = nullptr;
  git_repository_open_ext(&found, folder.c_str(), 0, nullptr);
  repository_.reset(found);
  if (found != nullptr && git_repository_workdir(found) != nullptr) {
    prefix_ = folder.lexically_relative(git_repository_workdir(found));
    if (prefix_ == ".") prefix_.clear();
    if (prefix_.empty() || !ignores("")) return;
  }
  // Outside a repository, or in a folder that it ignores whole, only the folder's own .gitignore files count.
  prefix_.clear();
  git_config* config = nullptr;
  git_index* index = nullptr;
  const bool is_made = git_repository_new(&found) == 0 && git_config_new(&config) == 0 &&
                       git_index_new(&index) == 0 && git_repository_set_config(found, config) == 0 &&
                       git_repository_set_index(found, index) == 0 &&
                       git_repository_set_workdir(found, folder.c_str(), 0) == 0;
  git_config_free(config);
  git_index_free(index);
  repository_.reset(found);
  if (!is_made) throw std::runtime_error("Cannot read the folder's .gitignore files.");
}

bool GitRules::ignores(const std::string& path) const {
  int is_ignored = 0;
  if (git_ignore_path_is_ignored(&is_ignored, repository_.get(), (prefix_ / path).c_str()) != 0)
    throw std::runtime_error(std::string("Cannot read the folder's .gitignore files: ") +
                             git_error_last()->message);
  return is_ignored != 0;
}

bool GitRules::is_at_work() const {
  const char* folder = git_repository_path(repository_.get());
  return folder != nullptr && std::filesystem::exists(std::filesystem::path(folder) / "index.lock");
}

std::vector<std::string> GitRules::recent_versions(const std::string& path) const {
  constexpr int commits_max = 500;
  constexpr std::size_t versions_max = 8;
  git_repository* const repository = repository_.get();
  const std::filesystem::path whole_path = prefix_ / path;
  std::vector<std::string> versions;
  const auto walk = made_by(git_revwalk_new, git_revwalk_free, repository);
  if (git_repository_path(repository) == nullptr || !walk || git_revwalk_push_head(walk.get()) != 0)
    return versions;

  std::set<std::string> seen;
  git_oid id;
  for (int count = 0;
       count < commits_max && versions.size() < versions_max && git_revwalk_next(&id, walk.get()) == 0;
       ++count) {
    const auto commit = made_by(git_object_lookup, git_object_free, repository, &id, GIT_OBJECT_COMMIT);
    if (!commit) break;
    const auto found =
        made_by(git_object_lookup_bypath, git_object_free, commit.get(), whole_path.c_str(), GIT_OBJECT_BLOB);
    if (!found || !seen.insert(git_oid_tostr_s(git_object_id(found.get()))).second) continue;
    git_buf bytes{};
    if (git_blob_filter(&bytes, reinterpret_cast<git_blob*>(found.get()), whole_path.c_str(), nullptr) == 0)
      versions.emplace_back(bytes.ptr, bytes.size);
    git_buf_dispose(&bytes);
  }
  return versions;
}

}  // namespace cotile::cli
