#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/map/core/geometry.hpp"
#include "cotile/v1/review.pb.h"

namespace cotile {

// A merge brings their changes into ours.
enum class Side : std::uint8_t { neither, theirs, ours };

// Settles conflicts as the user has asked, and lists the others.
class Conflicts {
 public:
  explicit Conflicts(Side preferred, std::map<std::string, Side> choices = {})
      : preferred_(preferred), choices_(std::move(choices)) {}

  // Whether their side wins. `what` ends a sentence that starts with "Both sides changed".
  bool takes_theirs(const std::string& key, const std::string& what, std::optional<CellRect> cells = {});
  // At most 1,000.
  [[nodiscard]] const std::vector<v1::Conflict>& unsettled() const { return unsettled_; }

 private:
  Side preferred_;
  std::map<std::string, Side> choices_;
  std::vector<v1::Conflict> unsettled_;
};

}  // namespace cotile
