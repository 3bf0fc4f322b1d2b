#include "common/edits/data/problems.hpp"

#include <cmath>
#include <set>
#include <utility>

#include "common/base/text.hpp"
#include "common/edits/data/value_checks.hpp"
#include "common/edits/edits.hpp"
#include "common/map/projection.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

class ProblemFinder {
 public:
  ProblemFinder(const Map& map, std::size_t count_max)
      : map_(map), outline_(map.outline), count_max_(count_max) {}

  std::vector<Problem> find() && {
    check_data({.message = "The map"}, outline_.data);
    for (const Layer& layer : outline_.layers) {
      check_data({.message = "The layer " + quote(layer.name), .layer = layer.id}, layer.data);
      if (layer.kind == LayerKind::tiles) check_tiles(layer);
    }
    for (const auto& [id, object] : map_.scenery.objects()) {
      if (outline_.find(object->layer) != nullptr) check_object(*object);
    }
    if (outline_.project == 0 || outline_.layers.empty()) check_library();
    return std::move(problems_);
  }

 private:
  // The message of `owner` says what has the problem.
  void report(Problem owner, std::string_view fault) {
    owner.message = fmt::format("{} {}.", owner.message, fault);
    if (problems_.size() <= count_max_) problems_.push_back(std::move(owner));
  }

  [[nodiscard]] bool has_object(std::uint64_t id) const {
    const auto object = map_.scenery.find(ObjectId{id});
    return object && outline_.find(object->layer) != nullptr;
  }

  void check_data(const Problem& owner, const CustomData& data) {
    for (const auto& [key, value] : data.properties) {
      const PropertyType own = data.type_of(key);
      const PropertyType type = field_type(outline_, data, key).value_or(own);
      const std::uint64_t target =
          type.kind == PropertyKind::object ? parsed<std::uint64_t>(value).value_or(0) : 0;
      if (const std::optional<std::string> expected = expected_of(outline_, type, value)) {
        report(owner, fmt::format("has {} in {}, whose type {} takes {}", quote(value), quote(key),
                                  spelled(type), *expected));
      } else if (target != 0 && !has_object(target)) {
        report(owner, fmt::format("refers in {} to an object that is missing", quote(key)));
      } else if (type != own && data.parent_of(key).empty()) {  // Tiled's JSON gives members no types.
        report(owner, fmt::format("has {} as {}, and its class has it as {}", quote(key), spelled(own),
                                  spelled(type)));
      }
    }
  }

  void check_object(const Object& object) {
    const ExactPoint centre =
        grid_at({object.x + (object.width / 2), object.y + (object.height / 2)}, outline_);
    const Problem owner{"The " + label_of(object, outline_), object.id,
                        Cell{static_cast<std::int32_t>(std::floor(centre.x)),
                             static_cast<std::int32_t>(std::floor(centre.y))},
                        object.layer};
    check_data(owner, with_class_of_tile(outline_, object));
    if (object.tile != no_tile && tileset_of(outline_.tilesets, object.tile) == nullptr)
      report(owner, "shows a tile that no tileset has any more");
  }

  // Each missing tile is reported once for a layer.
  void check_tiles(const Layer& layer) {
    std::set<std::uint32_t> seen{0};
    for (const auto& [position, chunk] : map_.tiles.at(layer.id).chunks()) {
      for (const auto [cell, tile] : chunk->overrides()) {
        if (!seen.insert(number_of(tile)).second || tileset_of(outline_.tilesets, tile) != nullptr) continue;
        const Cell place{cells_of(position).x + cell.x, cells_of(position).y + cell.y};
        report({.message = "The layer " + quote(layer.name), .cell = place, .layer = layer.id},
               fmt::format("has a tile at {},{} that no tileset has any more", place.x, place.y));
      }
    }
  }

  void check_library() {
    for (const Terrain& terrain : outline_.terrains)
      check_data({.message = "The terrain " + quote(terrain.name), .terrain = terrain.id}, terrain.data);
    for (const TypeDefinition& type : outline_.types)
      check_data({.message = "The class " + quote(type.name), .type = type.id}, type.fields);
    for (const Tileset& tileset : outline_.tilesets) {
      check_data({.message = "The tileset " + quote(tileset.name), .tileset = tileset.id}, tileset.data);
      for (const auto& [index, info] : tileset.tiles)
        check_data(
            {.message = fmt::format("Tile {} of {}", index, quote(tileset.name)), .tileset = tileset.id},
            info.data);
    }
  }

  const Map& map_;
  const Outline& outline_;
  std::size_t count_max_;
  std::vector<Problem> problems_;
};

}  // namespace

std::vector<Problem> problems_of(const Map& map, std::size_t count_max) {
  return ProblemFinder(map, count_max).find();
}

}  // namespace cotile
