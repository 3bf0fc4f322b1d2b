// A sync costs what has changed, and watching is quick in both directions.

#include <fstream>

#include <fmt/format.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/bench/claims/stage.hpp"
#include "tests/support/art.hpp"
#include "tests/support/temp_folder.hpp"

namespace cotile::claims {
namespace {

constexpr int side = 64;

// Maps of 64 by 64 cells with three full layers, which share one tileset.
class Game {
 public:
  Game(const Stage& stage, int maps)
      : environment_{{"COTILE_SERVER", stage.admin().url}, {"COTILE_TOKEN", stage.admin().token}} {
    std::ofstream(path("land.png"), std::ios::binary) << tiles_png(8, 8, 1);
    std::ofstream(path("land.tsx"))
        << R"(<tileset name="land" tilewidth="8" tileheight="8"><image source="land.png"/></tileset>)";
    for (int map = 0; map < maps; ++map) save(map, 1);
  }

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }

  // `first` is the top layer's first cell.
  void save(int map, int first) const {
    std::string layers;
    for (int layer = 1; layer <= 3; ++layer) {
      std::vector<int> cells{first};
      for (int cell = 1; cell < side * side; ++cell)
        cells.push_back(1 + (((cell * layer) + (cell / 7) + map) % 64));
      layers += fmt::format(
          R"(<layer id="{0}" name="layer {0}" width="{1}" height="{1}"><data encoding="csv">{2}</data></layer>)",
          layer, side, fmt::join(cells, ","));
    }
    std::ofstream(path(fmt::format("{}.tmx", map))) << fmt::format(
        R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="8" tileheight="8"><tileset firstgid="1" source="land.tsx"/>{1}</map>)",
        side, layers);
  }

  void run(const std::string& verb) const {
    const Finished finished =
        run_program({built_program("cotile"), verb, "game", folder_.path()}, environment_);
    require(finished.status == 0, finished.err);
  }

  [[nodiscard]] Process watch() const {
    return Process({built_program("cotile"), "sync", "game", folder_.path(), "--watch"}, environment_);
  }

 private:
  TempFolder folder_;
  Environment environment_;
};

void idle_sync(const Settings& settings, Report& report) {
  const Stage stage(settings, 1);
  const int maps = settings.quick ? 100 : 300;
  const Game game(stage, maps);
  const double first_ms = ms_taken_by([&] { game.run("push"); });
  require(stage.api().files("game/").files_size() == maps + 2, "Not all the files arrived.");
  std::vector<double> idle;
  for (int round = 0; round < 5; ++round) idle.push_back(ms_taken_by([&] { game.run("sync"); }));
  report.add("maps", maps);
  report.add("first_push_ms", first_ms);
  report.add("idle_sync_ms", median(idle));
  report.add("ratio", median(idle) / first_ms, at_most(0.05));
}

void watching(const Settings& settings, Report& report) {
  const Stage stage(settings, 1);
  const Game game(stage, settings.quick ? 30 : 300);
  game.run("push");
  const Process watcher = game.watch();
  Bot bot(stage.person(), "game/0", patient());
  bot.subscribe({0, 0, 1, 1});
  const LayerId layer = bot.outline().layers.at(0).id;
  const std::uint32_t first = bot.outline().tilesets.at(0).first;
  const auto ms_until = [](const std::function<bool()>& condition) {
    return ms_taken_by([&] { require(eventually(condition), "A change did not arrive."); });
  };
  std::vector<double> saves;
  std::vector<double> strokes;
  for (std::uint32_t round = 1; round <= (settings.quick ? 3 : 10); ++round) {
    game.save(0, static_cast<int>(round + 1));
    saves.push_back(
        ms_until([&] { return bot.confirmed().tiles.at(layer).tile_at({0, 0}) == Tile{first + round}; }));
    bot.apply(edit::stamp(Tile{first + round + 20}, {0, 0}));
    strokes.push_back(ms_until([&] {
      std::string text;
      std::getline(std::ifstream(game.path("0.tmx")), text, '\0');
      return text.find(fmt::format(">{},", round + 21)) != std::string::npos;
    }));
  }
  report.add("worst_save_to_editor_ms", percentile(saves, 100), at_most(2'000));
  report.add("worst_stroke_to_file_ms", percentile(strokes, 100), at_most(2'000));
}

}  // namespace

std::vector<Claim> sync_claims() {
  return {{"sync.idle", idle_sync}, {"sync.watch", watching}};
}

}  // namespace cotile::claims
