// What an operator meets: backups, restores, a full disk, damage and a lost token.

#include <algorithm>
#include <atomic>
#include <thread>

#include <sys/resource.h>

#include "command_fixture.hpp"
#include "cotile/sdk/api.hpp"
#include "cotile/sdk/bot.hpp"
#include "cotile/sdk/edit.hpp"
#include "cotile/store/database.hpp"
#include "raw_client.hpp"
#include "served.hpp"

namespace cotile {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Operations : public CommandTest {
 protected:
  Operations() { run({"create", "bay", "--size", "3x1"}); }

  static Finished run_server(Words words) {
    words.insert(words.begin(), built_program("cotile-server"));
    return run_program(words);
  }

  // To start a server in the place of the fixture's.
  [[nodiscard]] Words serving_words() const {
    return {built_program("cotile-server"), "--listen", fmt::format("127.0.0.1:{}", server.port()), "--data",
            server.data()};
  }

  // Why it did not start.
  [[nodiscard]] std::string failed_start() const {
    const Finished finished = run_server({"--listen", "127.0.0.1:0", "--data", server.data()});
    EXPECT_EQ(finished.status, 1);
    return finished.err;
  }

  void damage_the_bay() {
    server.terminate();
    Database(store, Database::Access::write)
        .run("UPDATE states SET data = x'FF' WHERE map = (SELECT id FROM maps WHERE name = 'bay')");
    server.restart();
  }

  void replace_store_with(const std::string& backup) {
    server.kill();
    fs::remove_all(server.data());
    const Finished restored = run_server({"--data", server.data(), "--restore", backup});
    ASSERT_EQ(restored.status, 0) << restored.err;
  }

  [[nodiscard]] std::string epoch() const {
    const raw_client::RawSocket socket(server.port(), "bay");
    socket.send(raw_client::hello(server.token()));
    return socket.await(v1::ServerMessage::kWelcome).welcome().epoch();
  }

