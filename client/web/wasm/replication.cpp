// Following the server, and predicting it.

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <tuple>
#include <vector>

#include "bridge.pb.h"
#include "client/web/wasm/client.hpp"
#include "client/web/wasm/effect.hpp"
#include "client/web/wasm/painting.hpp"
#include "common/map/grid/chunk_rows.hpp"
#include "common/view/draw_list.hpp"
#include "common/wire/convert.hpp"

namespace cotile::web {
namespace {

// A rectangle round the cells that have a changed corner or override.
CellRect changed_cells(const ChunkChange& change) {
  const CellRect chunk = cells_of(change.position);
  // A chunk of stamped tiles that comes or goes is not worth searching.
  const auto growth = std::ssize(change.after->overrides()) - std::ssize(change.before->overrides());
  if (std::abs(growth) >= chunk.area() / 4) return chunk;

  CellRect changed;
  const ChunkRows before(*change.before);
  const ChunkRows after(*change.after);
  for_each_point(CornerRect{0, 0, chunk_corners, chunk_corners}, [&](Corner corner) {
    const auto [x, y] = corner;
    const auto column = static_cast<std::size_t>(x);
    if (before[y][column] != after[y][column]) changed = united(changed, {x - 1, y - 1, 2, 2});
  });
  std::vector<Override> differing;
  const auto reading_order = [](Override next) { return std::tuple{next.cell.y, next.cell.x, next.tile}; };
  std::ranges::set_symmetric_difference(change.before->overrides(), change.after->overrides(),
                                        std::back_inserter(differing), {}, reading_order, reading_order);
  for (const auto [cell, tile] : differing) changed = united(changed, {cell.x, cell.y, 1, 1});

  return intersection(chunk, {chunk.x + changed.x, chunk.y + changed.y, changed.width, changed.height});
}

PixelRect shown_extent(const Object& object) {
  const PixelRect extent = extent_of(object);
  const Pixel offset = offset_of(object.layer);
  return {extent.x + offset.x, extent.y + offset.y, extent.width, extent.height};
}

std::vector<PixelRect> changed_pixels(const Changes& changes) {
  const Map& map = shown_map();
  std::vector<PixelRect> areas;
  areas.reserve(changes.chunks.size() + (2 * changes.objects.size()));
  for (const ChunkChange& change : changes.chunks) {
    areas.push_back(pixels_showing(map.outline, changed_cells(change)));
  }
  for (const ObjectId id : changes.objects) {
    if (const auto before = client.extents.extract(id)) areas.push_back(before.mapped());
    if (const auto object = map.scenery.find(id)) areas.push_back(client.extents[id] = shown_extent(*object));
  }
  return areas;
}

Outline outline_in_view() {
  Outline outline = client.outline;
  for (Layer& layer : outline.layers) {
    if (std::ranges::count(client.view.shown_layers(), raw(layer.id)) > 0) layer.hidden = false;
    if (std::ranges::count(client.view.hidden_layers(), raw(layer.id)) > 0) layer.hidden = true;
  }
  return outline;
}

// False if it is malformed.
bool apply_chunk(const v1::Chunk& chunk) {
  const auto position = point_from<ChunkPosition>(chunk.position());
  if (!chunk.continued()) client.replica.clear_chunk(position);
  for (const v1::Chunk::Tiles& tiles : chunk.tiles()) {
    if (!client.replica.set_tiles({LayerId{tiles.layer()}, position}, tiles.corners())) return false;
  }
  for (const v1::Object& object : chunk.objects()) client.replica.put_object(from_message(object));
  return true;
}

bool apply_tiles(const v1::Update::TileDelta& delta) {
  return client.replica.apply_tile_delta(
      {LayerId{delta.layer()}, point_from<ChunkPosition>(delta.position())}, delta.tiles());
}

void predict_change(std::uint64_t ticket, const v1::ChangeObject& message) {
  const ObjectId id{message.id()};
  const ObjectChange change = from_message(message);
  const Object* object = shown_object(id);
  if (object != nullptr && (is_locked(*object) || is_locked(changed(*object, change)))) return;
  client.prediction.add(ticket, id, change);
}

void predict_removal(std::uint64_t ticket, ObjectId id) {
  const Object* object = shown_object(id);
  if (object == nullptr || !is_locked(*object)) client.prediction.add(ticket, id, Prediction::Removal{});
}

}  // namespace

bridge::Nothing apply_welcome(const v1::Welcome& welcome) {
  client.member = welcome.member().id();
  client.epoch = welcome.epoch();
  client.outline = from_message(welcome.outline());
  client.replica.welcome(outline_in_view());
  return {};
}

bridge::Nothing set_outline(const v1::Outline& outline) {
  client.outline = from_message(outline);
  client.replica.set_outline(outline_in_view());
  return {};
}

bridge::Nothing set_view(const bridge::View& view) {
  client.view = view;
  client.replica.set_outline(outline_in_view());
  return {};
}

bridge::Applied apply_update(const v1::ServerMessage& message) {
  const v1::Update& update = message.update();
  Replica& replica = client.replica;
  if (update.has_area()) {
    const auto area = rect_from<ChunkRect>(update.area());
    replica.set_area(area);
    client.area = cells_of(area);
  }
  bridge::Applied applied;
  applied.set_malformed(!std::ranges::all_of(update.chunks(), apply_chunk) ||
                        !replica.apply_deltas(update.deltas()) ||
                        !std::ranges::all_of(update.tile_deltas(), apply_tiles));
  for (const v1::Object& object : update.objects()) replica.put_object(from_message(object));
  for (const std::uint64_t id : update.removed_objects()) replica.remove_object(ObjectId{id});
  replica.set_partial(update.partial());
  return applied;
}

v1::Resend compare_checksums(const v1::Checksums& message) {
  std::vector<ChunkChecksum> checksums;
  for (const v1::Checksums::Entry& entry : message.entries()) {
    checksums.push_back(
        {{LayerId{entry.layer()}, point_from<ChunkPosition>(entry.position())}, entry.checksum()});
  }
  v1::Resend resend;
  for (const ChunkPosition position :
       client.replica.differing(checksums, rect_from<ChunkRect>(message.area()))) {
    resend.add_positions(to_message(position));
  }
  return resend;
}

bridge::Effect predict(const bridge::PendingEdit& pending) {
  const std::uint64_t ticket = pending.ticket();
  const v1::Edit& edit = pending.edit();
  const Effect effect = effect_of(edit);
  for (const LayerWrite& write : effect.writes) {
    write.for_each_chunk([&](ChunkPosition position, Runs runs) {
      client.prediction.add(ticket, {write.layer, position}, runs);
    });
  }
  for (const Object& object : effect.placed) {
    // With id 0 the server chooses one, and the object could not be told from the server's copy.
    if (object.id != ObjectId{}) client.prediction.add(ticket, object.id, object);
  }
  for (const ObjectId id : effect.removed) client.prediction.add(ticket, id, Prediction::Removal{});
  if (edit.has_change_object()) predict_change(ticket, edit.change_object());
  if (edit.has_remove_object()) predict_removal(ticket, ObjectId{edit.remove_object().id()});
  return to_bridge(effect);
}

bridge::Nothing settle(const bridge::Settlement& settlement) {
  if (settlement.partial()) client.replica.set_partial(true);
  if (settlement.has_through()) client.prediction.acknowledge(settlement.through());
  for (const std::uint32_t ticket : settlement.refused()) client.prediction.refuse(ticket);
  return {};
}

bridge::Changes take_changes(const bridge::Nothing& /*request*/) {
  client.prediction.follow(client.replica.take_changes());
  const Changes changes = client.prediction.take_changes();
  if (changes.outline) forget_graphics();
  bridge::Changes message;
  message.set_outline(changes.outline);
  for (const PixelRect area : changed_pixels(changes)) message.add_pixels(to_message(area));
  if (client.replica.complete()) message.set_loaded(to_message(client.area));
  return message;
}

}  // namespace cotile::web
