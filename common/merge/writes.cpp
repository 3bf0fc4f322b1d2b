#include "common/merge/writes.hpp"

#include "common/edits/edits.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/edits/library/library.hpp"
#include "common/merge/translation.hpp"
#include "common/wire/convert.hpp"

namespace cotile {

Resolution writes_towards(const Map& wanted, Contents contents, stored::OutlineRecord art_change,
                          MemberId member) {
  stored::OutlineRecord change = std::move(art_change);
  const Outline before = contents.map().outline;
  if (before.tile != wanted.outline.tile) *change.mutable_tile() = to_message(wanted.outline.tile);
  if (!are_equal(fixed_parts_of(before), fixed_parts_of(wanted.outline)))
    *change.mutable_imported() = fixed_parts_of(wanted.outline);

  // Changes to an outline can be joined end to end. The chunks need the layers that they add.
  std::string outline_write = change.SerializeAsString();
  contents.write(OutlineEntity{}, {.payload = outline_write});
  const std::array<Entity, 1> only_outline{OutlineEntity{}};
  for (const Write& write :
       resolve_restore(contents, wanted, only_outline, member, /*midway=*/false).writes) {
    contents.write(OutlineEntity{}, {.payload = write.payload});
    outline_write += write.payload;
  }
  check_merged_art(wanted, contents.outline_record());

  const std::vector<Entity> entities = entities_to_restore(contents, Contents(wanted));
  Resolution resolution =
      resolve_restore(contents, wanted, std::span(entities).subspan(1), member, /*midway=*/false);
  for (const Entity& entity : entities) {
    const auto* id = std::get_if<ObjectId>(&entity);
    if (const auto object = id != nullptr ? wanted.scenery.find(*id) : nullptr) check_values(*object);
  }
  if (!outline_write.empty())
    resolution.writes.insert(resolution.writes.begin(), {OutlineEntity{}, outline_write});
  return resolution;
}

std::vector<Write> reverse_writes(const std::vector<Write>& writes, const Contents& contents,
                                  MemberId member) {
  Contents after = contents;
  for (const Write& write : writes) after.write(write.entity, {.payload = write.payload});
  std::vector<Entity> entities;
  for (const Write& write : writes) {
    const auto* chunk = std::get_if<ChunkEntity>(&write.entity);
    const bool is_on_new_layer = chunk != nullptr && contents.map().outline.find(chunk->layer) == nullptr;
    if (!std::holds_alternative<OutlineEntity>(write.entity) && !is_on_new_layer)
      entities.push_back(write.entity);
  }
  std::ranges::sort(entities);
  return resolve_restore(after, contents.map(), entities, member, /*midway=*/false).writes;
}

void check_merged_art(const Map& map, const stored::OutlineRecord& record) {
  check_art_fits(map, map.outline, record);
  if (!uses_of(map).tiles.contains(Tile{lost_tile_number})) return;
  throw Refused(
      v1::Refusal::IN_USE,
      "The changes show a tile that its tileset no longer has here. Give it back, or replace the tile.");
}

}  // namespace cotile
