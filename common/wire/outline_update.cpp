#include "common/wire/outline_update.hpp"

#include "common/wire/convert.hpp"

namespace cotile {

void put_outline_delta(const OutlineDelta& delta, v1::Update& update) {
  *update.mutable_outline() = to_message(delta.outline);
  for (const auto& [list, ends] : delta.kept) {
    v1::Update::Kept& kept = *update.add_kept();
    kept.set_list(list);
    kept.set_first(static_cast<std::uint32_t>(ends.first));
    kept.set_last(static_cast<std::uint32_t>(ends.last));
  }
}

OutlineDelta outline_delta_in(const v1::Update& update) {
  OutlineDelta delta{.outline = from_message(update.outline())};
  for (const v1::Update::Kept& kept : update.kept()) delta.kept[kept.list()] = {kept.first(), kept.last()};
  return delta;
}

}  // namespace cotile
