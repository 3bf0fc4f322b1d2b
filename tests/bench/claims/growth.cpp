// At ten times each workload, time and memory grow no faster than the work.

#include <algorithm>
#include <cmath>
#include <thread>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/bench/claims/workloads.hpp"

namespace cotile::claims {
namespace {

constexpr std::int32_t frames = 30;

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

double median_of(const std::vector<Cost>& costs, double Cost::* figure) {
  std::vector<double> samples(costs.size());
  std::ranges::transform(costs, samples.begin(), figure);
  return median(samples);
}

// Each on a server of its own.
using Workload = Cost (*)(const Settings&, std::int32_t amount);

// Exactly linear work lands on either side of this by chance, so each figure is a median of several runs.
constexpr std::int32_t factor = 10;

// Returns the ratio of CPU time.
double compare(const Settings& settings, Report& report, Workload workload, std::int32_t amount) {
  std::vector<Cost> small;
  std::vector<Cost> large;
  for (int run = 0; run < (settings.quick ? 3 : 5); ++run) {
    small.push_back(workload(settings, amount));
    large.push_back(workload(settings, factor * amount));
  }
  const auto add = [&](std::string_view name, std::string_view unit, double Cost::* figure) {
    const double once = median_of(small, figure);
    const double tenfold = median_of(large, figure);
    report.add(fmt::format("{}_1x_{}", name, unit), once);
    report.add(fmt::format("{}_10x_{}", name, unit), tenfold);
    report.add(fmt::format("{}_ratio", name), tenfold / once, at_most(factor));
  };
  report.add("1x_count", amount);
  add("time", "ms", &Cost::wall_ms);
  add("cpu", "ms", &Cost::cpu_ms);
  add("memory", "mb", &Cost::memory_mb);
  return median_of(large, &Cost::cpu_ms) / median_of(small, &Cost::cpu_ms);
}

// People paint once a frame, and not as fast as they are answered. `paint_one` gives how long they waited,
// and the time is the sum of that.
Cost cost_of_frames(const Stage& stage, const std::function<double(std::int32_t frame)>& paint_one) {
  double waited_ms = 0;
  Cost cost = cost_of(stage, [&] {
    const Clock::time_point start = Clock::now();
    for (std::int32_t frame = 0; frame < frames; ++frame) {
      std::this_thread::sleep_until(start + (frame * frame_time));
      waited_ms += paint_one(frame);
    }
  });
  cost.wall_ms = waited_ms;
  return cost;
}

Cost ingesting(const Settings& settings, std::int32_t strokes) {
  Stage stage(settings, path_side);
  Flood flood(stage);
  const Cost cost = cost_of(stage, [&] { flood.send(strokes, "path"); });
  check_path(stage.read(), strokes);
  return cost;
}

// All of them watch the painter, and one keeps a copy to check. A stroke is timed until the last has it. One
// thread reads for all, where real viewers would read side by side, so the CPU time of that is taken off.
Cost watching(const Settings& settings, std::int32_t viewer_count) {
  Stage stage(settings, path_side);
  Bot witness(stage.person(), Stage::map, patient());
  witness.subscribe(stage.bounds());
  Sockets viewers;
  while (std::ssize(viewers) + 1 < viewer_count) {
    subscribe(*viewers.emplace_back(stage.connect(stage.person())), stage.bounds());
  }
  const auto painter = stage.connect(stage.bot());

  const Cost cost = cost_of_frames(stage, [&](std::int32_t frame) {
    double reading_ms = 0;
    const double wall_ms = ms_taken_by([&] {
      send_singly(*painter, frame, 1);
      const double before_ms = thread_cpu_ms();
      for (const auto& viewer : viewers) viewer->await(v1::ServerMessage::kUpdate);
      reading_ms = thread_cpu_ms() - before_ms;
    });
    return wall_ms - reading_ms;
  });
  require(witness.verify().empty(), "A viewer's copy of the map differs from the server's.");
  check_path(witness.confirmed(), frames);
  return cost;
}

// Each watches a chunk of its own, and draws a line in it, a corner a frame.
Cost editing(const Settings& settings, std::int32_t editor_count) {
  constexpr std::int32_t columns = path_side / chunk_cells;
  const auto plot_of = [](std::int32_t editor) {
    return cells_of(ChunkPosition{editor % columns, editor / columns});
  };
  Stage stage(settings, path_side);
  Sockets editors;
  for (std::int32_t editor = 0; editor < editor_count; ++editor) {
    subscribe(*editors.emplace_back(stage.connect(stage.person())), plot_of(editor));
  }

  const Cost cost = cost_of_frames(stage, [&](std::int32_t frame) {
    return ms_taken_by([&] {
      for (std::int32_t editor = 0; const auto& socket : editors) {
        const CellRect plot = plot_of(editor++);
        send_edit(*socket, static_cast<std::uint64_t>(frame) + 1,
                  edit::paint("stone", Corner{plot.x + 1 + frame, plot.y + 1}));
      }
      for (const auto& socket : editors) await_ack(*socket);
    });
  });
  check_ground(stage.read(), [&](Corner corner) {
    const std::int32_t editor = (corner.y / chunk_cells * columns) + (corner.x / chunk_cells);
    const std::int32_t along = corner.x % chunk_cells;
    const bool on_line = corner.y % chunk_cells == 1 && along >= 1 && along <= frames;
    return on_line && editor < editor_count ? "stone" : "water";
  });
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

template <ObjectIds ids>
Cost placing(const Settings& settings, std::int32_t trees) {
  const Stage stage(settings, path_side);
  Bot bot(stage.bot(), Stage::map, patient());
  const Cost cost = cost_of(stage, [&] { plant_trees(bot, trees, ids); });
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

void tenfold_random_ids(const Settings& settings, Report& report) {
  const double cpu_ratio =
      compare(settings, report, placing<ObjectIds::random>, settings.quick ? 4'000 : 20'000);
  report.add_headline("random_objects_10x", cpu_ratio, at_most(12));
}

}  // namespace

std::vector<Claim> growth_claims() {
  return {{"growth.strokes", tenfold<ingesting, 50'000, 500'000>},
          {"growth.viewers", tenfold<watching, 30, 100>},
          {"growth.editors", tenfold<editing, 10, 25>},
          {"growth.join", tenfold<joining, 400'000, 1'600'000>},
          {"growth.objects", tenfold<placing<ObjectIds::from_library>, 4'000, 20'000>},
          {"growth.random_ids", tenfold_random_ids},
          {"growth.revert", tenfold<reverting, 50'000, 200'000>}};
}

}  // namespace cotile::claims
