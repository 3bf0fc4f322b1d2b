#include "server/room/broadcast/samples.hpp"

#include <cstddef>
#include <utility>

#include "common/map/grid/chunk_rows.hpp"

namespace cotile {

SampleRect samples_within(CornerRect corners, std::int32_t step) {
  const auto first_from = [step](std::int32_t corner) { return floor_divide(corner - 1, step) + 1; };
  const std::int32_t left = first_from(corners.x);
  const std::int32_t top = first_from(corners.y);
  const SampleRect samples{left, top, first_from(corners.right()) - left, first_from(corners.bottom()) - top};
  return samples.empty() ? SampleRect{} : samples;
}

std::vector<TerrainId> take_samples(const TileLayer& layer, SampleRect samples, std::int32_t step) {
  if (samples.empty()) return {};
  std::vector<TerrainId> terrains(static_cast<std::size_t>(samples.area()), layer.base());

  // A chunk leaves the corners of its far borders to its neighbours, which hold them too.
  const auto sample_chunk = [&](ChunkPosition position, const Chunk& chunk) {
    const CellRect cells = cells_of(position);
    const SampleRect share = samples_within({cells.x, cells.y, cells.width, cells.height}, step);
    const ChunkRows rows(chunk);
    for_each_point(intersection(share, samples), [&](Point<unit::Samples> sample) {
      const auto index =
          static_cast<std::size_t>(((sample.y - samples.y) * samples.width) + sample.x - samples.x);
      terrains[index] =
          rows[(sample.y * step) - cells.y][static_cast<std::size_t>((sample.x * step) - cells.x)];
    });
  };

  const ChunkRect area =
      chunks_touching({samples.x * step, samples.y * step, ((samples.width - 1) * step) + 1,
                       ((samples.height - 1) * step) + 1});
  const TileLayer::Chunks& stored = layer.chunks();
  if (std::cmp_less(stored.size(), area.area())) {
    for (const auto& [position, chunk] : stored) {
      if (area.contains(position)) sample_chunk(position, *chunk);
    }
  } else {
    for_each_point(area, [&](ChunkPosition position) {
      if (const auto found = stored.find(position); found != stored.end())
        sample_chunk(position, *found->second);
    });
  }
  return terrains;
}

}  // namespace cotile
