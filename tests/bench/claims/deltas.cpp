// What an edit costs follows what it changes, and not the size of the map or of its library.

#include <random>
#include <vector>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/convert.hpp"
#include "tests/bench/claims/claim.hpp"
#include "tests/bench/claims/stage.hpp"
#include "tests/support/art.hpp"

namespace cotile::claims {
namespace {

constexpr std::int32_t stamped_side = 2 * chunk_cells;
constexpr std::uint32_t stamped_layers = 30;
constexpr std::int32_t sheet_side = 16;  // In tiles.

ImageId upload_sheet(const Stage& stage) {
  constexpr std::int32_t map_tile_side = 32;
  constexpr std::int32_t art_tiles = sheet_side * map_tile_side / art_tile_side;
  return stage.api().upload_image(tiles_png(art_tiles, art_tiles, 1)).id();
}

v1::Edit stamp_on(std::uint32_t layer, Cell cell, std::int32_t side, std::mt19937& random) {
  v1::Edit edit;
  v1::Stamp& stamp = *edit.mutable_stamp();
  stamp.set_layer(fmt::format("layer {}", layer));
  *stamp.mutable_cell() = to_message(cell);
  stamp.set_width(side);
  for (std::int32_t count = 0; count < side * side; ++count)
    stamp.add_tiles(static_cast<std::uint32_t>(1 + (random() % (sheet_side * sheet_side))));
  return edit;
}

// Each stamp is a commit of its own. A viewer's bytes include the WebSocket's framing.
void stamping(const Settings& settings, Report& report) {
  constexpr int stamps = 500;
  constexpr double frame_header_bytes = 2;
  Stage stage(settings, stamped_side);
  Bot painter(stage.admin(), Stage::map, patient());
  painter.apply(edit::add_tileset("tiles", upload_sheet(stage)));
  std::mt19937 random(stamps);
  for (std::uint32_t layer = 0; layer < stamped_layers; ++layer) {
    painter.apply(edit::add_layer(fmt::format("layer {}", layer), v1::Layer::TILES));
    painter.apply(stamp_on(layer, {}, stamped_side, random));
  }
  Bot witness(stage.admin(), Stage::map, patient());
  witness.subscribe(stage.bounds());
  const auto viewer = stage.connect(stage.admin());
  subscribe(*viewer, stage.bounds());

  std::uint64_t revision = 0;
  std::uniform_int_distribution<std::int32_t> coordinate(0, stamped_side - 1);
  for (std::uint32_t count = 0; count < stamps; ++count) {
    const Cell cell{coordinate(random), coordinate(random)};
    revision = painter.apply(stamp_on(count % stamped_layers, cell, 1, random)).revision;
  }
  require(witness.verify().empty(), "A viewer's copy of the map differs from the server's.");

  v1::ClientMessage ping;
  ping.mutable_ping();
  viewer->send(ping);
  double bytes = 0;
  int updates = 0;
  for (v1::ServerMessage message = viewer->receive(); !message.has_pong(); message = viewer->receive()) {
    require(message.update().revision() <= revision, "The map changed after the last stamp.");
    bytes += frame_header_bytes + static_cast<double>(message.ByteSizeLong());
    ++updates;
  }
  // A stamp that finds its own tile there changes nothing, and is not sent.
  require(updates > stamps * 9 / 10, "The viewer was not sent each stamp.");
  report.add_headline("bytes_per_stamp", bytes / updates, at_most(48));
}

// Each is cut from one image, and is added once the last is acknowledged, while a teammate has the map open.
double cpu_ms_for_sprites(const Settings& settings, std::string_view map, int count) {
  Stage stage(settings, chunk_cells);
  if (map != Stage::map) {
    v1::CreateProject project;
    project.set_name("game");
    stage.api().create_project(project);
    stage.create_map(map);
  }
  const ImageId image = upload_sheet(stage);
  Bot artist(stage.admin(), map, patient());
  Bot teammate(stage.person(), map, patient());
  const std::size_t sprites_before = artist.outline().sprites.size();
  stage.settle();
  const double before_ms = stage.cpu_ms();
  for (int number = 0; number < count; ++number) {
    v1::Edit edit;
    v1::AddSprite& sprite = *edit.mutable_add_sprite();
    sprite.set_name(fmt::format("sprite {}", number));
    sprite.set_image(image);
    *sprite.mutable_source() = to_message(PixelRect{number % 64, number / 64, 8, 8});
    artist.apply(edit);
  }
  const double cpu_ms = stage.cpu_ms() - before_ms;
  teammate.subscribe(stage.bounds());
  require(std::cmp_equal(teammate.outline().sprites.size() - sprites_before, count) &&
              teammate.outline() == stage.read(map).outline,
          "The teammate's outline differs from the server's.");
  return cpu_ms;
}

void compare_sprites(const Settings& settings, Report& report, std::string_view map, std::string_view key) {
  std::vector<double> few;
  std::vector<double> many;
  for (int run = 0; run < 3; ++run) {
    few.push_back(cpu_ms_for_sprites(settings, map, 400));
    many.push_back(cpu_ms_for_sprites(settings, map, 4'000));
  }
  report.add("cpu_1x_ms", median(few));
  report.add("cpu_10x_ms", median(many));
  report.add_headline(key, median(many) / median(few), at_most(12));
}

void map_sprites(const Settings& settings, Report& report) {
  compare_sprites(settings, report, Stage::map, "sprites_10x");
}

void project_sprites(const Settings& settings, Report& report) {
  compare_sprites(settings, report, "game/town", "project_sprites_10x");
}

}  // namespace

std::vector<Claim> delta_claims() {
  return {{"deltas.stamp", stamping},
          {"deltas.sprites", map_sprites},
          {"deltas.project_sprites", project_sprites}};
}

}  // namespace cotile::claims
