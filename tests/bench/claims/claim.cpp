#include "claim.hpp"

#include <algorithm>

namespace cotile::claims {

double percentile(std::vector<double> samples, int percent) {
  require(!samples.empty(), "Nothing was measured.");
  std::ranges::sort(samples);
  return samples[((samples.size() * static_cast<std::size_t>(percent)) - 1) / 100];
}

}  // namespace cotile::claims
