#include <sstream>

#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/editing/property_options.hpp"
#include "client/cli/uploads.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/convert.hpp"

namespace cotile::cli {

namespace tileset_topic {

// INDEX:MS INDEX:MS ...
v1::ChangeTile::Animation read_animation(std::string_view text) {
  v1::ChangeTile::Animation animation;
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) {
    const std::size_t colon = word.find(':');
    if (colon == std::string::npos)
      throw UsageError(fmt::format("{} is not TILE:MILLISECONDS, such as 4:100.", quote(word)));
    v1::Tileset::Frame& frame = *animation.add_frames();
    frame.set_index(read_position(word.substr(0, colon)));
    frame.set_duration_ms(read_position(word.substr(colon + 1)));
  }
  return animation;
}

constexpr Parameter name_argument{"NAME", "", "The tileset's name", read_text};
constexpr Parameter file_option{"--file", "TSX", "A Tiled tileset, in XML or JSON", read_path};
constexpr Parameter image_option{"--image", "PNG", "An image to cut into tiles. Several make a collection",
                                 read_path, repeats};
constexpr Parameter size_option{"--tile", "WxH", "A tile's size in pixels. Default: the map's", read_size};
constexpr Parameter margin_option{"--margin", "PX", "Pixels round the tiles. Default: 0", read_integer};
constexpr Parameter spacing_option{"--spacing", "PX", "Pixels between the tiles. Default: 0", read_integer};
constexpr Parameter tileset_option{"--tileset", "NAME", "One of those that `cotile info` lists", read_text};
constexpr Parameter tile_option{"--tile", "N", "Its number in the tileset, from 0 as in Tiled",
                                read_position};
constexpr Parameter cell_option{"--cell", "X,Y", "Where to put it", read_point};
constexpr Parameter animation_option{"--animation", "'N:MS N:MS ...'", "Its frames; '' for none",
                                     read_animation};
constexpr Parameter box_option{"--collision-box", "X,Y,W,H", "In pixels. May be given many times", read_rect,
                               repeats};
constexpr Parameter polygon_option{"--collision-polygon", "'X,Y X,Y ...'",
                                   "In pixels. May be given many times", read_points, repeats};
constexpr Switch no_collision_switch{"--no-collision", "Remove its collision shapes"};

// For both AddTileset and ChangeTileset.
void upload_art(const Arguments& arguments, auto& change) {
  const std::vector<std::string> images = arguments.all(image_option);
  const bool describes_grid =
      arguments.has(size_option) || arguments.has(margin_option) || arguments.has(spacing_option);
  if (arguments.has(file_option) && !images.empty()) throw UsageError("Give --file or --image, not both.");
  if (describes_grid && images.size() != 1)
    throw UsageError("--tile, --margin and --spacing describe one --image.");

  if (const auto file = arguments.find(file_option)) {
    Upload upload = zip_tileset(*file);
    *change.mutable_source() = Api(arguments.endpoint()).read_tileset(upload.file, std::move(upload.bytes));
    for (const std::string& warning : change.source().warnings()) note(warning);
  } else if (images.size() == 1) {
    v1::TileGrid& grid = *change.mutable_grid();
    grid.set_image(upload_image(arguments.endpoint(), images.front()));
    if (const auto size = arguments.find(size_option)) *grid.mutable_tile() = *size;
    if (const auto margin = arguments.find(margin_option)) grid.set_margin(*margin);
    if (const auto spacing = arguments.find(spacing_option)) grid.set_spacing(*spacing);
  } else {
    for (std::uint32_t index = 0; index < images.size(); ++index) {
      v1::Tileset::Picture& picture = *change.mutable_source()->mutable_tileset()->add_pictures();
      picture.set_index(index);
      picture.set_image(upload_image(arguments.endpoint(), images[index]));
    }
  }
}

// New pictures replace only the pictures.
void keep_data(Tileset present, v1::Tileset& collection) {
  present.image.clear();
  present.pictures = from_message(collection).pictures;
  std::erase_if(present.tiles, [&](const auto& tile) { return !present.pictures.contains(tile.first); });
  collection = to_message(present);
}

void add_tileset(const Arguments& arguments) {
  if (!arguments.has(file_option) && !arguments.has(image_option))
    throw UsageError("Give --file or --image.");
  Bot bot = connect(arguments);
  v1::Edit change;
  change.mutable_add_tileset()->set_name(arguments[name_argument]);
  upload_art(arguments, *change.mutable_add_tileset());
  apply_edit(bot, change);
}

void change_tileset(const Arguments& arguments) {
  Bot bot = connect(arguments);
  v1::Edit change;
  v1::ChangeTileset& tileset = *change.mutable_change_tileset();
  if (const auto name = arguments.find(new_name_option)) tileset.set_name(*name);
  upload_art(arguments, tileset);
  if (arguments.all(image_option).size() > 1)
    keep_data(tileset_named(bot.outline(), arguments[name_argument]),
              *tileset.mutable_source()->mutable_tileset());
  require_a_change(tileset);
  tileset.set_tileset(arguments[name_argument]);
  apply_edit(bot, change);
}

void remove_tileset(const Arguments& arguments) {
  v1::Edit change;
  change.mutable_remove_entry()->set_tileset(arguments[name_argument]);
  apply_edit(arguments, change);
}

Tile chosen_tile(const Arguments& arguments, const Outline& outline) {
  return tile_named(outline, arguments[tileset_option], arguments[tile_option]);
}

void stamp(const Arguments& arguments) {
  Bot bot = connect(arguments);
  v1::Edit change =
      edit::stamp(chosen_tile(arguments, bot.outline()), point_from<Cell>(arguments[cell_option]));
  change.mutable_stamp()->set_layer(arguments.find(layer_option).value_or(""));
  apply_edit(bot, change);
}

void change_tile(const Arguments& arguments) {
  v1::Edit change;
  v1::ChangeTile& tile = *change.mutable_change_tile();
  put_data_change(data_change_of(arguments), *tile.mutable_data());
  if (tile.data().ByteSizeLong() == 0) tile.clear_data();
  if (const auto animation = arguments.find(animation_option)) *tile.mutable_animation() = *animation;
  if (arguments.has(no_collision_switch)) tile.mutable_collision();
  for (const v1::Rect& box : arguments.all(box_option)) {
    *tile.mutable_collision()->add_shapes() = to_message(Object{
        .x = 1.0 * box.x(), .y = 1.0 * box.y(), .width = 1.0 * box.width(), .height = 1.0 * box.height()});
  }
  for (const std::vector<ExactPoint>& points : arguments.all(polygon_option))
    *tile.mutable_collision()->add_shapes() =
        to_message(Object{.shape = ObjectShape::polygon, .points = points});
  require_a_change(tile);
  Bot bot = connect(arguments);
  tile.set_tile(raw(chosen_tile(arguments, bot.outline())));
  apply_edit(bot, change);
}

}  // namespace tileset_topic

