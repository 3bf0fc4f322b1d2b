#include "tests/simulation/faults/audit.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>

#include "common/edits/entities/entity.hpp"
#include "common/edits/entities/log.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/map/grid/chunk.hpp"
#include "common/wire/convert.hpp"
#include "server/history/durable_map.hpp"
#include "server/store/maps/gestures.hpp"
#include "server/store/maps/map_store.hpp"

namespace cotile::simulation {
namespace {

using Paint = std::map<Corner, TerrainId>;

// A log's entry, decoded.
struct Event {
  Entity entity;
  LogEntry entry;  // Without its payload.
  Paint paint;
  stored::ObjectWrite object;
  stored::OutlineRecord outline;
};

// Oldest first.
using Logs = std::vector<Event>;

Paint paint_of(ChunkPosition chunk, Runs runs) {
  Paint paint;
  const CellRect cells = cells_of(chunk);
  const auto add = [&](std::int32_t first, std::int32_t count, TerrainId terrain) {
    for (std::int32_t i = first; i < first + count; ++i) {
      paint[{cells.x + (i % chunk_corners), cells.y + (i / chunk_corners)}] = terrain;
    }
  };
  read_runs(runs, add, [](Override) {});
  return paint;
}

Event event_of(const Entity& entity, LogEntry entry) {
  const std::string_view payload = std::exchange(entry.payload, {});
  Event event{entity, entry};
  if (!entry.is_write()) return event;
  std::visit(Overloaded{[&](OutlineEntity) { event.outline = parse_record<stored::OutlineRecord>(payload); },
                        [&](ChunkEntity chunk) { event.paint = paint_of(chunk.position, payload); },
                        [&](ObjectId) { event.object = parse_record<stored::ObjectWrite>(payload); }},
             entity);
  return event;
}

Logs read_logs(Database& database, MapId map) {
  Logs logs;
  for (const std::string& key : entities_logged_after(database, map, 0)) {
    read_log(database, map, key, [&](std::string_view block) {
      for_each_entry(block, [&](const LogEntry& entry) { logs.push_back(event_of(entity_of(key), entry)); });
    });
  }
  std::ranges::sort(logs, {},
                    [](const Event& event) { return std::pair(event.entry.revision, event.entity); });
  return logs;
}

void draw(const Event& event, Picture& picture) {
  if (event.outline.has_bounds()) picture.bounds = rect_from<CellRect>(event.outline.bounds());
  draw(event.outline, picture.details);
  for (const auto& [corner, terrain] : event.paint) {
    picture.chunks.at(std::get<ChunkEntity>(event.entity).position).at(Picture::index_of(corner)) = terrain;
  }
  const auto* id = std::get_if<ObjectId>(&event.entity);
  if (id == nullptr) return;
  if (event.object.has_place()) picture.objects[*id] = event.object.place().x();
  if (event.object.has_remove()) picture.objects.erase(*id);
  if (event.object.change().has_x() && picture.objects.contains(*id)) {
    picture.objects[*id] = event.object.change().x();
  }
}

std::set<std::pair<GestureId, Entity>> left_out_at(const Logs& logs, Revision revision) {
  std::set<std::pair<GestureId, Entity>> left_out;
  for (const auto& [entity, entry, paint, object, outline] : logs) {
    if (entry.revision > revision) break;
    if (entry.kind == EntryKind::left_out) left_out.emplace(entry.gesture, entity);
    if (entry.kind == EntryKind::put_back) left_out.erase({entry.gesture, entity});
  }
  return left_out;
}

// Undo is omission.
Picture replay(const Logs& logs, Revision revision) {
  const auto left_out = left_out_at(logs, revision);
  Picture picture{.bounds = least_bounds, .details = {.sprite_image = "image", .tileset_columns = 3}};
  for_each_point(all_chunks, [&](ChunkPosition position) { picture.chunks[position] = {}; });
  for (const Event& event : logs) {
    if (event.entry.revision > revision) break;
    if (event.entry.is_write() && !left_out.contains({event.entry.gesture, event.entity}))
      draw(event, picture);
  }
  return picture;
}

// Objects are 40 pixels wide, and all stand across both rows of chunks.
Picture cropped(Picture picture, ChunkRect area) {
  std::erase_if(picture.chunks, [&](const auto& chunk) { return !area.contains(chunk.first); });
  std::erase_if(picture.objects, [&](const auto& object) {
    return (area.x == 0 && object.second + 40 < 0) || (area.right() == 0 && object.second > 0);
  });
  return picture;
}

bool is_midway_through_a_reversal(const Logs& logs, Revision revision) {
  const auto left_out = left_out_at(logs, revision);
  std::set<GestureId> gestures;
  for (const auto& [gesture, entity] : left_out) gestures.insert(gesture);
  return std::ranges::any_of(logs, [&](const Event& event) {
    return gestures.contains(event.entry.gesture) && !left_out.contains({event.entry.gesture, event.entity});
  });
}

bool has_seam(const Picture& picture) {
  std::array<std::optional<TerrainId>, std::tuple_size_v<Picture::Corners>> first_seen;
  bool differs = false;
  for (const auto& chunk : picture.chunks) {
    for_each_point(Picture::corners_in(chunk.first), [&](Corner corner) {
      const TerrainId terrain = chunk.second.at(Picture::index_of(corner));
      differs = differs ||
                std::exchange(first_seen.at(Picture::index_of(corner)), terrain).value_or(terrain) != terrain;
    });
  }
  return differs;
}

void check_sightings(const Story& story, const Logs& logs, Revision last) {
  std::map<Revision, Picture> truth;
  for (const Witness& witness : story.witnesses) {
    for (const auto& [revision, area, picture] : witness.sightings) {
      if (!truth.contains(revision)) truth[revision] = replay(logs, revision);
      if (revision > last || picture != cropped(truth[revision], area)) {
        throw BrokenPromise("Member {} saw a revision {} that the logs do not give.", witness.member,
                            revision);
      }
    }
    if (witness.sightings.empty() || witness.sightings.back().picture != replay(logs, last)) {
      throw BrokenPromise("Member {} did not end with the server's map.", witness.member);
    }
  }
  for (const auto& [revision, picture] : truth) {
    if (has_seam(picture) && !is_midway_through_a_reversal(logs, revision)) {
      throw BrokenPromise("Two chunks disagree on their border at revision {}.", revision);
    }
  }
}

bool is_stroke_of(const v1::Stroke& stroke, bool trimmed, const std::vector<const Event*>& events) {
  const TerrainId terrain{static_cast<std::uint8_t>(std::string_view("wsg").find(stroke.terrain()) + 1)};
  const CornerRect rect =
      corners_of(stroke.has_rect() ? rect_from<CellRect>(stroke.rect()) : greatest_bounds);
  Paint paint;
  for (const Event* event : events) paint.insert(event->paint.begin(), event->paint.end());
  const auto fits = [&](const auto& corner) {
    return rect.contains(corner.first) && corner.second == terrain;
  };
  const bool whole = trimmed || stroke.has_fill() || std::ssize(paint) == rect.area();
  return !paint.empty() && whole && std::ranges::all_of(paint, fits);
}

bool is_effect_of(const v1::Edit& edit, const Answer& answer, const std::vector<const Event*>& events) {
  if (edit.has_paint()) return is_stroke_of(edit.paint(), !answer.notice.empty(), events);
  const Event& event = *events.front();
  if (edit.has_place()) return event.object.place().id() == edit.place().id();
  if (edit.has_change_object()) return event.object.change().x() == edit.change_object().x();
  if (edit.has_remove_object()) return event.object.remove().id() == edit.remove_object().id();
  if (edit.has_lock()) return event.outline.locks_size() == 1;
  if (edit.has_unlock()) return event.outline.lifted_locks_size() == 1;
  if (edit.has_change_data()) return event.outline.has_data();
  if (edit.has_change_layer()) return event.outline.layers_size() == 1;
  if (edit.has_change_sprite()) return event.outline.sprites_size() == 1;
  if (edit.has_define_type() || edit.has_remove_entry()) return event.outline.types_size() == 1;
  if (edit.has_add_tileset() || edit.has_change_tileset() || edit.has_change_tile())
    return event.outline.tilesets_size() == 1;
  return rect_from<CellRect>(event.outline.bounds()) == rect_from<CellRect>(edit.resize().bounds());
}

bool reverses(const v1::Edit& edit) {
  return edit.has_undo() || edit.has_redo() || edit.has_revert();
}

// The member's writes in the logs are the member's accepted edits: each once, in order, and no other.
void check_writes(const Witness& witness, const Logs& logs) {
  std::map<Revision, std::vector<const Event*>> written;
  for (const Event& event : logs) {
    if (event.entry.author == witness.member && event.entry.is_write()) {
      written[event.entry.revision].push_back(&event);
    }
  }
  auto next = written.begin();
  for (const Answer& answer : witness.answers) {
    const v1::Edit& edit = witness.deeds.at(answer.number - 1).edit;
    if (answer.refusal || reverses(edit) || edit.has_begin() || edit.has_end()) continue;
    if (next == written.end() || next->first > answer.revision || !is_effect_of(edit, answer, next->second)) {
      throw BrokenPromise("Edit {} of member {} was acknowledged, and is not next in the logs.",
                          answer.number, witness.member);
    }
    ++next;
  }
  if (next != written.end()) {
    throw BrokenPromise("Revision {} is by member {}, who made no such edit.", next->first, witness.member);
  }
}

// Who left a gesture out, who put it back, and so on. All the logs that it wrote to must tell the same.
std::vector<MemberId> reversers_of(const v1::Gesture& gesture, const Logs& logs) {
  std::map<Entity, std::vector<MemberId>> by_entity;
  for (const Event& event : logs) {
    if (event.entry.gesture != gesture.id()) continue;
    std::vector<MemberId>& members = by_entity[event.entity];
    const bool is_live = members.size() % 2 == 0;
    if (is_live == (event.entry.kind == EntryKind::put_back)) {
      throw BrokenPromise("Revision {} does not suit the state of gesture {}.", event.entry.revision,
                          gesture.id());
    }
    if (!event.entry.is_write()) members.push_back(event.entry.author);
  }
  if (by_entity.empty()) throw BrokenPromise("Gesture {} is in no log.", gesture.id());
  const std::vector<MemberId>& first = by_entity.begin()->second;
  const bool agree = std::ranges::all_of(by_entity, [&](const auto& log) { return log.second == first; });
  if (!agree || (first.size() % 2 == 0) != (gesture.state() == v1::Gesture::LIVE)) {
    throw BrokenPromise("Gesture {} was reversed only in part.", gesture.id());
  }
  return first;
}

void check_reversals(const Story& story, const Logs& logs, Database& database, MapId map) {
  std::map<MemberId, std::ptrdiff_t> logged;
  for_each_gesture(database, map, [&](const v1::Gesture& gesture) {
    for (const MemberId member : reversers_of(gesture, logs)) ++logged[member];
  });
  for (const Witness& witness : story.witnesses) {
    const std::ptrdiff_t accepted = std::ranges::count_if(witness.answers, [&](const Answer& answer) {
      return !answer.refusal && reverses(witness.deeds.at(answer.number - 1).edit);
    });
    // A run can be several gestures.
    if (witness.is_keeper ? logged[witness.member] < accepted : logged[witness.member] != accepted) {
      throw BrokenPromise("Member {} made {} reversals, and the logs have {}.", witness.member, accepted,
                          logged[witness.member]);
    }
  }
}

// The events of the gestures that anyone else wrote to or reversed while the edit was under way.
std::vector<const Event*> work_beside(MemberId member, Revision after, Revision through, const Logs& logs) {
  std::set<GestureId> gestures;
  for (const Event& event : logs) {
    const LogEntry& entry = event.entry;
    if (entry.author != member && entry.revision > after && entry.revision <= through)
      gestures.insert(entry.gesture);
  }
  std::vector<const Event*> events;
  for (const Event& event : logs) {
    if (gestures.contains(event.entry.gesture)) events.push_back(&event);
  }
  return events;
}

void blank_out(const std::vector<const Event*>& events, Picture& picture) {
  for (const Event* event : events) {
    if (event->outline.has_bounds()) picture.bounds = {};
    if (std::holds_alternative<OutlineEntity>(event->entity)) picture.details = {};
    if (const auto* id = std::get_if<ObjectId>(&event->entity)) picture.objects.erase(*id);
    for (const auto& [corner, terrain] : event->paint) {
      for (auto& [position, corners] : picture.chunks) corners.at(Picture::index_of(corner)) = no_terrain;
    }
  }
}

bool wrote_between(MemberId member, Revision after, Revision through, const Logs& logs) {
  return std::ranges::any_of(logs, [&](const Event& event) {
    return event.entry.author == member && event.entry.revision > after && event.entry.revision <= through;
  });
}

void check_restores(const Story& story, const Witness& keeper, const Logs& logs) {
  for (const Answer& answer : keeper.answers) {
    const auto& [edit, seen_before] = keeper.deeds.at(answer.number - 1);
    if (!edit.has_restore()) continue;
    if (answer.refusal) {
      if (!wrote_between(keeper.member, seen_before, answer.revision, logs)) continue;
      throw BrokenPromise("The keeper's edit {} wrote, and was refused: {}", answer.number,
                          answer.refusal->message());
    }
    Picture wanted = replay(logs, story.versions.at(edit.restore().version()));
    Picture restored = replay(logs, answer.revision);
    const std::vector<const Event*> beside = work_beside(keeper.member, seen_before, answer.revision, logs);
    blank_out(beside, wanted);
    blank_out(beside, restored);
    // Types that were added since the version stay.
    std::erase_if(restored.details.types,
                  [&](std::uint32_t id) { return !wanted.details.types.contains(id); });
    if (restored != wanted) throw BrokenPromise("The keeper's edit {} restored only in part.", answer.number);
  }
}

}  // namespace

Picture picture_of(const Map& map, ChunkRect area) {
  Picture picture{.bounds = map.outline.bounds, .details = details_of(map.outline)};
  const TileLayer& tiles = map.tiles.at(map.outline.layers.front().id);
  for_each_point(area, [&](ChunkPosition position) {
    const Chunk& chunk = tiles.chunk(position);
    Picture::Corners& corners = picture.chunks[position];
    for_each_point(Picture::corners_in(position), [&](Corner corner) {
      corners.at(Picture::index_of(corner)) = chunk.at(within(position, corner));
    });
  });
  for (const auto& [id, object] : map.scenery.objects()) picture.objects[id] = object->x;
  return picture;
}

void audit(const Story& story, Database& database, MapId map) {
  const Logs logs = read_logs(database, map);
  const DurableMap durable = read_durable_map(database, map).value();
  if (picture_of(durable.map, all_chunks) != replay(logs, durable.revision)) {
    throw BrokenPromise("The stored map is not what its logs give.");
  }
  for (const Witness& witness : story.witnesses) {
    if (witness.is_keeper) {
      check_restores(story, witness, logs);
    } else {
      check_writes(witness, logs);
    }
  }
  check_reversals(story, logs, database, map);
  check_sightings(story, logs, durable.revision);
}

}  // namespace cotile::simulation
