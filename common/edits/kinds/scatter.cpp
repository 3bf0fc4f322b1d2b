// This file says why a scatter is wrong, and applies locks and sparing. common/map/tools/scatter.hpp has the
// rule.

#include <algorithm>
#include <utility>

#include "common/edits/entities/lock_checks.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/map/tools/locks.hpp"
#include "common/wire/interpret.hpp"

namespace cotile {
namespace {

void require_of_scatter(bool holds, std::string_view remedy) {
  if (!holds) throw Refused(v1::Refusal::INVALID, "The scatter cannot be used. {}", remedy);
}

Scatter checked_scatter(const v1::Scatter& message, const Outline& outline) {
  const v1::Stroke& stroke = message.stroke();
  const bool is_named = !stroke.layer().empty();
  const Layer& layer =
      is_named ? layer_named(outline, stroke.layer()) : layer_named(outline, "", LayerKind::scenery);
  require_of_scatter(layer.kind == LayerKind::scenery || layer.kind == LayerKind::tiles,
                     "Name a scenery layer or a tile layer.");
  require_of_scatter(stroke.has_cell() || stroke.has_rect(), R"(Give its stroke a "cell" or a "rect".)");
  require_of_scatter(message.erase() || (message.density() > 0 && message.density() <= 1),
                     "Give a density above 0, and up to 1.");
  require_of_scatter(message.spacing() >= 0 && message.spacing() <= scatter_spacing_max,
                     fmt::format("Give a spacing of 0 to {} pixels.", scatter_spacing_max));
  require_of_scatter(!message.items().empty() && message.items_size() <= scatter_items_max,
                     fmt::format("Give 1 to {} sprites or tiles.", scatter_items_max));
  require_of_scatter(message.terrains_size() <= raw(last_terrain), "List each terrain only once.");
  for (const v1::Scatter::Item& item : message.items()) {
    require_of_scatter(!item.has_weight() || (item.weight() > 0 && item.weight() <= 1e6),
                       "Give each weight above 0, and up to 1,000,000.");
    require_of_scatter(!item.has_sprite() || layer.kind == LayerKind::scenery,
                       "Sprites need a scenery layer.");
    if (item.has_sprite()) {
      sprite_named(outline, item.sprite());
    } else {
      check_tile(outline, Tile{item.tile()});
    }
  }
  for (const std::string& name : message.terrains()) terrain_named(outline, name);
  check_stroke(stroke, outline.bounds);

  std::optional<Scatter> scatter = scatter_of(message, outline);
  if (!scatter)
    throw Refused(v1::Refusal::TOO_LARGE, "A scatter may cover {} cells. Send it in parts.",
                  scatter_cells_max);
  if (scatter->cells.empty())
    throw Refused(v1::Refusal::OUT_OF_BOUNDS, "The scatter lies outside the map. Move it inside.");
  return *std::move(scatter);
}

}  // namespace

Resolution resolve_scatter(const Proposal& proposal) {
  const Map& map = proposal.contents.map();
  const ManualEditMask& manual_edits = proposal.contents.manual_edits();
  const Scatter scatter = checked_scatter(proposal.edit.scatter(), map.outline);
  Scattered result = scattered(scatter, map);

  Resolution resolution;
  TileWrite write{scatter.layer, {.tiles = std::move(result.tiles)}};
  const Lock* first_lock = trim_to_locks(write.edit, map.outline, proposal.member.id(), write.layer);
  if (proposal.spare) spare_manual_edits(write, manual_edits);
  add_writes(resolution, write, map);

  const auto is_unlocked = [&](const Object& object) {
    const Lock* lock = lock_on(object, map.outline, proposal.member.id());
    if (first_lock == nullptr) first_lock = lock;
    return lock == nullptr;
  };
  std::uint64_t id = first_new_id(proposal, proposal.edit.scatter().first_id(), result.placed.size());
  for (Object& object : result.placed) {
    object.id = ObjectId{id++};
    if (is_unlocked(object) && !(proposal.spare && manual_edits.lies_under(object, map)))
      add_placing(resolution, object, map.outline);
  }
  for (const Object* object : result.removed) {
    if (is_unlocked(*object) && !(proposal.spare && manual_edits.includes(object->id)))
      add_removal(resolution, *object, map.outline);
  }
  if (first_lock != nullptr) resolution.outcome = notice(left_out_by(*first_lock));
  return resolution;
}

}  // namespace cotile
