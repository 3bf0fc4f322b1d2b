#pragma once

#include <cstddef>
#include <functional>
#include <variant>

#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"

namespace cotile {

struct OutlineEntity {
  friend auto operator<=>(OutlineEntity, OutlineEntity) = default;
};

struct ChunkEntity {
  LayerId layer{};
  ChunkPosition position;

  friend auto operator<=>(ChunkEntity, ChunkEntity) = default;
};

// A part of a map that has a log of its own. Its state is what the live entries of that log give. Each
// alternative has an EntityType, and the order here is the order in which long edits take them.
using Entity = std::variant<OutlineEntity, ChunkEntity, ObjectId>;

// For std::visit.
template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

}  // namespace cotile

template <>
struct std::hash<cotile::OutlineEntity> {
  std::size_t operator()(cotile::OutlineEntity /*only one*/) const noexcept { return 0; }
};

template <>
struct std::hash<cotile::ChunkEntity> {
  std::size_t operator()(cotile::ChunkEntity chunk) const noexcept {
    return std::hash<cotile::ChunkPosition>{}(chunk.position) ^ (std::size_t{raw(chunk.layer)} << 32U);
  }
};
