// A large project: its size costs nothing when a map opens, and publishing to all of it holds nobody up.

#include <thread>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/edits.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/projects.hpp"
#include "tests/bench/claims/editor.hpp"
#include "tests/support/art.hpp"

namespace cotile::claims {
namespace {

constexpr int project_layers = 30;
constexpr int project_tilesets = 40;
constexpr std::int32_t tileset_side = 16;  // In tiles.
constexpr std::int32_t level_side = 64;

int project_size(const Settings& settings) {
  return settings.quick ? 60 : 300;
}

std::string level_name(int number) {
  return fmt::format("game/level {}", number);
}

// A server with one project. Its maps have the two usual layers, and the rest are full of plain tiles.
class Studio {
 public:
  Studio(const Settings& settings, int maps) : stage(settings, level_side), maps_(maps) {
    v1::CreateProject project;
    project.set_name("game");
    project.mutable_tile()->set_width(art_tile_side);
    project.mutable_tile()->set_height(art_tile_side);
    stage.api().create_project(project);
    Bot library(stage.admin(), "game/", patient());
    for (int number = 0; number < project_tilesets; ++number)
      library.apply(edit::add_tileset(std::to_string(number), new_image()));
    library.close();

    stage.create_map(level_name(0));
    fill_level(level_name(0));
    for (int number = 1; number < maps; ++number)
      stage.api().duplicate_map(level_name(0), level_name(number));
    close_all_maps();
  }

  void close_all_maps() {
    require(stage.server().terminate() == 0, "The server did not stop cleanly.");
    stage.server().restart();
  }

  // Returns once the change is acknowledged, with the id of the new image.
  ImageId change_art() {
    const ImageId image = new_image();
    v1::Edit change;
    change.mutable_change_tileset()->set_tileset("0");
    change.mutable_change_tileset()->mutable_grid()->set_image(image);
    Bot(stage.admin(), "game/", patient()).apply(change);
    return image;
  }

  // Read from the store, since opening a map would make it catch up.
  [[nodiscard]] std::size_t maps_behind() {
    Database store(stage.server().data() / "cotile.db", Database::Access::read);
    return maps_behind_library(store).size();
  }

  void await_publishing() {
    const bool is_done = eventually([this] {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      return maps_behind() == 0;
    });
    require(is_done, "Publishing was never finished.");
  }

  void require_everywhere(const ImageId& image) const {
    for (int number = 0; number < maps_; ++number) {
      const Outline outline = Bot(stage.admin(), level_name(number), patient()).outline();
      require(tileset_named(outline, "0").image == image, "A map lacks the new art.");
    }
  }

  Stage stage;

 private:
  ImageId new_image() {
    return stage.api().upload_image(tiles_png(tileset_side, tileset_side, ++shade_)).id();
  }

  void fill_level(const std::string& name) const {
    Bot bot(stage.admin(), name, patient());
    for (std::size_t layers = bot.outline().layers.size(); layers < project_layers; ++layers) {
      const std::string layer = std::to_string(layers);
      bot.submit(edit::add_layer(layer, v1::Layer::TILES));
      v1::Edit tiles;
      v1::Stamp& stamp = *tiles.mutable_stamp();
      stamp.set_layer(layer);
      stamp.mutable_cell();
      stamp.set_width(level_side);
      constexpr std::size_t tile_count = std::size_t{project_tilesets} * tileset_side * tileset_side;
      for (std::size_t cell = 0; cell < std::size_t{level_side} * level_side; ++cell)
        stamp.add_tiles(static_cast<std::uint32_t>(1 + (cell * layers % tile_count)));
      bot.submit(tiles);
    }
    bot.flush();
  }

  int maps_;
  std::uint8_t shade_ = 0;
};

// From connecting until the whole map has arrived, on a server that has not loaded it yet.
double opening_ms(Studio& studio) {
  studio.close_all_maps();
  Map map;
  const double taken_ms = ms_taken_by([&] { map = studio.stage.read(level_name(0)); });
  require(map.outline.layers.size() == project_layers && map.outline.tilesets.size() == project_tilesets,
          "The map lacks layers or tilesets.");
  return taken_ms;
}

void open_one_map(const Settings& settings, Report& report) {
  Studio small(settings, 1);
  Studio large(settings, project_size(settings));
  std::vector<double> small_ms;
  std::vector<double> large_ms;
  for (int round = 0; round < (settings.quick ? 9 : 41); ++round) {
    small_ms.push_back(opening_ms(small));
    large_ms.push_back(opening_ms(large));
  }
  report.add("maps", project_size(settings));
  report.add("alone_ms", median(small_ms));
  report.add("among_all_ms", median(large_ms));
  report.add("ratio", median(large_ms) / median(small_ms), at_most(1.2));
}

void publish_beside_editor(const Settings& settings, Report& report) {
  Studio studio(settings, project_size(settings));
  Editor editor(studio.stage, level_name(0));
  studio.stage.settle();
  const std::chrono::milliseconds alone(settings.quick ? 500 : 5'000);
  const double alone_p99_ms =
      percentile(editor.waits_during([&] { std::this_thread::sleep_for(alone); }), 99);

  ImageId image;
  std::vector<double> publishing_ms;
  const std::vector<double> waits_ms = editor.waits_during([&] {
    for (int round = 0; round < 3; ++round) {
      publishing_ms.push_back(ms_taken_by([&] {
        image = studio.change_art();
        studio.await_publishing();
      }));
    }
  });
  report.add("maps", project_size(settings));
  report.add("work_ms", median(publishing_ms));
  report.add("alone_p99_ms", alone_p99_ms);
  report.add("p99_ms", percentile(waits_ms, 99));
  report.add("worst_ms", percentile(waits_ms, 100));
  report.add("p99_added_ms", percentile(waits_ms, 99) - alone_p99_ms, at_most(in_ms(frame_time)));
  report.add("peak_memory_mb", studio.stage.peak_memory_mb());
  studio.require_everywhere(image);
}

void publish_across_crash(const Settings& settings, Report& report) {
  Studio studio(settings, project_size(settings));
  const ImageId image = studio.change_art();
  studio.stage.server().kill();
  const std::size_t behind = studio.maps_behind();
  require(behind > 0, "Publishing was finished before the crash.");
  report.add("maps_behind", static_cast<double>(behind));
  report.add("finish_ms", ms_taken_by([&] {
               studio.stage.server().restart();
               studio.await_publishing();
             }));
  studio.require_everywhere(image);
}

}  // namespace

std::vector<Claim> project_claims() {
  return {{"project.open", open_one_map},
          {"project.publish", publish_beside_editor},
          {"project.crash", publish_across_crash}};
}

}  // namespace cotile::claims
