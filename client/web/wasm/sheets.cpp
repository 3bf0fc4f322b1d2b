// For the dialog that makes a terrain of an image. src/engine/map_queries.ts describes each call.

#include <array>
#include <string_view>
#include <variant>

#include "bridge.pb.h"
#include "client/web/wasm/client.hpp"
#include "common/map/art/sheet_cutting.hpp"
#include "common/wire/convert.hpp"

namespace cotile::web {
namespace {

using SceneRows = std::array<std::string_view, 6>;
constexpr CellRect scene_cells{0, 0, 11, 5};

// clang-format off
constexpr SceneRows corner_scene{
    "            ",
    "  ####   #  ",
    " ## ###  #  ",
    " ######## # ",
    "  ####### # ",
    "            "};
constexpr SceneRows blob_scene{
    "           ",
    " #### ###  ",
    " ###### ## ",
    " # ### #   ",
    "           "};
constexpr SceneRows edge_scene{
    "           ",
    " ##### # # ",
    " # # ####  ",
    " ###   # # ",
    "           "};
// clang-format on

bool is_painted(const SceneRows& rows, std::int32_t x, std::int32_t y) {
  return rows.at(static_cast<std::size_t>(y)).at(static_cast<std::size_t>(x)) == '#';
}

std::int32_t scene_mask(Cell cell, TerrainKind kind) {
  if (kind == TerrainKind::corner) {
    const auto at = [&](int right, int down) {
      return is_painted(corner_scene, cell.x + right, cell.y + down) ? last_terrain : no_terrain;
    };
    return mask_of({at(0, 0), at(1, 0), at(0, 1), at(1, 1)}, last_terrain);
  }
  const auto holds = [&](Cell other) {
    return is_painted(kind == TerrainKind::blob ? blob_scene : edge_scene, other.x, other.y);
  };
  return holds(cell) ? cell_mask(cell, kind, scene_cells, holds) : -1;
}

}  // namespace

bridge::CutSheet preview_sheet(const bridge::SheetRequest& request) {
  const auto result = cut_sheet(request.source().image(), from_message(request.image_size()),
                                from_message(request.source()), shown_map().outline.tile);
  bridge::CutSheet message;
  if (const auto* sheet = std::get_if<Sheet>(&result)) message.set_sheet(to_message(*sheet));
  if (const auto* misfit = std::get_if<SheetMisfit>(&result)) message.set_misfit(misfit->message);
  return message;
}

bridge::Scene sample_scene(const bridge::Id& request) {
  const auto kind = static_cast<TerrainKind>(request.id());
  bridge::Scene scene;
  scene.set_size(to_message(PixelSize{scene_cells.width, scene_cells.height}));
  for_each_point(scene_cells, [&](Cell cell) { scene.add_masks(scene_mask(cell, kind)); });
  for (const Mask mask : masks_of(kind)) scene.add_shapes(mask);
  return scene;
}

}  // namespace cotile::web
