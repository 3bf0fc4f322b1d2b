#pragma once

// Helpers for Tiled's XML tree. JSON files are converted to it too, so there is one reader and one writer.
// The reader removes from each element what cotile models, and keeps the rest as `extras`. The writer merges
// the two again.

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "common/base/text.hpp"

namespace cotile::tiled {

using Node = pugi::xml_node;
using Document = pugi::xml_document;

inline constexpr int nesting_max = 64;
inline constexpr std::size_t fields_max = 64;  // The most attributes of one element.
// The most tags and attributes in an XML file, or values other than cells in a JSON file.
inline constexpr std::size_t nodes_max = 8'000'000;

// An error that does not yet name its file. The code that knows the file turns it into a FormatError.
class Fault : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Fault(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// Text

// With U+FFFD in place of whatever is not UTF-8 or cannot be in XML.
std::string valid_text(std::string_view text);
// Like valid_text(), with spaces for control characters, and cut between characters to fit `bytes_max`.
std::string one_line(std::string_view text, std::size_t bytes_max);
std::string quote(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// Makes names valid and unique within a map, by adding a number where needed.
class Names {
 public:
  std::string claim(std::string_view wanted, std::string_view fallback);

 private:
  std::map<std::string, int> taken_;  // For each name, the last number added to it.
};

// Documents

void parse_xml(std::string_view text, Document& document);
// Limits nesting, and applies valid_text throughout. False if that changed anything.
bool make_valid(Document& document);

// The elements with that name, as a list that stays valid while the tree changes.
std::vector<Node> children(Node parent, const char* name);
std::vector<Node> descendants(Node root, std::string_view name);
// The first child with that name, which is appended if there is none.
Node child_or_new(Node parent, const char* name);

// Attributes. The `take` functions remove what they read, and throw a Fault for a value out of range.

inline bool is(Node node, std::string_view name) {
  return node.name() == name;
}

std::string take_text(Node node, const char* name);
double take_number(Node node, const char* name, double fallback, double lowest, double highest);
std::int32_t take_integer(Node node, const char* name, std::int32_t fallback, std::int32_t lowest,
                          std::int32_t highest);
bool take_flag(Node node, const char* name, bool fallback);
void discard(Node node, std::initializer_list<const char*> names);

void set_text(Node node, const char* name, std::string_view text);
void set_number(Node node, const char* name, double number);

// Extras

// What is left of the element, as XML. Empty if it has no attributes or children.
std::string extras_of(Node node);
// Adds attributes that the element lacks, and all children.
void add_extras(Node node, const std::string& extras);

// Private attributes that the reader leaves in `extras` for the writer. They are never written to a file.
namespace note {
inline constexpr std::string_view prefix = "cotile-";
inline constexpr const char* file_name = "cotile-file-name";    // What the file called a layer.
inline constexpr const char* given_name = "cotile-given-name";  // What the import called it instead.
inline constexpr const char* image = "cotile-image";            // The stem of an image's file name.
// A tileset that is written as a reference to this file, which is missing or part of Tiled.
inline constexpr const char* source = "cotile-source";
// The folder that a tileset's file properties count from: from the map's, or after a "/" from the project's.
inline constexpr const char* folder = "cotile-folder";
inline constexpr const char* terrain = "cotile-terrain";  // The id of a Wang colour's terrain.
}  // namespace note

// Custom properties in which an export records what Tiled's format cannot hold, for a later import.
namespace tag {
inline constexpr const char* origin = "cotile_origin";    // Map: the cell that the file calls 0,0.
inline constexpr const char* apex = "cotile_apex";        // Map: the pixel of isometric corner 0,0.
inline constexpr const char* terrain = "cotile_terrain";  // Tileset, layer: whose sheet it shows.
inline constexpr const char* tiles = "cotile_tiles";      // Tileset: how many of its tiles the sheet has.
inline constexpr const char* sprite = "cotile_sprite";    // Tile: the sprite that it is.
inline constexpr const char* layer = "cotile_layer";      // Lowest layer of a stack: the stack's name.
inline constexpr const char* part_of = "cotile_part_of";  // Its other layers: the id of the lowest.
inline constexpr const char* base = "cotile_base";        // Layer: its base terrain.
inline constexpr const char* background = "cotile_background";  // Layer: its background sheet.
inline constexpr const char* corners = "cotile_corners";        // Layer: corners that its tiles do not show.
inline constexpr const char* cells = "cotile_cells";            // Layer: the same for cell terrains.
inline constexpr const char* order = "cotile_order";            // Object layer: listed by bottom edge.
}  // namespace tag

std::string value_of(Node property);
std::optional<std::string> take_tag(Node node, const char* name);
void add_tag(Node node, const char* name, std::string_view value);

}  // namespace cotile::tiled
