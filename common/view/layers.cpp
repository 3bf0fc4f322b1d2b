#include "common/view/layers.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace cotile {
namespace {

void add_shown(std::vector<const Layer*>& shown, const Outline& outline, LayerId group) {
  for (const Layer* layer : layers_in(outline, group)) {
    if (layer->hidden) continue;
    if (layer->kind == LayerKind::group) {
      add_shown(shown, outline, layer->id);
    } else {
      shown.push_back(layer);
    }
  }
}

}  // namespace

Placement placement_of(const Outline& outline, const Layer& layer) {
  double x = 0;
  double y = 0;
  std::array<double, 4> channels{1, 1, 1, 1};  // Blue first, alpha last.
  for (const Layer* next = &layer; next != nullptr; next = outline.find(next->style.group)) {
    x += next->style.offset_x;
    y += next->style.offset_y;
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
      channels[channel] *= ((next->style.tint >> (8 * channel)) & 0xFFU) / 255.0;
    }
    channels.back() *= next->style.opacity;
  }

  Placement placement{.offset = {static_cast<std::int32_t>(std::floor(x + 0.5)),
                                 static_cast<std::int32_t>(std::floor(y + 0.5))},
                      .tint = 0};
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    placement.tint |= static_cast<std::uint32_t>(std::lround(channels[channel] * 255)) << (8 * channel);
  }
  return placement;
}

std::vector<const Layer*> layers_in(const Outline& outline, LayerId group) {
  std::vector<const Layer*> layers;
  for (const Layer& layer : outline.layers) {
    if (layer.style.group == group) layers.push_back(&layer);
  }
  return layers;
}

std::vector<const Layer*> shown_layers(const Outline& outline, LayerId group) {
  std::vector<const Layer*> shown;
  add_shown(shown, outline, group);
  return shown;
}

}  // namespace cotile
