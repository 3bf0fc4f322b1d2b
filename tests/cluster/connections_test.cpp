// A node that cannot have all its connections, directly or behind PgBouncer.

#include <fstream>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/bot.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "server/store/database.hpp"
#include "server/store/postgres/leases.hpp"
#include "tests/cluster/cluster.hpp"
#include "tests/support/loopback.hpp"

namespace cotile {
namespace {

using testing::HasSubstr;

class BehindPgBouncer : public Cluster {
 protected:
  void start_pooler(const Words& settings = {}) {
    Words words{COTILE_SOURCE_FOLDER "/tests/support/pgbouncer", folder.path(), std::to_string(port),
                std::to_string(postgres.port())};
    words.insert(words.end(), settings.begin(), settings.end());
    pooler = std::make_unique<Process>(words);
    ASSERT_TRUE(eventually([&] { return pooler->err().find("process up") != std::string::npos; }))
        << pooler->err();
  }

  [[nodiscard]] Finished run_node(Words words) const {
    words.insert(words.begin(), {built_program("cotile-server"), "--database", postgres.url(port)});
    return run_program(words);
  }

  // Why it did not start.
  [[nodiscard]] std::string failed_start() const {
    const Finished finished = run_node({"--listen", "127.0.0.1:0"});
    EXPECT_EQ(finished.status, 1);
    return finished.err;
  }

  TempFolder folder;
  std::uint16_t port = free_port();
  std::unique_ptr<Process> pooler;
};

TEST_F(BehindPgBouncer, ANodeWorksWithTheDefaultPoolWhichLeavesRoomForBackupsAndCommands) {
  start_pooler();
  const TempFolder backups;
  const ServerProcess& node = start_node({"--backup-to", backups.path()}, port);
  for (int map = 0; map < 20; ++map) {
    const std::string name = fmt::format("map-{}", map);
    create_map(node, name);
    Bot(admin_at(node), name).apply(edit::paint("grass", Corner{1, 1}));
    EXPECT_EQ(Api(admin_at(node)).history(name).gestures_size(), 1);
  }
  EXPECT_TRUE(eventually([&] { return node.log().find("Backed up to") != std::string::npos; }));
  EXPECT_THAT(run_node({"--admin-link"}).out, HasSubstr("#signin="));
  EXPECT_EQ(status_of(node.port(), "/readyz"), 200);
}

TEST_F(BehindPgBouncer, ANodeThatThePoolHasNoRoomForDoesNotStartAndLeavesTheOthersWorking) {
  start_pooler();
  const ServerProcess& first = start_node({}, port);
  EXPECT_THAT(failed_start(), HasSubstr("default_pool_size"));
  create_map(first, "bay");
  EXPECT_EQ(status_of(first.port(), "/readyz"), 200);
}

TEST_F(BehindPgBouncer, TwoNodesShareAMapWithThePoolThatTheErrorAsksFor) {
  start_pooler({"default_pool_size = 40"});
  const ServerProcess& owner = start_node({}, port);
  const ServerProcess& other = start_node({}, port);
  const auto first_comer = join(owner, "island");
  Bot(admin_at(other), "island").apply(edit::paint("stone", Corner{1, 1}));
  EXPECT_EQ(Api(admin_at(owner)).history("island").gestures_size(), 1);
}

TEST_F(BehindPgBouncer, AKilledOwnerLosesItsMapsBeforeItsLeaseEndsThoughThePoolKeepsItsSessions) {
  start_pooler({"default_pool_size = 40"});
  ServerProcess& owner = start_node({"--lease-seconds", "600"}, port);
  const ServerProcess& other = start_node({}, port);
  const auto first_comer = join(owner, "island");
  owner.kill();
  const auto newcomer = join(other, "island", "second");
  EXPECT_EQ(metric_of(other, "cotile_open_maps"), 1);
}

TEST_F(BehindPgBouncer, TransactionPoolingIsRefusedByName) {
  start_pooler({"pool_mode = transaction"});
  EXPECT_THAT(failed_start(), HasSubstr("pool_mode"));
}

// The pooler itself reaches PostgreSQL from 127.0.0.1.
TEST_F(BehindPgBouncer, ANodeFindsItsOwnAddressAndNotThePoolers) {
  EXPECT_EQ(host_seen_by(Postgres(postgres.url())), "127.0.0.1");
  if (std::ifstream("/proc/sys/net/ipv6/conf/lo/disable_ipv6").get() != '0') GTEST_SKIP() << "no IPv6";
  start_pooler({"listen_addr = ::1"});
  EXPECT_EQ(host_seen_by(Postgres(fmt::format("postgresql://cotile@[::1]:{}/postgres", port))), "::1");
}

TEST_F(Cluster, ANodeIsNotReadyWhileItLacksAConnectionAndRecoversWithoutAnyRequest) {
  const ServerProcess& node = start_node();
  Database operators(Postgres(postgres.url_of_new_database()), Database::Access::write);
  operators.run("ALTER DATABASE postgres ALLOW_CONNECTIONS false");
  // All but the one that keeps the lease.
  operators.run(
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
      "WHERE datname = 'postgres' AND query !~ 'nodes|notices'");
  EXPECT_THROW(create_map(node, "bay"), std::exception);
  EXPECT_TRUE(eventually([&] { return status_of(node.port(), "/readyz") == 503; }));
  EXPECT_THAT(node.log(), testing::Not(HasSubstr("PostgreSQL is away"))) << "the lease was meant to live";

  operators.run("ALTER DATABASE postgres ALLOW_CONNECTIONS true");
  EXPECT_TRUE(eventually([&] { return status_of(node.port(), "/readyz") == 200; }));
  create_map(node, "bay");
}

}  // namespace
}  // namespace cotile