Commands tileset_commands() {
  using namespace tileset_topic;
  return {
      {.name = "tileset add",
       .summary = "Add plain tiles from an image, several images or a Tiled tileset",
       .required = {map_argument, name_argument},
       .optional = {file_option, image_option, size_option, margin_option, spacing_option},
       .details = "A Tiled tileset brings its properties, animations, collision shapes and terrains.",
       .examples = {"cotile tileset add game/ props --image props.png --tile 16x16",
                    "cotile tileset add game/ walls --file art/walls.tsx"},
       .run = add_tileset},
      {.name = "tileset change",
       .summary = "Rename a tileset, or replace its art",
       .required = {map_argument, name_argument},
       .optional = {new_name_option, file_option, image_option, size_option, margin_option, spacing_option},
       .details =
           "Placed tiles keep their column and row, so the image may grow. It may shrink where no map uses "
           "it.\nWith --image, the tileset keeps its tile size, margin, spacing and tiles' data.",
       .examples = {"cotile tileset change game/ props --image props.png"},
       .run = change_tileset},
      {.name = "tileset remove",
       .summary = "Remove a tileset that no map uses",
       .required = {map_argument, name_argument},
       .examples = {"cotile tileset remove game/ props"},
       .run = remove_tileset},
      {.name = "tile change",
       .summary = "Set a tile's properties, animation or collision shapes",
       .required = {map_argument, tileset_option, tile_option},
       .optional = {class_option, property_option, remove_property_option, animation_option, box_option,
                    polygon_option},
       .switches = {no_collision_switch},
       .details = "The collision shapes that you give replace all that the tile had.",
       .examples = {"cotile tile change game/ --tileset props --tile 3 --collision-box 0,16,32,16",
                    "cotile tile change game/ --tileset props --tile 4 --animation '4:100 5:100'"},
       .run = change_tile},
      {.name = "stamp",
       .summary = "Put a plain tile on a cell",
       .required = {map_argument, tileset_option, tile_option, cell_option},
       .optional = {layer_option},
       .examples = {"cotile stamp game/town --tileset props --tile 3 --cell 6,6"},
       .run = stamp},
  };
}

}  // namespace cotile::cli
