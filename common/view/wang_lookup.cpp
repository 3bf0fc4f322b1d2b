#include "common/view/wang_lookup.hpp"

#include <algorithm>

#include "common/map/core/hash.hpp"

namespace cotile {

WangSlots slots_of(const CornerSet::Choice& choice) {
  const auto [top_left, top_right, bottom_left, bottom_right] = choice.corners;
  const auto [top, right, bottom, left] = choice.sides;
  return {top, top_right, right, bottom_right, bottom, bottom_left, left, top_left};
}

WangLookup::WangLookup(const CornerSet& set, const std::vector<Terrain>& stack)
    : set_(&set), shapes_(shapes_over(no_terrain)) {
  for (const CornerSet::Choice& choice : set.choices) by_tile_.emplace(choice.tile, &choice);
  for (const Terrain& terrain : stack) {
    if (std::ranges::count(set.terrains, terrain.id) == 0) continue;
    std::map<Shape, Choices> shapes = shapes_over(terrain.id);
    if (shapes.size() <= shapes_.size()) continue;
    shapes_ = std::move(shapes);
    ground_ = terrain.id;
  }
}

std::optional<WangLookup::Shape> WangLookup::shape_of(const CornerSet::Choice& choice,
                                                      TerrainId ground) const {
  const WangSlots slots = slots_of(choice);
  TerrainId terrain = ground;
  unsigned mask = 0;
  for (unsigned bit = 0; bit < slots.size(); bit += set_->kind == TerrainKind::edge ? 2 : 1) {
    if (slots[bit] == ground) continue;
    if (slots[bit] == no_terrain || (terrain != ground && slots[bit] != terrain)) return std::nullopt;
    terrain = slots[bit];
    mask |= 1U << bit;
  }
  if (reduced(static_cast<Mask>(mask), set_->kind) != mask) return std::nullopt;
  return Shape{terrain, static_cast<Mask>(mask)};
}

std::map<WangLookup::Shape, WangLookup::Choices> WangLookup::shapes_over(TerrainId ground) const {
  std::map<Shape, Choices> shapes;
  for (const CornerSet::Choice& choice : set_->choices) {
    const std::optional<Shape> shape = shape_of(choice, ground);
    if (shape && choice.weight > 0) shapes[*shape].push_back(&choice);
  }
  return shapes;
}

std::size_t WangLookup::missing_shapes(TerrainId terrain) const {
  if (terrain == ground_) return shapes_.contains({ground_, 0}) ? 0 : 1;
  return static_cast<std::size_t>(std::ranges::count_if(masks_of(set_->kind), [&](Mask mask) {
    return !shapes_.contains({mask == 0 ? ground_ : terrain, mask});
  }));
}

const WangLookup::Choices* WangLookup::likest(TerrainId terrain, Mask mask) const {
  const bool is_all_ground = terrain == ground_ || mask == 0;
  const auto exact = shapes_.find(is_all_ground ? Shape{ground_, 0} : Shape{terrain, mask});
  if (exact != shapes_.end()) return &exact->second;
  const Choices* best = nullptr;
  int best_unlikeness = 0;
  for (const auto& [shape, choices] : shapes_) {
    const int next = unlikeness(shape.second, mask, set_->kind);
    if (shape.first != terrain || (best != nullptr && next >= best_unlikeness)) continue;
    best = &choices;
    best_unlikeness = next;
  }
  return best;
}

Tile WangLookup::pick(TerrainId terrain, Mask mask, std::uint64_t hash) const {
  const Choices* choices = likest(terrain, mask);
  if (choices == nullptr) return no_tile;
  return pick_by_weight(*choices, hash, [](const CornerSet::Choice* choice) { return choice->weight; })->tile;
}

bool WangLookup::fits(Tile tile, TerrainId terrain, Mask mask) const {
  const auto choice = by_tile_.find(tile);
  if (choice == by_tile_.end()) return false;
  const WangSlots slots = slots_of(*choice->second);
  unsigned shown = 0;
  for (unsigned bit = 0; bit < slots.size(); ++bit) shown |= slots[bit] == terrain ? 1U << bit : 0;
  return reduced(static_cast<Mask>(shown), set_->kind) ==
         (terrain == ground_ ? full_mask_of(set_->kind) : mask);
}

TerrainId WangLookup::terrain_of(const CornerSet::Choice& choice) const {
  const WangSlots slots = slots_of(choice);
  const auto count_of = [&](TerrainId id) {
    return id == ground_ || id == no_terrain ? 0 : std::ranges::count(slots, id);
  };
  const TerrainId commonest = std::ranges::max(slots, {}, count_of);
  return count_of(commonest) > 0 ? commonest : ground_;
}

}  // namespace cotile
