// Turns a paste's source into writes: gives objects their ids, and applies locks, sparing and the map's edge.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "common/edits/entities/lock_checks.hpp"
#include "common/edits/kinds/paste_looks.hpp"
#include "common/edits/kinds/paste_source.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/tools/brush.hpp"
#include "common/map/tools/locks.hpp"

namespace cotile {
namespace {

std::string listed(const std::set<std::string>& things) {
  constexpr std::size_t listed_max = 6;
  std::string text;
  std::size_t count = 0;
  for (const std::string& thing : things) {
    if (count == listed_max) return fmt::format("{} or {} more", text, things.size() - count);
    text += (count++ == 0 ? "" : ", ") + thing;
  }
  return text;
}

class PasteResolver {
 public:
  PasteResolver(const Proposal& proposal, const Map& map, const v1::Paste& paste, PasteSource pasted)
      : contents_(proposal.contents),
        map_(map),
        proposal_(proposal),
        paste_(paste),
        pasted_(std::move(pasted)) {}

  Resolution resolve() && {
    const bool moves = paste_.area().move();
    for (TileWrite& write : pasted_.layers) {
      TileLayer tiles = working_copy(write.layer);
      if (moves) erase_source(write.layer, tiles);
      paste_tiles(std::move(write), tiles);
    }
    if (moves) {
      move_objects();
    } else {
      place_objects();
    }

    if (lock_ != nullptr && (moves || resolution_.writes.empty())) throw locked_by(*lock_);
    if (spared_ && (moves || resolution_.writes.empty())) {
      return {.outcome = notice("It was spared whole: it would change what people made.")};
    }
    if (resolution_.writes.empty()) return nothing_landed();
    if (std::string text = omissions(); !text.empty()) outcome().set_notice(std::move(text));
    return std::move(resolution_);
  }

 private:
  // The chunks of the layer that the paste can change.
  [[nodiscard]] TileLayer working_copy(LayerId layer) const {
    const TileLayer& whole = map_.tiles.at(layer);
    TileLayer part(whole.base());
    for (const CellRect cells : {pasted_.from, pasted_.to}) {
      for_each_point(chunks_touching(grown(cells, 1)),
                     [&](ChunkPosition position) { part.replace(position, whole.share(position)); });
    }
    return part;
  }

  void erase_source(LayerId layer, TileLayer& tiles) {
    Footprint corners =
        rectangle_footprint(pasted_.from, tiles.base(), points_of(layer, pasted_.from)).value();
    add_tiles({layer, erasure(tiles, std::move(corners), /*by_brush=*/false)}, pasted_.from, tiles);
  }

  void paste_tiles(TileWrite write, TileLayer& tiles) {
    const CellRect inside = intersection(pasted_.to, map_.outline.bounds);
    off_map_ = off_map_ || inside != pasted_.to;
    if (inside.empty()) return;
    clip(write.edit, map_.outline.bounds, write.layer);
    if (!is_cell_grid(write.layer)) uncover(write.edit, tiles, inside);
    add_tiles(std::move(write), inside, tiles);
  }

  void add_tiles(TileWrite write, CellRect cells, TileLayer& tiles) {
    note_lock(trim_to_locks(write.edit, map_.outline, proposal_.member.id(), write.layer));
    if (proposal_.spare && spare_manual_edits(write, contents_.manual_edits())) spared_ = true;
    if (paste_.skip_empty()) {
      add_with_displaced(resolution_, write, map_, proposal_.member.id());
    } else {
      add_writes(resolution_, write, map_);
    }
    if (map_.outline.corner_sets.empty() || is_cell_grid(write.layer)) return;

    const TileLayer before = tiles;
    apply(write.edit, tiles);
    TileWrite neighbours = keep_neighbours(map_.outline, write.layer, cells, before, tiles);
    if (proposal_.spare) spare_manual_edits(neighbours, contents_.manual_edits());
    apply(neighbours.edit, tiles);
    add_writes(resolution_, neighbours, map_);
  }

  void move_objects() {
    for (const std::optional<Object>& after : pasted_.objects) {
      const Object& before = *map_.scenery.find(after->id);
      note_lock(lock_on(before, map_.outline, proposal_.member.id()));
      if (proposal_.spare && contents_.manual_edits().includes(before.id)) spared_ = true;
      if (!may_land(*after)) continue;
      v1::ChangeObject change;
      change.set_id(raw(before.id));
      change.set_x(after->x);
      change.set_y(after->y);
      add_change(resolution_, change, before, *after, map_.outline);
    }
  }

