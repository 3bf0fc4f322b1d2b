#include "common/merge/forks.hpp"

#include <algorithm>

#include "common/edits/edits.hpp"
#include "common/edits/library/library.hpp"
#include "common/merge/inherited_art.hpp"
#include "common/merge/translation.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

using ArtPairs = std::map<std::pair<ArtKind, std::uint32_t>, std::uint32_t>;

Contents contents_of_base(const stored::ForkBase& base) {
  Contents contents;
  for (const stored::SubjectBytes& state : base.states())
    contents.write_log(entity_of(state.subject()), state.data());
  return contents;
}

// Pairs what both have added, by its link or else by its name.
void pair_new_art(ArtPairs& pairs, const stored::OutlineRecord& fork, const stored::OutlineRecord& map,
                  bool by_name) {
  for (const ArtKind kind : art_kinds) {
    std::set<std::uint32_t> taken;
    for (const auto& [key, id] : pairs) {
      if (key.first == kind) taken.insert(id);
    }
    for (const OutlineEntry& theirs : entries_of(fork, kind)) {
      const auto has_link = [&](const OutlineEntry& ours) {
        return ours.has_link() && ours.link() == theirs.link();
      };
      const auto has_name = [&](const OutlineEntry& ours) {
        return by_name && ours.exists() && theirs.exists() && ours.name() == theirs.name() &&
               !taken.contains(ours.id());
      };
      const OutlineEntries& entries = entries_of(map, kind);
      if (const auto linked = std::ranges::find_if(entries, has_link); linked != entries.end()) {
        pairs[{kind, theirs.id()}] = linked->id();
      } else if (const auto named = std::ranges::find_if(entries, has_name); named != entries.end()) {
        pairs.try_emplace({kind, theirs.id()}, named->id());
      }
    }
  }
}

// Gives each entry the link of its partner in the map, so that it can be followed like a library's.
stored::OutlineRecord with_links_of_map(stored::OutlineRecord record, const ArtPairs& pairs,
                                        OutlineDraft& map) {
  constexpr std::uint32_t of_fork = 0x8000'0000;
  for (const ArtKind kind : art_kinds) {
    for (OutlineEntry& entry : entries_of(record, kind)) {
      const auto pair = pairs.find({kind, entry.id()});
      const OutlineEntry* partner =
          pair == pairs.end() ? nullptr : entry_with_id(entries_of(map.record(), kind), pair->second);
      if (partner != nullptr && !partner->has_link()) {
        OutlineEntry linked;
        linked.set_id(partner->id());
        linked.set_link(map.new_link(kind, partner->id()));
        map.write(kind, linked);
      }
      entry.set_link(partner != nullptr ? partner->link() : map.new_link(kind, entry.id() | of_fork));
      if (partner != nullptr) entry.set_order(partner->order());
    }
  }
  return record;
}

// Takes inherited art out of the base, unless the map had it too: from the same library, or as an equal
// entry.
void count_as_new(Library& base, const InheritedArt::Ids& inherited, const stored::OutlineRecord& fork,
                  const stored::OutlineRecord& linked, const Library& map) {
  for (const auto& [kind, id] : inherited) {
    const Link own_link = entry_with_id(entries_of(fork, kind), id)->link();
    const Link link = entry_with_id(entries_of(linked, kind), id)->link();
    const bool map_had_it = map.contains(link) && base.contains(link) &&
                            (link == own_link || are_equal(map.at(link), base.at(link)));
    if (!map_had_it) base.erase(link);
  }
}

// The entries that the fork has added or changed.
Library art_to_bring(const Library& base, const Library& fork, const Library& map, Conflicts& conflicts) {
  Library news;
  for (const auto& [link, entry] : fork) {
    const auto has = [&](const Library& library, const stored::LibraryEntry& wanted) {
      return library.contains(link) && are_equal(library.at(link), wanted);
    };
    if (has(base, entry) || has(map, entry)) continue;
    const std::string what = fmt::format("the {} {}", noun_of(entry.kind()), quote(entry.entry().name()));
    if (!map.contains(link) || has(base, map.at(link)) || conflicts.takes_theirs(what, what))
      news[link] = entry;
  }
  return news;
}

void translate_art(Translation& translation, const ArtPairs& pairs, const stored::OutlineRecord& fork,
                   const stored::OutlineRecord& map) {
  std::vector<std::pair<Tileset, Tileset>> tilesets;
  for (const auto& [key, id] : pairs) {
    const auto [kind, in_fork] = key;
    const OutlineEntry* theirs = entry_with_id(entries_of(fork, kind), in_fork);
    const OutlineEntry* ours = entry_with_id(entries_of(map, kind), id);
    if (theirs == nullptr || ours == nullptr) continue;
    if (kind == stored::LibraryEntry::TERRAIN) translation.terrains.at(in_fork) = static_cast<TerrainId>(id);
    if (kind == stored::LibraryEntry::SPRITE) translation.sprites[SpriteId{in_fork}] = SpriteId{id};
    if (kind == stored::LibraryEntry::TILESET) tilesets.emplace_back(tileset_in(*theirs), tileset_in(*ours));
  }
  translation.tile_number = [tilesets = std::move(tilesets)](std::uint32_t number) {
    for (const auto& [theirs, ours] : tilesets) {
      const std::optional<std::uint32_t> index = index_of(theirs, Tile{number});
      if (const auto place = index ? index_in_same_place(ours, *index, theirs.columns) : std::nullopt)
        return ours.first + *place;
    }
    return lost_tile_number;
  };
}

