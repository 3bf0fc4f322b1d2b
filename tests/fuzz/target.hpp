#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cotile::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string_view name;
  // It catches only what the product's caller would. Any other exception is a finding.
  std::function<void(std::string_view input)> run;
  std::function<Inputs()> seeds;
  // For formats in which changing bytes at random seldom gets past the parser. May be empty.
  std::function<std::string(std::string_view input, std::uint32_t seed)> mutate;
};

std::vector<Target> frame_targets();
std::vector<Target> record_targets();
std::vector<Target> import_targets();

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

}  // namespace cotile::fuzz
