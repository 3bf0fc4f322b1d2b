#pragma once

#include <string>

#include <gtest/gtest.h>

#include "client/core/replica.hpp"
#include "common/map/grid/delta.hpp"

namespace cotile {

inline constexpr LayerId ground{1};
inline constexpr LayerId scenery{2};
inline constexpr TerrainId water{1};
inline constexpr TerrainId sand{2};
inline constexpr TerrainId grass{3};

inline Outline two_layers(TerrainId base = water) {
  return {.bounds = {-64, 0, 192, 64},
          .tile = {32, 32},
          .layers = {{.id = ground, .base = base}, {.id = scenery, .kind = LayerKind::scenery}}};
}

inline Footprint dot(Corner corner, TerrainId terrain) {
  return {{corner.y, corner.x, corner.x + 1, terrain}};
}

inline Object house(ObjectId id, double x) {
  return {.id = id, .layer = scenery, .x = x, .y = 10, .width = 96, .height = 96};
}

inline TerrainId terrain_at(const Map& map, Corner corner) {
  return map.tiles.at(ground).at(corner);
}

// A map, and a replica that is told of it as a server would tell it.
class Feed {
 public:
  static constexpr ChunkRect everything{-1, 0, 3, 1};

  Feed() {
    truth.set_outline(two_layers());
    reconnect();
    finish();
    replica.take_changes();
  }

  void reconnect() {
    replica.welcome(truth.outline);
    replica.set_area(everything);
    replica.set_partial(true);
  }

  void send_chunk(ChunkPosition position) {
    replica.clear_chunk(position);
    EXPECT_TRUE(replica.set_tiles({ground, position}, truth.tiles.at(ground).chunk(position).encode()));
    truth.scenery.for_each_touching(pixels_of(cells_of(position), truth.outline.tile),
                                    [&](const Object& object) { replica.put_object(object); });
  }

  void finish() { replica.set_partial(false); }

  void paint(const Footprint& footprint) {
    TileLayer& tiles = truth.tiles.at(ground);
    const TileLayer before = tiles;
    tiles.write(footprint);
    std::string deltas;
    for_each_point(everything, [&](ChunkPosition position) {
      append_deltas(deltas, ground, position, before.chunk(position), tiles.chunk(position));
    });
    EXPECT_TRUE(replica.apply_deltas(deltas));
  }

  void place(const Object& object) {
    truth.scenery.replace(object.id, std::make_shared<Object>(object));
    replica.put_object(object);
  }

  Map truth;
  Replica replica;
};

}  // namespace cotile
