#include "common/formats/tiled/tilesets/wang.hpp"

#include <algorithm>
#include <vector>

namespace cotile::tiled {
namespace {

constexpr double probability_max = 1e9;
constexpr std::array<std::string_view, 3> set_types{"corner", "mixed", "edge"};  // By TerrainKind.

}  // namespace

WangId wang_id_of(Node wang_tile) {
  const std::string_view text = wang_tile.attribute("wangid").value();
  const auto invalid = [&] {
    return Fault("{} is not a Wang id. Save the tileset again from Tiled.", quote(text));
  };
  WangId id{};
  if (text.starts_with("0x")) {
    const auto packed = parsed<std::uint32_t>(text.substr(2), 16);
    if (!packed) throw invalid();
    for (std::size_t place = 0; place < id.size(); ++place) id[place] = (*packed >> (4 * place)) & 15U;
    return id;
  }
  const std::vector<std::string_view> fields = split(text, ',');
  if (fields.size() != id.size()) throw invalid();
  std::ranges::transform(fields, id.begin(), [&](std::string_view field) {
    const auto colour = parsed<std::uint8_t>(trimmed(field));
    if (!colour) throw invalid();
    return *colour;
  });
  return id;
}

std::optional<TerrainKind> kind_of_set(Node wang_set) {
  const auto* const type =
      std::ranges::find(set_types, std::string_view(wang_set.attribute("type").as_string("mixed")));
  if (type == set_types.end()) return std::nullopt;
  return static_cast<TerrainKind>(type - set_types.begin());
}

double probability_of(Node tile_or_colour) {
  const auto probability = parsed<double>(tile_or_colour.attribute("probability").value());
  return std::clamp(probability.value_or(1), 0.0, probability_max);
}

std::map<std::uint32_t, double> tile_probabilities(Node tileset) {
  std::map<std::uint32_t, double> probabilities;
  for (const Node tile : tileset.children("tile"))
    probabilities[tile.attribute("id").as_uint()] = probability_of(tile);
  return probabilities;
}

Node add_wang_set(Node tileset, std::string_view name, TerrainKind kind) {
  const Node set = child_or_new(tileset, "wangsets").append_child("wangset");
  set_text(set, "name", name);
  set_text(set, "type", set_types.at(static_cast<std::size_t>(kind)));
  set_text(set, "tile", "-1");
  return set;
}

void add_wang_tile(Node set, std::string_view tile, const WangId& id) {
  const Node wang_tile = set.append_child("wangtile");
  set_text(wang_tile, "tileid", tile);
  set_text(wang_tile, "wangid", fmt::format("{}", fmt::join(id, ",")));
}

void complete_colour(Node colour) {
  colour.set_name("wangcolor");
  // Each step moves all three channels far, and 256 steps give 256 different colours.
  const auto step = static_cast<unsigned>(children(colour.parent(), "wangcolor").size() - 1);
  const std::string own =
      fmt::format("#{:02x}{:02x}{:02x}", (255 + (step * 157)) % 256, step * 199 % 256, step * 83 % 256);
  if (colour.attribute("color").empty()) set_text(colour, "color", own);
  if (colour.attribute("tile").empty()) set_text(colour, "tile", "-1");
  if (colour.attribute("probability").empty()) set_text(colour, "probability", "1");
}

}  // namespace cotile::tiled
