#pragma once

// Converts between an element's class and <properties>, and CustomData.

#include "common/formats/tiled/document/tree.hpp"
#include "common/map/outline.hpp"

namespace cotile::tiled {

// Lists, unknown types and names that cannot be keys stay in the element, and so in its extras.
CustomData take_data(Node node);

// Takes the layer's data and parallax, and keeps what is then left of the element as its extras.
void take_layer_data(Node node, Layer& layer);

// Merges with the properties that the element has from its extras, sorted by name as Tiled does.
void write_data(Node node, const CustomData& data);

}  // namespace cotile::tiled
