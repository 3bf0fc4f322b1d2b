#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/uploads.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/base/text.hpp"
#include "common/map/art/sheet_layouts.hpp"

namespace cotile::cli {
namespace art_topic {

v1::SheetSource::Layout read_layout(std::string_view text) {
  for (const Arrangement& arrangement : arrangements()) {
    if (arrangement.name == spelled(text)) return static_cast<v1::SheetSource::Layout>(arrangement.layout);
  }
  throw UsageError(fmt::format("{} is no layout. `cotile terrain add --help` lists them.", quote(text)));
}

constexpr Parameter name_argument{"NAME", "", "What to call it", read_text};
constexpr Parameter terrain_argument{"TERRAIN", "", "One of those that `cotile info` lists", read_text};

constexpr Parameter sprite_argument{"SPRITE", "", "One of those that `cotile info` lists", read_text};

constexpr Parameter sheet_option{"--sheet", "PNG", "The image with its tiles", read_path};
constexpr Parameter layout_option{"--layout", "LAYOUT", "How the tiles are arranged. Default: strip",
                                  read_layout};
constexpr Parameter at_option{"--at", "COLUMN,ROW", "The tile where the layout starts in a larger image",
                              read_point};
constexpr Parameter tile_option{"--tile", "WxH", "A tile's size in the image. Default: the map's", read_size};
constexpr Parameter margin_option{"--margin", "PX", "Pixels round the tiles. Default: 0", read_integer};
constexpr Parameter spacing_option{"--spacing", "PX", "Pixels between the tiles. Default: 0", read_integer};
constexpr Parameter variants_option{
    "--variants", "N", "How many times the layout repeats down the image. Default: 1", read_integer};
constexpr Parameter frames_option{"--frames", "N", "How many times it repeats to the right, as an animation",
                                  read_integer};
constexpr Parameter frame_ms_option{
    "--frame-ms", "MS", "How long a frame shows. Default: 250, or 500 for rpg-maker", read_position};
constexpr Switch background_switch{"--background",
                                   "Also draw its tile 0 under every cell that has an empty corner"};

constexpr Parameter image_option{"--image", "PNG", "The image that holds the sprite", read_path};
constexpr Parameter rect_option{"--rect", "X,Y,W,H", "The part of the image, in pixels. Default: all",
                                read_rect};

std::vector<AnyParameter> with_sheet_options(std::vector<AnyParameter> others) {
  others.insert(others.begin(), {layout_option, at_option, tile_option, margin_option, spacing_option,
                                 variants_option, frames_option, frame_ms_option});
  return others;
}

v1::SheetSource upload_sheet(const Arguments& arguments, PixelSize map_tile) {
  v1::SheetSource sheet;
  sheet.set_image(upload_image(arguments.endpoint(), arguments[sheet_option]));
  sheet.set_layout(arguments.find(layout_option).value_or(v1::SheetSource::STRIP));
  if (const auto at = arguments.find(at_option)) *sheet.mutable_at() = *at;
  if (const auto tile = arguments.find(tile_option)) *sheet.mutable_tile() = *tile;
  sheet.set_margin(arguments.find(margin_option).value_or(0));
  sheet.set_spacing(arguments.find(spacing_option).value_or(0));
  sheet.set_variants(arguments.find(variants_option).value_or(1));
  sheet.set_frames(arguments.find(frames_option).value_or(1));
  sheet.set_frame_ms(arguments.find(frame_ms_option).value_or(0));
  const bool is_all_whole_tiles = sheet.layout() <= v1::SheetSource::WARCRAFT && !sheet.has_at();
  return is_all_whole_tiles ? sheet : Api(arguments.endpoint()).bake_sheet(sheet, map_tile);
}

void add_terrain(const Arguments& arguments) {
  Bot bot = connect(arguments);  // Connect first, so that a mistyped map name fails before the upload.
  v1::Edit change = edit::add_terrain(arguments[name_argument], upload_sheet(arguments, bot.outline().tile));
  change.mutable_add_terrain()->set_background(arguments.has(background_switch));
  change.mutable_add_terrain()->set_layer(arguments.find(layer_option).value_or(""));
  apply_edit(bot, change);
}

void change_terrain(const Arguments& arguments) {
  for (const AnyParameter& option : with_sheet_options({})) {
    if (arguments.has(option) && !arguments.has(sheet_option))
      throw UsageError(fmt::format("{} describes a new --sheet. Give it too.", option.name));
  }
  Bot bot = connect(arguments);
  v1::Edit change;
  v1::ChangeTerrain& terrain = *change.mutable_change_terrain();
  if (const auto name = arguments.find(new_name_option)) terrain.set_name(*name);
  if (const auto position = arguments.find(position_option)) terrain.set_position(*position);
  if (arguments.has(sheet_option)) *terrain.mutable_sheet() = upload_sheet(arguments, bot.outline().tile);
  require_a_change(terrain);
  terrain.set_terrain(arguments[terrain_argument]);
  apply_edit(bot, change);
}

void add_sprite(const Arguments& arguments) {
  Bot bot = connect(arguments);
  v1::Edit change;
  v1::AddSprite& sprite = *change.mutable_add_sprite();
  sprite.set_name(arguments[name_argument]);
  sprite.set_image(upload_image(arguments.endpoint(), arguments[image_option]));
  if (arguments.has(rect_option)) *sprite.mutable_source() = arguments[rect_option];
  apply_edit(bot, change);
}

void change_sprite(const Arguments& arguments) {
  if (arguments.has(rect_option) && !arguments.has(image_option))
    throw UsageError("--rect is a part of a new --image. Give it too.");
  Bot bot = connect(arguments);
  v1::Edit change;
  v1::ChangeSprite& sprite = *change.mutable_change_sprite();
  if (const auto name = arguments.find(new_name_option)) sprite.set_name(*name);
  if (const auto path = arguments.find(image_option))
    sprite.set_image(upload_image(arguments.endpoint(), *path));
  if (const auto rect = arguments.find(rect_option)) *sprite.mutable_source() = *rect;
  require_a_change(sprite);
  sprite.set_sprite(arguments[sprite_argument]);
  apply_edit(bot, change);
}

void remove_terrain(const Arguments& arguments) {
  v1::Edit change;
  change.mutable_remove_entry()->set_terrain(arguments[terrain_argument]);
  apply_edit(arguments, change);
}

void remove_sprite(const Arguments& arguments) {
  v1::Edit change;
  change.mutable_remove_entry()->set_sprite(arguments[sprite_argument]);
  apply_edit(arguments, change);
}

}  // namespace art_topic

Commands art_commands() {
  using namespace art_topic;
  return {
      {.name = "terrain add",
       .summary = "Add a terrain from an autotile sheet, on top of the stack",
       .required = {map_argument, name_argument, sheet_option},
       .optional = with_sheet_options({layer_option}),
       .switches = {background_switch},
       .details = "Layouts that are painted on corners:\n"
                  "  strip            16 x 1, in mask order\n"
                  "  grid             4 x 4, in mask order\n"
                  "  dual-grid        4 x 4, reading as one seamless picture\n"
                  "  warcraft         4 x 4, or 8 x 4 with variants of the full tile on the right\n"
                  "  lpc              3 x 6, as in the Liberated Pixel Cup\n"
                  "  nine-four        5 x 3: a patch of nine tiles, and four inner corners\n"
                  "  tilesetter-wang  5 x 3: the same, with both diagonals\n"
                  "Layouts that are painted on cells:\n"
                  "  blob             12 x 4: 47 tiles, as in Godot's template\n"
                  "  blob-7x7         7 x 7\n"
                  "  tilesetter-blob  11 x 5\n"
                  "  rpg-maker        2 x 3, as in VX, MV and MZ\n"
                  "  rpg-maker-xp     3 x 4, as in 2000, 2003 and XP\n"
                  "  edges            4 x 4, for roads, fences and pipes",
       .examples = {"cotile terrain add coast lava --sheet lava.png",
                    "cotile terrain add coast snow --sheet snow.png --layout dual-grid --spacing 2",
                    "cotile terrain add game/ sea --sheet A1.png --layout rpg-maker --at 0,0 --frames 3"},
       .run = add_terrain},
      {.name = "terrain change",
       .summary = "Rename or reorder a terrain, or replace its art",
       .required = {map_argument, terrain_argument},
       .optional = with_sheet_options({new_name_option, position_option, sheet_option}),
       .details = "What is painted with it stays as it is. `cotile terrain add --help` lists the layouts.",
       .examples = {"cotile terrain change coast grass --name meadow --position 1",
                    "cotile terrain change coast water --sheet sea.png --layout grid"},
       .run = change_terrain},
      {.name = "terrain remove",
       .summary = "Remove a terrain that no map uses",
       .required = {map_argument, terrain_argument},
       .examples = {"cotile terrain remove game/ lava"},
       .run = remove_terrain},
      {.name = "sprite add",
       .summary = "Add a sprite: a whole image, or a part",
       .required = {map_argument, name_argument, image_option},
       .optional = {rect_option},
       .examples = {"cotile sprite add coast boat --image boat.png",
                    "cotile sprite add coast well --image props.png --rect 64,0,32,48"},
       .run = add_sprite},
      {.name = "sprite change",
       .summary = "Rename a sprite, or replace its art",
       .required = {map_argument, sprite_argument},
       .optional = {new_name_option, image_option, rect_option},
       .details = "The objects that show it keep their size.",
       .examples = {"cotile sprite change game/ boat --image boat.png"},
       .run = change_sprite},
      {.name = "sprite remove",
       .summary = "Remove a sprite that no map uses",
       .required = {map_argument, sprite_argument},
       .examples = {"cotile sprite remove game/ boat"},
       .run = remove_sprite},
  };
}

}  // namespace cotile::cli
