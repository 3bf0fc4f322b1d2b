#include <csignal>
#include <cstdio>
#include <random>

#include "tests/system/command_fixture.hpp"

namespace cotile {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using CommandSend = CommandTest;
using CommandWatch = CommandTest;

auto accepted(int line) {
  return StartsWith(fmt::format(R"({{"line":{},"revision":)", line));
}

auto refused(int line, const std::string& cause) {
  return AllOf(StartsWith(fmt::format(R"({{"line":{},"error":")", line)), HasSubstr(cause));
}

[[nodiscard]] bool prints_lines(const Process& process, std::size_t count) {
  return eventually([&] { return lines_of(process.out()).size() >= count; });
}

TEST_F(CommandSend, ReadsAFileHoweverItWasSaved) {
  const std::string first = R"({"paint": {"terrain": "grass", "cell": {"x": 1, "y": 1}}})";
  const std::string second = R"({"paint": {"terrain": "grass", "cell": {"x": 4, "y": 1}}})";
  const std::string mark = "\xEF\xBB\xBF";
  const std::map<std::string, std::string> spellings{
      {"clean", first + "\n" + second + "\n"},
      {"crlf", first + "\r\n\r\n" + second + "\r\n"},
      {"unended", first + "\n" + second},
      {"blank", "\n" + first + "\n\n \t\n" + second + "\n\n"},
      {"marked", mark + first + "\n" + mark + second + "\n"},
  };
  for (const auto& [name, text] : spellings) {
    SCOPED_TRACE(name);
    run({"create", name, "--size", "6x3"});
    EXPECT_EQ(run({"send", name, file("edits.jsonl", text)}).size(), 2U);
    EXPECT_THAT(masks(name), ElementsAre("8C48C4", "AF5AF5", "231231"));
  }
}

TEST_F(CommandSend, AnswersEveryLineInOrderAndGoesOnAfterBadOnes) {
  run({"create", "map", "--size", "2x1"});
  const std::string input =
      paint_line("grass", "corner", 0, 0) + "\n{\"pant\": {}}\n" + paint_line("lava", "cell", 0, 0) +
      paint_line("caf\xE9", "cell", 0, 0) + std::string(33 << 20, 'x') + "\n" +
      paint_line("grass", "corner", 2'147'483'647, 0, 9) + paint_line("grass", "corner", 2, 1);
  const Finished finished = attempt({"send", "map", "-"}, input);

  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(lines_of(finished.out),
              ElementsAre(accepted(1), refused(3, "pant"), refused(4, "lava"), refused(5, "UTF-8"),
                          refused(6, "longer"), refused(7, "2147483647"), accepted(8)));
  EXPECT_THAT(finished.err, HasSubstr("5 of 7 edits failed. The first was on line 3"));
  EXPECT_THAT(masks("map"), ElementsAre("18"));
}

TEST_F(CommandSend, NeverJoinsLinesIntoAnEditOrSplitsOneIntoTwo) {
  run({"create", "map", "--size", "2x1"});
  const std::string input = R"({"paint": {"terrain": "grass"
"cell": {"x": 0, "y": 0}}}
{"undo": {}}, {"redo": {}}
)" + paint_line("grass", "corner", 2, 1);

  EXPECT_THAT(lines_of(attempt({"send", "map", "-"}, input).out),
              ElementsAre(refused(1, "JSON"), refused(2, "JSON"), refused(3, "JSON"), accepted(4)));
  EXPECT_THAT(masks("map"), ElementsAre("08"));
}

TEST_F(CommandSend, ReadsEverySpellingOfAStrokeAlikeAndRefusesAnAmbiguousOne) {
  run({"create", "map", "--size", "5x1"});
  const std::string input = R"({"paint": {"terrain": "grass", "corner": {}, "shape": "Diamond", "size": 1}}
{"paint": {"terrain": "gr\u0061ss", "corner": {"x": "2"}, "shape": 2, "layer": null}}
{"paint": {"terrain": "grass", "corner": {"x": 4.0}}}
{"paint": {"terrain": "grass", "corner": {"x": 1}, "cell": {"x": 1}}}
{"paint": {"terrain": "grass", "corner": {"x": 4294967297}}}
{"paint": {"terrain": "grass", "corner": {"x": 1}}, "paint": {"terrain": "sand", "corner": {"x": 3}}}
)";
  EXPECT_THAT(lines_of(attempt({"send", "map", "-"}, input).out),
              ElementsAre(accepted(1), accepted(2), accepted(3), refused(4, "cell"), refused(5, "4294967297"),
                          refused(6, "paint")));
  EXPECT_THAT(masks("map"), ElementsAre("12121"));
}

