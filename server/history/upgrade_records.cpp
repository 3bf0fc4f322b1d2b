#include "server/history/upgrade_records.hpp"

#include <algorithm>
#include <string>

#include "common/edits/entities/contents.hpp"
#include "common/formats/tiled/tiled.hpp"
#include "common/wire/convert.hpp"
#include "server/history/log/replay.hpp"
#include "server/store/maintenance/rewriting.hpp"

namespace cotile {
namespace {

void set_data(OutlineEntry& entry, const CustomData& data) {
  if (data != CustomData{}) put_data_change(difference({}, data), *entry.mutable_data());
}

void upgrade_layer(OutlineEntry& entry) {
  if (!entry.has_style()) return;
  Layer layer{.style = from_message(entry.style())};
  tiled::upgrade_extras(layer);
  *entry.mutable_style() = to_message(layer.style);
  if (layer.style == LayerStyle{}) entry.clear_style();
  set_data(entry, layer.data);
}

std::string upgraded_outline(std::string_view payload) {
  auto record = parse_record<stored::OutlineRecord>(payload);
  for (OutlineEntry& layer : *record.mutable_layers()) upgrade_layer(layer);
  if (!record.has_imported()) return record.SerializeAsString();

  Outline outline = from_message(record.imported());
  for (const OutlineEntry& terrain : record.terrains())
    outline.terrains.push_back({static_cast<TerrainId>(terrain.id())});
  tiled::upgrade_extras(outline);
  const stored::OutlineRecord upgraded = record_of(outline);
  *record.mutable_imported() = upgraded.imported();
  record.mutable_tilesets()->MergeFrom(upgraded.tilesets());
  if (upgraded.has_data()) *record.mutable_data() = upgraded.data();
  for (OutlineEntry& terrain : *record.mutable_terrains())
    set_data(terrain, outline.find(static_cast<TerrainId>(terrain.id()))->data);
  return record.SerializeAsString();
}

std::string upgraded_object(std::string_view payload, const Outline& grid) {
  auto write = parse_record<stored::ObjectWrite>(payload);
  if (write.place().extras().empty()) return std::string(payload);
  Object object = from_message(write.place());
  tiled::upgrade_extras(object, grid);
  *write.mutable_place() = to_message(object);
  return write.SerializeAsString();
}

void upgrade_log(stored::SubjectBytes& log, const Outline& grid) {
  const Entity entity = entity_of(log.subject());
  if (std::holds_alternative<ChunkEntity>(entity)) return;
  std::string upgraded;
  for_each_entry(log.data(), [&](LogEntry entry) {
    const std::string payload = std::holds_alternative<ObjectId>(entity)
                                    ? upgraded_object(entry.payload, grid)
                                    : upgraded_outline(entry.payload);
    entry.payload = payload;
    append_entry(upgraded, entry);
  });
  log.set_data(std::move(upgraded));
}

}  // namespace

void upgrade_records(Database& writer, MapId map) {
  Contents outline;
  read_state(writer, map, OutlineEntity{}, outline);

  rewrite_records(writer, map, [&](stored::SubjectBytes& log) { upgrade_log(log, outline.map().outline); });
}

void upgrade_records(stored::Archive& archive) {
  Contents outline;
  const auto state =
      std::ranges::find(archive.states(), key_of(OutlineEntity{}), &stored::SubjectBytes::subject);
  if (state != archive.states().end()) outline.write_log(OutlineEntity{}, state->data());
  const auto upgrade_all = [&](auto* logs) {
    for (stored::SubjectBytes& log : *logs) upgrade_log(log, outline.map().outline);
  };
  upgrade_all(archive.mutable_states());
  upgrade_all(archive.mutable_logs());
  for (stored::Archive::NamedVersion& version : *archive.mutable_versions())
    upgrade_all(version.mutable_states());
}

}  // namespace cotile
