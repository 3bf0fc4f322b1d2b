#include "common/formats/core/paths.hpp"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

namespace cotile {

std::string folded_path(std::string_view path) {
  UErrorCode status = U_ZERO_ERROR;
  std::string folded;
  icu::Normalizer2::getNFKCCasefoldInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(path), status)
      .toUTF8String(folded);
  return folded;
}

PathIndex::PathIndex(std::span<const std::string> paths) {
  for (const std::string& path : paths) add(path);
}

std::optional<std::string> PathIndex::find(const std::string& path) const {
  const auto [first, end] = by_folded_.equal_range(folded_path(path));
  for (auto next = first; next != end; ++next) {
    if (next->second == path) return path;
  }
  return first == end ? std::nullopt : std::optional(first->second);
}

}  // namespace cotile
