#include "cotile/room/new_map.hpp"

#include <string>
#include <utility>

#include "cotile/room/contents.hpp"
#include "cotile/room/log.hpp"

namespace cotile {

Commit first_commit(const Map& map, UnixMs now) {
  const Contents contents(map);
  stored::Checkpoint checkpoint;
  contents.for_each_subject([&](const Subject& subject) {
    std::string state = contents.encode_state(subject);
    if (state.empty()) return;

    stored::SubjectBytes& log = *checkpoint.add_logs();
    log.set_subject(key_of(subject));
    append_entry(*log.mutable_data(), {.payload = state});

    stored::SubjectBytes& filed = *checkpoint.add_states();
    filed.set_subject(log.subject());
    filed.set_data(std::move(state));
  });
  const stored::OutlineRecord& outline = contents.outline_record();
  return {.modified_ms = now,
          .shape = MapShape{outline.bounds(), outline.tile()},
          .content = std::move(checkpoint)};
}

}  // namespace cotile
