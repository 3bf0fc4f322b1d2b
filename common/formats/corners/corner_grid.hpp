#pragma once

// Files that hold nothing but a terrain for each corner. Everything here throws FormatError.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/formats/core/format.hpp"
#include "common/image/image.hpp"

namespace cotile {

class CornerGrid {
 public:
  struct Kind {
    std::string name;
    Rgba colour;  // The colour of its placeholder art.
  };

  std::int32_t width = 0;  // In corners.

  // Returns the terrain's id, and adds it on top if it is new. Its colour comes from its name unless one is
  // given.
  TerrainId terrain(std::string_view name, std::optional<Rgba> colour = {});
  // Appends the next corner, row by row. An empty name means no terrain.
  void add(std::string_view name) { add(name.empty() ? no_terrain : terrain(name)); }
  void add(TerrainId terrain);

  // A map with the starter layers and sprites. Terrains that have a starter corner terrain's name get its
  // art, and the others a placeholder.
  [[nodiscard]] Import to_map(const KeepImage& keep) const;

 private:
  [[nodiscard]] bool ends_empty() const;

  std::vector<Kind> kinds_;  // By id, from 1.
  std::map<std::string, TerrainId, std::less<>> ids_;
  std::vector<TerrainId> corners_;
};

// Reads a PNG with one pixel for each corner. Each colour is a terrain named by its hex digits, and
// transparent is none.
CornerGrid read_colours(std::string_view png);

}  // namespace cotile
