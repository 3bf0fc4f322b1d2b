#include "tests/simulation/stage.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "common/wire/json.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/retention.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/image_uses.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/members/members.hpp"

namespace cotile {
namespace {

Map blank_map(CellRect bounds) {
  Map map;
  map.set_outline({.bounds = bounds,
                   .tile = {8, 8},
                   .layers = {{ground, "ground"}, {LayerId{2}, "things", LayerKind::scenery}},
                   .terrains = {{TerrainId{1}, "w"}, {TerrainId{2}, "s"}, {TerrainId{3}, "g"}},
                   .sprites = {{SpriteId{1}, "tree", "image", {0, 0, 40, 40}}},
                   .tilesets = {{.name = "plain",
                                 .count = 9,
                                 .tile = {8, 8},
                                 .image = "image",
                                 .columns = 3,
                                 .id = TilesetId{1}}}});
  return map;
}

}  // namespace

v1::Edit edit_from(std::string_view json) {
  v1::Edit edit;
  parse_json(json, edit);
  return edit;
}

v1::ClientMessage message_from(std::string_view json) {
  v1::ClientMessage message;
  parse_json(json, message);
  return message;
}

std::string row_of(const Map& map, std::int32_t y, LayerId layer) {
  const CornerRect corners = corners_of(map.outline.bounds);
  std::string row;
  for (std::int32_t x = corners.x; x < corners.right(); ++x) {
    const TerrainId terrain = map.tiles.at(layer).at(Corner{x, y});
    row += terrain == no_terrain ? "." : map.outline.find(terrain)->name;
  }
  return row;
}

void Client::dismiss(const v1::Refusal& reason) {
  linked = false;
  dismissal = reason;
}

Stage::Stage(CellRect bounds, RoomLimits limits, const std::shared_ptr<Database>& database)
    : Stage(database, add_map(*database, "map", bounds), limits) {}

Stage::Stage(std::shared_ptr<Database> database, MapId map, RoomLimits limits)
    : limits_(limits), shared_database_(std::move(database)), map_(map) {
  open_room();
}

MapId Stage::add_map(Database& database, std::string_view name, CellRect bounds) {
  const MapId map = create_map(database, name, first_commit(blank_map(bounds), 1)).id;
  database.run("UPDATE maps SET epoch = name WHERE id = ?", map);  // In place of a random one.
  return map;
}

std::shared_ptr<Database> Stage::new_database() {
  return std::make_shared<Database>(":memory:", Database::Access::write);
}

void Stage::open_room() {
  raise_fence(database_, map_);
  room_.emplace(read_map(database_, map_).value(), limits_);
}

Client& Stage::enter(v1::Member::Role role, CellRect area) {
  const std::string name = fmt::format("member {}", ++members_);
  return enter_as(add_member(database_, name, role), area);
}

Client& Stage::enter_as(const v1::Member& member, CellRect area) {
  Client& client = clients_.emplace_back(member);
  client.session.subscribe(area);
  link(client);
  settle();
  return client;
}

Answer Stage::apply(Client& client, const v1::Edit& edit) {
  client.submit(edit);
  settle();
  if (client.session.outbox().size() > 0) throw std::logic_error("The edit was never answered.");
  return client.answers.back();
}

Answer Stage::paint_row(Client& client, std::string_view row) {
  v1::Edit edit = edit_from(R"({"block": {"corner": {}}})");
  v1::Block& block = *edit.mutable_block();
  block.set_width(static_cast<std::int32_t>(row.size()));
  for (const char terrain : row) {
    if (terrain != '.') block.add_terrains(std::string(1, terrain));
    block.add_corners(terrain == '.' ? 0 : static_cast<std::uint32_t>(block.terrains_size()));
  }
  return apply(client, edit);
}

void Stage::settle() {
  while (step()) {
  }
}

bool Stage::step() {
  bool stepped = false;
  for (Client& client : clients_) stepped = upload(client) || download(client) || stepped;
  return stepped || work() || report_commit() || write_commit() || take_commit() || deliver_reply() ||
         execute_request() || flush_presence();
}

bool Stage::upload(Client& client) {
  if (!client.linked || !room_->accepts_input(client)) return false;
  const std::optional<std::string> frame = client.session.next_frame();
  if (!frame) return false;
  v1::ClientMessage message;
  message.ParseFromString(*frame);
  if (message.has_hello()) {
    room_->join(client, client.member, message.hello().client());
  } else {
    room_->receive(client, InboundMessage(message));
  }
  return true;
}

bool Stage::download(Client& client) {
  if (client.arriving.empty()) return false;
  v1::ServerMessage& message = client.heard.emplace_back();
  message.ParseFromString(client.arriving.front()->message().SerializeAsString());
  client.arriving.pop_front();
  std::ranges::copy(client.session.receive(message).answers, std::back_inserter(client.answers));
  return true;
}

bool Stage::work() {
  if (!room_->has_work()) return false;
  room_->work(++now_);
  return true;
}

bool Stage::take_commit() {
  if (!room_->wants_commit()) return false;
  commit_ = room_->take_commit(has_store_to_itself_);
  return true;
}

bool Stage::write_commit() {
  if (!commit_) return false;
  Transaction transaction(database_);
  if (!cotile::write_commit(database_, *commit_)) throw std::logic_error("The commit was fenced off.");
  transaction.commit();
  commit_.reset();
  commit_written_ = true;
  return true;
}

bool Stage::report_commit() {
  if (!std::exchange(commit_written_, false)) return false;
  room_->announce(room_->committed());
  return true;
}

bool Stage::report_commit_and_trim() {
  if (!std::exchange(commit_written_, false)) return false;
  Announcement announcement = room_->committed();
  if (room_->allows_trimming()) commit_ = room_->take_trimming();
  room_->announce(std::move(announcement));
  return true;
}

bool Stage::execute_request() {
  const std::optional<StoreRequest> request = room_->take_request();
  if (request) replies_.push_back(execute(database_, *request));
  return request.has_value();
}

bool Stage::deliver_reply() {
  if (replies_.empty()) return false;
  room_->deliver(replies_.front());
  replies_.pop_front();
  return true;
}

bool Stage::deliver_newest_reply() {
  std::ranges::reverse(replies_);
  return deliver_reply();
}

bool Stage::flush_presence() {
  if (!room_->wants_presence_flush()) return false;
  room_->flush_presence();
  return true;
}

void Stage::link(Client& client) {
  client.linked = true;
  client.session.start_connection();
}

void Stage::cut(Client& client) {
  room_->leave(client);
  client.linked = false;
  client.arriving.clear();
}

void Stage::unstall(Client& client) {
  client.stalled = false;
  room_->drained(client);
}

void Stage::crash() {
  commit_.reset();
  commit_written_ = false;
  replies_.clear();
  open_room();
  for (Client& client : clients_) {
    client.arriving.clear();
    link(client);
  }
}

void Stage::checkpoint() {
  room_->request_checkpoint();
  settle();
}

void Stage::fold(UnixMs cutoff) {
  fold_history(database_, [this](const auto& change) { change(database_); }, map_, cutoff);
}

void Stage::name_version(std::string_view name) {
  create_version(write_directly(database_), {.map = map_,
                                             .name = std::string(name),
                                             .author_name = "admin",
                                             .contents = version_commit(database_, map_, now_)});
}

ImageId Stage::add_image(PixelSize size) {
  ImageId id = cotile::add_image(database_, fmt::format("{} x {}", size.width, size.height), size);
  record_use(database_, id, map_);
  return id;
}

}  // namespace cotile
