#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "common/map/core/object.hpp"
#include "common/map/outline.hpp"
#include "common/map/tools/tile_edit.hpp"
#include "cotile/v1/edit.pb.h"

namespace cotile {

// Finds a map's layers, terrains, sprites and tiles for those of a fragment: by id on the map that it came
// from, and elsewhere by name. The outline and the paste must outlive it.
class FragmentMatching {
 public:
  // Throws Refused if the paste names a layer that cannot take it.
  FragmentMatching(const Outline& outline, const v1::Paste& paste, bool by_id);

  // Each of these leaves out what has no match, and notes it.
  const Layer* layer_for(LayerId id, LayerKind kind);
  void translate(TileEdit& edit, TerrainId base, bool on_cells);
  std::optional<Object> translated(Object object);

  // For example: terrain "lava"
  [[nodiscard]] const std::set<std::string>& unmatched() const { return unmatched_; }
  // The fragment's layers that this map lacks, whose contents go to its lowest layer of that kind.
  [[nodiscard]] const std::set<std::string>& rerouted() const { return rerouted_; }

 private:
  // The matches for layers, for terrains or for sprites.
  template <typename Part>
  struct Table {
    std::map<std::uint32_t, const Part*> matches;     // By the fragment's ids.
    std::map<std::uint32_t, std::string_view> names;  // Also by the fragment's ids.

    [[nodiscard]] const Part* find(std::uint32_t id) const;
    [[nodiscard]] std::string describe(std::string_view what, std::uint32_t id) const;
  };

  template <typename Part>
  Table<Part> table_of(const auto& theirs, const std::vector<const Part*>& ours) const;
  [[nodiscard]] const Layer* fallback_layer(LayerKind kind) const;
  std::optional<Tile> tile_for(Tile tile);
  std::optional<std::uint32_t> match_tile_number(std::uint32_t number);

  const Outline& outline_;
  const v1::Fragment& fragment_;
  bool by_id_;
  std::vector<const Layer*> shown_;
  const Layer* chosen_ = nullptr;
  Table<Layer> layers_;
  Table<Terrain> terrains_;
  Table<Sprite> sprites_;
  std::vector<Tileset> their_tilesets_;
  std::map<std::uint32_t, std::optional<std::uint32_t>> tile_numbers_;
  std::set<std::string> unmatched_;
  std::set<std::string> rerouted_;
};

}  // namespace cotile
