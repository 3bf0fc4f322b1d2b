#include "common/view/render_options.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <string_view>

namespace cotile {
namespace {

// The importer wrote this XML, so its form is known: double quotes, and no ">" inside a value.
std::string_view root_attribute(std::string_view extras, std::string_view name) {
  const std::string_view tag = extras.substr(0, extras.find('>'));
  for (std::size_t at = tag.find(name); at != std::string_view::npos; at = tag.find(name, at + 1)) {
    const std::string_view rest = tag.substr(at + name.size());
    if (at > 0 && tag[at - 1] == ' ' && rest.starts_with("=\"")) return rest.substr(2, rest.find('"', 2) - 2);
  }
  return {};
}

}  // namespace

RenderOrder render_order_of(const Outline& outline) {
  const std::string_view order = root_attribute(outline.extras, "renderorder");
  return {.right_to_left = order.starts_with("left"), .bottom_to_top = order.ends_with("up")};
}

Blend blend_of(const Outline& outline, const Layer& layer) {
  constexpr std::array<std::string_view, 13> modes{
      "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",   "lighten",
      "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"};
  for (const Layer* next = &layer; next != nullptr; next = outline.find(next->style.group)) {
    const auto index = std::ranges::find(modes, root_attribute(next->style.extras, "mode")) - modes.begin();
    if (index > 0 && index < std::ssize(modes)) return static_cast<Blend>(index);
  }
  return Blend::normal;
}

double opacity_of(const Object& object) {
  const std::string text(root_attribute(object.extras, "opacity"));
  const double opacity = text.empty() ? 1 : std::strtod(text.c_str(), nullptr);
  return opacity >= 0 && opacity < 1 ? opacity : 1;
}

bool keeps_proportions(const Tileset& tileset) {
  return root_attribute(tileset.extras, "fillmode") == "preserve-aspect-fit";
}

TileFit fit_of(const Outline& outline, const Tileset& tileset, PixelSize picture) {
  if (root_attribute(tileset.extras, "tilerendersize") != "grid") return {picture};
  TileFit fit{.box = outline.tile,
              .scale_x = static_cast<double>(outline.tile.width) / std::max(picture.width, 1),
              .scale_y = static_cast<double>(outline.tile.height) / std::max(picture.height, 1)};
  if (keeps_proportions(tileset)) {
    fit.scale_x = fit.scale_y = std::min(fit.scale_x, fit.scale_y);
  }
  return fit;
}

}  // namespace cotile
