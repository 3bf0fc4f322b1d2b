#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "tests/bench/claims/stage.hpp"

namespace cotile::claims {

// A person who watches a patch of the map and paints in it 60 times a second.
class Editor {
 public:
  static constexpr CellRect patch{0, 0, 64, 64};

  explicit Editor(const Stage& stage, std::string_view map = Stage::map);

  // Paints during the work and for a moment after it, since the server may finish in the background. Returns
  // each stroke's wait in milliseconds, from when it was due until its acknowledgement.
  std::vector<double> waits_during(const std::function<void()>& work);

 private:
  void hear(const Answer& answer);

  std::int32_t strokes_ = 0;
  std::vector<Clock::time_point> answered_;  // The bot's thread owns these two, except after a flush.
  bool refused_ = false;
  Bot bot_;
};

}  // namespace cotile::claims
