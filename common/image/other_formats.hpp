#pragma once

#include <string>

namespace cotile {

// A JPEG, GIF or BMP file as a PNG file. Of an animated GIF it takes the first frame. Any other bytes are
// returned as they are. Throws ImageError.
std::string as_png(std::string bytes);

}  // namespace cotile
