// The store: copies share their contents, bulk work keeps nobody waiting, and memory returns after it.

#include <algorithm>
#include <filesystem>
#include <random>
#include <sstream>
#include <thread>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/backup.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/starter/starter.hpp"
#include "tests/bench/claims/editor.hpp"
#include "tests/support/art.hpp"
#include "tests/support/noise_png.hpp"

namespace cotile::claims {
namespace {

namespace fs = std::filesystem;

constexpr std::int32_t town_tileset_side = 16;
constexpr std::uint32_t town_tiles = town_tileset_side * town_tileset_side;
constexpr double bytes_in_mb = 1e6;

// A stage whose map has layers that are full of random plain tiles, and trees.
class Town {
 public:
  struct Size {
    std::int32_t side = 0;
    std::uint32_t layers = 0;
    std::int32_t trees = 0;
  };

  Town(const Settings& settings, Size size) : stage(settings, size.side), size_(size) {
    Bot bot(stage.admin(), Stage::map, patient());
    const std::string png = tiles_png(town_tileset_side, town_tileset_side, 1);
    v1::Edit tileset = edit::add_tileset("town", stage.api().upload_image(png).id());
    tileset.mutable_add_tileset()->mutable_grid()->mutable_tile()->set_width(art_tile_side);
    tileset.mutable_add_tileset()->mutable_grid()->mutable_tile()->set_height(art_tile_side);
    bot.apply(tileset);
    for (std::uint32_t layer = 0; layer < size.layers; ++layer) {
      bot.submit(edit::add_layer(std::to_string(layer), v1::Layer::TILES));
      for (std::int32_t y = 0; y < size.side; y += band_rows)
        bot.submit(random_tiles(layer, {0, y, size.side, std::min(band_rows, size.side - y)}));
    }
    bot.submit(edit::begin("trees"));
    for (std::int32_t tree = 0; tree < size.trees; ++tree) bot.submit(one_random_tree());
    bot.submit(edit::end());
    bot.flush();
  }

  v1::Edit one_random_tile() {
    const auto layer = static_cast<std::uint32_t>(random_() % size_.layers);
    return random_tiles(layer, {below(size_.side), below(size_.side), 1, 1});
  }

  v1::Edit one_random_tree() {
    return edit::place("tree",
                       {below(size_.side * starter_tile.width), below(size_.side * starter_tile.height)});
  }

  [[nodiscard]] std::string exported(std::string_view map, std::string_view version = "") const {
    return stage.api().export_map(map, {.format = "tmj", .version = std::string(version), .file = "map.tmj"});
  }

  // After a clean stop, so that the write-ahead log is empty.
  double store_mb() {
    require(stage.server().terminate() == 0, "The server did not stop cleanly.");
    std::uintmax_t bytes = 0;
    for (const fs::directory_entry& file : fs::directory_iterator(stage.server().data()))
      bytes += file.file_size();
    stage.server().restart();
    return static_cast<double>(bytes) / bytes_in_mb;
  }

  Stage stage;

 private:
  static constexpr std::int32_t band_rows = 32;

  std::int32_t below(std::int32_t limit) { return static_cast<std::int32_t>(random_()) % limit; }

  v1::Edit random_tiles(std::uint32_t layer, CellRect cells) {
    v1::Edit edit;
    v1::Stamp& stamp = *edit.mutable_stamp();
    stamp.set_layer(std::to_string(layer));
    stamp.mutable_cell()->set_x(cells.x);
    stamp.mutable_cell()->set_y(cells.y);
    stamp.set_width(cells.width);
    for (std::int64_t cell = 0; cell < cells.area(); ++cell)
      stamp.add_tiles(static_cast<std::uint32_t>(1 + (random_() % town_tiles)));
    return edit;
  }

