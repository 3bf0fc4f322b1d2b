#pragma once

// Finding a file by a path that was written on another system.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cotile {

// The same for all spellings of a path that Windows or macOS takes as one: in any letter case, and with
// accents composed or not.
std::string folded_path(std::string_view path);

class PathIndex {
 public:
  PathIndex() = default;
  explicit PathIndex(std::span<const std::string> paths);

  void add(const std::string& path) { by_folded_.emplace(folded_path(path), path); }
  // The path itself if it is there, and otherwise another spelling of it.
  [[nodiscard]] std::optional<std::string> find(const std::string& path) const;

 private:
  std::multimap<std::string, std::string> by_folded_;
};

}  // namespace cotile
