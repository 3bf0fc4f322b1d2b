#include "server/room/session/inbound_message.hpp"

#include <utility>
#include <vector>

#include "common/wire/refused.hpp"
#include "server/limits/stated_limits.hpp"

namespace cotile {

void InboundMessage::check_pack() const {
  if (!message_->has_pack()) return;
  const auto& uses = message_->pack().uses();
  if (uses.size() % numbers_per_use != 0) {
    throw Refused(v1::Refusal::MALFORMED, "The pack's uses are {} numbers. Give three for each edit.",
                  uses.size());
  }
  if (std::cmp_greater(edit_count(), unacknowledged_edits_max)) {
    throw Refused(v1::Refusal::TOO_LARGE, "The pack has {} uses, and may have {}. Send it in parts.",
                  edit_count(), unacknowledged_edits_max);
  }
  std::vector<bool> used(static_cast<std::size_t>(edits().edits_size()));
  for (int use = 0; use < uses.size(); use += numbers_per_use) {
    const int index = uses[use];
    if (index < 0 || index >= edits().edits_size()) {
      throw Refused(v1::Refusal::MALFORMED, "The pack uses its edit {}, and lists {}. They count from 0.",
                    index, edits().edits_size());
    }
    if (used[static_cast<std::size_t>(index)] && dab_in(edits().edits(index)) == nullptr) {
      throw Refused(v1::Refusal::MALFORMED,
                    "The pack uses its edit {} twice, and that is no dab. List it again.", index);
    }
    used[static_cast<std::size_t>(index)] = true;
  }
}

}  // namespace cotile
