#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

namespace cotile::simulation {

// The only source of chance. It avoids the standard distributions, which differ between libraries.
// Roll once in a statement, or inside braces: compilers evaluate arguments in different orders.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  int between(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<std::uint32_t>(high - low + 1));
  }
  bool one_in(int chances) { return between(1, chances) == 1; }

  template <typename Choices>
  auto& one_of(Choices& choices) {
    return choices[engine_() % std::size(choices)];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace cotile::simulation
