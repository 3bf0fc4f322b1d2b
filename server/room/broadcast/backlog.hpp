#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/map/core/geometry.hpp"

namespace cotile {

// The chunks that one client is owed. However far it falls behind, this is a byte for each chunk of its area,
// and nothing once it has caught up.
class Backlog {
 public:
  enum class Debt : std::uint8_t {
    none,
    unless_empty,  // It is new to the client, which assumes that it is empty.
    always,
  };

  struct Item {
    ChunkPosition position;
    Debt debt = Debt::none;
  };

  [[nodiscard]] ChunkRect area() const { return area_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] bool owes(ChunkPosition position) const { return debt_at(position) != Debt::none; }

  // Keeps the debts that lie in the new area, and adds its new chunks.
  void move_to(ChunkRect area);
  // What lies outside the area is ignored.
  void add(ChunkRect chunks);
  // Goes round the area, so that a chunk that keeps changing cannot starve the others.
  Item take_next();

 private:
  [[nodiscard]] Debt debt_at(ChunkPosition position) const;
  [[nodiscard]] std::size_t index_of(ChunkPosition position) const;
  void set(ChunkPosition position, Debt debt);

  ChunkRect area_;
  std::vector<Debt> debts_;
  std::size_t count_ = 0;
  std::size_t next_ = 0;
};

}  // namespace cotile
