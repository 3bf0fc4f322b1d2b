// Usage: bench_bot strokes MAP COUNT, or bench_bot array MAP FILE
// Paints one run with the C++ library, and prints how long that took. bot.py and bot.ts do the same work.

#include "client/cpp/cotile/sdk/bot.hpp"

#include <array>
#include <chrono>
#include <cstddef>
#include <fstream>
#include <functional>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/edit.hpp"

namespace cotile {
namespace {

constexpr std::array<std::string_view, 4> terrains{"grass", "sand", "dirt", "water"};
constexpr int array_side = 1024;

void time_run(Bot& bot, const std::function<void()>& paint) {
  const auto start = std::chrono::steady_clock::now();
  bot.submit(edit::begin("bench"));
  paint();
  bot.submit(edit::end());
  bot.flush();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  fmt::print("{{\"seconds\": {}}}\n", taken.count());
}

void send_strokes(Bot& bot, int count) {
  time_run(bot, [&] {
    for (int i = 0; i < count; ++i) {
      const Corner corner{12 + (i % 1000), 12 + (5 * (i / 1000 % 200))};
      bot.submit(edit::paint(terrains.at(i / 8 % 4), corner, {.size = 5, .shape = v1::Stroke::DIAMOND}));
    }
  });
}

void write_array(Bot& bot, const std::string& path) {
  std::string array(std::size_t{array_side} * array_side, '\0');
  if (!std::ifstream(path, std::ios::binary).read(array.data(), std::ssize(array))) {
    throw std::runtime_error(fmt::format("{} does not hold {} bytes.", path, array.size()));
  }
  const auto terrain_at = [&](Corner corner) {
    return terrains.at(array[(corner.y * array_side) + corner.x]);
  };
  time_run(bot, [&] {
    for (const v1::Edit& band : edit::blocks({0, 0, array_side, array_side}, terrain_at)) bot.submit(band);
  });
}

void run(const std::vector<std::string>& arguments) {
  if (arguments.size() != 3) throw std::invalid_argument("Give strokes MAP COUNT, or array MAP FILE.");
  Bot bot(Endpoint::from_environment(), arguments[1]);
  if (arguments[0] == "array") {
    write_array(bot, arguments[2]);
  } else {
    send_strokes(bot, std::stoi(arguments[2]));
  }
}

}  // namespace
}  // namespace cotile

int main(int count, char** arguments) {
  try {
    cotile::run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
