#pragma once

// Which of an outline's art and types a map uses.

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "common/edits/entities/entity.hpp"
#include "common/edits/entities/outline_draft.hpp"
#include "common/map/map.hpp"

namespace cotile {

struct Uses {
  std::set<TerrainId> terrains;
  std::set<std::pair<TerrainId, bool>> painted;  // With whether it is on cells.
  std::set<SpriteId> sprites;
  std::set<Tile>
      tiles;  // Without flips. With frames, and the tiles of the corner sets that are painted with.
  std::set<std::string> types;

  [[nodiscard]] bool includes(const Tileset& tileset) const;
  [[nodiscard]] bool includes(ArtKind kind, const OutlineEntry& entry) const;
};

// It reads every chunk and object on the layers of `outline`, but for those in `except`, which is sorted.
Uses uses_of(const Map& map, const Outline& outline, std::span<const Entity> except = {});
inline Uses uses_of(const Map& map) {
  return uses_of(map, map.outline);
}

// Adds the types that the outline's own art and classes use.
Uses with_library_uses(Uses uses, const Outline& outline);

// Whether any art, tile or type of the one is missing from the other.
bool takes_art_away(const Outline& before, const Outline& after);

// Throws Refused if something that is used would go. `where` names the map in the message.
void check_used_art_stays(const Uses& uses, const Outline& before, const Outline& after,
                          std::string_view where);

// An undo or a restore can uncover work whose art has changed since. This throws Refused if the contents, on
// the layers of `outline`, have a tile that the record's tileset has lost, or a terrain on the wrong grid.
void check_art_fits(const Map& contents, const Outline& outline, const stored::OutlineRecord& record,
                    std::span<const Entity> except = {});

// If the art of such work has been removed, it comes back.
bool has_removed_art(const stored::OutlineRecord& record);
void bring_back_used_art(OutlineDraft& draft, const Uses& uses);

// A map's own tilesets are kept, since they came with it or were added for it. A project's are not.
void drop_unused_art(Outline& outline, Uses uses);
Map without_unused_art(Map map);

}  // namespace cotile
