#include "client/cli/sync/git.hpp"

#include <stdexcept>

#include <git2.h>
#include <git2/sys/repository.h>

namespace cotile::cli {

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

}  // namespace cotile::cli
