#pragma once

// Writing the runs that chunk.hpp describes.

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

#include "cotile/map/bytes.hpp"
#include "cotile/map/ids.hpp"

namespace cotile {

inline void put_run(std::string& out, std::size_t count, TerrainId terrain) {
  put_varint(out, count);
  out.push_back(static_cast<char>(terrain));
}

// Each run is as long as it can be.
inline void put_runs(std::string& out, std::span<const TerrainId> terrains) {
  for (auto begin = terrains.begin(); begin != terrains.end();) {
    const TerrainId terrain = *begin;
    const auto end = std::find_if(begin, terrains.end(), [=](TerrainId next) { return next != terrain; });
    put_run(out, static_cast<std::size_t>(end - begin), terrain);
    begin = end;
  }
}

}  // namespace cotile
