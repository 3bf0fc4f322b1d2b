#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>

#include "common/image/image.hpp"
#include "common/map/core/geometry.hpp"
#include "common/map/map.hpp"
#include "common/view/draw_list.hpp"

namespace cotile {

// A map of 2,048 cells a side at 32 pixels a tile.
inline constexpr std::int64_t render_pixels_max = std::int64_t{65'536} * 65'536;

// Called once in a render for each visible image.
using LoadImage = std::function<Image(const ImageId&)>;

// Throws ImageError for a view that is empty, too large or too far from 0,0. Both render functions call it.
// Call it earlier to fail before fetching a map or creating a file.
void check_view(PixelRect view);

// Draws a rectangle of map pixels, transparent where nothing is. It always equals that crop of any larger
// view.
Image render(const Map& map, PixelRect view, const LoadImage& load);

// Its target is in the screen's pixels, and may reach beyond them.
void draw_on(Image& screen, const Image& art, const Draw& draw);

// Like render(), but writes a PNG in bands, so that memory stays bounded. `progress` gets the number of rows
// drawn.
void render_png(std::ostream& out, const Map& map, PixelRect view, const LoadImage& load,
                const std::function<void(std::int32_t rows)>& progress = {});

}  // namespace cotile