TEST_F(CommandSend, SaysSoWhenTheInputIsEmpty) {
  run({"create", "map", "--size", "1x1"});
  const Finished finished = attempt({"send", "map", "-"}, "\n");
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, HasSubstr("no edits"));
}

TEST_F(CommandSend, NamesAFileThatItCannotRead) {
  run({"create", "map", "--size", "1x1"});
  EXPECT_THAT(refusal({"send", "map", path("absent.jsonl")}), HasSubstr("absent.jsonl: No such file"));
  EXPECT_THAT(refusal({"send", "map", folder.path()}), HasSubstr("Is a directory"));
}

TEST_F(CommandSend, AnswersWhileItsInputIsOpenAndCarriesOnAfterARestart) {
  run({"create", "map", "--size", "2x1"});
  const auto sender = start({"send", "map", "-"});
  sender->write(paint_line("grass", "corner", 0, 0));
  ASSERT_TRUE(prints_lines(*sender, 1));

  server.restart();
  sender->write(paint_line("grass", "corner", 2, 1));
  const Finished finished = sender->finish();
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(lines_of(finished.out), ElementsAre(accepted(1), accepted(2)));
  EXPECT_THAT(masks("map"), ElementsAre("18"));

  run({"undo", "map"});
  EXPECT_THAT(masks("map"), ElementsAre("00")) << "the gesture holds across the restart";
}