void translate_layers(Translation& translation, const stored::ForkBase& base, const Contents& fork,
                      const Contents& map) {
  std::set<LayerId> taken;
  std::uint32_t last = 0;
  for (const OutlineEntry& entry : map.outline_record().layers()) last = std::max(last, entry.id());
  for (const auto& [in_fork, in_map] : base.layers()) {
    taken.insert(translation.layers[LayerId{in_fork}] = LayerId{in_map});
    last = std::max(last, in_map);
  }
  for (const Layer& theirs : fork.map().outline.layers) {
    if (translation.layers.contains(theirs.id)) continue;
    const std::vector<Layer>& layers = map.map().outline.layers;
    const auto same = std::ranges::find_if(layers, [&](const Layer& ours) {
      return !taken.contains(ours.id) && ours.name == theirs.name && ours.kind == theirs.kind &&
             ours.base == translation.terrains.at(raw(theirs.base));
    });
    translation.layers[theirs.id] = same != layers.end() ? same->id : LayerId{++last};
  }
}

// The server chooses an object's id by the map's revision, so both may have chosen the same.
void translate_objects(Translation& translation, const stored::ForkBase& base, const Map& before,
                       const Map& fork, const Contents& map) {
  constexpr std::uint64_t stride = std::uint64_t{1} << 40U;
  for (const auto& [in_fork, in_map] : base.objects())
    translation.objects[ObjectId{in_fork}] = ObjectId{in_map};
  for (const auto& [id, object] : fork.scenery.objects()) {
    if (before.scenery.find(id) || translation.objects.contains(id) || !map.has_used(id)) continue;
    ObjectId free = id;
    while (map.has_used(free) || fork.scenery.find(free)) free = ObjectId{raw(free) + stride};
    translation.objects[id] = free;
  }
}

stored::ForkBase base_for(const Contents& fork, const ArtPairs& pairs, const Translation& translation) {
  stored::ForkBase base;
  fork.for_each_entity([&](const Entity& entity) {
    stored::SubjectBytes& state = *base.add_states();
    state.set_subject(key_of(entity));
    state.set_data(fork.encode_state(entity));
  });
  for (const auto& [key, id] : pairs) {
    stored::ForkBase::Pair& pair = *base.add_art();
    pair.set_kind(key.first);
    pair.set_in_fork(key.second);
    pair.set_in_map(id);
  }
  for (const auto& [theirs, ours] : translation.layers) (*base.mutable_layers())[raw(theirs)] = raw(ours);
  for (const auto& [theirs, ours] : translation.objects) (*base.mutable_objects())[raw(theirs)] = raw(ours);
  return base;
}

}  // namespace

stored::ForkBase first_fork_base(const Outline& outline) {
  ArtPairs pairs;
  const stored::OutlineRecord record = record_of(outline);
  for (const ArtKind kind : art_kinds) {
    for (const OutlineEntry& entry : entries_of(record, kind)) pairs[{kind, entry.id()}] = entry.id();
  }
  Translation same;
  for (const Layer& layer : outline.layers) same.layers[layer.id] = layer.id;
  stored::ForkBase base = base_for(Contents(), pairs, same);
  base.clear_states();
  return base;
}

AlignedFork align_fork(const stored::ForkBase& base, const Contents& fork, const Contents& map,
                       std::string_view epoch, Conflicts& conflicts) {
  const Contents before = contents_of_base(base);
  const bool shares_art =
      map.map().outline.project != 0 && map.map().outline.project == fork.map().outline.project;
  ArtPairs pairs;
  for (const stored::ForkBase::Pair& pair : base.art()) pairs[{pair.kind(), pair.in_fork()}] = pair.in_map();
  pair_new_art(pairs, fork.outline_record(), map.outline_record(), /*by_name=*/!shares_art);

  AlignedFork aligned{.map = map.map()};
  OutlineDraft draft(map.outline_record(), epoch, 0);
  if (!shares_art) {
    // What stays behind gets no partner, so that a later merge that needs it can tell that it is new.
    const InheritedArt inherited = inherited_art(base, before, fork);
    for (const auto& id : inherited.unneeded) pairs.erase(id);
    const stored::OutlineRecord linked = with_links_of_map(fork.outline_record(), pairs, draft);
    Library earlier = library_of(with_links_of_map(before.outline_record(), pairs, draft));
    const Library present = library_of(draft.record());
    count_as_new(earlier, inherited.needed, fork.outline_record(), linked, present);
    const Library news = art_to_bring(earlier, library_of(linked), present, conflicts);
    if (!follow_library(draft, news, [&] { return uses_of(map.map()); }))
      throw Refused(v1::Refusal::TOO_LARGE,
                    "The map has no room for the fork's terrains. Remove some first.");
    pair_new_art(pairs, linked, draft.record(), /*by_name=*/false);
    if (!news.empty()) aligned.art_change = draft.change();
    aligned.map.set_outline(outline_of(draft.record()));
  }

  Translation translation;
  translate_art(translation, pairs, fork.outline_record(), draft.record());
  translate_layers(translation, base, fork, map);
  translate_objects(translation, base, before.map(), fork.map(), map);
  aligned.base = translated(before.map(), translation, aligned.map.outline);
  aligned.fork = translated(fork.map(), translation, aligned.map.outline);
  aligned.next_base = base_for(fork, pairs, translation);
  return aligned;
}

}  // namespace cotile
