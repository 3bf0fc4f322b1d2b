#include "common/edits/kinds/paste_source.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>

#include "common/edits/kinds/fragment_matching.hpp"
#include "common/edits/kinds/paste_looks.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/projection.hpp"
#include "common/map/tools/area.hpp"
#include "common/view/copy.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

void check_paste_size(std::string_view what, std::int64_t amount, std::int64_t amount_max) {
  if (amount <= amount_max) return;
  throw Refused(v1::Refusal::TOO_LARGE,
                "The paste has more than {} {}, which is the limit. Copy it in parts.", amount_max, what);
}

void check_paste_counts(CellRect cells, std::int64_t tile_layers, std::int64_t objects) {
  check_paste_size("layers", tile_layers, map_layers_max);
  check_paste_size("corners on all its layers", corners_of(cells).area() * tile_layers, paste_corners_max);
  check_paste_size("objects", objects, paste_objects_max);
}

void check_paste_bytes(std::size_t bytes) {
  check_paste_size("bytes", static_cast<std::int64_t>(bytes), paste_bytes_max);
}

PasteSource with_rectangles(const v1::Paste& paste) {
  const CellRect from = source_cells(paste);
  const CellRect to{paste.to().x(), paste.to().y(), from.width, from.height};
  return {.from = from, .to = checked_cells("paste", to_message(to))};
}

void check_all_on_map(CellRect cells, CellRect bounds) {
  if (intersection(cells, bounds) == cells) return;
  throw Refused(v1::Refusal::OUT_OF_BOUNDS,
                "The cells {},{},{},{} are not all on the map, whose cells are {},{},{},{}. Choose others, "
                "or resize the map first.",
                cells.x, cells.y, cells.width, cells.height, bounds.x, bounds.y, bounds.width, bounds.height);
}

ExactPoint top_left_pixel(CellRect cells, const Outline& outline) {
  return pixel_at({static_cast<double>(cells.x), static_cast<double>(cells.y)}, outline);
}

// Keeps the object's place on the grid. If both grids are alike, it shifts by whole tiles, which avoids
// rounding.
void carry_over(Object& object, const PasteSource& pasted, const Outline& source, const Outline& target) {
  if (source.tile == target.tile && source.stagger == target.stagger &&
      source.isometric_origin.has_value() == target.isometric_origin.has_value()) {
    const ExactPoint from = top_left_pixel(pasted.from, source);
    const ExactPoint to = top_left_pixel(pasted.to, target);
    object.x += to.x - from.x;
    object.y += to.y - from.y;
    return;
  }
  const ExactPoint spot = grid_at({object.x + (object.width / 2), object.y + (object.height / 2)}, source);
  const ExactPoint centre =
      pixel_at({spot.x + (pasted.to.x - pasted.from.x), spot.y + (pasted.to.y - pasted.from.y)}, target);
  object.width = object.width * target.tile.width / source.tile.width;
  object.height = object.height * target.tile.height / source.tile.height;
  object.x = centre.x - (object.width / 2);
  object.y = centre.y - (object.height / 2);
}

// An outline with only the size and projection of the fragment's cells.
Outline grid_of(const v1::Outline& message) {
  Outline grid{.tile = from_message(message.tile())};
  if (message.has_isometric_origin()) grid.isometric_origin = point_from<Pixel>(message.isometric_origin());
  if (message.has_stagger()) grid.stagger = from_message(message.stagger());
  const auto [shorter, longer] = std::minmax(grid.tile.width, grid.tile.height);
  if (shorter < 1 || longer > tile_side_max) {
    throw Refused(v1::Refusal::INVALID,
                  "The fragment's tiles cannot be {}x{} pixels. Give each side 1 to {}.", grid.tile.width,
                  grid.tile.height, tile_side_max);
  }
  return grid;
}

// Staggered tiles keep their shape only if the shifted rows, or columns, land on shifted ones.
void check_keeps_shape(const PasteSource& pasted, const Outline& source, const Outline& target) {
  if (!source.stagger || !target.stagger || source.stagger->columns != target.stagger->columns) return;
  const bool columns = target.stagger->columns;
  if (pasted.layers.empty() || (columns ? pasted.from.width : pasted.from.height) == 1) return;
  if (source.stagger->shifts({pasted.from.x, pasted.from.y}) ==
      target.stagger->shifts({pasted.to.x, pasted.to.y}))
    return;
  throw Refused(v1::Refusal::INVALID,
                "Every other {0} of this map is shifted, so the paste would change shape at {1},{2}. Move it "
                "by one {0}.",
                columns ? "column" : "row", pasted.to.x, pasted.to.y);
}

Object checked_object(const v1::Object& message, const EditSettings& settings) {
  if (!v1::Object::Shape_IsValid(message.shape())) {
    throw Refused(v1::Refusal::INVALID, "The fragment's object {} has the unknown shape {}.", message.id(),
                  int{message.shape()});
  }
  if (message.extras().size() > pasted_extras_bytes_max) {
    throw Refused(v1::Refusal::TOO_LARGE,
                  "The fragment's object {} has {} bytes of extras, and may have {}. Leave it out.",
                  message.id(), message.extras().size(), pasted_extras_bytes_max);
  }
  if (const std::optional<std::string> fault = settings.fault_in_extras(message.extras())) {
    throw Refused(v1::Refusal::INVALID, "The extras of the fragment's object {} cannot be read. {}",
                  message.id(), *fault);
  }
  return from_message(message);
}

