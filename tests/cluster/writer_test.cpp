// On PostgreSQL, maps do not wait for each other's round trips.

#include "server/runtime/writer.hpp"

#include <future>
#include <latch>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "server/store/maps/catalog.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/postgres/migration.hpp"
#include "tests/support/postgres_server.hpp"
#include "tests/support/relay.hpp"

namespace cotile {
namespace {

using Outcome = std::future<Writer::Failure>;

class PipelinedWriter : public testing::Test {
 protected:
  PipelinedWriter() { migrate_database(Postgres(server.url())); }

  // A commit of one batch for each of that many new maps.
  std::vector<Commit> commits_to_new_maps(int count) {
    std::vector<Commit> commits;
    for (int index = 0; index < count; ++index) {
      stored::Batch batch;
      batch.add_gestures()->set_id(1);
      const MapId map = create_map(database, std::to_string(index), {.content = stored::Checkpoint()}).id;
      commits.push_back({.map = map, .revision = 1, .content = batch});
    }
    return commits;
  }

  Outcome start(const Commit& commit) {
    const auto outcome = std::make_shared<std::promise<Writer::Failure>>();
    writer.commit(commit, [outcome](const Writer::Failure& failure) { outcome->set_value(failure); });
    return outcome->get_future();
  }

  // Both threads are kept busy until all the commits are waiting, so these make one group.
  std::vector<Outcome> start_together(const std::vector<Commit>& commits) {
    const auto gate = std::make_shared<std::latch>(3);
    for (const JobOwner owner : {-2, -3})
      writer.thread().run([gate](Database& /*database*/) { gate->arrive_and_wait(); }, owner);
    std::vector<Outcome> outcomes;
    outcomes.reserve(commits.size());
    for (const Commit& commit : commits) outcomes.push_back(start(commit));
    gate->arrive_and_wait();
    return outcomes;
  }

  // Each ends with PostgreSQL's message "ready for query".
  int round_trips() {
    using namespace std::string_view_literals;
    constexpr std::string_view ready = "Z\0\0\0\5"sv;
    const std::string traffic = network.overheard();
    int count = 0;
    for (std::size_t at = traffic.find(ready); at != std::string::npos; at = traffic.find(ready, at + 1))
      ++count;
    return count;
  }

  std::size_t journal_rows(MapId map) { return read_journal(database, map).size(); }

  PostgresServer server;
  Relay network{server.port(), {.eavesdrops = true}};
  Database database{Postgres(server.url()), Database::Access::write};
  Writer writer{Postgres(server.url(network.port()))};
};

TEST_F(PipelinedWriter, CommitsFiftyMapsInOneRoundTrip) {
  const std::vector<Commit> commits = commits_to_new_maps(50);
  const int before = round_trips();
  for (Outcome& outcome : start_together(commits)) EXPECT_FALSE(outcome.get());
  EXPECT_EQ(round_trips() - before, 2) << "a connection's first group also prepares the statement";
  for (const Commit& commit : commits) {
    EXPECT_EQ(read_map(database, commit.map).value().revision, 1);
    EXPECT_EQ(journal_rows(commit.map), 1);
  }
}

TEST_F(PipelinedWriter, FailsOnlyTheCommitWhoseFenceHasMovedAndWritesTheOthersOnce) {
  const std::vector<Commit> commits = commits_to_new_maps(3);
  raise_fence(database, commits[1].map);
  std::vector<Outcome> outcomes = start_together(commits);
  EXPECT_FALSE(outcomes[0].get());
  EXPECT_THAT(outcomes[1].get().value().message, testing::HasSubstr("opened elsewhere"));
  EXPECT_FALSE(outcomes[2].get());
  EXPECT_EQ(journal_rows(commits[0].map), 1);
  EXPECT_EQ(journal_rows(commits[1].map), 0);
  EXPECT_EQ(journal_rows(commits[2].map), 1);
}

TEST_F(PipelinedWriter, CommitsOneMapWhileTheCheckpointsOfOthersWait) {
  std::vector<Commit> commits = commits_to_new_maps(3);
  Database holder(Postgres(server.url()), Database::Access::write);
  Transaction holding(holder);
  std::vector<Outcome> checkpoints;
  for (const MapId map : {commits[0].map, commits[1].map}) {
    ASSERT_TRUE(holder.query("SELECT FROM maps WHERE id = ? FOR UPDATE", map).next());
    checkpoints.push_back(start({.map = map, .content = stored::Checkpoint()}));
    ASSERT_TRUE(eventually([&] { return database.query("SELECT FROM pg_locks WHERE NOT granted").next(); }));
  }

  const Outcome appended = start(commits[2]);
  EXPECT_TRUE(eventually([&] { return journal_rows(commits[2].map) == 1; }));
  holding.commit();
  for (Outcome& checkpoint : checkpoints) EXPECT_FALSE(checkpoint.get());
}

TEST_F(PipelinedWriter, KnowsWhetherAMapHasItToItself) {
  const std::vector<Commit> commits = commits_to_new_maps(2);
  EXPECT_FALSE(start(commits[0]).get());
  EXPECT_TRUE(writer.serves_only(commits[0].map));
  EXPECT_FALSE(writer.serves_only(commits[1].map));
  EXPECT_FALSE(start(commits[1]).get());
  EXPECT_FALSE(writer.serves_only(commits[0].map));
}

}  // namespace
}  // namespace cotile
