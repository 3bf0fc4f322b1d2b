#include "tests/unit/durability/small_server.hpp"

#include <future>
#include <memory>
#include <stdexcept>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "common/wire/json.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/queries/history_reader.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/members/members.hpp"

namespace cotile {
namespace {

constexpr MapId the_map{1};
constexpr LayerId ground{1};
constexpr int chunk_count = 4;

}  // namespace

void SmallServer::create_store(const std::filesystem::path& file) {
  Map map;
  map.set_outline({.bounds = {0, 0, chunk_count * chunk_cells, 4},
                   .tile = {8, 8},
                   .layers = {{ground, "ground"}, {LayerId{2}, "things", LayerKind::scenery}},
                   .terrains = {{TerrainId{1}, "sand"}, {TerrainId{2}, "grass"}}});
  Database database(file, Database::Access::write);
  create_map(database, "strip", first_commit(map, 1));
  add_member(database, "painter", v1::Member::EDITOR);
}

SmallServer::SmallServer(const std::filesystem::path& file)
    : writer_(file, {.store_failed = [this] { sync_failed_ = true; }}),
      reader_(file, Database::Access::read) {}

void SmallServer::open_room() {
  room_.reset();
  std::int64_t fence = 0;
  writer_.write([&](Database& database) { fence = raise_fence(database, the_map).value(); });
  StoredMap stored = read_map(reader_, the_map).value();
  stored.fence = fence;
  room_ = std::make_unique<Room>(stored, RoomLimits{.part_size = 2});
  room_->join(*this, member_named(reader_, "painter"), "client");
  settle();
}

void SmallServer::submit(std::uint64_t number, const std::string& json) {
  v1::ClientMessage message;
  message.mutable_edits()->set_first(number);
  parse_json(json, *message.mutable_edits()->add_edits());
  room_->receive(*this, InboundMessage(message));
}

void SmallServer::apply(std::uint64_t number, const std::string& json) {
  submit(number, json);
  settle();
  EXPECT_EQ(acknowledged_, number);
}

void SmallServer::begin_long_edit(std::uint64_t number, const std::string& json) {
  submit(number, json);
  while (maps_with_long_edits(reader_).empty()) ASSERT_TRUE(step());
}

std::string SmallServer::summary() {
  const Map map = read_durable_map(reader_, the_map).value().map;
  std::string text = fmt::format("{} objects; chunks", map.scenery.objects().size());
  for (int x = 0; x < chunk_count; ++x) {
    text += fmt::format(" {:x}", std::hash<std::string>()(map.tiles.at(ground).chunk({x, 0}).encode()));
  }
  for (const v1::Gesture& gesture : HistoryReader(reader_, the_map).newest({}, 100)) {
    text += fmt::format("; {} of {} edits, {}", gesture.action(), gesture.edits(),
                        v1::Gesture::State_Name(gesture.state()));
  }
  return text;
}

void SmallServer::on_writing_thread(const std::function<void(Database&)>& job) {
  const auto task = std::make_shared<std::packaged_task<void(Database&)>>(job);
  std::future<void> done = task->get_future();
  writer_.thread().run([task](Database& database) { (*task)(database); });
  done.get();
}

void SmallServer::send(SharedFrame frame) {
  const v1::ServerMessage& message = frame->message();
  if (!message.has_ack() && !message.has_welcome()) return;
  const v1::Ack& ack = message.has_ack() ? message.ack() : message.welcome().ack();
  acknowledged_ = ack.through();
  for (const v1::Outcome& outcome : ack.outcomes()) EXPECT_EQ(outcome.refusal().message(), "");
}

void SmallServer::dismiss(const v1::Refusal& reason) {
  ADD_FAILURE() << reason.message();
}

bool SmallServer::step() {
  Room& room = *room_;
  if (room.has_work()) {
    room.work(1'000);
  } else if (const std::optional<StoreRequest> request = room.take_request()) {
    room.deliver(execute(reader_, *request));
  } else if (room.wants_commit()) {
    commit();
  } else {
    return false;
  }
  return true;
}

void SmallServer::settle() {
  while (step()) {
  }
}

void SmallServer::commit() {
  Room& room = *room_;
  const auto outcome = std::make_shared<std::promise<Writer::Failure>>();
  std::future<Writer::Failure> done = outcome->get_future();
  writer_.commit(room.take_commit(),
                 [outcome](const Writer::Failure& failure) { outcome->set_value(failure); });
  if (const Writer::Failure failure = done.get()) throw std::runtime_error(failure->message);
  room.announce(room.committed());
}

}  // namespace cotile
