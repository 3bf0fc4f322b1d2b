// Backups, restores and a lost token.

#include <algorithm>
#include <atomic>
#include <thread>

#include "client/cpp/cotile/sdk/api.hpp"
#include "client/cpp/cotile/sdk/bot.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/system/metrics.hpp"
#include "tests/system/operations_fixture.hpp"

namespace cotile {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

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

TEST_F(Operations, ABackupHasTheComments) {
  run({"comment", "add", "bay", "--at", "4,4", "Too shallow"});
  run({"backup", "-o", path("backup.db")});
  replace_store_with(path("backup.db"));
  server.restart();
  EXPECT_THAT(run({"comment", "list", "bay"}), testing::Contains(HasSubstr("Too shallow")));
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

TEST_F(Operations, ARestoreLetsNobodyInWhoMayHaveBeenRevokedSinceTheBackup) {
  const std::string painter = new_member("painter", "editor");
  const std::string invitation = run({"invite", "create", "--role", "editor"}).at(0);
  const std::string link = run({"member", "link", "painter"}).at(0);
  Api({server.url(), painter.substr(painter.find('=') + 1)}).set_password("eight letters");
  run({"backup", "-o", path("backup.db")});

  server.kill();
  fs::remove_all(server.data());
  const Finished restored = run_server({"--data", server.data(), "--restore", path("backup.db")});
  EXPECT_THAT(restored.out, testing::AllOf(HasSubstr("--keep-sign-ins"), HasSubstr("--admin-link")));
  server.restart();
  EXPECT_THAT(refusal({"list", painter}), HasSubstr("has been ended"));
  EXPECT_THAT(refusal({"join", invitation, "newcomer"}), HasSubstr("withdrawn"));
  const auto sign_in = [&](const v1::SignIn& request) {
    return [=, this] { Api(endpoint).sign_in(request); };
  };
  v1::SignIn by_link;
  by_link.set_code(link.substr(link.find('=') + 1));
  EXPECT_THAT(sign_in(by_link), testing::Throws<Refused>());
  v1::SignIn by_password;
  by_password.mutable_password()->set_name("painter");
  by_password.mutable_password()->set_password("eight letters");
  EXPECT_THAT(sign_in(by_password), testing::Throws<Refused>());
  EXPECT_THAT(run({"member", "list"}), testing::Contains(HasSubstr("painter")));

  server.kill();
  fs::remove_all(server.data());
  ASSERT_EQ(run_server({"--data", server.data(), "--keep-sign-ins", "--restore", path("backup.db")}).status,
            0);
  server.restart();
  run({"list", painter});
  sign_in(by_link)();
  sign_in(by_password)();
}

TEST_F(Operations, ARestoreLeavesARevokedAdminOutWhileTheVariableStillHoldsItsToken) {
  const std::string deputy = new_member("deputy", "admin");
  run({"member", "revoke", "admin", deputy});
  run({"backup", "-o", path("backup.db"), deputy});
  replace_store_with(path("backup.db"));
  server.restart();
  EXPECT_THAT(refusal({"list"}), HasSubstr("has been ended"));
}

TEST_F(Operations, ReopeningAMapCountsNoEditAsDecidedAgain) {
  run({"paint", "bay", "--terrain", "grass", "--cell", "1,0"});
  server.restart();
  run({"paint", "bay", "--terrain", "grass", "--cell", "0,0"});
  const raw_client::RawLink link(server.port());
  link.write(fmt::format("GET /metrics HTTP/1.1\r\nHost: cotile\r\nAuthorization: Bearer {}\r\n\r\n",
                         server.token()));
  EXPECT_EQ(raw_client::sample_in(read_response(link).body, "cotile_edits_decided_total"), 1);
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
  fs::remove(path("backups/cotile-backups.lock"));
  replace_store_with(fs::directory_iterator(path("backups"))->path());
  server.restart();
  EXPECT_THAT(run({"list"}), ElementsAre(testing::_, HasSubstr("island")));
}

TEST_F(Operations, ScheduledBackupsMayGoIntoTheDataFolderItself) {
  server.terminate();
  Words words = serving_words();
  words.insert(words.end(), {"--backup-to", server.data()});
  const Process scheduled(words);
  EXPECT_TRUE(eventually([&] { return scheduled.err().find("Backed up to") != std::string::npos; }));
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

TEST_F(Operations, PurgingADamagedMapMakesBackupsSoundAgain) {
  damage_the_bay();
  const std::string id = std::to_string(Api(endpoint).delete_map("bay").id());
  EXPECT_THAT(refusal({"backup", "-o", path("backup.db")}), HasSubstr("deleted map \"bay\""));
  run({"trash", "purge", id});
  run({"backup", "-o", path("backup.db")});
  EXPECT_EQ(run_server({"--verify", path("backup.db")}).status, 0);
}

TEST_F(Operations, OnlyItsOwnerCanReadABackup) {
  run({"backup", "-o", path("backup.db")});
  EXPECT_EQ(fs::status(path("backup.db")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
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
