#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

struct git_repository;

namespace cotile::cli {

// What git says of a folder, which need not be in a repository.
class GitRules {
 public:
  // The folder's path is canonical.
  explicit GitRules(const std::filesystem::path& folder);

  // The path counts from the folder. That of a folder ends with a slash.
  [[nodiscard]] bool ignores(const std::string& path) const;
  // Whether a checkout, a merge or the like is changing the files just now.
  [[nodiscard]] bool is_at_work() const;
  // The contents that the file had in the latest commits, as a checkout would give them.
  [[nodiscard]] std::vector<std::string> recent_versions(const std::string& path) const;

 private:
  std::unique_ptr<git_repository, void (*)(git_repository*)> repository_;
  std::filesystem::path prefix_;  // The folder's path in the repository.
};

}  // namespace cotile::cli
