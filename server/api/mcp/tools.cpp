#include "server/api/mcp/tools.hpp"

#include "server/api/mcp/handlers.hpp"

namespace cotile::api::mcp {
namespace {

constexpr Input map_input{"map", "string", "The map's name, as list_maps gives it.", true};

constexpr std::string_view edit_description =
    R"(Changes a map. The edits are applied in order, as a named run that revert_run can take back. A refused edit changes nothing, and the others go ahead. The terrain, tiles and objects that people made by hand are left alone unless spare is false. Resizing, restoring and removing a layer also need that. Other changes of layers, art and properties are not spared, so make them only if asked.

Take the names of terrains, sprites and layers from describe_map. Each edit is an object with one action. "layer" is optional, and defaults to the lowest layer of the right kind.

Terrain is placed in cells, and the borders between terrains are drawn for you:
{"paint": {"terrain": "grass", "rect": {"x": 2, "y": 3, "width": 10, "height": 6}}}
{"paint": {"terrain": "water", "cell": {"x": 8, "y": 8}, "size": 5, "shape": "CIRCLE"}}
{"paint": {"terrain": "dirt", "cell": {"x": 0, "y": 4}, "to": {"x": 15, "y": 9}}} draws a line.
{"paint": {"terrain": "sand", "fill": {"x": 18, "y": 1}}} flood-fills from that corner.
{"erase": {"rect": {"x": 2, "y": 3, "width": 2, "height": 2}}} To erase a terrain that lies on cells, such as a wall, also give its "terrain".
{"block": {"corner": {"x": 4, "y": 4}, "width": 3, "terrains": ["sand", "water"], "corners": [1, 1, 0, 1, 2, 1]}} sets corners row by row: 1 is the first terrain, and 0 changes nothing.

Objects are placed in pixels, by their top left. On an orthogonal map, that is the cell times the cell size:
{"place": {"sprite": "house", "x": 96, "y": 64, "name": "inn"}} The answer gives its id, and so does find_objects.
{"place": {"shape": "RECTANGLE", "x": 0, "y": 0, "width": 64, "height": 32, "name": "spawn", "properties": {"team": "red"}}} Also POINT and ELLIPSE. "className" gives it a class. Property values are always strings.
{"changeObject": {"id": 7001, "x": 128, "setProperties": {"open": "true"}}}
{"removeObject": {"id": 7001}}
{"scatter": {"stroke": {"rect": {"x": 0, "y": 0, "width": 12, "height": 12}}, "items": [{"sprite": "tree"}], "density": 0.2, "terrains": ["grass"], "seed": 1}} strews sprites over cells.

Also:
{"paste": {"area": {"cells": {"x": 2, "y": 2, "width": 4, "height": 3}}, "to": {"x": 12, "y": 12}}} copies cells with their objects. Give "prefab": NAME in place of "area" to put down a prefab.
{"stamp": {"cell": {"x": 3, "y": 4}, "width": 2, "tiles": [0, 0]}} puts plain tiles by number, row by row. 0 is an empty cell.
{"addLayer": {"name": "roads", "kind": "TILES"}})";

const std::vector<Tool> tool_table{
    {"list_maps",
     list_maps_tool,
     Effect::reads,
     "Lists the maps that you may see, with their sizes. A map in a project is named PROJECT/PATH.",
     {{"search", "string", "Only the maps whose name holds this text."}}},
    {"describe_map",
     describe_map_tool,
     Effect::reads,
     "Gives a map's bounds, cell size, layers, terrains, sprites, tilesets, prefabs, types and locks, its "
     "open "
     "comments, and your latest runs. Call it before you edit, because edits use these names.",
     {map_input}},
    {"look",
     look_tool,
     Effect::reads,
     "Shows an area of a map, and lists the objects there. A picture has cell coordinates on it: each number "
     "is "
     "that of the column to the right of its line, or of the row under it. A very large area shows only the "
     "terrains' colours. A grid is exact, and covers up to 64x64 cells. It has a letter for the terrain of "
     "each "
     "corner, where the cell x,y has the corners x,y to x+1,y+1, and a second grid for what lies on cells. "
     "Each "
     "row starts with its y, and the line above the rows has the last digit of each x.",
     {map_input,
      {"x", "integer", "The area's first column, in cells. By default the area is the whole map."},
      {"y", "integer", "Its first row."},
      {"width", "integer", "Its width in cells."},
      {"height", "integer", "Its height in cells."},
      {"format", "string", R"("picture", which is the default, or "grid".)"},
      {"layer", "string",
       "For a grid, the one tile layer to show. By default it shows all that are visible."}}},
    {"find_objects",
     find_objects_tool,
     Effect::reads,
     "Finds up to 30 objects anywhere on a map, with their ids, positions and properties.",
     {map_input,
      {"search", "string", "Part of an object's name, class or sprite, in any case. By default all match."}}},
    {"edit",
     edit_tool,
     Effect::changes,
     edit_description,
     {map_input,
      {"edits", "array", "The edits, each an object such as {\"paint\": {...}}.", true},
      {"run", "string",
       "A short name for this work, such as \"north forest\", which people see in the history. Use the same "
       "one "
       "for all calls of one task. By default each call gets a new name."},
      {"spare", "boolean",
       "True by default. Set it to false only if the user wants you to change what people made by hand."}}},
    {"check",
     check_tool,
     Effect::reads,
     "Lists references to missing objects, and property values that do not fit their type. Give a project's "
     "name, such as \"game/\", to check all of its maps.",
     {map_input}},
    {"comment",
     comment_tool,
     Effect::adds,
     "Pins a comment for the team to a spot on a map, or replies to a thread. describe_map lists the open "
     "threads.",
     {map_input,
      {"text", "string", "Plain text of up to 4,000 bytes.", true},
      {"x", "integer", "For a new thread, the spot's x in pixels."},
      {"y", "integer", "For a new thread, the spot's y in pixels."},
      {"thread", "integer", "The id of the thread to reply to."}}},
    {"revert_run",
     revert_run_tool,
     Effect::changes,
     "Takes back all of your edits on a map that were made under one run's name. What others did since "
     "stays. It is refused as a whole if someone has changed an object, or used a layer, that the run made.",
     {map_input, {"run", "string", "The run's name, as edit reported it.", true}}},
};

}  // namespace

std::span<const Tool> tools() {
  return tool_table;
}

}  // namespace cotile::api::mcp
