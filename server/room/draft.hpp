#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string_view>

#include "cotile/proto/edits.hpp"
#include "cotile/room/contents.hpp"
#include "cotile/room/journal.hpp"
#include "cotile/room/reversal.hpp"
#include "cotile/store/records.hpp"

namespace cotile {

// Who makes an edit, and as part of what.
struct Authorship {
  MemberId member = 0;
  GestureId gesture = no_gesture;  // The gesture to join, if any.
  std::string_view run;
  UnixMs now = 0;
};

// What became of an accepted edit.
struct Accepted {
  GestureId gesture = no_gesture;
  std::int64_t corners = 0;  // How many it covered.
  ObjectId chosen_id{};      // For an object that was placed without one.
};

// The newest state of a map, ahead of the disk, and the journal that leads to it. Edits are decided against
// this state; clients see only the feed's.
class Draft {
 public:
  // Replays the journal over the last checkpoint.
  explicit Draft(const StoredMap& stored);

  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] const Journal& journal() const { return journal_; }
  [[nodiscard]] Revision revision() const { return revision_; }
  [[nodiscard]] UnixMs modified_ms() const { return modified_ms_; }  // 0 if not since it was opened.

  // Any edit of corners, objects or the outline. Throws Refused, having changed nothing.
  // `image_size` is that of image_named_by(edit).
  Accepted apply(const v1::Edit& edit, const Authorship& authorship, PixelSize image_size);

  // False if the map looks as it did.
  bool apply(const Reversal& reversal, MemberId member, UnixMs now);

  stored::Batch take_batch() { return journal_.take_batch(); }
  stored::Checkpoint take_checkpoint(const std::set<GestureId>& open_gestures) {
    return journal_.take_checkpoint(contents_, open_gestures);
  }

 private:
  void replay(const stored::Batch& batch);

  Accepted write_corners(const v1::Edit& edit, const Authorship& authorship);
  Accepted write_object(const v1::Edit& edit, const Authorship& authorship);
  Accepted write_outline(const v1::Edit& edit, const Authorship& authorship, PixelSize image_size);
  [[nodiscard]] ObjectId unused_object_id() const;

  // From here on the edit cannot be refused: it has a revision and a gesture.
  v1::Gesture& accept(const v1::Edit& edit, const Authorship& authorship);
  void write(const Subject& subject, const v1::Gesture& gesture, std::string_view payload);

  Contents contents_;
  Journal journal_;
  Revision revision_;
  UnixMs modified_ms_ = 0;
};

}  // namespace cotile
