#include "common/formats/tiled/custom_data.hpp"
#include "common/formats/tiled/shapes.hpp"
#include "common/formats/tiled/tiled.hpp"
#include "common/formats/tiled/tilesets/tile_data.hpp"

namespace cotile::tiled {
namespace {

// `take` changes a copy, so that nothing is half taken if the extras turn out to be damaged.
template <typename Holder>
void take_from_extras(Holder& holder, const std::string& extras, const auto& take) {
  if (extras.empty()) return;
  try {
    Document document;
    parse_xml(extras, document);
    make_valid(document);
    Holder upgraded = holder;
    take(document.document_element(), upgraded);
    holder = std::move(upgraded);
  } catch (const Fault&) {
    return;  // Exporting reports them.
  }
}

// A plain property's type was in the extras, and its value in the object.
void put_values_back(Node node, const Properties& values) {
  Node list = node.child("properties");
  for (const Node property : children(list, "property")) {
    const std::string name = property.attribute("name").value();
    const std::string_view type = property.attribute("type").value();
    const bool was_whole = type == "class" || type == "list" || name.empty();
    if (!was_whole && values.contains(name)) {
      set_text(property, "value", values.at(name));
    } else if (!was_whole || values.contains(name)) {
      list.remove_child(property);
    }
  }
}

}  // namespace

void upgrade_extras(Object& object, const Outline& grid) {
  take_from_extras(object, object.extras, [&](Node node, Object& upgraded) {
    put_values_back(node, upgraded.properties);
    upgraded.set_data(changed(upgraded.data(), difference({}, take_data(node))));
    take_shape(node, upgraded, grid);
    upgraded.extras = extras_of(node);
  });
}

void upgrade_extras(Layer& layer) {
  take_from_extras(layer, layer.style.extras, take_layer_data);
}

void upgrade_extras(Outline& outline) {
  take_from_extras(outline, outline.extras, [](Node node, Outline& upgraded) {
    upgraded.data = take_data(node);
    upgraded.extras = extras_of(node);
  });
  for (std::size_t index = 0; index < outline.tilesets.size(); ++index) {
    outline.tilesets[index].id = TilesetId{static_cast<std::uint32_t>(index + 1)};
  }
  for (CornerSet& set : outline.corner_sets) {
    const Tileset* tileset =
        set.choices.empty() ? nullptr : tileset_of(outline.tilesets, set.choices.front().tile);
    if (tileset != nullptr) set.tileset = tileset->id;
  }
  for (std::size_t index = 0; index < outline.tilesets.size(); ++index) {
    take_from_extras(outline, outline.tilesets[index].extras, [&](Node node, Outline& upgraded) {
      take_tile_data(node, upgraded.tilesets[index], upgraded);
      upgraded.tilesets[index].extras = extras_of(node);
    });
  }
}

}  // namespace cotile::tiled
