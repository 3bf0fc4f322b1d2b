#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/uploads.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/base/text.hpp"
#include "common/edits/data/value_checks.hpp"
#include "common/edits/edits.hpp"

namespace cotile::cli {
namespace layer_topic {

// #RRGGBB or #AARRGGBB, as 0xAARRGGBB.
std::uint32_t read_tint(std::string_view text) {
  constexpr std::uint32_t opaque = 0xFF00'0000;
  if (text.empty() || !is_color(text))
    throw UsageError(fmt::format("{} is not #RRGGBB or #AARRGGBB.", quote(text)));
  return parsed<std::uint32_t>(text.substr(1), 16).value_or(0) | (text.size() == 7 ? opaque : 0);
}

constexpr Parameter name_argument{"NAME", "", "What to call it", read_text};
constexpr Parameter layer_argument{"LAYER", "", "One of those that `cotile info` lists", read_text};
constexpr Parameter kind_option{"--kind", "KIND", "tiles (the default), scenery, group or image",
                                read_enum<v1::Layer::Kind>};
constexpr Parameter fill_option{"--fill", "TERRAIN", "A tile layer's base terrain. Default: none", read_text};
constexpr Parameter background_option{"--background", "TERRAIN",
                                      "Draw its tile 0 under cells that have an empty corner; '' for none",
                                      read_text};
constexpr Switch hide_switch{"--hide", "Hide it in the game, and for everyone"};
constexpr Switch show_switch{"--show", "Show it again"};

constexpr Parameter group_option{"--group", "LAYER", "The group that it is in; '' for none", read_text};
constexpr Parameter opacity_option{"--opacity", "0..1", "How solid it is", read_number};
constexpr Parameter tint_option{"--tint", "#RRGGBB", "By which its colours are multiplied", read_tint};
constexpr Parameter offset_option{"--offset", "X,Y", "In pixels", read_exact_point};
constexpr Parameter parallax_option{"--parallax", "X,Y",
                                    "How fast it scrolls in the game; 1,1 is with the map", read_exact_point};
constexpr Parameter image_option{"--image", "PNG", "What an image layer shows", read_path};

// For both AddLayer and ChangeLayer.
void set_style(const Arguments& arguments, const Bot& bot, auto& layer) {
  v1::StyleChange style;
  if (const auto group = arguments.find(group_option))
    style.set_group(group->empty() ? 0 : raw(layer_named(bot.outline(), *group, LayerKind::group).id));
  if (const auto opacity = arguments.find(opacity_option)) style.set_opacity(*opacity);
  if (const auto tint = arguments.find(tint_option)) style.set_tint(*tint);
  if (const auto offset = arguments.find(offset_option)) {
    style.set_offset_x(offset->x);
    style.set_offset_y(offset->y);
  }
  if (const auto parallax = arguments.find(parallax_option)) {
    style.set_parallax_x(parallax->x);
    style.set_parallax_y(parallax->y);
  }
  if (const auto image = arguments.find(image_option))
    style.set_image(upload_image(arguments.endpoint(), *image));
  if (style.ByteSizeLong() > 0) *layer.mutable_style() = style;
}

void add_layer(const Arguments& arguments) {
  const v1::Layer::Kind kind = arguments.find(kind_option).value_or(v1::Layer::TILES);
  v1::Edit change = edit::add_layer(arguments[name_argument], kind, arguments.find(fill_option).value_or(""));
  Bot bot = connect(arguments);
  set_style(arguments, bot, *change.mutable_add_layer());
  apply_edit(bot, change);
}

void change_layer(const Arguments& arguments) {
  if (arguments.has(hide_switch) && arguments.has(show_switch))
    throw UsageError("Give --hide or --show, not both.");
  v1::Edit change;
  v1::ChangeLayer& layer = *change.mutable_change_layer();
  if (const auto name = arguments.find(new_name_option)) layer.set_name(*name);
  if (const auto position = arguments.find(position_option)) layer.set_position(*position);
  if (const auto terrain = arguments.find(background_option)) layer.set_background_terrain(*terrain);
  if (arguments.has(hide_switch)) layer.set_hidden(true);
  if (arguments.has(show_switch)) layer.set_hidden(false);
  Bot bot = connect(arguments);
  set_style(arguments, bot, layer);
  require_a_change(layer);
  layer.set_layer(arguments[layer_argument]);
  apply_edit(bot, change);
}

void remove_layer(const Arguments& arguments) {
  apply_edit(arguments, edit::remove_layer(arguments[layer_argument]));
}

}  // namespace layer_topic

Commands layer_commands() {
  using namespace layer_topic;
  return {
      {.name = "layer add",
       .summary = "Add a layer on top",
       .required = {map_argument, name_argument},
       .optional = {kind_option, fill_option, group_option, opacity_option, tint_option, offset_option,
                    parallax_option, image_option},
       .examples = {"cotile layer add coast roads", "cotile layer add coast triggers --kind scenery"},
       .run = add_layer},
      {.name = "layer change",
       .summary = "Rename, reorder, hide or show a layer, or set how it is drawn",
       .required = {map_argument, layer_argument},
       .optional = {new_name_option, position_option, background_option, group_option, opacity_option,
                    tint_option, offset_option, parallax_option, image_option},
       .switches = {hide_switch, show_switch},
       .examples = {"cotile layer change coast roads --name paths --position 1",
                    "cotile layer change coast triggers --hide"},
       .run = change_layer},
      {.name = "layer remove",
       .summary = "Remove a layer and all that is on it",
       .required = {map_argument, layer_argument},
       .details = "`cotile undo` brings it back.",
       .examples = {"cotile layer remove coast triggers"},
       .run = remove_layer},
  };
}

}  // namespace cotile::cli