TileEdit decoded(const std::string& bytes, LayerId grid, const PasteSource& pasted, const v1::Paste& paste) {
  std::optional<TileEdit> edit = decode_area(bytes, pasted.to, paste.skip_empty(), grid);
  if (edit) return *std::move(edit);
  throw Refused(v1::Refusal::INVALID,
                "The fragment's layer {} does not hold the corners of {}x{} cells. Copy it again.",
                raw(owner_of(grid)), pasted.to.width, pasted.to.height);
}

// A cell grid that is empty, and would stay so, needs no write.
void add_cell_terrains(PasteSource& pasted, TileWrite write, LayerId source, const Map& map) {
  keep_variants(write, map.outline, source, pasted.from, pasted.to);
  const bool paints =
      std::ranges::any_of(write.edit.corners, [](const Span& span) { return span.terrain != no_terrain; });
  if (paints || !map.cell_grid(write.layer).chunks().empty()) pasted.layers.push_back(std::move(write));
}

void add_fragment_tiles(PasteSource& pasted, const v1::Paste& paste, const Map& map,
                        FragmentMatching& matching) {
  for (const v1::Fragment::Tiles& tiles : paste.fragment().tiles()) {
    const LayerId source{tiles.layer()};
    TileEdit corners = decoded(tiles.corners(), source, pasted, paste);
    TileEdit cells =
        tiles.cells().empty() ? TileEdit{} : decoded(tiles.cells(), cell_grid_of(source), pasted, paste);
    const Layer* layer =
        corners.empty() && cells.empty() ? nullptr : matching.layer_for(source, LayerKind::tiles);
    if (layer == nullptr) continue;
    matching.translate(corners, layer->base, /*on_cells=*/false);
    matching.translate(cells, no_terrain, /*on_cells=*/true);
    pasted.layers.push_back({layer->id, std::move(corners)});
    keep_variants(pasted.layers.back(), map.outline, source, pasted.from, pasted.to);
    add_cell_terrains(pasted, {cell_grid_of(layer->id), std::move(cells)}, source, map);
  }
}

void add_fragment_objects(PasteSource& pasted, const v1::Fragment& fragment, const Outline& target,
                          FragmentMatching& matching, const EditSettings& settings) {
  if (fragment.objects().empty()) return;
  const Outline source = grid_of(fragment.outline());
  std::multimap<std::uint64_t, Object> by_id;
  for (const v1::Object& message : fragment.objects())
    by_id.emplace(message.id(), checked_object(message, settings));
  for (auto& [id, object] : by_id) {
    carry_over(object, pasted, source, target);
    check_values(object);
    pasted.objects.push_back(matching.translated(std::move(object)));
  }
}

}  // namespace

CellRect source_cells(const v1::Paste& paste) {
  if (paste.source_case() == v1::Paste::SOURCE_NOT_SET) {
    throw Refused(v1::Refusal::INVALID, R"(There is nothing to paste. Give "area", "fragment" or "prefab".)");
  }
  return checked_cells("paste", paste.has_area() ? paste.area().cells() : paste.fragment().cells());
}

PasteSource pasted_area(const Map& map, const v1::Paste& paste) {
  if (!paste.layer().empty()) {
    throw Refused(v1::Refusal::INVALID, "An area stays on its layers. To choose one, name it in the area.");
  }
  PasteSource pasted = with_rectangles(paste);
  check_all_on_map(pasted.from, map.outline.bounds);
  check_all_on_map(pasted.to, map.outline.bounds);
  std::optional<LayerId> only;
  if (!paste.area().layer().empty()) only = layer_named(map.outline, paste.area().layer()).id;
  const Copied copied = copied_from(map, pasted.from, only);
  check_paste_counts(pasted.from, std::ssize(copied.tile_layers), std::ssize(copied.objects));

  std::size_t bytes = 0;
  for (const LayerId layer : copied.tile_layers) {
    const std::string area = encode_area(map.tiles.at(layer), pasted.from);
    check_paste_bytes(bytes += area.size());
    pasted.layers.push_back({layer, decode_area(area, pasted.to, paste.skip_empty()).value()});
    keep_variants(pasted.layers.back(), map.outline, layer, pasted.from, pasted.to);
    if (map.cell_grid(layer).chunks().empty()) continue;
    const std::string cells = encode_area(map.cell_grid(layer), pasted.from);
    check_paste_bytes(bytes += cells.size());
    add_cell_terrains(pasted, {cell_grid_of(layer), decoded(cells, cell_grid_of(layer), pasted, paste)},
                      layer, map);
  }
  for (const Object* original : copied.objects) {
    check_paste_bytes(bytes += to_message(*original).ByteSizeLong());
    carry_over(*pasted.objects.emplace_back(*original), pasted, map.outline, map.outline);
  }
  check_keeps_shape(pasted, map.outline, map.outline);
  return pasted;
}

PasteSource pasted_fragment(const Map& map, const v1::Paste& paste, const EditSettings& settings) {
  const v1::Fragment& fragment = paste.fragment();
  PasteSource pasted = with_rectangles(paste);
  pasted.is_from_this_map = fragment.epoch() == settings.epoch;
  check_paste_counts(pasted.from, fragment.tiles_size(), fragment.objects_size());
  check_paste_bytes(fragment.ByteSizeLong());
  check_paste_size("tilesets", fragment.outline().tilesets_size(), map_tilesets_max);

  FragmentMatching matching(map.outline, paste, pasted.is_from_this_map);
  add_fragment_tiles(pasted, paste, map, matching);
  if (fragment.outline().has_stagger()) check_keeps_shape(pasted, grid_of(fragment.outline()), map.outline);
  add_fragment_objects(pasted, fragment, map.outline, matching, settings);
  pasted.unmatched = matching.unmatched();
  pasted.rerouted = matching.rerouted();
  return pasted;
}

}  // namespace cotile
