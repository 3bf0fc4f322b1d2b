#pragma once

// What the clients of one seed did and saw. The audit holds it against what the store ends with.

#include <array>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/bot.hpp"
#include "server/store/records.hpp"
#include "tests/simulation/faults/details.hpp"

namespace cotile::simulation {

// The map lies where four chunks meet. It is resized between these two.
inline constexpr CellRect least_bounds{-4, -4, 8, 8};
inline constexpr CellRect greatest_bounds{-5, -5, 10, 10};
inline constexpr ChunkRect all_chunks{-1, -1, 2, 2};

class BrokenPromise : public std::runtime_error {
 public:
  template <typename... Args>
  explicit BrokenPromise(fmt::format_string<Args...> text, Args&&... args)
      : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

// Some chunks of the map, and the objects on them.
struct Picture {
  // Each chunk has its own copy of the corners on its borders.
  using Corners = std::array<TerrainId, corners_of(greatest_bounds).area()>;

  static std::size_t index_of(Corner corner) {
    constexpr CornerRect all = corners_of(greatest_bounds);
    const std::int32_t index = ((corner.y - all.y) * all.width) + (corner.x - all.x);
    return static_cast<std::size_t>(index);
  }
  static CornerRect corners_in(ChunkPosition chunk) {
    return intersection(corners_of(cells_of(chunk)), corners_of(greatest_bounds));
  }

  CellRect bounds;
  std::map<ChunkPosition, Corners> chunks;
  std::map<ObjectId, double> objects;  // Each one's x.
  Details details;

  friend bool operator==(const Picture&, const Picture&) = default;
};

// A replica that claimed to be complete.
struct Sighting {
  Revision revision = 0;
  ChunkRect area;
  Picture picture;
};

struct Deed {
  v1::Edit edit;
  Revision seen_before = 0;  // The newest that its author had been told of.
};

struct Witness {
  MemberId member = 0;
  // Only the keeper restores versions and reverts runs, whose writes cannot be foretold.
  bool is_keeper = false;
  std::vector<Deed> deeds;
  std::vector<Answer> answers;
  std::vector<Sighting> sightings;
};

struct Story {
  std::vector<Witness> witnesses;
  std::map<std::string, Revision> versions;
};

}  // namespace cotile::simulation
