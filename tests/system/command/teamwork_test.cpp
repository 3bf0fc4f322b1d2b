#include <memory>
#include <string>

#include "client/cpp/cotile/sdk/api.hpp"
#include "client/cpp/cotile/sdk/bot.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/system/command_fixture.hpp"

namespace cotile {
namespace {

using testing::_;
using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using testing::StartsWith;

// The map "row" is three cells of water, and `mapper` is an editor.
class TeamCommands : public CommandTest {
 protected:
  TeamCommands() { run({"create", "row", "--size", "3x1", "--fill", "water"}); }

  void paint(const std::string& member, const std::string& terrain, int x) const {
    run({"paint", "row", "--terrain", terrain, "--corner", fmt::format("{},0", x), member});
  }

  [[nodiscard]] std::string top(const std::string& map = "row") const { return run({"corners", map}).at(0); }

  [[nodiscard]] std::string usage_error(const Words& words) const {
    const Finished finished = attempt(words);
    EXPECT_EQ(finished.status, 2) << testing::PrintToString(words) << '\n' << finished.err;
    return finished.err;
  }

  static std::string first_word(const std::string& line) { return line.substr(0, line.find(' ')); }

  const std::string admin = "--token=" + server.token();
  const std::string mapper = new_member("mapper", "editor");
  const std::string all_grass = paint_line("grass", "corner", 1, 0, 9);
};

TEST_F(TeamCommands, HistoryListsGesturesNewestFirstByAuthorAndRun) {
  const std::string name = "a&b=c #d/é";
  run({"send", "row", "-", "--run", name, new_member(name, "bot")}, all_grass);
  paint(mapper, "sand", 1);
  run({"undo", "row", mapper});

  const auto stroke = MatchesRegex("[0-9]+ .* UTC +mapper +paint +1 +1 +0 +undone +Painted sand, 1 corner");
  const auto bot_run =
      MatchesRegex("[0-9]+ .* UTC +" + name + " +run " + name + " +1 +8 +0 +live +Painted grass, 8 corners");
  EXPECT_THAT(run({"history", "row"}), ElementsAre(StartsWith("GESTURE"), stroke, bot_run));
  EXPECT_THAT(run({"history", "row", "--author", name}), ElementsAre(_, bot_run));
  EXPECT_THAT(run({"history", "row", "--runs"}), ElementsAre(_, bot_run));
  EXPECT_THAT(run({"runs", "row", "--json"}),
              ElementsAre(AllOf(HasSubstr(R"("corners":"8")"), Not(HasSubstr("mapper")))));
  EXPECT_THAT(run({"revert", "row", "--run", name, "--dry-run"}), Contains(MatchesRegex("Corners +8")));

  const Finished page = attempt({"history", "row", "--limit", "1"});
  const std::string newest = first_word(lines_of(page.out).at(1));
  EXPECT_THAT(page.err, HasSubstr("--before " + newest));
  EXPECT_THAT(run({"history", "row", "--before", newest}), ElementsAre(_, bot_run));
  EXPECT_THAT(refusal({"history", "row", "--author", "nobody"}), HasSubstr("nobody"));
}

TEST_F(TeamCommands, HistoryReadsPastTheServersPageSize) {
  std::string edits = "{\"end\":{}}\n";
  for (int i = 0; i < 1'100; ++i) edits += all_grass;
  run({"send", "row", "-"}, edits);
  EXPECT_EQ(run({"history", "row", "--limit", "1050"}).size(), 1 + 1'050U);
  const Finished all = attempt({"history", "row", "--limit", "5000"});
  EXPECT_EQ(lines_of(all.out).size(), 1 + 1'100U);
  EXPECT_EQ(all.err, "");
}

TEST_F(TeamCommands, BlameNamesTheGestureToRevert) {
  paint(mapper, "sand", 1);
  const std::string rock = run({"place", "row", "rock", "--at", "64,0"}).at(0);
  EXPECT_THAT(run({"blame", "row", "--object", rock}),
              ElementsAre(_, ContainsRegex(rock + " .* admin +place")));

  const std::string line = run({"blame", "row", "--corner", "1,0"}).back();
  ASSERT_THAT(line, MatchesRegex("ground +- +[0-9]+ .* mapper +paint +Painted sand, 1 corner"));
  const std::string gesture = first_word(line.substr(line.find_first_of("0123456789")));
  EXPECT_THAT(refusal({"revert", "row", "--gesture", gesture, new_member("other", "editor")}),
              HasSubstr("admin"));
  run({"revert", "row", "--gesture", gesture, mapper});
  EXPECT_EQ(top(), "water,water,water,water");
  EXPECT_THAT(run({"blame", "row", "--corner", "1,0"}).back(), HasSubstr("as the history begins"));
  run({"revert", "row", "--gesture", gesture, "--bring-back"});
  EXPECT_EQ(top(), "water,sand,water,water");
}

TEST_F(TeamCommands, RevertingAMembersRecentWorkKeepsEveryoneElses) {
  paint(mapper, "sand", 0);
  paint(admin, "stone", 1);
  paint(mapper, "dirt", 2);
  run({"revert", "row", "--member", "mapper", "--since", "2h"});
  EXPECT_EQ(top(), "water,stone,water,water");
  run({"revert", "row", "--member", "mapper", "--since", "2001-02-03", "--bring-back"});
  EXPECT_EQ(top(), "sand,stone,dirt,water");
}

TEST_F(TeamCommands, ADryRunCountsEachCornerOnceAndChangesNothing) {
  run({"create", "wide", "--size", "128x64"});
  run({"send", "wide", "-", "--run", "lawn"},
      paint_line("grass", "corner", 64, 10, 3) + paint_line("grass", "corner", 128, 64));
  const Lines before = masks("wide");
  EXPECT_THAT(run({"revert", "wide", "--run", "lawn", "--dry-run"}), Contains(MatchesRegex("Corners +10")));
  EXPECT_THAT(run({"revert", "wide", "--run", "lawn", "--dry-run", "--json"}),
              ElementsAre(HasSubstr("extent")));
  EXPECT_EQ(masks("wide"), before);
}

TEST_F(TeamCommands, ADateIsLocalTimeUnlessItNamesItsZone) {
  paint(mapper, "sand", 0);
  const auto understood = [&](const std::string& since) {
    const Words words{
        built_program("cotile"), "revert", "row", "--member=mapper", "--dry-run", "--since", since, admin};
    return run_program(words, {{"COTILE_SERVER", server.url()}, {"TZ", "EST5"}}).err;
  };
  EXPECT_THAT(
      (Lines{understood("2020-02-29 00:00"), understood("2020-02-29"), understood("2020-02-29 05:00 UTC"),
             understood("2020-02-29T05:00:00Z"), understood(" 2020-02-29T07:00+02:00 ")}),
      Each(HasSubstr("--since is 2020-02-29 05:00 UTC")));
  for (const std::string since :
       {"", "2", "h", "-2h", "1.5h", "2months", "2021-02-29", "21-02-03", "9999w", "2999-01-01"}) {
    EXPECT_THAT(usage_error({"revert", "row", "--member=mapper", "--since", since}),
                HasSubstr('"' + since + '"'));
  }
}

TEST_F(TeamCommands, AnUnclearOrEmptyTargetIsAUsageError) {
  EXPECT_THAT(usage_error({"revert", "row"}), HasSubstr("just one of"));
  EXPECT_THAT(usage_error({"revert", "row", "--run", "a", "--gesture", "1"}), HasSubstr("just one of"));
  EXPECT_THAT(usage_error({"revert", "row", "--member", "mapper"}), HasSubstr("--since"));
  EXPECT_THAT(usage_error({"blame", "row"}), HasSubstr("--corner"));
  EXPECT_THAT(usage_error({"lock", "add", "row"}), HasSubstr("--rect"));
  EXPECT_THAT(usage_error({"corners", "row", "--version", ""}), HasSubstr("empty"));
  EXPECT_THAT(usage_error({"invite", "create", "--role", "editor", "--map", ""}), HasSubstr("empty"));
}

TEST_F(TeamCommands, ASparingRunGoesRoundHandworkAndAnUnseenUndoSaysSo) {
  paint(mapper, "sand", 1);
  run({"send", "row", "-", "--run", "forest", "--spare"}, all_grass);
  EXPECT_EQ(top(), "grass,sand,grass,grass");

  paint(admin, "stone", 1);
  const Finished undone = attempt({"undo", "row", mapper});
  EXPECT_EQ(undone.status, 0);
  EXPECT_EQ(undone.out, "");
  EXPECT_THAT(undone.err, HasSubstr("Nothing visible changed"));
}

TEST_F(TeamCommands, EveryReaderSeesAVersionAsTheMapWas) {
  paint(mapper, "sand", 1);
  run({"place", "row", "rock", "--at", "0,0"});
  const std::string name = "play test/1?";
  run({"version", "create", "row", name, mapper});
  const auto read_all = [&](const Words& more) {
    std::vector<std::string> outputs;
    for (Words words : {Words{"corners", "row"}, Words{"masks", "row", "--terrain", "sand"},
                        Words{"object", "list", "row"}, Words{"render", "row", "-o", "-"}}) {
      words.insert(words.end(), more.begin(), more.end());
      const Finished finished = attempt(words);
      EXPECT_EQ(finished.status, 0) << finished.err;
      outputs.push_back(finished.out);
    }
    return outputs;
  };
  const auto then = read_all({});
  run({"send", "row", "-"}, all_grass);
  run({"place", "row", "rock", "--at", "32,0"});
  run({"resize", "row", "--right", "2"});

  EXPECT_THAT(read_all({}), testing::Pointwise(testing::Ne(), then));
  EXPECT_EQ(read_all({"--version", name}), then);
  EXPECT_THAT(run({"info", "row", "--version", name}), Contains(MatchesRegex("Cells +3x1 from 0,0")));
  EXPECT_THAT(run({"--version"}), ElementsAre(StartsWith("cotile ")));
}

TEST_F(TeamCommands, AVersionIsRestoredUndoablyAndItsForkOutlivesIt) {
  const std::string name = "play test/1?";
  paint(mapper, "sand", 1);
  run({"version", "create", "row", name, mapper});
  paint(mapper, "dirt", 2);
  EXPECT_THAT(run({"version", "list", "row"}), ElementsAre(_, AllOf(StartsWith(name), HasSubstr("mapper"))));

  EXPECT_THAT(run({"version", "restore", "row", name, "--json"}), ElementsAre(StartsWith(R"({"revision":)")));
  EXPECT_EQ(top(), "water,sand,water,water");
  run({"undo", "row"});
  EXPECT_EQ(top(), "water,sand,dirt,water");

  run({"version", "fork", "row", name, "demo"});
  run({"version", "delete", "row", name});
  EXPECT_EQ(top("demo"), "water,sand,water,water");
  EXPECT_THAT(refusal({"corners", "row", "--version", name}), HasSubstr(name));
}

TEST_F(TeamCommands, ALockTrimsOthersEditsAndTellsThemWhoseItIs) {
  const std::string id = run({"lock", "add", "row", "--rect", "0,0,1,1", "--note", "the pier", mapper}).at(0);
  EXPECT_THAT(run({"lock", "list", "row"}),
              ElementsAre(_, MatchesRegex(id + " +mapper +0,0,1,1 +every layer +the pier")));
  EXPECT_THAT(run({"lock", "list", "row", "--json"}), ElementsAre(HasSubstr(R"("ownerName":"mapper")")));
  EXPECT_THAT(run({"info", "row"}), Contains(ContainsRegex("Lock +" + id + " by mapper: cells 0,0,1,1")));

  const Finished sent = attempt({"send", "row", "-"}, all_grass);
  EXPECT_EQ(sent.status, 0);
  EXPECT_THAT(sent.out, ContainsRegex(R"("notice":.*mapper)"));
  EXPECT_THAT(sent.err, HasSubstr("mapper"));
  EXPECT_EQ(top(), "water,water,grass,grass");

  run({"lock", "remove", "row", id});
  run({"lock", "add", "row", "--layer", "ground", mapper});
  EXPECT_THAT(run({"lock", "list", "row"}), ElementsAre(_, ContainsRegex("mapper +all +ground")));
  EXPECT_THAT(refusal({"undo", "row"}), HasSubstr("mapper"));
}

TEST_F(TeamCommands, ALinkAloneMakesAMemberOfOneMapUntilItIsWithdrawn) {
  run({"create", "secret", "--size", "1x1"});
  const std::string link = run({"invite", "create", "--role", "editor", "--map", "row", "--expires", "1d 12h",
                                "--server", server.url() + "/"})
                               .at(0);
  EXPECT_THAT(link, StartsWith(server.url() + "/#invite="));

  const Finished joined = run_program({built_program("cotile"), "join", link + "\r\n", "guest"});
  ASSERT_EQ(joined.status, 0) << joined.err;
  const std::string guest = "--token=" + lines_of(joined.out).at(0);
  paint(guest, "sand", 0);
  EXPECT_THAT(refusal({"corners", "secret", guest}), HasSubstr("secret"));
  EXPECT_THAT(run({"member", "list"}), Contains(MatchesRegex("guest +editor +only row")));

  const Lines open = run({"invite", "list"});
  ASSERT_THAT(open, ElementsAre(_, MatchesRegex("[0-9]+ +editor +only row .* UTC")));
  run({"invite", "withdraw", first_word(open[1])});
  EXPECT_THAT(refusal({"join", link, "late"}), HasSubstr("withdrawn"));
  EXPECT_THAT(usage_error({"join", server.url(), "late"}), HasSubstr("#invite="));
  EXPECT_THAT(usage_error({"invite", "create", "--role", "viewer", "--expires", "2001-01-01"}),
              HasSubstr("passed"));
}

TEST_F(TeamCommands, RevokingEndsAMembersWatch) {
  const auto watcher = start({"watch", "row", "--terrain", "grass", mapper});
  ASSERT_TRUE(eventually([&] { return !watcher->out().empty(); }));
  run({"member", "revoke", "mapper"});
  ASSERT_TRUE(eventually([&] { return !watcher->running(); }));
  EXPECT_THAT(watcher->finish().err, HasSubstr("revoked"));
  EXPECT_THAT(run({"member", "list"}), Contains(MatchesRegex("mapper .*revoked")));
  EXPECT_THAT(refusal({"member", "revoke", "no\x1b[2Jbody"}), HasSubstr(R"("no\x1B[2Jbody")"));
}

class TeamHistory : public CommandTest {
 protected:
  TeamHistory() { run({"create", "bay", "--size", "128x8", "--fill", "water"}); }

  [[nodiscard]] std::string newest() const { return api.history("bay").gestures(0).summary(); }
  void paint(const std::string& cell, const std::string& token) const {
    run({"paint", "bay", "--terrain", "grass", "--cell", cell, token});
  }
  [[nodiscard]] std::string place_inn() const {
    return run({"place", "bay", "house", "--at", "64,64", "--name", "inn"}).at(0);
  }

  const Endpoint endpoint{server.url(), server.token()};
  const Api api{endpoint};
  const std::string mapper = new_member("mapper", "editor");
};

TEST_F(TeamHistory, ASummarySaysWhatWasDoneAndCountsEachThingOnce) {
  run({"send", "bay", "-"}, paint_line("grass", "cell", 63, 1) + paint_line("grass", "cell", 64, 1) +
                                paint_line("grass", "cell", 63, 1));
  EXPECT_EQ(newest(), "Painted grass, 6 corners");
  run({"paint", "bay", "--terrain", "stone-wall", "--rect", "62,4,4,1"});
  EXPECT_EQ(newest(), "Painted stone-wall, 4 cells");
  const std::string inn = place_inn();
  EXPECT_EQ(newest(), R"(Placed house "inn")");
  run({"object", "change", "bay", inn, "--at", "96,64"});
  EXPECT_EQ(newest(), R"(Moved house "inn")");
  run({"object", "remove", "bay", inn});
  run({"undo", "bay"});
  EXPECT_EQ(newest(), R"(Removed house "inn")");
  run({"layer", "add", "bay", "roads"});
  run({"undo", "bay"});
  EXPECT_EQ(newest(), "Added a layer: roads");
}

TEST_F(TeamHistory, BlameFindsWhoRemovedScenery) {
  const std::string inn = place_inn();
  run({"object", "remove", "bay", inn, mapper});
  const auto removals = [&](int x) {
    const v1::Blame blame = api.blame("bay", Corner{x, 3});
    return std::ranges::count_if(blame.entries(), [](const v1::Blame::Entry& entry) {
      return entry.removed() && entry.gesture().author_name() == "mapper";
    });
  };
  EXPECT_EQ(removals(3), 1);
  EXPECT_EQ(removals(30), 0);
  run({"undo", "bay", mapper});
  EXPECT_EQ(removals(3), 0);
}

TEST_F(TeamHistory, UndoCanGoPastAStepThatOthersDependOn) {
  run({"paint", "bay", "--terrain", "grass", "--cell", "0,0"});
  run({"object", "change", "bay", place_inn(), "--at", "96,64", mapper});
  const std::uint64_t step = api.history("bay").gestures(1).id();
  EXPECT_THAT(refusal({"undo", "bay"}), testing::HasSubstr(fmt::format("--skip {}", step)));
  run({"undo", "bay", "--skip", std::to_string(step)});
  EXPECT_EQ(masks("bay").at(0).front(), '0');
  EXPECT_THAT(run({"object", "list", "bay"}), testing::Contains(testing::HasSubstr("inn")));
}

TEST_F(TeamHistory, ARevertTakesOnlyWhatWasShownAndBringsBackOnlyWhatItTook) {
  paint("0,0", mapper);
  paint("4,0", mapper);
  run({"undo", "bay", mapper});
  v1::Edit revert = edit::revert_work("mapper", 0);
  const v1::Touched shown = api.touched("bay", revert.revert());
  EXPECT_EQ(shown.gestures(), 1);
  paint("8,0", mapper);
  revert.mutable_revert()->mutable_work()->set_through(shown.revision());
  Bot(endpoint, "bay").apply(revert);
  EXPECT_EQ(masks("bay").at(0).substr(0, 10), "0000000AF5");

  run({"undo", "bay", mapper});
  const Words bring_back{"revert", "bay", "--member", "mapper", "--since", "1h", "--bring-back"};
  run(bring_back);
  EXPECT_THAT(refusal(bring_back), testing::HasSubstr("undid"));
  EXPECT_EQ(masks("bay").at(0).substr(0, 10), "F500000000");
}

TEST_F(TeamHistory, ALayerWithAChosenIdNeverMixesWithATeammatesOfTheSameName) {
  run({"layer", "add", "bay", "roads", mapper});
  const std::string add = R"({"addLayer": {"name": "roads", "id": 1500000000, "position": 0}})";
  run({"send", "bay", "-"}, add);
  run({"layer", "add", "bay", "roofs"});
  const Outline outline = Bot(endpoint, "bay").outline();
  EXPECT_EQ(outline.layers.front().id, LayerId{1'500'000'000});
  EXPECT_NE(outline.layers.front().name, "roads");
  EXPECT_EQ(outline.layers.back().id, LayerId{4});
  EXPECT_EQ(attempt({"send", "bay", "-"}, add).status, 1);
  run({"export", "bay", "-o", path("bay.tmx")});
  EXPECT_THAT(contents_of(path("bay.tmx")), testing::Not(testing::HasSubstr("150000000")));
}

}  // namespace
}  // namespace cotile
