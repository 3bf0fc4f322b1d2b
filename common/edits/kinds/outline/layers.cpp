// Edits of layers and of the map's bounds.

#include "common/edits/kinds/outline/entries.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

// check_layer() checks the numbers, once they are in the outline.
void set_style(OutlineEntry& layer, LayerKind kind, const v1::StyleChange& change, const Proposal& proposal) {
  const Layer* group = proposal.contents.map().outline.find(LayerId{change.group()});
  if (change.group() != 0 && (group == nullptr || group->kind != LayerKind::group))
    throw Refused(v1::Refusal::NOT_FOUND, "The map has no group with the id {}. Give 0 for none.",
                  change.group())
        .or_plainly("That group has been removed.");
  v1::StyleChange& stored = *layer.mutable_style_change() = change;
  stored.clear_image_size();
  if (change.image().empty()) return;
  if (kind != LayerKind::image)
    throw Refused(v1::Refusal::INVALID, "Only an image layer has an image. Add one.");
  *stored.mutable_image_size() = to_message(proposal.images.at(change.image()));
}

// Edits that name the layer may be on their way already, so a teammate's layer of the same name must not stop
// it.
void use_chosen_id(OutlineEntry& layer, std::uint32_t id, const Contents& contents) {
  if (!is_chosen_id(id) || entry_with_id(contents.outline_record().layers(), id) != nullptr) {
    throw Refused(
        v1::Refusal::INVALID,
        "A new layer cannot have the id {}. Choose one at random from 2^30 to 2^31 - 1, or leave it out.",
        id);
  }
  layer.set_id(id);
  layer.set_name(first_free_name(layer.name(), [&](const std::string& name) {
    return std::ranges::count(contents.map().outline.layers, name, &Layer::name) > 0;
  }));
}

}  // namespace

stored::OutlineRecord add_layer(const Proposal& proposal) {
  const v1::AddLayer& edit = proposal.edit.add_layer();
  if (!v1::Layer::Kind_IsValid(edit.kind())) {
    throw Refused(v1::Refusal::INVALID, "{} is no kind of layer. Use TILES, SCENERY, GROUP or IMAGE.",
                  int{edit.kind()});
  }
  require_map(proposal, "layers");
  check_name("layer", edit.name());
  stored::OutlineRecord change;
  OutlineEntry& layer = *change.add_layers();
  const OutlineEntries& layers = proposal.contents.outline_record().layers();
  layer = entry_on_top(layers, edit.name());
  layer.set_kind(edit.kind());
  if (edit.id() != 0) use_chosen_id(layer, edit.id(), proposal.contents);
  if (edit.has_position()) {
    const auto top = static_cast<std::uint32_t>(proposal.contents.map().outline.layers.size());
    reorder(layers, *change.mutable_layers(), layer.id(), std::min(edit.position(), top));
  }
  if (edit.has_style()) set_style(layer, static_cast<LayerKind>(edit.kind()), edit.style(), proposal);
  if (edit.base_terrain().empty()) return change;
  if (edit.kind() != v1::Layer::TILES) {
    throw Refused(v1::Refusal::INVALID, "Only a tile layer has a base terrain. Leave out {}.",
                  quote(edit.base_terrain()));
  }
  layer.set_base_terrain(
      raw(corner_terrain_named(proposal.contents.map().outline, edit.base_terrain(), "base").id));
  return change;
}

stored::OutlineRecord change_layer(const Proposal& proposal) {
  const v1::ChangeLayer& edit = proposal.edit.change_layer();
  const Outline& outline = proposal.contents.map().outline;
  const LayerId id = edit.has_background_terrain() ? layer_named(outline, edit.layer(), LayerKind::tiles).id
                                                   : layer_named(outline, edit.layer()).id;
  stored::OutlineRecord change;
  OutlineEntry& layer = entry_for(*change.mutable_layers(), id);
  if (edit.has_name()) set_checked_name("layer", layer, edit.name());
  if (edit.has_hidden()) layer.set_hidden(edit.hidden());
  if (edit.has_style()) set_style(layer, outline.find(id)->kind, edit.style(), proposal);
  if (edit.has_background_terrain()) {
    const std::string& name = edit.background_terrain();
    layer.set_background_terrain(
        raw(name.empty() ? no_terrain : corner_terrain_named(outline, name, "background").id));
  }
  if (edit.has_position()) {
    reorder(proposal.contents.outline_record().layers(), *change.mutable_layers(), raw(id), edit.position());
  }
  return change;
}

stored::OutlineRecord remove_layer(const Proposal& proposal) {
  const Layer& layer = layer_named(proposal.contents.map().outline, proposal.edit.remove_layer().layer());
  stored::OutlineRecord change;
  entry_for(*change.mutable_layers(), layer.id).set_exists(false);
  return change;
}

stored::OutlineRecord resize_map(const Proposal& proposal) {
  require_map(proposal, "size");
  stored::OutlineRecord change;
  *change.mutable_bounds() = to_message(checked_cells("map", proposal.edit.resize().bounds()));
  return change;
}

}  // namespace cotile
