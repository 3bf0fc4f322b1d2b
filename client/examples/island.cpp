// Paints an island over a whole map, with woods and houses, as one run that can be reverted.
//
//   island MAP [SEED]        with COTILE_SERVER and COTILE_TOKEN set

#include <array>
#include <cmath>
#include <exception>
#include <iostream>
#include <numbers>
#include <random>
#include <string>
#include <string_view>

#include "cotile/sdk/bot.hpp"
#include "cotile/sdk/edit.hpp"

namespace {

using namespace cotile;

// Smooth noise, mostly between -1 and 1: a sum of ever shorter and lower waves in random directions.
class Noise {
 public:
  explicit Noise(std::mt19937& random) {
    std::uniform_real_distribution<double> angle(0, 2 * std::numbers::pi);
    double frequency = 3;
    for (Wave& wave : waves_) {
      const double direction = angle(random);
      wave = {frequency * std::cos(direction), frequency * std::sin(direction), angle(random),
              1.2 / frequency};
      frequency *= 1.15;
    }
  }

  [[nodiscard]] double at(double x, double y) const {
    double sum = 0;
    for (const Wave& wave : waves_) sum += wave.height * std::sin((wave.x * x) + (wave.y * y) + wave.phase);
    return sum;
  }

 private:
  struct Wave {
    double x, y, phase, height;
  };
  std::array<Wave, 16> waves_{};
};

class Island {
 public:
  Island(CellRect bounds, std::mt19937& random) : bounds_(bounds), hills_(random), woods_(random) {}

  [[nodiscard]] std::string_view terrain(Corner corner) const {
    const auto [x, y] = from_centre(corner);
    const double height = 0.5 - (x * x) - (y * y) + (0.22 * hills_.at(x, y));
    if (height < 0) return "water";
    if (height < 0.1) return "sand";
    if (height < 0.56) return "grass";
    return height < 0.62 ? "dirt" : "stone";
  }

  [[nodiscard]] bool wooded(Corner corner) const {
    const auto [x, y] = from_centre(corner);
    return woods_.at(x, y) > 0;
  }

  [[nodiscard]] bool all_grass(CellRect cells) const {
    bool grass = true;
    for_each_point(corners_of(cells), [&](Corner corner) { grass = grass && terrain(corner) == "grass"; });
    return grass;
  }

 private:
  // From -1 to 1 across the map.
  [[nodiscard]] std::array<double, 2> from_centre(Corner corner) const {
    return {(2.0 * (corner.x - bounds_.x) / bounds_.width) - 1,
            (2.0 * (corner.y - bounds_.y) / bounds_.height) - 1};
  }

  CellRect bounds_;
  Noise hills_;
  Noise woods_;
};

// A block for each chunk keeps every edit small, however large the map.
void paint_terrain(Bot& bot, const Island& island, CellRect bounds) {
  for_each_point(chunks_touching(bounds), [&](ChunkPosition chunk) {
    const CornerRect corners = corners_of(intersection(cells_of(chunk), bounds));
    bot.submit(edit::block(corners, [&](Corner corner) { return island.terrain(corner); }));
  });
}

// Each plot of grass gets a few trees if it is wooded, and otherwise perhaps a house.
void place_scenery(Bot& bot, const Island& island, const Outline& outline, std::mt19937& random) {
  constexpr int plot_cells = 4;
  constexpr int trees_per_plot = 3;
  std::bernoulli_distribution settled(0.25);
  const CellRect bounds = outline.bounds;
  for (int y = bounds.y; y + plot_cells <= bounds.bottom(); y += plot_cells) {
    for (int x = bounds.x; x + plot_cells <= bounds.right(); x += plot_cells) {
      const CellRect plot{x, y, plot_cells, plot_cells};
      if (!island.all_grass(plot)) continue;
      const PixelRect pixels = pixels_of(plot, outline.tile);
      if (island.wooded({x, y})) {
        std::uniform_int_distribution across(pixels.x - outline.tile.width, pixels.x + (pixels.width / 2));
        std::uniform_int_distribution down(pixels.y - outline.tile.height, pixels.y + (pixels.height / 2));
        for (int i = 0; i < trees_per_plot; ++i)
          bot.submit(edit::place("tree", {across(random), down(random)}));
      } else if (settled(random)) {
        bot.submit(edit::place("house", {pixels.x, pixels.y}));
      }
    }
  }
}

void generate(std::string_view map, std::string_view seed) {
  Bot bot(Endpoint::from_environment(), map);
  const Outline outline = bot.outline();
  std::seed_seq seeds(seed.begin(), seed.end());
  std::mt19937 random(seeds);
  const Island island(outline.bounds, random);

  const std::string run = "island-" + std::string(seed);
  bot.apply(edit::begin(run));
  paint_terrain(bot, island, outline.bounds);
  place_scenery(bot, island, outline, random);
  bot.submit(edit::end());
  bot.flush();
  std::cout << "Painted the run " << run << ".\n";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 && argc != 3) {
    std::cerr << "Usage: island MAP [SEED]\n";
    return 2;
  }
  try {
    generate(argv[1], argc == 3 ? argv[2] : "1");
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
