#include "common/merge/conflicts.hpp"

#include "common/wire/convert.hpp"

namespace cotile {

bool Conflicts::takes_theirs(const std::string& key, const std::string& what, std::optional<CellRect> cells) {
  constexpr std::size_t listed_max = 1'000;
  const auto chosen = choices_.find(key);
  const Side side = chosen != choices_.end() && chosen->second != Side::neither ? chosen->second : preferred_;
  if (side == Side::neither && unsettled_.size() < listed_max) {
    v1::Conflict& conflict = unsettled_.emplace_back();
    conflict.set_key(key);
    conflict.set_message("Both sides changed " + what + '.');
    if (cells) *conflict.mutable_cells() = to_message(*cells);
  }
  return side == Side::theirs;
}

}  // namespace cotile