  void place_objects() {
    const bool keeps_ids = brings_back_a_cut();
    const std::uint64_t first =
        keeps_ids ? 0 : first_new_id(proposal_, paste_.first_id(), pasted_.objects.size());
    std::map<ObjectId, ObjectId> new_ids;
    std::vector<Object> landing;
    for (std::size_t index = 0; index < pasted_.objects.size(); ++index) {
      std::optional<Object>& object = pasted_.objects[index];
      if (!object || !may_land(*object)) continue;
      const ObjectId id = keeps_ids ? object->id : ObjectId{first + index};
      new_ids[std::exchange(object->id, id)] = id;
      landing.push_back(*std::move(object));
    }

    // On another map, an id that is not among these would mean an unrelated object.
    const auto follow = [&](ObjectId id) {
      const auto copy = new_ids.find(id);
      if (copy != new_ids.end()) return copy->second;
      return pasted_.is_from_this_map ? id : ObjectId{};
    };
    for (Object& object : landing) {
      proposal_.settings.replace_references(object, follow);
      add_placing(resolution_, object, map_.outline);
    }
    if (!keeps_ids && !landing.empty()) outcome().set_object(first);
  }

  bool may_land(const Object& object) {
    if (!is_on_map(object, map_.outline)) {
      off_map_ = true;
      return false;
    }
    if (const Lock* lock = lock_on(object, map_.outline, proposal_.member.id())) {
      note_lock(lock);
      return false;
    }
    const bool is_spared = proposal_.spare && contents_.manual_edits().lies_under(object, map_);
    spared_ = spared_ || is_spared;
    return !is_spared;
  }

  // Pasting a cut is the one case in which an id is used again. It is the same object, so its history goes
  // on.
  [[nodiscard]] bool brings_back_a_cut() const {
    if (!paste_.fragment().cut() || !pasted_.is_from_this_map) return false;
    std::set<ObjectId> ids;
    return std::ranges::all_of(paste_.fragment().objects(), [&](const v1::Object& object) {
      return contents_.was_removed(ObjectId{object.id()}) && ids.insert(ObjectId{object.id()}).second;
    });
  }

  void note_lock(const Lock* lock) {
    if (lock_ == nullptr) lock_ = lock;
  }

  v1::Outcome& outcome() {
    return resolution_.outcome ? *resolution_.outcome : resolution_.outcome.emplace();
  }

  [[nodiscard]] Resolution nothing_landed() const {
    if (!pasted_.unmatched.empty()) {
      throw Refused(v1::Refusal::NOT_FOUND, "Nothing was pasted: this map has no {}.",
                    listed(pasted_.unmatched));
    }
    if (off_map_) {
      throw Refused(v1::Refusal::OUT_OF_BOUNDS, "The paste at {},{} lies outside the map. Move it inside.",
                    pasted_.to.x, pasted_.to.y);
    }
    return {.outcome = notice("Nothing changed: what was copied is empty.")};
  }

  [[nodiscard]] std::string omissions() const {
    std::string text;
    const auto add = [&](const std::string& sentence) { text += (text.empty() ? "" : " ") + sentence; };
    if (!pasted_.unmatched.empty()) {
      add(fmt::format("This map has no {}. The paste leaves that out.", listed(pasted_.unmatched)));
    }
    if (!pasted_.rerouted.empty()) {
      add(fmt::format("This map has no {}, so the lowest of its kind took its part.",
                      listed(pasted_.rerouted)));
    }
    if (off_map_) add("The part outside the map was left out.");
    if (lock_ != nullptr) add(left_out_by(*lock_));
    return text;
  }

  const Contents& contents_;
  const Map& map_;
  const Proposal& proposal_;
  const v1::Paste& paste_;
  PasteSource pasted_;
  Resolution resolution_{.corner_limit_checked = true};
  const Lock* lock_ = nullptr;  // The first that was in the way.
  bool spared_ = false;
  bool off_map_ = false;
};

Resolution paste_on(const Map& map, const v1::Paste& paste, const Proposal& proposal) {
  check_corner_count(proposal.settings, corners_of(source_cells(paste)).area());
  PasteSource pasted =
      paste.has_area() ? pasted_area(map, paste) : pasted_fragment(map, paste, proposal.settings);
  return PasteResolver(proposal, map, paste, std::move(pasted)).resolve();
}

// A prefab brings the layers that the map lacks, and lands on hidden ones too.
Resolution place_prefab(const Proposal& proposal) {
  v1::Paste paste = with_prefabs_fragment(proposal.edit.paste(), proposal.contents);
  const stored::OutlineRecord change = missing_layers(paste, proposal.contents);
  Resolution adding;
  std::optional<Map> extended;
  if (!change.layers().empty()) {
    add_outline_change(adding, change, proposal.contents, proposal.member.id());
    extended = proposal.contents.map();
    extended->set_outline(outline_after(change, proposal.contents));
  }
  const Map& map = extended ? *extended : proposal.contents.map();
  paste.clear_open_layers();
  for (const Layer& layer : map.outline.layers) paste.add_open_layers(raw(layer.id));

  Resolution resolution = paste_on(map, paste, proposal);
  if (!resolution.writes.empty())
    resolution.writes.insert(resolution.writes.begin(), adding.writes.begin(), adding.writes.end());
  return resolution;
}

}  // namespace

Resolution resolve_paste(const Proposal& proposal) {
  const v1::Paste& paste = proposal.edit.paste();
  return paste.has_prefab() ? place_prefab(proposal) : paste_on(proposal.contents.map(), paste, proposal);
}

}  // namespace cotile
