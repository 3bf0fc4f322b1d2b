#pragma once

// A small map with some of everything, from which seeds are made.

#include <array>
#include <string_view>

#include "tests/simulation/stage.hpp"

namespace cotile::fuzz {

inline constexpr CellRect sample_bounds{-4, -4, 8, 8};

inline constexpr std::array<std::string_view, 10> sample_edits{
    R"({"paint": {"terrain": "w", "cell": {"x": 1, "y": 1}, "size": 3, "shape": "circle", "to": {"x": -2}}},
       {"erase": {"rect": {"width": 2, "height": 1}}}, {"undo": {}}, {"redo": {}})",
    R"({"begin": {"run": "r", "spare": true}}, {"paint": {"terrain": "s", "fill": {"x": 3, "y": 3}}},
       {"block": {"corner": {}, "width": 2, "terrains": ["g", ""], "corners": [1, 2, 0, 1]}}, {"end": {}},
       {"revert": {"run": "r"}})",
    R"({"place": {"id": 7, "sprite": "tree", "x": 1.5, "y": -9, "rotation": 30, "properties": {"a": "b"}}},
       {"changeObject": {"id": 7, "x": 4, "width": 9}}, {"place": {"id": 8, "tile": 2}},
       {"removeObject": {"id": 8}})",
    R"({"stamp": {"cell": {"x": -1}, "width": 2, "tiles": [1, 2147483650, 0, 4294967295]},
        "unlessChanged": {"cells": {"x": -4, "y": -4, "width": 1, "height": 1}}},
       {"lock": {"cells": {"x": 3, "width": 1, "height": 1}, "note": "n"}}, {"unlock": {"lock": 2}})",
    R"({"addLayer": {"name": "top", "baseTerrain": "g"}}, {"changeLayer": {"layer": "top", "position": 0}},
       {"changeTerrain": {"terrain": "#3", "position": 1}}, {"removeLayer": {"layer": "top"}},
       {"resize": {"bounds": {"x": -5, "y": -4, "width": 9, "height": 9}}})",
    R"({"defineType": {"type": {"name": "team", "values": ["red", "blue"], "flags": true}}},
       {"defineType": {"type": {"name": "door", "isClass": true, "fields": {"properties": {"owner": "red"},
        "propertyTypes": {"owner": {"name": "team"}}}}}},
       {"changeData": {"layer": "ground", "change": {"className": "door", "setProperties": {"owner": "blue"}}}},
       {"removeEntry": {"type": "team"}})",
    R"({"place": {"id": 9, "shape": "polygon", "points": [{}, {"x": 8}, {"y": 8}], "className": "zone",
        "properties": {"next": "10"}, "propertyTypes": {"next": {"kind": "object"}}}},
       {"place": {"id": 10, "shape": "text", "text": {"text": "Hi", "color": "#ff0000"}}},
       {"changeObject": {"id": 9, "stacking": "front", "points": {"points": [{}, {"x": 4}, {"y": 4}]}}},
       {"addLayer": {"name": "sky", "kind": "image", "style": {"image": "IMAGE", "opacity": 0.5}}})",
    R"({"addTileset": {"name": "props", "grid": {"image": "IMAGE", "spacing": 1}}},
       {"changeTile": {"tile": 11, "animation": {"frames": [{"index": 2, "durationMs": 50}]},
        "collision": {"shapes": [{"width": 4, "height": 4}]}}},
       {"changeTileset": {"tileset": "props", "grid": {"image": "IMAGE", "spacing": 0}}},
       {"addTileset": {"name": "few", "source": {"tileset": {"pictures": [{"index": 3, "image": "IMAGE"}]}}}},
       {"removeEntry": {"tileset": "few"}}, {"changeSprite": {"sprite": "tree", "image": "IMAGE"}})",
    R"({"addTerrain": {"name": "road", "sheet": {"image": "IMAGE", "layout": "edges"}}},
       {"paint": {"terrain": "road", "cell": {"x": -1}, "size": 2}}, {"erase": {"terrain": "road", "cell": {}}},
       {"scatter": {"stroke": {"cell": {}, "size": 3}, "items": [{"sprite": "tree"}, {"tile": 1}], "density": 0.5}},
       {"addPrefab": {"name": "yard", "cells": {"x": -1, "width": 2, "height": 2}}}, {"paste": {"prefab": "yard", "to": {}}})",
    R"({"addSprite": {"name": "hut", "image": "IMAGE", "source": {"x": 1, "width": 4, "height": 4}}},
       {"addTerrain": {"name": "ice", "sheet": {"image": "IMAGE", "layout": "grid"}}},
       {"restore": {"version": "blank"}}, {"revert": {"work": {"member": "member 1"}}})"};

// Gives the stage what the sample edits name, and returns the image's id.
inline ImageId furnish(Stage& stage) {
  stage.name_version("blank");
  return stage.add_image({32, 32});
}

inline std::string edits_frame(std::string_view edits, const ImageId& image) {
  std::string frame = fmt::format(R"({{"edits": {{"first": 1, "edits": [{}]}}}})", edits);
  constexpr std::string_view placeholder = "IMAGE";
  for (std::size_t at = 0; (at = frame.find(placeholder)) != std::string::npos;) {
    frame.replace(at, placeholder.size(), image);
  }
  return frame;
}

// Makes all the sample edits but the last few, which would take the rest back.
inline void paint_sample(Stage& stage, Client& client) {
  const ImageId image = furnish(stage);
  for (const std::string_view edits : sample_edits) {
    const v1::ClientMessage message = message_from(edits_frame(edits, image));
    for (const v1::Edit& edit : message.edits().edits()) {
      if (edit.has_restore()) return;
      stage.apply(client, edit);
    }
  }
}

}  // namespace cotile::fuzz
