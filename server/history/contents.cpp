#include "cotile/history/contents.hpp"

#include <memory>
#include <utility>

#include "cotile/history/damaged.hpp"
#include "cotile/history/outline_record.hpp"
#include "cotile/map/runs.hpp"
#include "cotile/proto/convert.hpp"

namespace cotile {

Contents::Contents(Map map) : map_(std::move(map)), outline_record_(record_of(map_.outline)) {}

void Contents::write(const Subject& subject, const LogEntry& entry) {
  const bool by_hand = entry.kind == EntryKind::write_by_hand;
  std::visit(
      Overloaded{[&](OutlineSubject) { change_outline(parse_record<stored::OutlineRecord>(entry.payload)); },
                 [&](ChunkSubject chunk) {
                   Chunk& corners = layer(chunk.layer).edit(chunk.position);
                   if (!corners.write(entry.payload)) throw DamagedRecord("stroke");
                   handwork_.note(chunk, entry.payload, by_hand);
                 },
                 [&](ObjectId id) {
                   change_object(id, parse_record<stored::ObjectWrite>(entry.payload));
                   handwork_.note(id, by_hand && map_.scenery.find(id));
                 }},
      subject);
}

void Contents::omit(const Subject& subject, const LogEntry& entry) {
  if (std::holds_alternative<OutlineSubject>(subject)) {
    change_outline(remains_of(parse_record<stored::OutlineRecord>(entry.payload)));
  }
}

void Contents::take_with_handwork(const Subject& subject, const Contents& from) {
  take(subject, from);
  handwork_.take(subject, from.handwork_);
}

void Contents::take(const Subject& subject, const Contents& from) {
  std::visit(Overloaded{[&](OutlineSubject) {
                          outline_record_.Clear();
                          change_outline(from.outline_record_);
                        },
                        [&](ChunkSubject chunk) {
                          const TileLayer& source = from.map_.tiles.at(chunk.layer);
                          TileLayer& target =
                              map_.tiles.try_emplace(chunk.layer, source.base()).first->second;
                          target.replace(chunk.position, source.share(chunk.position));
                        },
                        [&](ObjectId id) { map_.scenery.replace(id, from.map_.scenery.find(id)); }},
             subject);
}

bool Contents::same(const Subject& subject, const Contents& other) const {
  return std::visit(Overloaded{[&](OutlineSubject) { return map_.outline == other.map_.outline; },
                               [&](ChunkSubject chunk) {
                                 return map_.tiles.at(chunk.layer).chunk(chunk.position) ==
                                        other.map_.tiles.at(chunk.layer).chunk(chunk.position);
                               },
                               [&](ObjectId id) {
                                 const auto ours = map_.scenery.find(id);
                                 const auto theirs = other.map_.scenery.find(id);
                                 return ours && theirs ? *ours == *theirs : ours == theirs;
                               }},
                    subject);
}

std::string Contents::encode_state(const Subject& subject) const {
  std::string log;
  const auto add = [&](const std::string& payload, bool by_hand) {
    if (payload.empty()) return;
    append_entry(log, {.kind = by_hand ? EntryKind::write_by_hand : EntryKind::write, .payload = payload});
  };
  std::visit(Overloaded{[&](OutlineSubject) { add(outline_record_.SerializeAsString(), false); },
                        [&](ChunkSubject where) {
                          const TileLayer& tiles = map_.tiles.at(where.layer);
                          const Chunk& chunk = tiles.chunk(where.position);
                          const std::string runs = chunk.encode();
                          if (handwork_.covers(where)) return add(runs, true);
                          if (!chunk.holds_only(tiles.base())) add(runs, false);
                          const std::string handmade = handwork_.runs_of(where, runs);
                          if (handmade.empty()) return;
                          add(handmade, true);
                          std::string overrides;  // Again, since that write drops those on its corners.
                          put_overrides(overrides, chunk.overrides());
                          add(overrides, false);
                        },
                        [&](ObjectId id) {
                          stored::ObjectWrite write;
                          if (const auto object = map_.scenery.find(id))
                            *write.mutable_place() = to_message(*object);
                          add(write.SerializeAsString(), handwork_.includes(id));
                        }},
             subject);
  return log;
}

void Contents::for_each_subject(const std::function<void(const Subject&)>& visit) const {
  visit(OutlineSubject{});
  for (const auto& [id, tiles] : map_.tiles) {
    for (const auto& [position, chunk] : tiles.chunks()) visit(ChunkSubject{id, position});
  }
  for (const auto& [id, object] : map_.scenery.objects()) visit(id);
}

void Contents::change_outline(const stored::OutlineRecord& change) {
  merge(outline_record_, change);
  map_.outline = outline_of(outline_record_);
  // Removed layers too: their strokes can still be undone.
  for (const OutlineEntry& entry : outline_record_.layers()) {
    if (entry.kind() != v1::Layer::TILES) continue;
    map_.tiles.try_emplace(LayerId{entry.id()}, static_cast<TerrainId>(entry.base_terrain()));
  }
}

void Contents::change_object(ObjectId id, const stored::ObjectWrite& write) {
  std::shared_ptr<const Object> next;
  if (write.has_place()) {
    next = std::make_shared<Object>(from_message(write.place()));
  } else if (const auto object = map_.scenery.find(id); object && write.has_change()) {
    next = std::make_shared<Object>(changed(*object, from_message(write.change())));
  }
  map_.scenery.replace(id, std::move(next));
}

TileLayer& Contents::layer(LayerId id) {
  const auto found = map_.tiles.find(id);
  if (found == map_.tiles.end()) throw DamagedRecord("chunk, of a layer that never was");
  return found->second;
}

}  // namespace cotile