  Size size_;
  std::minstd_rand random_{1};
};

// The store's size with 200 versions, each one change apart, against its size with the first of them.
double growth_by_versions(Town& town, const std::function<v1::Edit()>& change, Report& report) {
  constexpr int versions = 200;
  Api api = town.stage.api();
  api.create_version(Stage::map, "1");
  const std::string first = town.exported(Stage::map);
  const double one_mb = town.store_mb();
  {
    Bot bot(town.stage.admin(), Stage::map, patient());
    for (int number = 2; number <= versions; ++number) {
      bot.apply(change());
      api.create_version(Stage::map, std::to_string(number));
    }
  }
  const double all_mb = town.store_mb();
  const std::string last = town.exported(Stage::map);
  require(first != last, "The changes did not change the map.");
  require(town.exported(Stage::map, "1") == first && town.exported(Stage::map, "200") == last,
          "A version differs from the map that it was saved from.");
  report.add("with_1_mb", one_mb);
  report.add("with_200_mb", all_mb);
  return all_mb / one_mb;
}

void versions_of_tiles(const Settings& settings, Report& report) {
  Town town(settings, {.side = 200, .layers = settings.quick ? 10U : 30U});
  const double growth = growth_by_versions(town, [&] { return town.one_random_tile(); }, report);
  report.add_headline("versions_200_vs_1", growth, at_most(1.5));
}

void versions_of_objects(const Settings& settings, Report& report) {
  Town town(settings, {.side = 200, .trees = settings.quick ? 10'000 : 50'000});
  std::mt19937_64 random_ids(1);
  const auto add_tree = [&] {
    v1::Edit tree = town.one_random_tree();
    tree.mutable_place()->set_id(random_ids());
    return tree;
  };
  report.add_headline("object_versions_200_vs_1", growth_by_versions(town, add_tree, report), at_most(1.5));
}

// An editor paints on another map, and each piece of work adds to the worst wait that the editor had alone.
void stalls(const Settings& settings, Report& report) {
  Town town(settings,
            {.side = settings.quick ? 256 : 512, .layers = 30, .trees = settings.quick ? 40'000 : 100'000});
  const std::string png = png_of_noise(settings.quick ? 2'800 : 3'900);
  Api api = town.stage.api();
  town.stage.create_map("other");
  Editor editor(town.stage, "other");
  town.stage.settle();
  const double alone_ms =
      percentile(editor.waits_during([] { std::this_thread::sleep_for(std::chrono::seconds(1)); }), 100);
  report.add("alone_worst_ms", alone_ms);

  double worst_added_ms = 0;
  const auto during = [&](std::string_view name, const std::function<void()>& work) {
    town.stage.settle();
    double work_ms = 0;
    const double added_ms =
        percentile(editor.waits_during([&] { work_ms = ms_taken_by(work); }), 100) - alone_ms;
    report.add(fmt::format("{}_work_ms", name), work_ms);
    report.add(fmt::format("{}_added_ms", name), added_ms);
    worst_added_ms = std::max(worst_added_ms, added_ms);
  };

  // Downloads stay in memory, since a client does not usually share the server's disk.
  std::stringstream archive;
  std::ostringstream backup;
  during("version", [&] { api.create_version(Stage::map, "first"); });
  during("export", [&] { api.export_map(Stage::map, {.format = "cotile"}, archive); });
  during("version_delete", [&] { api.delete_version(Stage::map, "first"); });
  during("import", [&] { api.import_map("imported", "town.cotile", archive); });
  during("fork", [&] { api.duplicate_map("imported", "fork"); });
  const std::string tiled = town.exported(Stage::map);
  during("tiled_import", [&] { api.import_map("tiled", "map.tmj", tiled); });
  ImageId image;
  during("upload", [&] { image = api.upload_image(png).id(); });
  during("backup", [&] { download_backup(town.stage.admin(), backup); });
  during("purge", [&] { api.purge_map(api.delete_map("imported").id()); });

  require(api.image(image) == png, "The uploaded image has changed.");
  require(town.exported("fork") == tiled, "The fork of the imported map differs from the original.");
  report.add("archive_mb", static_cast<double>(archive.view().size()) / bytes_in_mb);
  report.add("upload_mb", static_cast<double>(png.size()) / bytes_in_mb);
  report.add("backup_mb", static_cast<double>(backup.view().size()) / bytes_in_mb);
  report.add_headline("worst_added_ms", worst_added_ms, at_most(33));
}

// The map is open, as it is while a team works on it.
void memory_after_exports(const Settings& settings, Report& report) {
  constexpr std::int32_t trees = 100'000;
  Town town(settings, {.side = 200, .trees = trees});
  require(town.stage.server().terminate() == 0, "The server did not stop cleanly.");
  town.stage.server().restart();
  const Bot watcher(town.stage.admin(), Stage::map, patient());
  town.stage.settle();
  const double before_mb = town.stage.memory_mb();
  for (const char* format : {"tmj", "tmx", "cotile"})
    require(std::ssize(town.stage.api().export_map(Stage::map, {.format = format})) > trees,
            "An export is too small.");
  report.add("before_mb", before_mb);
  report.add("peak_mb", town.stage.peak_memory_mb());
  town.stage.settle();
  report.add("after_mb", town.stage.memory_mb());
  report.add_headline("resident_after_exports", town.stage.memory_mb() / before_mb, at_most(1.5));
}

}  // namespace

std::vector<Claim> store_claims() {
  return {{"store.versions", versions_of_tiles},
          {"store.objects", versions_of_objects},
          {"store.stalls", stalls},
          {"store.memory", memory_after_exports}};
}

}  // namespace cotile::claims
