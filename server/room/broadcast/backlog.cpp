#include "server/room/broadcast/backlog.hpp"

#include <algorithm>
#include <utility>

namespace cotile {

void Backlog::move_to(ChunkRect area) {
  const Backlog before = std::exchange(*this, {});
  area_ = area;
  // The client may hold an object that has gone, and keep it because it reaches into the new chunks.
  const bool is_out_of_date = std::ranges::find(before.debts_, Debt::always) != before.debts_.end();
  const Debt for_new_chunks = is_out_of_date ? Debt::always : Debt::unless_empty;
  for_each_point(area, [&](ChunkPosition position) {
    const Debt debt = before.area_.contains(position) ? before.debt_at(position) : for_new_chunks;
    if (debt != Debt::none) set(position, debt);
  });
}

void Backlog::add(ChunkRect chunks) {
  for_each_point(intersection(chunks, area_), [&](ChunkPosition position) { set(position, Debt::always); });
}

Backlog::Item Backlog::take_next() {
  while (debts_[next_] == Debt::none) next_ = (next_ + 1) % debts_.size();
  const auto index = static_cast<std::int32_t>(next_);
  const Item item{{area_.x + (index % area_.width), area_.y + (index / area_.width)},
                  std::exchange(debts_[next_], Debt::none)};
  next_ = (next_ + 1) % debts_.size();
  if (--count_ == 0) debts_ = std::vector<Debt>();
  return item;
}

Backlog::Debt Backlog::debt_at(ChunkPosition position) const {
  return !empty() && area_.contains(position) ? debts_[index_of(position)] : Debt::none;
}

std::size_t Backlog::index_of(ChunkPosition position) const {
  const std::int32_t index = ((position.y - area_.y) * area_.width) + (position.x - area_.x);
  return static_cast<std::size_t>(index);
}

void Backlog::set(ChunkPosition position, Debt debt) {
  debts_.resize(static_cast<std::size_t>(area_.area()));
  if (std::exchange(debts_[index_of(position)], debt) == Debt::none) ++count_;
}

}  // namespace cotile
