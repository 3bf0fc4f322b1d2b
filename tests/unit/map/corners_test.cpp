#include <memory>
#include <string>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/map/grid/delta.hpp"
#include "common/map/map.hpp"
#include "common/map/tools/brush.hpp"
#include "tests/unit/map/model.hpp"

namespace cotile::model {
namespace {

using namespace std::string_literals;

constexpr std::int32_t corner_count = chunk_corners * chunk_corners;
constexpr CornerRect whole_chunk{0, 0, chunk_corners, chunk_corners};
constexpr LayerId ground{1};

std::string run(std::uint64_t count, TerrainId terrain) {
  std::string bytes;
  put_varint(bytes, count);
  return bytes + static_cast<char>(terrain);
}

// Patches that often lie on the chunk's edges.
Chunk scribbled(Chunk chunk) {
  for (std::int32_t patches = pick(0, 6); patches > 0; --patches) {
    const CornerRect patch{pick(-8, chunk_cells), pick(-8, chunk_cells), pick(1, 20), pick(1, 20)};
    const TerrainId terrain = pick_terrain();
    for_each_point(intersection(patch, whole_chunk), [&](Corner corner) { chunk.set(corner, terrain); });
  }
  return chunk;
}

std::vector<TerrainId> listed(const Chunk& chunk) {
  std::vector<TerrainId> terrains;
  for_each_point(whole_chunk, [&](Corner corner) { terrains.push_back(chunk.at(corner)); });
  return terrains;
}

std::string deltas_between(const Chunk& before, const Chunk& after) {
  std::string packed;
  append_deltas(packed, ground, {0, 0}, before, after);
  return packed;
}

bool is_readable(const std::string& packed) {
  return for_each_delta(packed, [](const Delta&) {});
}

RC_GTEST_PROP(Chunks, SurviveEncodingInRunsThatAreAsLongAsTheyCanBe, ()) {
  const Chunk chunk = scribbled(Chunk(pick_terrain()));
  const std::string runs = chunk.encode();
  RC_ASSERT(listed(Chunk::decode(runs).value()) == listed(chunk));

  int previous = -1;
  for (ByteReader reader(runs); !reader.done();) {
    reader.varint();
    const int terrain = reader.byte();
    RC_ASSERT(terrain != previous);
    previous = terrain;
  }
}

TEST(Chunks, AreEqualByTheirCornersHoweverTheyCameToHoldThem) {
  Chunk painted(sand);
  painted.set({64, 64}, grass);
  EXPECT_NE(painted, Chunk(sand));
  EXPECT_NE(painted.checksum(), Chunk(sand).checksum());
  EXPECT_TRUE(painted.holds(grass));
  EXPECT_FALSE(painted.holds_only(sand));

  painted.set({64, 64}, sand);
  EXPECT_EQ(painted, Chunk(sand));
  EXPECT_EQ(Chunk(sand), painted);
  EXPECT_EQ(painted.encode(), "\x81\x21\x02");
  EXPECT_FALSE(painted.holds(grass));
}

TEST(Chunks, HaveTheChecksumThatTheProtocolStates) {
  EXPECT_EQ(Chunk(grass).checksum(), 0x7DC264E2U);  // FNV-1a of 81 21 01.
}

TEST(Chunks, RefuseRunsThatDoNotGiveEveryCornerOneTerrain) {
  for (const std::string& runs : {
           ""s,
           run(corner_count - 1, grass),
           run(corner_count + 1, grass),
           run(corner_count, grass) + run(1, grass),
           run(0, sand) + run(corner_count, grass),
           run(1, skipped_corner) + run(corner_count - 1, grass),
           run(1, grass) + run(UINT64_MAX, grass),
           "\x81\x21"s,
           std::string(12, '\xFF'),
       }) {
    EXPECT_EQ(Chunk::decode(runs), std::nullopt) << testing::PrintToString(runs);
  }
}

TEST(Chunks, KeepWhatAWriteSkipsAndWhatCameBeforeItsFault) {
  Chunk chunk(sand);
  EXPECT_FALSE(chunk.write(run(66, skipped_corner) + run(1, grass) + run(corner_count, grass)));
  Chunk expected(sand);
  expected.set({1, 1}, grass);
  EXPECT_EQ(chunk, expected);
}

TEST(Footprints, GiveAChunkThatTheyCoverWholeASingleRun) {
  std::map<ChunkPosition, std::string> shares;
  for_each_chunk(rectangle_footprint({0, 0, 64, 64}, grass, everywhere).value(),
                 [&](ChunkPosition position, Runs runs) { shares[position] = runs; });
  EXPECT_EQ(shares.size(), 9U);
  EXPECT_EQ((shares[{0, 0}]), run(corner_count, grass));
  EXPECT_EQ((shares[{1, 1}]), run(1, grass));
}

RC_GTEST_PROP(Footprints, GoOnceToEveryChunkThatHoldsOneOfTheirCorners, ()) {
  Footprint footprint;
  for (std::int32_t y = pick_near_border(2); y < 70; y += pick(0, 1) == 0 ? 1 : pick(62, 66)) {
    for (std::int32_t x = pick_near_border(2); x < 70; x = footprint.back().end + (pick(0, 3) * 31)) {
      footprint.push_back({y, x, x + pick(1, 70), pick_terrain()});
    }
  }
  std::map<ChunkPosition, Chunk> expected;
  for (const auto& entry : corners_in(footprint)) {
    const Corner corner = entry.first;
    for_each_point(chunks_touching(CellRect{corner.x - 1, corner.y - 1, 2, 2}), [&](ChunkPosition position) {
      Chunk& chunk = expected.try_emplace(position, last_terrain).first->second;
      chunk.set({corner.x - cells_of(position).x, corner.y - cells_of(position).y}, entry.second);
    });
  }

  std::map<ChunkPosition, Chunk> written;
  for_each_chunk(footprint, [&](ChunkPosition position, Runs runs) {
    RC_ASSERT(!written.contains(position));
    RC_ASSERT(written.try_emplace(position, last_terrain).first->second.write(runs));
  });
  RC_ASSERT(written == expected);
}

RC_GTEST_PROP(Deltas, TurnBeforeIntoAfterAndNameEachChangedCornerOfEachCellOnce, ()) {
  const ChunkPosition position{pick(-3, 3), pick(-3, 3)};
  const Chunk before = scribbled(Chunk(pick_terrain()));
  const Chunk after = scribbled(pick(0, 9) == 0 ? Chunk(pick_terrain()) : before);
  std::string packed;
  append_deltas(packed, ground, position, before, after);

  Chunk replica = before;
  std::map<Cell, unsigned> named;
  RC_ASSERT(for_each_delta(packed, [&](const Delta& delta) {
    RC_ASSERT(delta.layer == ground);
    RC_ASSERT(delta.chunk() == position);
    apply(delta, replica);
    std::size_t index = 0;
    for_each_point(delta.cells, [&](Cell cell) {
      const unsigned byte = static_cast<unsigned char>(delta.masks[index / 2]);
      named[{cell.x - cells_of(position).x, cell.y - cells_of(position).y}] +=
          index % 2 == 0 ? byte % 16 : byte / 16;
      ++index;
    });
  }));
  RC_ASSERT(listed(replica) == listed(after));

  std::map<Cell, unsigned> changed;
  for_each_point(cells_of(ChunkPosition{}), [&](Cell cell) {
    for (unsigned bit = 0; bit < 4; ++bit) {
      if (before.at(cell)[bit] != after.at(cell)[bit]) changed[cell] |= 1U << bit;
    }
  });
  std::erase_if(named, [](const auto& entry) { return entry.second == 0; });
  RC_ASSERT(named == changed);
}

TEST(Deltas, SpellOneCornerAsTheProtocolStatesAndNoChangeAsNothing) {
  Chunk after(no_terrain);
  EXPECT_EQ(deltas_between(Chunk(no_terrain), after), "");
  after.set({3, 5}, sand);
  EXPECT_EQ(deltas_between(Chunk(no_terrain), after), "\x01\x02\x04\x08\x02\x02\x48\x12");
}

TEST(Deltas, CostNothingForTheDistanceBetweenTwoStrokes) {
  for (const Corner far : {Corner{60, 3}, Corner{60, 4}, Corner{3, 60}, Corner{60, 60}}) {
    Chunk after(no_terrain);
    after.set({3, 3}, grass);
    after.set(far, grass);
    EXPECT_EQ(deltas_between(Chunk(no_terrain), after).size(), 16U);
  }
}

TEST(Deltas, OfAMovingDiamondAverageAtMost21Bytes) {
  constexpr std::int32_t steps = 50;
  TileLayer layer(no_terrain);
  std::size_t bytes = 0;
  for (std::int32_t step = 0; step < steps; ++step) {
    const Chunk before = layer.chunk({0, 0});
    const Corner at{5 + step, 5 + (step / 2)};
    layer.write(brush_footprint({BrushShape::diamond, 5, grass}, at, at, everywhere).value());
    bytes += deltas_between(before, layer.chunk({0, 0})).size();
  }
  EXPECT_LE(bytes, 21U * steps);
}

TEST(Deltas, AreRefusedIfTheyAreCutShortOrLeaveTheirChunk) {
  const std::string whole = "\x01\x02\x04\x08\x02\x02\x48\x12";
  EXPECT_TRUE(is_readable(whole));
  for (std::size_t size = 1; size < whole.size(); ++size) EXPECT_FALSE(is_readable(whole.substr(0, size)));
  EXPECT_FALSE(is_readable("\x01\x02\x7E\x08\x02\x02\x48\x12")) << "columns 63 and 64";
  EXPECT_FALSE(is_readable("\x01\x02\x04\x01\x02\x02\x48\x12")) << "rows -1 and 0";
  EXPECT_FALSE(is_readable("\x01\xFF\x01\x04\x08\x02\x02\x48\x12")) << "terrain 255";
  EXPECT_FALSE(is_readable("\x01\x02\x04\x08\x00\x02"s)) << "no width";
  EXPECT_FALSE(is_readable("\x01\x02\xFE\xFF\xFF\xFF\x0F\x08\x01\x01\x01")) << "the largest x";
}

TEST(TileLayers, ShareChunksWithTheirCopiesUntilOneWrites) {
  TileLayer layer(sand);
  layer.write({{5, 5, 6, grass}, {5, 70, 71, grass}});
  const TileLayer copy = layer;
  layer.write({{6, 5, 6, grass}});

  EXPECT_EQ(layer.at(Corner{5, 6}), grass);
  EXPECT_EQ(copy.at(Corner{5, 6}), sand);
  EXPECT_EQ(&layer.chunk({1, 0}), &copy.chunk({1, 0}));

  const Chunk* unshared = &layer.chunk({0, 0});
  EXPECT_EQ(&layer.edit({0, 0}), unshared);
}

TEST(TileLayers, FreeAChunkThatIsReplacedByTheirBaseTerrain) {
  TileLayer layer(sand);
  layer.replace({-1, 0}, std::make_shared<Chunk>(grass));
  EXPECT_EQ(layer.at(Corner{-1, 0}), grass);
  layer.replace({-1, 0}, std::make_shared<Chunk>(sand));
  EXPECT_EQ(layer.share({-1, 0}), nullptr);
  EXPECT_EQ(layer.at(Corner{-1, 0}), sand);
}

TEST(Maps, KeepThePaintOfALayerWhileItIsRemoved) {
  const Outline outline{.layers = {{.id = ground, .base = sand}}};
  Map map;
  map.set_outline(outline);
  map.tiles.at(ground).write({{0, 0, 1, grass}});
  map.set_outline({});
  map.set_outline(outline);
  EXPECT_EQ(map.tiles.at(ground).at(Cell{0, 0}), (CellCorners{grass, sand, sand, sand}));
}

}  // namespace
}  // namespace cotile::model
