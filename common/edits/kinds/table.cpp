#include "common/edits/kinds/table.hpp"

#include <cstdlib>

#include "common/edits/kinds/resolvers.hpp"

namespace cotile {
namespace {

std::int64_t cost_of(const v1::Stroke& stroke) {
  return stroke.has_fill() ? edit_cost::search : edit_cost::stroke;
}

// A drag of a small brush is many edits, which must not each cost as much as a fill.
std::int64_t cost_of(const v1::Scatter& scatter) {
  const v1::Stroke& stroke = scatter.stroke();
  const auto length = [](std::int64_t from, std::int64_t to) { return std::abs(to - from); };
  const std::int64_t drag = stroke.has_to() ? length(stroke.cell().x(), stroke.to().x()) +
                                                  length(stroke.cell().y(), stroke.to().y())
                                            : 0;
  const bool is_small = stroke.has_cell() && stroke.size() + drag <= 32;
  return is_small ? 8 * edit_cost::usual : edit_cost::search;
}

std::optional<ExactPoint> position_of(const v1::Point& point, double offset = 0) {
  return ExactPoint{point.x() + offset, point.y() + offset};
}

// Where the stroke ends.
std::optional<ExactPoint> position_of(const v1::Stroke& stroke) {
  const v1::Rect& rect = stroke.rect();
  switch (stroke.place_case()) {
    case v1::Stroke::kCell:
      return position_of(stroke.has_to() ? stroke.to() : stroke.cell(), 0.5);
    case v1::Stroke::kCorner:
      return position_of(stroke.has_to() ? stroke.to() : stroke.corner());
    case v1::Stroke::kRect:
      return ExactPoint{rect.x() + (rect.width() / 2.0), rect.y() + (rect.height() / 2.0)};
    case v1::Stroke::kFill:
      return position_of(stroke.fill());
    case v1::Stroke::PLACE_NOT_SET:
      break;
  }
  return std::nullopt;
}

std::optional<ExactPoint> place_position(const v1::Edit& edit, const Outline& outline) {
  return grid_at({edit.place().x(), edit.place().y()}, outline);
}

std::vector<ImageId> image_if(bool is_given, const ImageId& image) {
  return is_given ? std::vector{image} : std::vector<ImageId>();
}

std::vector<ImageId> image_in(const auto& message) {
  return image_if(!message.image().empty(), message.image());
}

std::vector<ImageId> images_of_tileset(const auto& edit) {
  if (edit.has_grid()) return {edit.grid().image()};
  std::vector<ImageId> images = image_in(edit.source().tileset());
  for (const v1::Tileset::Picture& picture : edit.source().tileset().pictures())
    images.push_back(picture.image());
  return images;
}

LibraryEffect library_effect_of(const v1::ChangeData& change) {
  return change.has_terrain() || change.has_tileset() ? LibraryEffect::keeps_art : LibraryEffect::none;
}

Resolution refuse_unknown_action(const Proposal& /*proposal*/) {
  throw Refused(v1::Refusal::INVALID,
                R"(The edit has no action that this server knows. Give it one, such as "paint".)");
}

}  // namespace

// An action without a row must not compile, whatever the build's flags. So there is no `default`.
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
EditKind kind_of(const v1::Edit& edit) {
  using v1::Edit;
  switch (edit.action_case()) {
    case Edit::kPaint:
      return {.handler = SetsCorners{resolve_paint},
              .words = "Painted",
              .cost = cost_of(edit.paint()),
              .position = [](const Edit& e, const Outline&) { return position_of(e.paint()); }};
    case Edit::kErase:
      return {.handler = SetsTiles{resolve_erase},
              .words = "Erased",
              .cost = cost_of(edit.erase()),
              .position = [](const Edit& e, const Outline&) { return position_of(e.erase()); }};
    case Edit::kBlock:
      return {.handler = SetsCorners{resolve_block},
              .words = "Changed an area",
              .position = [](const Edit& e, const Outline&) { return position_of(e.block().corner()); }};
    case Edit::kStamp:
      return {.handler = SetsTiles{resolve_stamp},
              .words = "Stamped tiles",
              .position = [](const Edit& e, const Outline&) { return position_of(e.stamp().cell()); }};
    case Edit::kPaste:
      return {.handler = ResolvesItself{resolve_paste}, .words = "Pasted", .cost = edit_cost::search};

    case Edit::kScatter:
      return {.handler = ResolvesItself{resolve_scatter},
              .words = "Scattered",
              .cost = cost_of(edit.scatter()),
              .position = [](const Edit& e, const Outline&) { return position_of(e.scatter().stroke()); }};

    case Edit::kPlace:
      return {.handler = ChangesObjects{place_object}, .words = "Placed scenery", .position = place_position};
    case Edit::kChangeObject:
      return {.handler = ChangesObjects{change_object}, .words = "Changed scenery"};
    case Edit::kRemoveObject:
      return {.handler = ChangesObjects{remove_object}, .words = "Removed scenery"};

    case Edit::kAddTerrain:
      return {.handler = ChangesOutline{add_terrain},
              .words = "Added a terrain",
              .library = LibraryEffect::keeps_art,
              .images = [](const Edit& e) { return std::vector{e.add_terrain().sheet().image()}; }};
    case Edit::kChangeTerrain:
      return {.handler = ChangesOutline{change_terrain},
              .words = "Changed a terrain",
              .library = LibraryEffect::may_take_art,
              .images = [](const Edit& e) {
                return image_if(e.change_terrain().has_sheet(), e.change_terrain().sheet().image());
              }};
    case Edit::kAddSprite:
      return {.handler = ChangesOutline{add_sprite},
              .words = "Added a sprite",
              .library = LibraryEffect::keeps_art,
              .images = [](const Edit& e) { return std::vector{e.add_sprite().image()}; }};
    case Edit::kChangeSprite:
      return {.handler = ChangesOutline{change_sprite},
              .words = "Changed a sprite",
              .library = LibraryEffect::keeps_art,
              .images = [](const Edit& e) { return image_in(e.change_sprite()); }};
    case Edit::kAddTileset:
      return {.handler = ChangesOutline{add_tileset},
              .words = "Added a tileset",
              .library = LibraryEffect::may_take_art,
              .images = [](const Edit& e) { return images_of_tileset(e.add_tileset()); }};
    case Edit::kChangeTileset:
      return {.handler = ChangesOutline{change_tileset},
              .words = "Changed a tileset",
              .cost = edit_cost::search,
              .library = LibraryEffect::may_take_art,
              .images = [](const Edit& e) { return images_of_tileset(e.change_tileset()); }};
    case Edit::kChangeTile:
      return {.handler = ChangesOutline{change_tile},
              .words = "Changed a tile",
              .library = LibraryEffect::keeps_art};
    case Edit::kDefineType:
      return {.handler = ChangesOutline{define_type},
              .words = "Defined a type",
              .library = LibraryEffect::may_take_art};
    case Edit::kChangeType:
      return {.handler = ChangesOutline{change_type},
              .words = "Changed a type",
              .library = LibraryEffect::may_take_art};
    case Edit::kAddPrefab:
      return {.handler = ChangesOutline{add_prefab},
              .words = "Saved a prefab",
              .cost = edit_cost::search,
              .library = LibraryEffect::keeps_art};
    case Edit::kRenamePrefab:
      return {.handler = ChangesOutline{rename_prefab},
              .words = "Renamed a prefab",
              .library = LibraryEffect::keeps_art};
    case Edit::kRemoveEntry:
      return {.handler = ChangesOutline{remove_entry},
              .words = "Removed art or a type",
              .cost = edit_cost::search,
              .library = LibraryEffect::may_take_art};
    case Edit::kChangeData:
      return {.handler = ChangesOutline{change_data},
              .words = "Changed properties",
              .library = library_effect_of(edit.change_data())};
    case Edit::kAddLayer:
      return {.handler = ChangesOutline{add_layer}, .words = "Added a layer", .images = [](const Edit& e) {
                return image_in(e.add_layer().style());
              }};
    case Edit::kChangeLayer:
      return {.handler = ChangesOutline{change_layer},
              .words = "Changed a layer",
              .images = [](const Edit& e) { return image_in(e.change_layer().style()); }};
    case Edit::kRemoveLayer:
      return {.handler = ChangesOutline{remove_layer},
              .words = "Removed a layer",
              .allowed_while_sparing = false};
    case Edit::kResize:
      return {
          .handler = ChangesOutline{resize_map}, .words = "Resized the map", .allowed_while_sparing = false};
    case Edit::kRestore:
      return {.handler = Restores{}, .words = "Restored a version", .allowed_while_sparing = false};

    case Edit::kMerge:
      return {.handler = Restores{}, .words = "Merged changes", .allowed_while_sparing = false};
    case Edit::kBegin:
      return {.handler = BeginsGroup{}, .takes_condition = false};
    case Edit::kEnd:
      return {.handler = EndsGroup{}, .takes_condition = false};
    case Edit::kUndo:
      return {.handler = Reverses{[](const Edit& e) { return ReversalTarget(e.undo()); }},
              .takes_condition = false};
    case Edit::kRedo:
      return {.handler = Reverses{[](const Edit& e) { return ReversalTarget(e.redo()); }},
              .takes_condition = false};
    case Edit::kRevert:
      return {.handler = Reverses{[](const Edit& e) { return ReversalTarget(e.revert()); }},
              .takes_condition = false};
    case Edit::kLock:
      return {.handler = ChangesLocks{claim_lock}, .takes_condition = false};
    case Edit::kUnlock:
      return {.handler = ChangesLocks{release_lock}, .takes_condition = false};

    case Edit::ACTION_NOT_SET:
      break;
  }
  return {.handler = ResolvesItself{refuse_unknown_action}};
}
#pragma GCC diagnostic pop

}  // namespace cotile
