// Members who ask for much at once leave the server to the others.

#include <array>
#include <deque>
#include <string>

#include <gmock/gmock.h>

#include "metrics.hpp"

namespace cotile::raw_client {
namespace {

using testing::HasSubstr;

TEST(HeavyRequests, LeaveSignInsFreeAreRefusedPastTheirLimitAndEndWithTheirClients) {
  constexpr int limit = 6;
  const Served served({"--heavy-requests-max", std::to_string(limit)});
  served.request("POST /api/v1/maps",
                 R"({"name": "sea", "size": {"width": 1024, "height": 1024}, "fill": "water"})");
  const std::string small_export = "GET /api/v1/maps/island/export?format=csv";

  std::deque<RawLink> exporters;  // Each would take far longer than the test.
  const auto is_full_after_one_more = [&] {
    exporters.emplace_back(served.server.port())
        .write(served.header("GET /api/v1/maps/sea/export?format=png", ""));
    return refusals_by(served, "heavy-requests-max") > 0;
  };
  ASSERT_TRUE(eventually(is_full_after_one_more));
  EXPECT_GT(exporters.size(), limit);
  const RawResponse refused = served.request(small_export);
  EXPECT_EQ(refused.status, 503);
  EXPECT_THAT(refused.body, HasSubstr("6 requests (--heavy-requests-max)"));
  EXPECT_EQ(served.acknowledged_so_far(), 0);
  EXPECT_EQ(served.request("GET /api/v1/members").status, 200);

  exporters.clear();
  EXPECT_TRUE(eventually([&] { return served.request(small_export).status == 200; }));
}

TEST(LargeMessages, ShareOneLimitWhileSmallOnesAlwaysPass) {
  const Served served({"--incoming-bytes-max", "1MB"});
  const std::array sockets{served.join("hog"), served.join("rival"), served.join("small")};
  sockets[0]->send_unfinished(std::string(1'000'000, ' '));
  sockets[1]->send_unfinished(std::string(1'000'000, ' '));
  EXPECT_TRUE(eventually([&] { return refusals_by(served, "incoming-bytes-max") > 0; }));
  sockets[2]->send(numbered(1, paint_one_cell) + std::string(100'000, ' '));
  EXPECT_EQ(sockets[2]->await(v1::ServerMessage::kAck).ack().through(), 1);
}

TEST(LargeMessages, GiveTheirShareBackOnceTheyAreIn) {
  const Served served({"--incoming-bytes-max", "1MB"});
  const auto socket = served.join();
  for (const int number : {1, 2, 3}) {
    socket->send(numbered(number, paint_one_cell) + std::string(900'000, ' '));
    EXPECT_EQ(socket->await(v1::ServerMessage::kAck).ack().through(), number);
  }
  socket->send(std::string(1'100'000, ' '));
  EXPECT_THAT(goodbye_of(*socket).message(), HasSubstr("1 MB (--incoming-bytes-max)"));
}

}  // namespace
}  // namespace cotile::raw_client
