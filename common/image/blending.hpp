#pragma once

#include "common/image/image.hpp"
#include "common/view/render_options.hpp"

namespace cotile {

// `top` laid over `bottom`, as CSS's Compositing and Blending defines each mode.
Rgba blended(Rgba top, Rgba bottom, Blend mode);

}  // namespace cotile