TEST_F(CommandSend, WhatItAnsweredSurvivesAKillInFullFlow) {
  constexpr int side = 200;
  std::string edits;
  for (int index = 0; index < side * side; ++index)
    edits += paint_line("grass", "corner", index % side, index / side);
  const std::string edits_path = file("edits.jsonl", edits);

  for (const std::size_t answers_before_kill : {1, 700, 9'000}) {
    const std::string map = fmt::format("map{}", answers_before_kill);
    run({"create", map, "--size", fmt::format("{0}x{0}", side - 1), "--fill", "water"});
    const auto sender = start({"send", map, edits_path});
    ASSERT_TRUE(prints_lines(*sender, answers_before_kill));
    server.kill();
    sender->signal(SIGKILL);
    const std::size_t answered = lines_of(sender->finish().out).size();

    server.restart();
    std::string corners;
    for (const std::string& row : run({"corners", map})) corners += row + ',';
    const std::size_t first_unpainted = std::min(corners.find("water"), corners.size());
    EXPECT_GE(first_unpainted / std::string_view("grass,").size(), answered);
    EXPECT_EQ(corners.find("grass", first_unpainted), std::string::npos) << "what survives is a prefix";
  }
}

// The masks of a square map that started empty, according to the output of `watch`.
Lines replay(const std::string& output, std::size_t side) {
  Lines rows(side, std::string(side, '0'));
  for (const std::string& line : lines_of(output)) {
    for (std::size_t at = line.find(R"({"x")"); at != std::string::npos; at = line.find(R"({"x")", at + 1)) {
      int x = 0;
      int y = 0;
      int mask = 0;
      const std::string cell = line.substr(at, line.find('}', at) - at);
      EXPECT_EQ(std::sscanf(cell.c_str(), R"({"x":%d,"y":%d,"mask":%d)", &x, &y, &mask), 3);
      char& digit = rows.at(y).at(x);
      EXPECT_NE(digit, "0123456789ABCDEF"[mask]) << "an unchanged cell was printed";
      digit = "0123456789ABCDEF"[mask];
    }
  }
  return rows;
}

TEST_F(CommandWatch, PrintsOnlyChangedCellsZerosIncluded) {
  run({"create", "map", "--size", "4x4"});
  run({"paint", "map", "--terrain", "grass", "--corner", "0,0"});
  const auto watcher = start({"watch", "map", "--terrain", "grass"});
  ASSERT_TRUE(prints_lines(*watcher, 1));

  run({"paint", "map", "--terrain", "grass", "--corner", "0,0"});
  run({"paint", "map", "--terrain", "sand", "--corner", "2,2"});
  run({"erase", "map", "--corner", "0,0"});
  ASSERT_TRUE(prints_lines(*watcher, 2));
  EXPECT_THAT(lines_of(watcher->out()),
              ElementsAre(R"({"cells":[]})", R"({"cells":[{"x":0,"y":0,"mask":0}]})"));
}

TEST_F(CommandWatch, EndsWithTheServersMapWhileSeveralBotsPaint) {
  constexpr std::size_t side = 100;
  run({"create", "map", "--size", "100x100"});
  const auto whole = start({"watch", "map", "--terrain", "grass"});
  const auto part = start({"watch", "map", "--terrain", "grass", "--rect", "55,60,20,10"});
  ASSERT_TRUE(prints_lines(*whole, 1) && prints_lines(*part, 1));

  std::mt19937 random(2);
  const auto between = [&](int low, int high) { return std::uniform_int_distribution(low, high)(random); };
  std::vector<std::unique_ptr<Process>> bots;
  for (const char* terrain : {"grass", "sand", "grass", "water"}) {
    std::string edits;
    for (int count = 0; count < 500; ++count)
      edits += paint_line(terrain, "corner", between(40, 90), between(40, 90), between(1, 4));
    bots.push_back(start({"send", "map", file(fmt::format("bot{}.jsonl", bots.size()), edits)}));
  }
  for (const auto& bot : bots) EXPECT_EQ(bot->finish().status, 0);

  const Lines truth = masks("map");
  Lines inside(side, std::string(side, '0'));
  for (std::size_t y = 60; y < 70; ++y) inside[y].replace(55, 20, truth.at(y), 55, 20);
  ASSERT_NE(inside, Lines(side, std::string(side, '0')));
  EXPECT_TRUE(eventually([&] { return replay(whole->out(), side) == truth; }));
  EXPECT_TRUE(eventually([&] { return replay(part->out(), side) == inside; }));
}

TEST_F(CommandWatch, PrintsWhatChangedDuringABreak) {
  run({"create", "map", "--size", "4x4"});
  run({"paint", "map", "--terrain", "grass", "--corner", "0,0"});
  const auto watcher = start({"watch", "map", "--terrain", "grass"});
  ASSERT_TRUE(prints_lines(*watcher, 1));

  watcher->signal(SIGSTOP);
  server.restart();
  run({"paint", "map", "--terrain", "grass", "--corner", "4,4"});
  watcher->signal(SIGCONT);
  ASSERT_TRUE(prints_lines(*watcher, 2));
  EXPECT_THAT(lines_of(watcher->out()),
              ElementsAre(R"({"cells":[]})", R"({"cells":[{"x":3,"y":3,"mask":8}]})"));
}

TEST_F(CommandTest, LongWorkShowsProgressOnATerminal) {
  run({"create", "bay", "--size", "3x1"});
  const Process terminal(
      {"script", "--quiet", "--command", built_program("cotile") + " send bay - >/dev/null", "/dev/null"},
      {{"COTILE_SERVER", server.url()}, {"COTILE_TOKEN", server.token()}});
  EXPECT_TRUE(eventually([&] {
    terminal.write(paint_line("grass", "cell", 0, 0));
    return terminal.out().find("edits answered") != std::string::npos;
  }));
}

}  // namespace
}  // namespace cotile
