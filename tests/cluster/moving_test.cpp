// A store on its way into PostgreSQL and out again, and what an operator is told when that cannot be.

#include <fmt/core.h>

#include "server/store/database.hpp"
#include "server/store/folder_lock.hpp"
#include "tests/cluster/cluster.hpp"
#include "tests/support/loopback.hpp"
#include "tests/system/served.hpp"

namespace cotile {
namespace {

using testing::HasSubstr;

Finished run_server(Words flags) {
  flags.insert(flags.begin(), built_program("cotile-server"));
  return run_program(flags);
}

void expect_failure(const Finished& finished, int status, const std::string& words) {
  EXPECT_EQ(finished.status, status);
  EXPECT_THAT(finished.err, HasSubstr(words));
}

std::string cotile_at(const ServerProcess& server, Words words) {
  words.insert(words.begin(), built_program("cotile"));
  const Finished finished =
      run_program(words, {{"COTILE_SERVER", server.url()}, {"COTILE_TOKEN", server.token()}});
  EXPECT_EQ(finished.status, 0) << finished.err;
  return finished.out;
}

// The release's stored fixture, which has some of everything.
class Moving : public Cluster {
 protected:
  Moving() {
    single.kill();
    std::filesystem::remove_all(single.data());
    std::filesystem::create_directory(single.data());
    std::filesystem::copy(COTILE_SOURCE_FOLDER "/tests/upgrade/0.1/backup.db", single.data() / "cotile.db");
    single.restart();
  }

  static std::string all_in(const ServerProcess& server) {
    std::string text;
    for (const Words& words : std::vector<Words>{{"list"},
                                                 {"trash", "list"},
                                                 {"member", "list"},
                                                 {"corners", "bay"},
                                                 {"object", "list", "bay", "--json"},
                                                 {"history", "bay"},
                                                 {"version", "list", "bay"},
                                                 {"render", "bay", "-o", "-"}}) {
      text += cotile_at(server, words);
    }
    return text;
  }

  static v1::Welcome welcome_of(const ServerProcess& server) {
    const raw_client::RawSocket socket(server.port(), "bay");
    socket.send(raw_client::hello(server.token()));
    return socket.await(v1::ServerMessage::kWelcome).welcome();
  }

  [[nodiscard]] Finished move() const {
    return run_server({"--move-from", single.data(), "--database", postgres.url()});
  }

