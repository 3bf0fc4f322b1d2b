// At ten times each workload, time and memory grow no faster than the work.

#include <cmath>

#include <fmt/core.h>

#include "cotile/sdk/edit.hpp"
#include "workloads.hpp"

namespace cotile::claims {
namespace {

struct Cost {
  double wall_ms = 0;
  double cpu_ms = 0;     // The server's.
  double memory_mb = 0;  // The server's peak, over an empty server's.
};

Cost cost_of(const Stage& stage, const std::function<void()>& work) {
  stage.settle();
  const double cpu_before_ms = stage.cpu_ms();
  const double wall_ms = ms_taken_by(work);
  return {wall_ms, stage.cpu_ms() - cpu_before_ms, stage.peak_memory_mb() - stage.empty_memory_mb()};
}

// Each on a server of its own.
using Workload = Cost (*)(const Settings&, std::int32_t amount);

void compare(const Settings& settings, Report& report, Workload workload, std::int32_t amount) {
  constexpr double about_tenfold = 12;
  const Cost small = workload(settings, amount);
  const Cost large = workload(settings, 10 * amount);
  const auto add = [&](std::string_view name, std::string_view unit, double once, double tenfold) {
    report.add(fmt::format("{}_1x_{}", name, unit), once);
    report.add(fmt::format("{}_10x_{}", name, unit), tenfold);
    report.add(fmt::format("{}_ratio", name), tenfold / once, at_most(about_tenfold));
  };
  report.add("1x_count", amount);
  add("time", "ms", small.wall_ms, large.wall_ms);
  add("cpu", "ms", small.cpu_ms, large.cpu_ms);
  add("memory", "mb", small.memory_mb, large.memory_mb);
}

Cost ingesting(const Settings& settings, std::int32_t strokes) {
  Stage stage(settings, path_side);
  Flood flood(stage);
  const Cost cost = cost_of(stage, [&] { flood.send(strokes, "path"); });
  check_path(stage.read(), strokes);
  return cost;
}

// All of them watch the painter, and one keeps a copy to check.
Cost watching(const Settings& settings, std::int32_t viewer_count) {
  constexpr std::int64_t strokes = 100;
  Stage stage(settings, path_side);
  Bot witness(stage.person(), Stage::map, patient());
  witness.subscribe(stage.bounds());
  Sockets viewers;
  while (std::ssize(viewers) + 1 < viewer_count) {
    subscribe(*viewers.emplace_back(stage.connect(stage.person())), stage.bounds());
  }
  const auto painter = stage.connect(stage.bot());

  const Cost cost = cost_of(stage, [&] {
    for (std::int64_t stroke = 0; stroke < strokes; ++stroke) {
      send_singly(*painter, stroke, 1);
      for (const auto& viewer : viewers) viewer->await(v1::ServerMessage::kUpdate);
    }
  });
  require(witness.verify().empty(), "A viewer's copy of the map differs from the server's.");
  check_path(witness.confirmed(), strokes);
  return cost;
}

Cost joining(const Settings& settings, std::int32_t cells) {
  const Stage stage(settings, static_cast<std::int32_t>(std::lround(std::sqrt(cells))));
  Bot bot(stage.bot(), Stage::map, patient());
  paint_noise(bot);
  Map joined;
  const Cost cost = cost_of(stage, [&] { joined = stage.read(); });
  check_ground(joined, noise);
  return cost;
}

Cost placing(const Settings& settings, std::int32_t trees) {
  const Stage stage(settings, path_side);
  Bot bot(stage.bot(), Stage::map, patient());
  const Cost cost = cost_of(stage, [&] { plant_trees(bot, trees); });
  require(std::ssize(stage.read().scenery.objects()) == trees, "Not all trees were placed.");
  return cost;
}

Cost reverting(const Settings& settings, std::int32_t strokes) {
  Stage stage(settings, path_side);
  Bot bot(stage.bot(), Stage::map, patient());
  Flood(stage).send(strokes, "path");
  const Cost cost = cost_of(stage, [&] { bot.apply(edit::revert("path")); });
  check_ground(stage.read(), all_of("water"));
  return cost;
}

template <Workload workload, std::int32_t quick_amount, std::int32_t amount>
void tenfold(const Settings& settings, Report& report) {
  compare(settings, report, workload, settings.quick ? quick_amount : amount);
}

}  // namespace

std::vector<Claim> growth_claims() {
  return {{"growth.strokes", tenfold<ingesting, 50'000, 500'000>},
          {"growth.viewers", tenfold<watching, 30, 100>},
          {"growth.join", tenfold<joining, 400'000, 1'600'000>},
          {"growth.objects", tenfold<placing, 4'000, 20'000>},
          {"growth.revert", tenfold<reverting, 50'000, 200'000>}};
}

}  // namespace cotile::claims