  // No commit fits in one page.
  void fill_disk() const { limit_file_size(4'096); }
  void free_disk() const { limit_file_size(RLIM_INFINITY); }

  void limit_file_size(rlim_t bytes) const {
    const rlimit limit{.rlim_cur = bytes, .rlim_max = RLIM_INFINITY};
    ASSERT_EQ(prlimit(server.id(), RLIMIT_FSIZE, &limit, nullptr), 0);
  }

  [[nodiscard]] std::ptrdiff_t logged(std::string_view words) const {
    return std::ranges::count_if(lines_of(server.log()), [&](const std::string& line) {
      return line.find(words) != std::string::npos;
    });
  }

  const Endpoint endpoint{server.url(), server.token()};
  const fs::path store = server.data() / "cotile.db";
};

TEST_F(Operations, ABackupOfABusyServerHoldsOneMomentWithAllThatWasAcknowledged) {
  run({"create", "strip", "--size", "16000x1"});
  Bot bot(endpoint, "strip");
  std::atomic<int> painted = 0;
  std::jthread painter([&](const std::stop_token& stop) {
    for (; !stop.stop_requested() && painted < 16'000; ++painted) {
      bot.apply(edit::paint("grass", Corner{painted, 0}));
    }
  });
  ASSERT_TRUE(eventually([&] { return painted > 20; }));
  const int before = painted;
  run({"backup", "-o", path("backup.db")});
  painter = {};
  EXPECT_EQ(run_server({"--verify", path("backup.db")}).status, 0);

  replace_store_with(path("backup.db"));
  server.restart();
  const std::string row = masks("strip").at(0);
  EXPECT_THAT(row, testing::MatchesRegex("3+1?0*")) << "the corners up to one of them, with no gap";
  EXPECT_GE(std::ranges::count(row, '3') + 1, before);
}

TEST_F(Operations, ABotLivesThroughARestoreWithItsUnsentEdits) {
  Bot bot(endpoint, "bay");
  bot.subscribe({0, 0, 3, 1});
  bot.apply(edit::paint("grass", Corner{0, 0}));
  run({"backup", "-o", path("backup.db")});
  bot.apply(edit::paint("grass", Corner{1, 1}));  // The backup is too old for this one.
  const std::string epoch_before = epoch();

  replace_store_with(path("backup.db"));
  bot.submit(edit::paint("grass", Corner{3, 0}));
  server.restart();
  bot.flush();
  EXPECT_NE(epoch(), epoch_before);
  EXPECT_THAT(masks("bay"), ElementsAre("102"));
  EXPECT_THAT(bot.verify(), testing::IsEmpty()) << "its copy still had the lost edit";
  EXPECT_EQ(Api(endpoint).history("bay").gestures_size(), 2);
}

TEST_F(Operations, AFailedBackupLeavesTheOldFile) {
  const std::string old = file("backup.db", "yesterday's");
  EXPECT_THAT(refusal({"backup", "-o", old, new_member("painter", "editor")}), HasSubstr("may not back up"));
  EXPECT_THAT(refusal({"backup", "-o", "/dev/full"}), HasSubstr("No space left"));
  fill_disk();
  EXPECT_THAT(refusal({"backup", "-o", old}), HasSubstr("could not make a backup"));
  EXPECT_EQ(contents_of(old), "yesterday's");
}

TEST_F(Operations, ARestoreRefusesAFolderInUseOrWithAStoreAndAFileThatIsNoWholeBackup) {
  const std::string backup = path("backup.db");
  run({"backup", "-o", backup});
  const auto refused = [](const fs::path& data, const std::string& from) {
    const Finished finished = run_server({"--data", data, "--restore", from});
    EXPECT_EQ(finished.status, 1);
    return finished.err;
  };
  EXPECT_THAT(refused(server.data(), backup), HasSubstr("Another cotile-server"));
  server.terminate();
  EXPECT_THAT(refused(server.data(), backup), HasSubstr("already holds a store"));

  const std::string whole = contents_of(backup);
  EXPECT_THAT(refused(path("new"), file("cut.db", whole.substr(0, whole.size() / 2))), HasSubstr("damaged"));
  EXPECT_THAT(refused(path("new"), file("empty.db", "")), HasSubstr("is empty"));
  EXPECT_THAT(refused(path("new"), path("absent.db")), HasSubstr("no file"));
  EXPECT_EQ(run_server({"--data", path("new"), "--restore", backup}).status, 0)
      << "nothing was left in the way";
}

TEST_F(Operations, TheFirstScheduledBackupIsMadeAtTheStart) {
  const ServerProcess scheduled({"--backup-to", path("backups")});
  ASSERT_TRUE(eventually([&] { return scheduled.log().find("Backed up to") != std::string::npos; }));
  fs::remove(path("backups/cotile.lock"));
  replace_store_with(fs::directory_iterator(path("backups"))->path());
  server.restart();
  EXPECT_THAT(run({"list"}), ElementsAre(testing::_, HasSubstr("island")));
}

TEST_F(Operations, AFullDiskHoldsAnEditBackSaysWhyAndTakesItOnceThereIsRoom) {
  run({"paint", "bay", "--terrain", "grass", "--corner", "0,0"});
  fill_disk();
  const auto painting = start({"paint", "bay", "--terrain", "grass", "--corner", "3,0"});
  ASSERT_TRUE(eventually([&] { return painting->err().find("disk is full") != std::string::npos; }));
  EXPECT_THAT(masks("bay"), ElementsAre("100"));
  EXPECT_THAT(refusal({"create", "cove", "--size", "4x4"}), HasSubstr("disk is full"));

  const raw_client::RawSocket latecomer(server.port(), "bay");
  latecomer.send(raw_client::hello(server.token()));
  latecomer.send(raw_client::numbered(1, R"({"undo": {}})"));
  const v1::Refusal goodbye = raw_client::goodbye_of(latecomer);
  EXPECT_EQ(goodbye.code(), v1::Refusal::UNAVAILABLE);
  EXPECT_THAT(goodbye.message(), HasSubstr("disk is full"));

  free_disk();
  EXPECT_EQ(painting->finish().status, 0);
  EXPECT_THAT(masks("bay"), ElementsAre("102"));
  EXPECT_EQ(Api(endpoint).history("bay").gestures_size(), 2);
  EXPECT_EQ(logged("error"), 1) << server.log();
  EXPECT_EQ(logged("room again"), 1) << server.log();
}

TEST_F(Operations, AFullDiskStillServesMapsThatWereNotOpen) {
  run({"version", "create", "island", "first"});
  const Lines corners = run({"corners", "island"});
  server.terminate();
  server.restart();
  fill_disk();
  EXPECT_EQ(run({"corners", "island"}), corners);
  EXPECT_EQ(run({"corners", "island", "--version", "first"}), corners);
  run({"export", "island", "-o", path("island.csv")});
  EXPECT_EQ(lines_of(contents_of(path("island.csv"))), corners);
  EXPECT_EQ(run({"list"}).size(), 3U);
  EXPECT_EQ(server.terminate(), 0);
  EXPECT_EQ(logged("error"), 1) << server.log();
}

TEST_F(Operations, AFailedSyncAcknowledgesNothingAndEndsTheServerAndTheEditIsTakenOnceAfterARestart) {
  server.terminate();
  Process failing(serving_words(),
                  {{"LD_PRELOAD", built_program("libfailing_sync.so")}, {"FAIL_SYNC_ONCE_IF", path("fail")}});
  ASSERT_TRUE(eventually([&] { return failing.err().find("listening") != std::string::npos; }));
  const std::string tree = R"({"place": {"sprite": "tree", "x": 8, "y": 8}})";
  const raw_client::RawSocket socket(server.port(), "bay");
  socket.send(raw_client::hello(server.token()));
  socket.send(raw_client::numbered(1, tree));
  socket.await(v1::ServerMessage::kAck);

  std::ofstream(path("fail")).close();
  socket.send(raw_client::numbered(2, tree));
  EXPECT_THROW(socket.await(v1::ServerMessage::kAck), std::exception);
  ASSERT_TRUE(eventually([&] { return !failing.running(); }));
  EXPECT_EQ(failing.finish().status, 1);
  EXPECT_THAT(failing.err(), HasSubstr("The disk failed to sync"));

  server.restart();
  const raw_client::RawSocket again(server.port(), "bay");
  again.send(raw_client::hello(server.token()));
  const std::uint64_t acknowledged = again.await(v1::ServerMessage::kWelcome).welcome().ack().through();
  ASSERT_GE(acknowledged, 1);
  again.send(raw_client::numbered(2, tree));
  if (acknowledged == 1) again.await(v1::ServerMessage::kAck);
  EXPECT_EQ(Api(endpoint).history("bay").gestures_size(), 2);
  EXPECT_EQ(run_server({"--verify", server.data()}).status, 0);
}

TEST_F(Operations, AnExportTooLargeForMemoryArrivesWholeOrIsRefusedForAFullDisk) {
  run({"create", "plain", "--size", "255x255"});
  run({"paint", "plain", "--terrain", "grass", "--rect", "0,0,250,250"});
  run({"paint", "plain", "--terrain", "sand", "--corner", "255,255"});
  v1::Edit rename;  // So that few corners make many bytes.
  rename.mutable_change_terrain()->set_terrain("grass");
  rename.mutable_change_terrain()->set_name(std::string(100, 'g'));
  Bot(endpoint, "plain").apply(rename);

  const Words to_file{"export", "plain", "-o", path("plain.csv")};
  run(to_file);
  EXPECT_GT(fs::file_size(path("plain.csv")), 6'000'000);
  EXPECT_TRUE(lines_of(contents_of(path("plain.csv"))) == run({"corners", "plain"}));
  fill_disk();
  EXPECT_THAT(refusal(to_file), HasSubstr("temporary folder"));
}

TEST_F(Operations, AStoreThatIsCutZeroedEmptiedOrGoneStopsTheStartAndIsLeftAsItIs) {
  server.terminate();
  const std::string whole = contents_of(store);
  for (const std::string& damaged : {whole.substr(0, whole.size() / 2), whole.substr(0, 4'096),
                                     std::string(whole.size(), '\0'), std::string()}) {
    std::ofstream(store, std::ios::binary) << damaged;
    EXPECT_THAT(failed_start(), HasSubstr("damaged")) << damaged.size();
    EXPECT_EQ(run_server({"--verify", server.data()}).status, 1);
    EXPECT_TRUE(contents_of(store) == damaged);
  }
  fs::remove(store);
  EXPECT_THAT(failed_start(), HasSubstr("has held a store"));
  EXPECT_FALSE(fs::exists(store));
}

TEST_F(Operations, AnEmptyStoreBesideItsLogStopsTheStartAndTheLogIsKept) {
  server.kill();
  const fs::path log = store.string() + "-wal";
  const std::string before = contents_of(log);
  fs::resize_file(store, 0);
  EXPECT_THAT(failed_start(), HasSubstr("-wal holds commits"));
  EXPECT_EQ(run_server({"--verify", server.data()}).status, 1);
  EXPECT_TRUE(contents_of(log) == before);
}

TEST_F(Operations, ADamagedMapIsNamedAndNeverServedBlankWhileOthersCarryOn) {
  damage_the_bay();
  EXPECT_THAT(refusal({"corners", "bay"}), HasSubstr("could not read"));
  EXPECT_EQ(logged("\"bay\": The store holds a damaged"), 1);
  run({"paint", "island", "--terrain", "grass", "--cell", "1,1"});

  const Finished verified = run_server({"--verify", server.data()});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(lines_of(verified.out), ElementsAre(HasSubstr("The map \"bay\""), HasSubstr("is damaged")));
}

TEST_F(Operations, ADamagedMapLeavesTheOthersABackupThatNeverPassesForASoundOne) {
  damage_the_bay();
  run({"paint", "island", "--terrain", "grass", "--cell", "1,1"});
  const Lines corners = run({"corners", "island"});
  const std::string old = file("sound.db", "yesterday's");
  EXPECT_THAT(refusal({"backup", "-o", old}),
              testing::AllOf(HasSubstr("\"bay\""), HasSubstr("--allow-damage")));
  EXPECT_EQ(contents_of(old), "yesterday's");

  run({"backup", "--allow-damage", "-o", path("damaged.db")});
  EXPECT_THAT(run_server({"--data", path("spare"), "--restore", path("damaged.db")}).err,
              HasSubstr("is damaged. The map \"bay\""));
  replace_store_with(path("damaged.db"));
  server.restart();
  EXPECT_EQ(run({"corners", "island"}), corners);
}

TEST_F(Operations, AMapThatHasLostItsOutlineIsNotServedBlank) {
  server.terminate();
  Database(store, Database::Access::write)
      .run("DELETE FROM states WHERE map = (SELECT id FROM maps WHERE name = 'bay')");
  server.restart();
  EXPECT_THAT(refusal({"info", "bay"}), HasSubstr("could not read"));
}

TEST_F(Operations, ALostAdminTokenIsReplacedAtAStartAndTheNewOneLasts) {
  server.terminate();
  for (const Environment& environment : {Environment{{"COTILE_ADMIN_TOKEN", "replacement"}}, Environment{}}) {
    Process process(serving_words(), environment);
    ASSERT_TRUE(eventually([&] { return process.err().find("listening") != std::string::npos; }));
    run({"member", "list", "--token=replacement"});
    EXPECT_THAT(refusal({"member", "list"}), HasSubstr("does not know that token"));
  }
}

}  // namespace
}  // namespace cotile
