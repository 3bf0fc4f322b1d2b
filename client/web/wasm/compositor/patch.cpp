#include "client/web/wasm/compositor/patch.hpp"

#include <cstddef>
#include <utility>

namespace cotile::web {
namespace {

// It bounds the memory of a patch in which many still and animated layers take turns.
constexpr std::ptrdiff_t flattened_max = 3;

void lay_graphic(Graphic& graphic, PixelRect target, Graphics& graphics, Bitmap& bottom) {
  if (const Bitmap* bitmap = graphics.bitmap_of(graphic, {target.width, target.height}))
    lay(*bitmap, bottom, {target.x, target.y}, graphic.draw.blend);
}

std::uint64_t next_frame_ms(const PlacedGraphic& placed, AnimationTime time) {
  return time && placed.remaining_ms != 0 ? *time + placed.remaining_ms : never_ms;
}

}  // namespace

void Patch::reset(PixelSize size) {
  *this = {};
  size_ = size;
}

void Patch::add(const PlacedGraphic& placed, PixelRect target, Graphics& graphics, AnimationTime time) {
  // Any other blend mode needs all that lies below it.
  const bool blends_with_steps = !steps_.empty() && placed.graphic->draw.blend != Blend::normal;
  if (placed.frames != nullptr || blends_with_steps) {
    add_step(placed, target, graphics, time);
  } else {
    lay_graphic(*placed.graphic, target, graphics, top());
  }
  if (placed.remaining_ms != 0 && placed.frames == nullptr)
    contents_until_ms_ = std::min(contents_until_ms_, next_frame_ms(placed, time));
}

void Patch::add_step(const PlacedGraphic& placed, PixelRect target, Graphics& graphics, AnimationTime time) {
  const auto holds_bitmap = [](const Step& step) { return !step.below.pixels.empty(); };
  if (std::ranges::count_if(steps_, holds_bitmap) == flattened_max) {
    Bitmap all;
    compose(all, graphics, time);
    forget_graphics();
    top_ = std::move(all);
  }
  steps_.push_back({std::exchange(top_, {}), placed, target});
}

void Patch::compose(Bitmap& picture, Graphics& graphics, AnimationTime time) {
  const auto lay_flattened = [&](const Bitmap& flattened) {
    if (!flattened.pixels.empty()) lay(flattened, picture, {}, Blend::normal);
  };
  picture.reset(size_);
  frame_until_ms_ = never_ms;
  for (auto& [below, placed, target] : steps_) {
    lay_flattened(below);
    if (placed.frames != nullptr) {
      graphics.animate(placed, time);
      frame_until_ms_ = std::min(frame_until_ms_, next_frame_ms(placed, time));
    }
    lay_graphic(*placed.graphic, target, graphics, picture);
  }
  lay_flattened(top_);
  if (frame_until_ms_ == never_ms) forget_graphics();
}

void Patch::forget_graphics() {
  contents_until_ms_ = until_ms();
  frame_until_ms_ = never_ms;
  steps_.clear();
  top_ = {};
}

}  // namespace cotile::web
