#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "client/web/wasm/compositor/graphics.hpp"

namespace cotile::web {

inline constexpr std::uint64_t never_ms = std::numeric_limits<std::uint64_t>::max();

// One tile's area of a block. Whatever lies still between its animated tiles is flattened into one bitmap, so
// the next frame of an animation costs a few layers, however many the map has.
class Patch {
 public:
  // Starts again from nothing.
  void reset(PixelSize size);

  [[nodiscard]] PixelSize size() const { return size_; }
  [[nodiscard]] bool is_blank() const { return steps_.empty() && top_.pixels.empty(); }

  // Back to front. `target` is in the patch's own pixels.
  void add(const PlacedGraphic& placed, PixelRect target, Graphics& graphics, AnimationTime time);

  // Still graphics in the normal blend mode may also be laid straight on this.
  Bitmap& top() {
    if (top_.pixels.empty()) top_.reset(size_);
    return top_;
  }

  // Gives its picture at that time. Unless it is animated, it then forgets all that was added.
  void compose(Bitmap& picture, Graphics& graphics, AnimationTime time);

  // Call it when the graphics that it holds are destroyed.
  void forget_graphics();

  // When it must next be composed, and when it must be reset and filled again before that.
  [[nodiscard]] std::uint64_t until_ms() const { return std::min(frame_until_ms_, contents_until_ms_); }
  [[nodiscard]] std::uint64_t contents_until_ms() const { return contents_until_ms_; }

 private:
  // A graphic that is laid anew for each frame, over what was added between it and the step before.
  struct Step {
    Bitmap below;
    PlacedGraphic placed;
    PixelRect target;
  };

  void add_step(const PlacedGraphic& placed, PixelRect target, Graphics& graphics, AnimationTime time);

  PixelSize size_;
  std::vector<Step> steps_;
  Bitmap top_;  // What was added after the last step. It has no pixels if that is nothing.
  std::uint64_t frame_until_ms_ = never_ms;
  std::uint64_t contents_until_ms_ = never_ms;
};

}  // namespace cotile::web
