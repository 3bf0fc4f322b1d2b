#include "server/api/mcp/area_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "common/image/thumbnail.hpp"
#include "common/map/projection.hpp"
#include "common/wire/refused.hpp"

namespace cotile::api::mcp {
namespace {

constexpr std::int32_t picture_side_max = 1'024;
constexpr std::int32_t enlarged_side_max = 640;
// Past this size, a thumbnail shows plain colours on a square grid.
constexpr std::int64_t slanted_pixels_max = std::int64_t{4'096} * 4'096;

constexpr Rgba paper{32, 34, 42, 255};
constexpr Rgba ink{255, 255, 255, 255};
constexpr Rgba grid_line{255, 255, 255, 90};

constexpr PixelSize glyph_dots{3, 5};
constexpr std::int32_t dot_pixels = 3;
constexpr std::int32_t glyph_advance = (glyph_dots.width + 1) * dot_pixels;
constexpr std::int32_t label_height = glyph_dots.height * dot_pixels;
constexpr std::int32_t label_gap = 6;

// An octal digit is a row of three dots, from the top.
constexpr std::string_view glyph_characters = "0123456789-,";
constexpr std::array<std::uint16_t, glyph_characters.size()> glyphs{
    075557, 026227, 071747, 071717, 055711, 074717, 074757, 071122, 075757, 075717, 000700, 000024};

void blend_rect(Image& image, PixelRect rect, Rgba colour) {
  for_each_point(intersection(rect, image.rect()),
                 [&](Pixel pixel) { image.at(pixel) = over(colour, image.at(pixel)); });
}

std::int32_t label_width(std::string_view text) {
  return static_cast<std::int32_t>(text.size()) * glyph_advance;
}

void write_label(Image& image, Pixel at, std::string_view text) {
  blend_rect(image, grown(PixelRect{at.x, at.y, label_width(text) - dot_pixels, label_height}, 2), paper);
  for (const char character : text) {
    const unsigned glyph = glyphs.at(glyph_characters.find(character));
    for_each_point(PixelRect{0, 0, glyph_dots.width, glyph_dots.height}, [&](Pixel dot) {
      const int bit = (glyph_dots.width * (glyph_dots.height - dot.y)) - 1 - dot.x;
      if (((glyph >> bit) & 1U) == 0) return;
      blend_rect(image, {at.x + (dot.x * dot_pixels), at.y + (dot.y * dot_pixels), dot_pixels, dot_pixels},
                 ink);
    });
    at.x += glyph_advance;
  }
}

// The least of 1, 2, 5, 10, 20 and so on that is at least this many cells.
std::int32_t round_step(double cells) {
  for (std::int32_t power = 1;; power *= 10) {
    for (const std::int32_t factor : {1, 2, 5}) {
      if (power * factor >= cells) return power * factor;
    }
  }
}

// The multiples of `step` from `first` to before `end`, or just `first` if there are none.
std::vector<std::int32_t> marks_in(std::int32_t first, std::int32_t end, std::int32_t step) {
  std::vector<std::int32_t> marks;
  for (std::int32_t mark = floor_divide(first + step - 1, step) * step; mark < end; mark += step)
    marks.push_back(mark);
  return marks.empty() ? std::vector{first} : marks;
}

// The map's picture inside a margin.
class Figure {
 public:
  Figure(const Image& picture, const Outline& outline)
      : outline_(outline), shown_(pixels_of(outline.bounds, outline)) {
    const CellRect cells = outline.bounds;
    for (const std::int32_t edge : {cells.x, cells.y, cells.right(), cells.bottom()})
      number_width_ = std::max(number_width_, label_width(std::to_string(edge)));
    const PixelSize size = picture.size();
    const std::int32_t zoom = std::max(1, enlarged_side_max / std::max(size.width, size.height));
    frame_ = {number_width_ + label_gap, label_height + (2 * label_gap), size.width * zoom,
              size.height * zoom};

    image_ = Image({frame_.right() + frame_.x, frame_.bottom() + frame_.y});
    blend_rect(image_, image_.rect(), paper);
    for_each_point(frame_, [&](Pixel pixel) {
      image_.at(pixel) = over(picture.at({(pixel.x - frame_.x) / zoom, (pixel.y - frame_.y) / zoom}), paper);
    });
  }

  // A line along the left or top edge of each numbered column and row.
  void draw_rulers() {
    const CellRect cells = outline_.bounds;
    const double cell_pixels = scale() * std::min(outline_.tile.width, outline_.tile.height);
    const std::int32_t step = round_step((number_width_ + (3 * label_gap)) / cell_pixels);
    for (const std::int32_t x : marks_in(cells.x, cells.right(), step)) {
      const std::int32_t left = pixel_of(x, cells.y).x;
      blend_rect(image_, {left, label_gap, 1, frame_.bottom() - label_gap}, grid_line);
      write_label(image_, {left + 4, label_gap}, std::to_string(x));
    }
    for (const std::int32_t y : marks_in(cells.y, cells.bottom(), step)) {
      const std::int32_t top = pixel_of(cells.x, y).y;
      blend_rect(image_, {0, top, frame_.right(), 1}, grid_line);
      write_label(image_, {frame_.x - label_width(std::to_string(y)) - 2, top + 4}, std::to_string(y));
    }
  }

  // Where columns and rows are not straight, some cells get a dot in their middle, with "x,y" under it.
  void draw_dots() {
    const CellRect cells = outline_.bounds;
    const double cell_pixels = scale() * outline_.tile.width / 2;
    const std::int32_t step = round_step(((2 * number_width_) + (2 * glyph_advance)) / cell_pixels);
    for (const std::int32_t y : marks_in(cells.y, cells.bottom(), step)) {
      for (const std::int32_t x : marks_in(cells.x, cells.right(), step)) {
        const Pixel middle = pixel_of(x + 0.5, y + 0.5);
        const std::string text = fmt::format("{},{}", x, y);
        blend_rect(image_, grown(PixelRect{middle.x, middle.y, 1, 1}, 3), paper);
        blend_rect(image_, grown(PixelRect{middle.x, middle.y, 1, 1}, 2), ink);
        write_label(image_, {middle.x - (label_width(text) / 2), middle.y + label_gap}, text);
      }
    }
  }

  [[nodiscard]] const Image& image() const { return image_; }

 private:
  [[nodiscard]] double scale() const {
    return static_cast<double>(std::max(frame_.width, frame_.height)) / std::max(shown_.width, shown_.height);
  }

  [[nodiscard]] Pixel pixel_of(double grid_x, double grid_y) const {
    const ExactPoint on_map = pixel_at({grid_x, grid_y}, outline_);
    return {frame_.x + static_cast<std::int32_t>(std::lround((on_map.x - shown_.x) * scale())),
            frame_.y + static_cast<std::int32_t>(std::lround((on_map.y - shown_.y) * scale()))};
  }

  const Outline& outline_;
  PixelRect shown_;  // In the map's pixels.
  PixelRect frame_;  // In the image's.
  std::int32_t number_width_ = 0;
  Image image_;
};

}  // namespace

Image area_picture(Map map, CellRect cells, const LoadImage& load) {
  const bool is_slanted = map.outline.isometric_origin || map.outline.stagger;
  if (is_slanted && pixels_of(cells, map.outline).area() > slanted_pixels_max) {
    throw Refused(v1::Refusal::TOO_LARGE,
                  "On a map like this one, a picture shows up to 4096x4096 map pixels. Look at fewer cells.");
  }
  map.outline.bounds = cells;
  Figure figure(thumbnail(map, {picture_side_max, picture_side_max}, load), map.outline);
  is_slanted ? figure.draw_dots() : figure.draw_rulers();
  return figure.image();
}

}  // namespace cotile::api::mcp
