#include "common/map/grid/runs.hpp"

#include <bit>
#include <cstdint>
#include <cstring>

namespace cotile {

// Checkpoints spend most of their time here, so it compares 8 at once.
std::size_t run_length(std::span<const TerrainId> terrains) {
  static_assert(std::endian::native == std::endian::little);
  const std::uint64_t all_the_same = raw(terrains.front()) * std::uint64_t{0x0101'0101'0101'0101};
  std::size_t length = 0;
  for (std::uint64_t eight = 0; length + sizeof(eight) <= terrains.size(); length += sizeof(eight)) {
    std::memcpy(&eight, &terrains[length], sizeof(eight));
    if (eight != all_the_same)
      return length + static_cast<std::size_t>(std::countr_zero(eight ^ all_the_same) / 8);
  }
  while (length < terrains.size() && terrains[length] == terrains.front()) ++length;
  return length;
}

void put_runs(std::string& out, std::span<const TerrainId> terrains) {
  constexpr std::size_t batch_bytes = 1'024;
  ByteBuffer<batch_bytes + varint_bytes_max + 1> batch;
  while (!terrains.empty()) {
    const std::size_t length = run_length(terrains);
    put_run(batch, length, terrains.front());
    terrains = terrains.subspan(length);
    if (batch.view().size() < batch_bytes && !terrains.empty()) continue;
    out.append(batch.view());
    batch.clear();
  }
}

}  // namespace cotile
