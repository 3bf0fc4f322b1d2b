// Stores that earlier releases wrote, and what must be found in them: after an upgrade, and after a restore.

#include <fmt/format.h>

#include "command_fixture.hpp"
#include "cotile/sdk/api.hpp"
#include "cotile/sdk/bot.hpp"
#include "cotile/store/digest.hpp"

namespace cotile {
namespace {

namespace fs = std::filesystem;

class StoredFixtures : public CommandTest, public testing::WithParamInterface<const char*> {
 protected:
  StoredFixtures() {
    empty_data_folder();
    fs::copy(fixture / "cotile.db", server.data());
    server.restart();
  }

  void empty_data_folder() {
    server.kill();
    fs::remove_all(server.data());
    fs::create_directory(server.data());
  }

  void show(Words words, const std::string& token = {}) {
    described += fmt::format("$ {}\n", fmt::join(words, " "));
    if (!token.empty()) words.push_back("--token=" + token);
    for (const std::string& line : run(words)) described += line + '\n';
  }

  // What no command prints.
  void show_overrides_and_images() {
    const Endpoint endpoint{server.url(), server.token()};
    Bot bot(endpoint, "bay");
    bot.subscribe(bot.outline().bounds);
    const Map map = bot.confirmed();
    const Chunk& chunk = map.tiles.at(map.outline.layers.front().id).chunk({0, 0});
    described += fmt::format("{} overrides\n", chunk.overrides().size());
    const auto& sprite = map.outline.sprites.back();
    described +=
        fmt::format("{} has the image {}\n", sprite.name, hex_digest(Api(endpoint).image(sprite.image)));
  }

  // Reads everything, then works the history, as only that shows that it is whole.
  void describe() {
    const Lines secrets = lines_of(contents_of(fixture / "painter-and-invitation.txt"));
    const std::string& painter = secrets.at(0);
    show({"list"});
    show({"info", "bay"});
    show({"corners", "bay"});
    show({"corners", "bay", "--layer", "roads"});
    show({"object", "list", "bay", "--json"});
    show_overrides_and_images();
    show({"history", "bay"});
    show({"blame", "bay", "--corner", "64,0"});
    show({"version", "list", "bay"});
    show({"corners", "bay", "--version", "first"});
    show({"corners", "island", "--rect", "20,20,12,4"});
    show({"invite", "list"});
    run({"join", server.url() + "/#invite=" + secrets.at(1), "guest"});
    show({"member", "list"});
    show({"trash", "list"});

    show({"trash", "restore", "4"});
    show({"corners", "sketch"});
    show({"redo", "bay"}, painter);
    show({"undo", "bay"});
    show({"revert", "bay", "--run", "meadow"});
    show({"revert", "bay", "--run", "quarry", "--bring-back"});
    show({"corners", "bay"});
  }

  void expect_whole() {
    describe();
    const std::string expected = contents_of(fixture / "expected.txt");
    EXPECT_EQ(described, expected);
    if (expected.empty()) fmt::print("For expected.txt:\n{}", described);
    const Finished verified = run_program({built_program("cotile-server"), "--verify", server.data()});
    EXPECT_EQ(verified.status, 0) << verified.out << verified.err;
  }

  const fs::path fixture = fs::path(COTILE_STORES_FOLDER) / GetParam();
  std::string described;
};

TEST_P(StoredFixtures, OpenWhole) {
  expect_whole();
}

TEST_P(StoredFixtures, ComeWholeThroughABackupAndARestore) {
  run({"backup", "-o", path("backup.db")});
  empty_data_folder();
  const Finished restored =
      run_program({built_program("cotile-server"), "--data", server.data(), "--restore", path("backup.db")});
  ASSERT_EQ(restored.status, 0) << restored.err;
  server.restart();
  expect_whole();
}

INSTANTIATE_TEST_SUITE_P(Releases, StoredFixtures, testing::Values("0.1"));

}  // namespace
}  // namespace cotile
