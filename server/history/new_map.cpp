#include "cotile/history/new_map.hpp"

#include <string>
#include <utility>

#include "cotile/history/contents.hpp"
#include "cotile/history/log.hpp"

namespace cotile {

Commit first_commit(const Map& map, UnixMs now) {
  const Contents contents(map);
  stored::Checkpoint checkpoint;
  contents.for_each_subject([&](const Subject& subject) {
    stored::SubjectBytes state;
    state.set_subject(key_of(subject));
    state.set_data(contents.encode_state(subject));
    if (state.data().empty()) return;
    *checkpoint.add_logs() = state;
    *checkpoint.add_states() = std::move(state);
  });
  const stored::OutlineRecord& outline = contents.outline_record();
  return {.modified_ms = now,
          .shape = MapShape{outline.bounds(), outline.tile()},
          .content = std::move(checkpoint)};
}

}  // namespace cotile
