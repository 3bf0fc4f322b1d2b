#include <memory>

#include <gtest/gtest.h>

#include "server/room/broadcast/committed_state.hpp"

namespace cotile {
namespace {

TEST(ChecksumParts, TheLargestMapsComeInBandsOfRows) {
  constexpr ChunkRect all{0, 0, 256, 256};
  Map map;
  map.set_outline(
      {.bounds = cells_of(all), .tile = {8, 8}, .layers = {{LayerId{1}, "a"}, {LayerId{2}, "b"}}});
  const auto painted = std::make_shared<Chunk>(TerrainId{1});
  for (const Layer& layer : map.outline.layers) {
    for_each_point(all, [&](ChunkPosition position) { map.tiles.at(layer.id).replace(position, painted); });
  }

  CommittedState committed(map, 1);
  const ChunkRect first = committed.rows_for_one_frame(all);
  EXPECT_EQ(first, (ChunkRect{0, 0, 256, 205}));
  const ChunkRect rest{0, first.bottom(), 256, 256 - first.bottom()};
  EXPECT_EQ(committed.rows_for_one_frame(rest), rest);
}

}  // namespace
}  // namespace cotile
