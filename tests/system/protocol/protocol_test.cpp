// The real server, as a client sees it that has only docs/protocol.md.

#include <map>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/map/grid/chunk.hpp"
#include "common/map/grid/delta.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/map_store.hpp"
#include "tests/system/served.hpp"

namespace cotile::raw_client {
namespace {

using testing::HasSubstr;
using testing::Not;
using Message = v1::ServerMessage;
using Opcode = RawSocket::Opcode;
using Refusal = v1::Refusal;

constexpr std::string_view subscribe_to_all = R"({"subscribe": {"cells": {"width": 1024, "height": 1024}}})";

void subscribe(const RawSocket& socket) {
  socket.send(subscribe_to_all);
  for (bool partial = true; partial;) partial = socket.await(Message::kUpdate).update().partial();
}

TEST(Protocol, JsonAndBinaryClientsShareAMapAndEachHearsItsOwnKindOfFrame) {
  const Served served;
  const auto viewer = served.join("viewer");
  subscribe(*viewer);

  const RawSocket painter(served.server.port(), "field");
  painter.send(hello(served.server.token()));
  painter.send(numbered(1, paint_one_cell));  // Without waiting for the welcome.
  EXPECT_EQ(painter.receive_frame().opcode, Opcode::text);
  EXPECT_EQ(painter.await(Message::kAck).ack().through(), 1);

  const RawSocket::Received frame = viewer->receive_frame();
  EXPECT_EQ(frame.opcode, Opcode::binary);
  Message message;
  ASSERT_TRUE(message.ParseFromString(frame.payload));
  // The worked example of docs/protocol.md.
  EXPECT_EQ(message.update().deltas(), "\x01\x03\x04\x06\x03\x03\xC8\xA4\x5F\x32\x01");
}

TEST(Protocol, APingComesBackWithItsId) {
  const Served served;
  const auto socket = served.join();
  socket->send(R"({"ping": {"id": 7}})");
  EXPECT_EQ(socket->await(Message::kPong).pong().id(), 7);
}

TEST(Protocol, AMalformedFrameEndsOnlyItsOwnConnectionAndIsNotLogged) {
  const Served served;
  const auto bystander = served.join("bystander");
  const std::string log_before = served.server.log();
  const std::string invalid_utf8_token = "\x0A\x03\x0A\x01\xFF";
  for (const auto& [frame, opcode] :
       std::initializer_list<std::pair<std::string, Opcode>>{{"{\"edits\": ", Opcode::text},
                                                             {"{\"nonsense\": 1}", Opcode::text},
                                                             {"{}", Opcode::text},
                                                             {hello(served.server.token()), Opcode::text},
                                                             {"\xFF\xFF\xFF", Opcode::binary},
                                                             {"", Opcode::binary},
                                                             {invalid_utf8_token, Opcode::binary}}) {
    const auto socket = served.join();
    socket->send(frame, opcode);
    EXPECT_EQ(goodbye_of(*socket).code(), Refusal::MALFORMED) << frame;
  }
  bystander->send(numbered(1, paint_one_cell));
  EXPECT_EQ(bystander->await(Message::kAck).ack().through(), 1);
  EXPECT_EQ(served.server.log(), log_before);
}

TEST(Protocol, AnOversizedMessageGetsAGoodbyeThatNamesTheLimit) {
  const Served served;
  const Refusal before_hello = served.refusal_of_first(hello(std::string(5'000, 'x')));
  EXPECT_EQ(before_hello.code(), Refusal::TOO_LARGE);
  EXPECT_THAT(before_hello.message(), HasSubstr("4096"));

  const auto socket = served.join();
  std::string ping = R"({"ping": {}})";
  ping.resize(16 << 20, ' ');
  socket->send(ping);
  socket->await(Message::kPong);
  socket->send(ping + ping);
  const Refusal after_hello = goodbye_of(*socket);
  EXPECT_EQ(after_hello.code(), Refusal::TOO_LARGE);
  EXPECT_THAT(after_hello.message(), HasSubstr("16 MB"));
}

TEST(Protocol, LongMessagesKeepTheirPlaceAmongShortOnesAndAreRefusedAlike) {
  const Served served;
  const auto socket = served.join();
  const std::string padding(1 << 20, ' ');
  constexpr int edits = 6;
  for (int number = 1; number <= edits; ++number) {
    socket->send(numbered(number, paint_one_cell) + (number % 2 == 1 ? padding : ""));
  }
  for (std::uint64_t through = 0; through < edits;) {
    const v1::Ack ack = socket->await(Message::kAck).ack();
    EXPECT_THAT(ack.outcomes(), testing::IsEmpty());
    through = ack.through();
  }

  socket->send(R"({"nonsense": 1})" + padding);
  const Refusal refusal = goodbye_of(*socket);
  EXPECT_EQ(refusal.code(), Refusal::MALFORMED);
  EXPECT_THAT(refusal.message(), HasSubstr("nonsense"));
}

TEST(Protocol, HelloComesFirstAndNamesAClient) {
  const Served served;
  EXPECT_EQ(served.refusal_of_first(subscribe_to_all).code(), Refusal::MALFORMED);
  EXPECT_EQ(served.refusal_of_first(hello(served.server.token(), "")).code(), Refusal::INVALID);
}

TEST(Protocol, AWrongTokenLearnsNothingOfWhichMapsExistAndNoTokenIsLogged) {
  const Served served({"--log-level", "debug"});
  EXPECT_EQ(served.refusal_of_first(hello("guessed")).code(), Refusal::UNAUTHENTICATED);
  EXPECT_EQ(served.refusal_of_first(hello("guessed"), "absent").code(), Refusal::UNAUTHENTICATED);
  EXPECT_EQ(served.refusal_of_first(hello(served.server.token()), "absent").code(), Refusal::NOT_FOUND);
  EXPECT_THAT(served.server.log(), Not(HasSubstr("guessed")));
  EXPECT_THAT(served.server.log(), Not(HasSubstr(served.server.token())));
}

TEST(Protocol, ANameWithSlashesOrStrayBytesIsExplained) {
  const Served served;
  for (const std::string_view name : {"../field", "a//b", "a%2F..%2Fb", "caf\xE9", ""}) {
    EXPECT_EQ(served.refusal_of_first(hello(served.server.token()), name).code(), Refusal::INVALID) << name;
  }
}

TEST(Protocol, OnlyPagesOfTheServerOrOfAnAllowedOriginMayOpenASocket) {
  const Served served({"--allow-origin", "https://tools.example"});
  const auto status_from = [&](const std::string& origin) {
    return served.exchange(upgrade_request(served.server.port(), "field", "Origin: " + origin + "\r\n"))
        .status;
  };
  EXPECT_EQ(status_from(served.server.url()), 101);
  EXPECT_EQ(status_from("https://tools.example"), 101);
  EXPECT_EQ(status_from("https://tools.example.other.example"), 403);
  EXPECT_EQ(status_from("http://127.0.0.1:1"), 403);
  EXPECT_EQ(status_from("null"), 403);
}

// The painted chunks of a subscribed area with one tile layer.
class Replica {
 public:
  void follow(const RawSocket& socket, std::uint64_t revision) {
    for (bool caught_up = false; !caught_up;) {
      const v1::Update update = socket.await(Message::kUpdate).update();
      for (const v1::Chunk& chunk : update.chunks()) replace(chunk);
      for_each_delta(update.deltas(),
                     [&](const Delta& delta) { apply(delta, at(delta.chunk().x, delta.chunk().y)); });
      caught_up = update.revision() >= revision && !update.partial();
      ++updates;
    }
  }

  Chunk& at(int x, int y) { return chunks_.try_emplace({x, y}, TerrainId{}).first->second; }

  int updates = 0;

 private:
  void replace(const v1::Chunk& chunk) {
    at(chunk.position().x(), chunk.position().y()) =
        chunk.tiles().empty() ? Chunk(TerrainId{}) : Chunk::decode(chunk.tiles(0).corners()).value();
  }

  std::map<std::pair<int, int>, Chunk> chunks_;
};

// Stripes neither pack into runs nor make small deltas.
v1::ClientMessage stripes(std::uint32_t number) {
  constexpr std::uint32_t corners = 512 * 256;
  v1::ClientMessage message =
      message_from(numbered(static_cast<int>(number), R"({"block": {"corner": {}, "width": 512,
      "terrains": ["water", "sand", "grass"]}})"));
  v1::Block& block = *message.mutable_edits()->mutable_edits(0)->mutable_block();
  for (std::uint32_t index = 0; index < corners; ++index) block.add_corners(1 + ((index + number) % 3));
  return message;
}

TEST(Protocol, AReaderThatStopsHoldsNobodyUpAndThenCatchesUp) {
  constexpr std::uint32_t edits = 80;
  const Served served;
  const auto sleeper = served.join("sleeper");
  subscribe(*sleeper);

  const auto painter = served.join("painter");
  v1::Ack ack;
  for (std::uint32_t number = 1; number <= edits; ++number) {
    painter->send(stripes(number));
    ack = painter->await(Message::kAck).ack();
    ASSERT_EQ(ack.outcomes_size(), 0) << ack.DebugString();
  }

  Replica replica;
  replica.follow(*sleeper, ack.revision());
  EXPECT_LT(replica.updates, edits) << "it should get fresh chunks in place of all that it missed";
  sleeper->send(R"({"verify": {}})");
  const v1::Checksums checksums = sleeper->await(Message::kChecksums).checksums();
  EXPECT_EQ(checksums.entries_size(), 32);
  for (const auto& entry : checksums.entries()) {
    EXPECT_EQ(replica.at(entry.position().x(), entry.position().y()).checksum(), entry.checksum());
  }
}

TEST(Protocol, AnIdleMapIsUnloadedAndOpensAgainAsItWas) {
  const Served served({"--idle-seconds", "0", "--log-level", "debug"});
  {
    const auto painter = served.join();
    painter->send(numbered(1, paint_one_cell));
    painter->await(Message::kAck);
  }
  ASSERT_TRUE(eventually([&] { return served.server.log().find("Unloaded the map") != std::string::npos; }));

  EXPECT_EQ(served.acknowledged_so_far(), 1);
  const auto viewer = served.join();
  viewer->send(subscribe_to_all);
  Replica replica;
  replica.follow(*viewer, 1);
  EXPECT_NE(replica.at(0, 0).at(Corner{3, 4}), TerrainId{});
}

TEST(Protocol, DeletingAMapSendsItsClientsAway) {
  const Served served;
  const auto socket = served.join();
  EXPECT_EQ(served.request("DELETE /api/v1/maps/field").status, 200);
  EXPECT_EQ(goodbye_of(*socket).code(), Refusal::NOT_FOUND);
}

TEST(Protocol, AFailedCommitIsNotAcknowledgedAndEndsOnlyItsOwnMap) {
  const Served served;
  const auto painter = served.join();
  const RawSocket elsewhere(served.server.port(), "island");
  elsewhere.send(hello(served.server.token()));
  elsewhere.await(Message::kWelcome);
  {
    // Opening the map a second time fences off the server's room.
    Database database(served.server.data() / "cotile.db", Database::Access::write);
    ASSERT_TRUE(raise_fence(database, map_named(database, "field").id));
  }

  painter->send(numbered(1, paint_one_cell));
  elsewhere.send(numbered(1, paint_one_cell));
  EXPECT_EQ(painter->receive().goodbye().code(), Refusal::UNAVAILABLE);
  EXPECT_EQ(elsewhere.await(Message::kAck).ack().through(), 1);
  EXPECT_EQ(served.acknowledged_so_far(), 0);
}

TEST(Protocol, SigtermCommitsWhatWasTakenSaysGoodbyeAndExitsZero) {
  Served served;
  const auto socket = served.join();
  socket->send(numbered(1, paint_one_cell));
  socket->await(Message::kAck);
  socket->send(numbered(2, paint_one_cell));
  socket->send(R"({"ping": {}})");
  socket->await(Message::kPong);

  EXPECT_EQ(served.server.terminate(), 0) << "even though the client does not answer";
  EXPECT_EQ(goodbye_of(*socket).code(), Refusal::UNAVAILABLE);
  served.server.restart();
  EXPECT_EQ(served.acknowledged_so_far(), 2);
}

}  // namespace
}  // namespace cotile::raw_client
