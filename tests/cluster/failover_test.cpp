// Three nodes behind the balancer, with bots at work throughout. The waits are printed, and never asserted.

#include <csignal>
#include <optional>

#include <fmt/core.h>

#include "tests/cluster/balancer.hpp"
#include "tests/cluster/cluster.hpp"
#include "tests/cluster/crew.hpp"

namespace cotile {
namespace {

class Failover : public Cluster {
 protected:
  // Each node owns one map, and has clients of all three.
  void start(const Words& flags = {}) {
    const Words maps{"first", "second", "third"};
    std::vector<std::unique_ptr<raw_client::RawSocket>> first_comers;
    for (const std::string& map : maps) {
      const ServerProcess& node = start_node(flags);
      create_map(node, map);
      first_comers.push_back(join(node, map));
    }
    balancer.emplace(nodes);
    crew.emplace(Endpoint{balancer->url(), nodes[0].token()}, maps);
    crew->await_progress();
    for (const ServerProcess& node : nodes) {
      EXPECT_EQ(metric_of(node, "cotile_open_maps"), 1);
      EXPECT_GT(metric_of(node, "cotile_relayed_sockets"), 0);
    }
  }

  void TearDown() override {
    if (!crew) return;
    crew->await_progress();
    crew->expect_all_accounted_for();
    expect_sound_store();
    fmt::print("The longest wait for an answer: {} ms\n", crew->longest_wait().count());
    crew.reset();
    for (ServerProcess& node : nodes) EXPECT_EQ(node.terminate(), 0) << "failing over must not hide a crash";
    if (!HasFailure()) return;
    for (const ServerProcess& node : nodes) fmt::print("{}\n", node.log());
  }

  std::optional<Balancer> balancer;
  std::optional<Crew> crew;
};

// The lease outlasts the test, so the bots go on only if the other nodes find out that the node is dead.
TEST_F(Failover, KillingANodeLosesAndDoublesNothing) {
  start({"--lease-seconds", "600"});
  nodes[0].kill();
  crew->await_progress();
  EXPECT_EQ(metric_of(nodes[1], "cotile_open_maps") + metric_of(nodes[2], "cotile_open_maps"), 3);
  nodes[0].restart();
}

TEST_F(Failover, PausingAnOwnerPastItsLeaseAndWakingItLosesAndDoublesNothing) {
  start();
  nodes[0].signal(SIGSTOP);
  crew->await_progress();
  EXPECT_EQ(metric_of(nodes[1], "cotile_open_maps") + metric_of(nodes[2], "cotile_open_maps"), 3);

  nodes[0].signal(SIGCONT);
  EXPECT_TRUE(eventually([&] { return status_of(nodes[0].port(), "/readyz") == 200; }));
  EXPECT_TRUE(eventually([&] { return metric_of(nodes[0], "cotile_open_maps") == 0; }));
}

TEST_F(Failover, RestartingTheDatabaseLosesAndDoublesNothing) {
  start();
  postgres.stop(SIGINT);
  postgres.start();
}

TEST_F(Failover, CrashingTheDatabaseForLongerThanALeaseLosesAndDoublesNothing) {
  start({"--lease-seconds", "2"});
  postgres.stop(SIGQUIT);
  std::this_thread::sleep_for(std::chrono::seconds(3));

  // The balancer has found no node ready by now, and the reason still gets through.
  const raw_client::RawSocket socket(balancer->port(), "first");
  socket.send(R"({"hello": {"token": "any", "client": "page"}})");
  EXPECT_THAT(socket.await(v1::ServerMessage::kGoodbye).goodbye().message(),
              testing::HasSubstr("cannot reach its database"));
  postgres.start();
  crew->await_progress();
  EXPECT_THAT(nodes[0].log(), testing::ContainsRegex("PostgreSQL is away(.|\n)*It has a new one"));
}

// The lease outlasts the test, so only a handover lets the bots go on.
TEST_F(Failover, RollingEveryNodeLosesAndDoublesNothing) {
  start({"--lease-seconds", "600"});
  for (ServerProcess& node : nodes) {
    EXPECT_EQ(node.terminate(), 0);
    crew->await_progress();
    node.restart();
    crew->await_progress();
  }
}

}  // namespace
}  // namespace cotile