  ServerProcess single;
};

TEST_F(Moving, BringsEverythingAlongEvenFromAFolderThatACrashLeft) {
  const auto editor = join(single, "bay");
  editor->send(raw_client::numbered(1, raw_client::paint_one_cell));
  editor->await(v1::ServerMessage::kAck);
  const v1::Welcome before = welcome_of(single);
  const std::string everything = all_in(single);
  expect_failure(move(), 1, "Another cotile-server is using the data folder");

  single.kill();
  const Finished moved = move();
  EXPECT_THAT(moved.out, HasSubstr("Moved and verified")) << moved.err;
  const ServerProcess& node = start_node();
  EXPECT_TRUE(all_in(node) == everything);
  EXPECT_EQ(welcome_of(node).epoch(), before.epoch());
  EXPECT_EQ(welcome_of(node).ack().through(), 1);
  expect_failure(move(), 1, "already holds a store");

  // History works on, and new rows get ids of their own.
  single.restart();
  for (const ServerProcess* server : {&node, static_cast<const ServerProcess*>(&single)}) {
    cotile_at(*server, {"undo", "bay"});
    cotile_at(*server, {"token", "create", "newcomer", "--role", "viewer"});
    create_map(*server, "fresh");
  }
  EXPECT_EQ(cotile_at(node, {"corners", "bay"}), cotile_at(single, {"corners", "bay"}));
}

TEST_F(Moving, LetsANodeStartBesideTheFolderUntilThatIsServedAgain) {
  const auto admin_link = [&] {
    return run_program({built_program("cotile-server"), "--admin-link"},
                       {{"COTILE_DATA", single.data()}, {"COTILE_DATABASE", postgres.url()}});
  };
  single.kill();
  expect_failure(admin_link(), 1, "--move-from");
  ASSERT_EQ(move().status, 0);
  EXPECT_THAT(admin_link().out, HasSubstr("#signin="));
  single.restart();
  expect_failure(admin_link(), 1, "holds maps");
}

TEST_F(Moving, ACopyThatDiffersIsNotCommitted) {
  single.kill();
  ASSERT_EQ(start_node().terminate(), 0);
  Database meddler(Postgres(postgres.url()), Database::Access::write);
  meddler.run("TRUNCATE members, credentials, maps, images, uploads, states, logs, journal CASCADE");
  meddler.run("CREATE RULE forgetful AS ON INSERT TO ledgers DO INSTEAD NOTHING");
  expect_failure(move(), 1, "The copy of the table ledgers differs");
  EXPECT_FALSE(meddler.query("SELECT FROM members").next());
}

TEST_F(Moving, ABackupOfPostgresRestoresIntoEitherStoreWithNewEpochs) {
  single.kill();
  ASSERT_EQ(move().status, 0);
  const ServerProcess& node = start_node();
  const TempFolder folder;
  const std::string backup = folder.path() / "backup.db";
  cotile_at(node, {"backup", "-o", backup});

  std::filesystem::remove_all(single.data());
  EXPECT_EQ(run_server({"--keep-sign-ins", "--restore", backup, "--data", single.data()}).status, 0);
  single.restart();
  const std::string new_database = postgres.url_of_new_database();
  EXPECT_EQ(run_server({"--keep-sign-ins", "--restore", backup, "--database", new_database}).status, 0);
  ServerProcess restored({"--database", new_database});
  for (const ServerProcess* server : {&single, &restored}) {
    EXPECT_TRUE(all_in(*server) == all_in(node));
    EXPECT_NE(welcome_of(*server).epoch(), welcome_of(node).epoch());
  }
}

TEST_F(Moving, ARestoreIntoPostgresEndsTheMembersTokens) {
  const std::string token = lines_of(cotile_at(single, {"token", "create", "rivers", "--role", "bot"})).at(0);
  const TempFolder folder;
  cotile_at(single, {"backup", "-o", folder.path() / "backup.db"});
  ASSERT_EQ(run_server({"--restore", folder.path() / "backup.db", "--database", postgres.url()}).status, 0);
  Api api({start_node().url(), token});
  EXPECT_THAT([&] { return api.me(); },
              testing::ThrowsMessage<Refused>(testing::HasSubstr("has been ended")));
}

TEST_F(Moving, ThereAndBackNeverGivesAPurgedMapsIdToAnother) {
  const auto id_of_purged_map = [](const ServerProcess& server) {
    create_map(server, "passing");
    Api api(admin_at(server));
    return api.purge_map(api.delete_map("passing").id()).id();
  };
  const auto first = id_of_purged_map(single);
  single.kill();
  ASSERT_EQ(move().status, 0);
  const ServerProcess& node = start_node();
  const auto second = id_of_purged_map(node);
  EXPECT_GT(second, first);

  const TempFolder folder;
  cotile_at(node, {"backup", "-o", folder.path() / "backup.db"});
  std::filesystem::remove_all(single.data());
  ASSERT_EQ(run_server({"--restore", folder.path() / "backup.db", "--data", single.data()}).status, 0);
  single.restart();
  EXPECT_GT(id_of_purged_map(single), second);
}

TEST_F(Cluster, ScheduledBackupsWaitForAnotherNodeThatHasTheFolder) {
  const TempFolder folder;
  const FolderLock others_turn(folder.path(), FolderLock::Use::backups);
  ServerProcess& node = start_node({"--backup-to", folder.path()});
  create_map(node, "bay");
  EXPECT_EQ(metric_of(node, "cotile_backups_failed_total"), 0);
  EXPECT_EQ(node.terminate(), 0);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1) << "only the lock";
}

TEST_F(Cluster, ADatabaseThatIsNotSetUpIsRefusedWithTheRemedy) {
  expect_failure(run_server({"--verify", postgres.url()}), 1, "no store until a server has started");

  Database(Postgres(postgres.url()), Database::Access::write).run("CREATE ROLE guest LOGIN");
  const std::string as_guest = fmt::format("postgresql://guest@127.0.0.1:{}/postgres", postgres.port());
  expect_failure(run_server({"--listen", "127.0.0.1:0", "--database", as_guest}), 1,
                 "role that owns the database");
}

TEST(DatabaseFlag, NamesWhatIsWrongAndNeverThePassword) {
  const std::string closed = fmt::format("127.0.0.1:{}", free_port());
  const auto refusal_of = [&](const std::string& url, int status, const std::string& words) {
    const Finished finished = run_server({"--listen", "127.0.0.1:0", "--database", url});
    expect_failure(finished, status, words);
    EXPECT_THAT(finished.err, testing::Not(HasSubstr("hunter")));
  };
  refusal_of("mysql://cotile:hunter2@" + closed, 2, "must read postgresql://");
  refusal_of("postgresql://cotile:hunter%zz@" + closed, 2, "Percent-encode");
  refusal_of("postgresql://cotile:hunter/two@" + closed, 2, "Percent-encode");
  refusal_of("postgresql://cotile:a@hunter@" + closed, 2, "Percent-encode");
  refusal_of("postgresql://cotile:hunter2@" + closed, 1, "Connection refused");
  expect_failure(run_server({"--move-from", "data"}), 2, "--database");
}

}  // namespace
}  // namespace cotile
