// One owner for each map, and what is left to an owner that no longer is.

#include <csignal>
#include <future>
#include <vector>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/bot.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/postgres/leases.hpp"
#include "tests/cluster/cluster.hpp"
#include "tests/support/relay.hpp"
#include "tests/system/served.hpp"

namespace cotile {
namespace {

using raw_client::goodbye_of;
using raw_client::numbered;
using raw_client::paint_one_cell;
using testing::HasSubstr;

class Ownership : public Cluster {
 protected:
  const Words short_lease{"--lease-seconds", "2"};
  const Words endless_lease{"--lease-seconds", "600"};
};

TEST_F(Ownership, NodesThatStartTogetherMakeOneAdminAndOneIslandAndKeepNothingThemselves) {
  const TempFolder unused;
  std::deque<Process> starting;
  for (int count = 0; count < 4; ++count) {
    starting.emplace_back(Words{built_program("cotile-server"), "--listen", "127.0.0.1:0"},
                          Environment{{"COTILE_DATA", unused.path()}, {"COTILE_DATABASE", postgres.url()}});
  }
  int links = 0;
  for (Process& node : starting) {
    ASSERT_TRUE(
        eventually([&] { return !node.running() || node.err().find("listening") != std::string::npos; }));
    node.signal(SIGTERM);
    const Finished finished = node.finish();
    EXPECT_EQ(finished.status, 0) << finished.err;
    links += finished.out.find("#signin=") != std::string::npos ? 1 : 0;
  }
  EXPECT_EQ(links, 1);
  EXPECT_EQ(Api(admin_at(start_node())).maps().maps_size(), 1);
  EXPECT_TRUE(std::filesystem::is_empty(unused.path()));
}

TEST_F(Ownership, ClientsThatRaceToAMapThroughDifferentNodesMeetInOneRoom) {
  constexpr int maps = 10;
  for (int count = 0; count < 3; ++count) start_node();
  for (int map = 0; map < maps; ++map) {
    const std::string name = std::to_string(map);
    create_map(nodes[0], name);
    std::vector<std::future<void>> racers;
    for (const ServerProcess& node : nodes) {
      racers.push_back(std::async(std::launch::async, [&] {
        const BotOptions unbroken{.on_break = [](std::string_view reason) { ADD_FAILURE() << reason; }};
        Bot(admin_at(node), name, unbroken).apply(edit::paint("sand", Cell{1, 1}));
      }));
    }
    for (auto& racer : racers) racer.get();
  }
  int open = 0;
  for (const ServerProcess& node : nodes) open += metric_of(node, "cotile_open_maps");
  EXPECT_EQ(open, maps);
}

TEST_F(Ownership, AMapThatHasClosedIsFreeForAnyNode) {
  const ServerProcess& first = start_node({"--idle-seconds", "0"});
  const ServerProcess& second = start_node();
  join(first, "island").reset();
  Database reader(Postgres(postgres.url()), Database::Access::read);
  EXPECT_TRUE(eventually([&] { return !reader.query("SELECT FROM owners").next(); }));
  const auto later = join(second, "island");
  EXPECT_EQ(metric_of(second, "cotile_open_maps"), 1);
}

TEST_F(Ownership, AKilledOwnerThatStartsAgainAtItsAddressDoesNotWaitForItsOldLease) {
  ServerProcess& node = start_node(endless_lease);
  const auto before = join(node, "island");
  node.restart();
  const auto after = join(node, "island");
  EXPECT_EQ(metric_of(node, "cotile_open_maps"), 1);
}

// As while the database or the owner's pooler restarts, if another node is the first to reconnect.
TEST_F(Ownership, AnOwnerThatHasLostItsConnectionsButAnswersKeepsItsMaps) {
  Relay network(postgres.port());
  const ServerProcess& owner = start_node(endless_lease, network.port());
  const ServerProcess& other = start_node(endless_lease);
  const auto editor = join(owner, "island");
  Database reader(Postgres(postgres.url()), Database::Access::read);
  const NodeId lease = find_owner(reader, find_map(reader, "island").value().id).value().id;

  network.cut();
  ASSERT_TRUE(eventually([&] { return is_disconnected(reader, lease); }));
  const raw_client::RawSocket newcomer(other.port(), "island");
  newcomer.send(raw_client::hello(other.token(), "second"));
  EXPECT_THAT(goodbye_of(newcomer).message(), HasSubstr("cannot reach its database"));

  network.mend();
  editor->send(numbered(1, paint_one_cell));
  EXPECT_EQ(editor->await(v1::ServerMessage::kAck).ack().revision(), 1);
  EXPECT_TRUE(nodes_with_leases(reader).contains(lease));
}

TEST_F(Ownership, AnOwnerThatIsWronglyTakenForDeadNeitherWritesNorAcknowledges) {
  Relay to_database(postgres.port());
  const std::uint16_t port = free_port();
  Relay to_owner(port);
  const ServerProcess cut_off({"--database", postgres.url(to_database.port()), "--lease-seconds", "600",
                               "--advertise", fmt::format("127.0.0.1:{}", to_owner.port())},
                              built_program("cotile-server"), port);
  const ServerProcess& next = start_node(endless_lease);
  const auto editor = join(cut_off, "island");
  to_database.cut();
  to_owner.cut();
  const auto newcomer = join(next, "island", "second");

  to_database.mend();
  editor->send(numbered(1, paint_one_cell));
  for (v1::ServerMessage heard; !heard.has_goodbye(); heard = editor->receive())
    EXPECT_FALSE(heard.has_ack());
  EXPECT_EQ(Api(admin_at(next)).map("island").revision(), 0);
}

TEST_F(Ownership, AnOwnerThatWakesPastItsLeaseNeitherWritesNorAcknowledges) {
  ServerProcess& paused = start_node(short_lease);
  const ServerProcess& next = start_node(short_lease);
  const auto editor = join(paused, "island");
  paused.signal(SIGSTOP);
  editor->send(numbered(1, paint_one_cell));
  const auto newcomer = join(next, "island", "second");
  ASSERT_EQ(Api(admin_at(next)).map("island").revision(), 0) << "it committed before it stopped";

  paused.signal(SIGCONT);
  for (v1::ServerMessage heard; !heard.has_goodbye(); heard = editor->receive())
    EXPECT_FALSE(heard.has_ack());
  EXPECT_EQ(paused.terminate(), 0);
  EXPECT_EQ(Api(admin_at(next)).map("island").revision(), 0);
}

TEST_F(Ownership, AnOwnerThatIsCutOffSendsEvenIdleViewersAwayAndRecovers) {
  Relay network(postgres.port());
  const ServerProcess& cut_off = start_node(short_lease, network.port());
  const ServerProcess& next = start_node(short_lease);
  const auto viewer = join(cut_off, "island");

  network.lose_answers();
  EXPECT_THAT(goodbye_of(*viewer).message(), HasSubstr("cannot reach its database"));
  EXPECT_EQ(status_of(cut_off.port(), "/readyz"), 503);
  EXPECT_EQ(status_of(cut_off.port(), "/api/v1/maps"), 503);
  const auto editor = join(next, "island", "second");
  EXPECT_EQ(metric_of(next, "cotile_open_maps"), 1);

  // Its old connections stay silent, as to a database that hangs. It must give them up by itself.
  ASSERT_TRUE(eventually([&] { return status_of(cut_off.port(), "/readyz") == 200; }));
  const auto back = join(cut_off, "island");
  EXPECT_EQ(metric_of(cut_off, "cotile_relayed_sockets"), 1);
}

TEST_F(Ownership, ACommitWhoseAnswerIsLostIsFoundInTheStoreAndNotRepeated) {
  using namespace std::string_literals;
  Relay network(postgres.port());
  const ServerProcess& node = start_node({}, network.port());
  create_map(node, "bay");
  std::atomic<int> breaks = 0;
  Bot bot(admin_at(node), "bay", {.on_break = [&](std::string_view /*reason*/) { ++breaks; }});

  network.corrupt("C\0\0\0\x0B"s + "COMMIT", "?\xFF\xFF\xFF\xFF");
  v1::Edit placing = edit::place("rock", Pixel{0, 0});
  placing.mutable_place()->clear_id();
  EXPECT_EQ(bot.apply(placing).revision, 1);
  EXPECT_EQ(breaks, 1);
  EXPECT_EQ(metric_of(node, "cotile_edits_decided_total"), 1) << "the first commit had arrived";
  bot.subscribe(whole_map);
  EXPECT_EQ(bot.confirmed().scenery.objects().size(), 1);
}

TEST_F(Cluster, ANodeThatGivesUpWaitingForALockLeavesNoConnectionWaiting) {
  ServerProcess& node = start_node({"--lease-seconds", "2"});
  Database holder(Postgres(postgres.url()), Database::Access::write);
  const Transaction holding(holder);  // As a commit does that waits for a missing standby.
  holder.run("LOCK TABLE nodes");
  const auto oldest_waiter = [&] {
    Rows rows = holder.query("SELECT pid FROM pg_locks WHERE NOT granted ORDER BY waitstart");
    return rows.next() ? rows.integer(0) : 0;
  };
  std::int64_t first = 0;
  ASSERT_TRUE(eventually([&] { return (first = oldest_waiter()) != 0; }));
  EXPECT_TRUE(eventually([&] { return oldest_waiter() != first; }));
  node.kill();
}

}  // namespace
}  // namespace cotile
