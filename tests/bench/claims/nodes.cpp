// Nodes on PostgreSQL: maps do not wait for each other, and a killed node's maps soon move to another.

#include <algorithm>
#include <deque>
#include <future>
#include <random>
#include <span>
#include <thread>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/bench/claims/workloads.hpp"
#include "tests/support/postgres_server.hpp"
#include "tests/support/relay.hpp"

namespace cotile::claims {
namespace {

constexpr std::int32_t nodes_map_side = 64;

// Each stroke paints a corner of its own, row by row.
v1::Edit nth_stroke(std::int32_t index) {
  return edit::paint("stone", Corner{index % nodes_map_side, index / nodes_map_side});
}

void check_strokes(const Map& map, std::int32_t strokes) {
  check_ground(map, [&](Corner corner) {
    const bool painted = corner.x < nodes_map_side && (corner.y * nodes_map_side) + corner.x < strokes;
    return painted ? "stone" : "water";
  });
}

// A map with one person, who watches it and paints 60 strokes a second.
class QuietMap {
 public:
  QuietMap(Stage& stage, std::string name) : name_(std::move(name)) {
    stage.create_map(name_);
    socket_ = stage.connect(stage.person(), name_);
    subscribe(*socket_, stage.bounds());
  }

  // Returns each stroke's wait in milliseconds, from when it was due until its acknowledgement.
  std::vector<double> paint(Clock::time_point start, std::int32_t strokes) {
    std::vector<double> waits_ms;
    for (std::int32_t frame = 0; frame < strokes; ++frame) {
      const Clock::time_point due = start + (frame * frame_time);
      const v1::Edit stroke = nth_stroke(strokes_++);
      std::this_thread::sleep_until(due);
      send_edit(*socket_, static_cast<std::uint64_t>(strokes_), stroke);
      await_ack(*socket_);
      waits_ms.push_back(in_ms(Clock::now() - due));
    }
    return waits_ms;
  }

  void check(const Stage& stage) const { check_strokes(stage.read(name_), strokes_); }

 private:
  std::string name_;
  std::unique_ptr<RawSocket> socket_;
  std::int32_t strokes_ = 0;
};

// People do not paint in step, so each starts at a random moment of the first frame.
void paint_together(std::span<QuietMap> maps, std::int32_t strokes, std::minstd_rand& dice,
                    std::vector<double>& waits_ms) {
  const Clock::time_point first_frame = Clock::now() + frame_time;
  std::uniform_int_distribution<std::int64_t> offset_ns(0, frame_time.count());
  std::vector<std::future<std::vector<double>>> painters;
  for (QuietMap& map : maps) {
    const Clock::time_point start = first_frame + std::chrono::nanoseconds(offset_ns(dice));
    painters.push_back(std::async(std::launch::async, &QuietMap::paint, &map, start, strokes));
  }
  for (auto& painter : painters) std::ranges::copy(painter.get(), std::back_inserter(waits_ms));
}

void quiet_maps(const Settings& settings, Report& report) {
  constexpr int map_count = 50;
  const PostgresServer postgres;
  const Relay network(postgres.port(), {.delay = std::chrono::milliseconds(2)});
  Stage stage(settings, nodes_map_side, {"--database", postgres.url(network.port())});
  std::vector<QuietMap> maps;
  maps.reserve(map_count);
  for (int index = 0; index < map_count; ++index) maps.emplace_back(stage, fmt::format("quiet-{}", index));

  // The two sides take turns. In all, each map gets enough gestures for a checkpoint.
  const std::int32_t strokes = settings.quick ? 180 : 600;
  std::minstd_rand dice(1);
  std::vector<double> one_ms;
  std::vector<double> all_ms;
  for (int turn = 0; turn < 3; ++turn) {
    paint_together(std::span(maps).first(1), strokes, dice, one_ms);
    paint_together(maps, strokes, dice, all_ms);
  }
  for (const QuietMap& map : maps) map.check(stage);

  report.add("one_map_p50_ms", median(one_ms));
  report.add("one_map_p99_ms", percentile(one_ms, 99));
  report.add("50_maps_p50_ms", median(all_ms));
  report.add("50_maps_p99_ms", percentile(all_ms, 99));
  report.add_headline("quiet_maps_50_vs_1", median(all_ms) / median(one_ms), at_most(2));
}

// From killing the owner of several maps until each has acknowledged a new edit. Their bots are connected to
// the other node, and reconnect by themselves.
double failover_ms(const Settings& settings, const std::string& database) {
  constexpr int map_count = 10;
  Stage owner(settings, nodes_map_side, {"--database", database});
  const ServerProcess survivor({"--database", database}, settings.server);
  const Endpoint at_survivor{survivor.url(), owner.bot().token};
  Sockets first_comers;
  std::deque<Bot> bots;
  for (int index = 0; index < map_count; ++index) {
    const std::string name = fmt::format("moved-{}", index);
    owner.create_map(name);
    first_comers.push_back(owner.connect(owner.person(), name));
    Bot& bot = bots.emplace_back(at_survivor, name, patient());
    bot.subscribe(owner.bounds());
    bot.apply(nth_stroke(0));
  }

  const double taken_ms = ms_taken_by([&] {
    owner.server().kill();
    for (Bot& bot : bots) bot.submit(nth_stroke(1));
    for (Bot& bot : bots) bot.flush();
  });
  for (Bot& bot : bots) {
    require(bot.verify().empty(), "A bot's copy of the map differs from the server's.");
    require(bot.snapshot().revision == 2, "An edit was lost or doubled.");
    check_strokes(bot.confirmed(), 2);
  }
  return taken_ms;
}

void failover(const Settings& settings, Report& report) {
  PostgresServer postgres;
  double worst_ms = 0;
  for (int run = 0; run < (settings.quick ? 3 : 10); ++run)
    worst_ms = std::max(worst_ms, failover_ms(settings, postgres.url_of_new_database()));
  report.add_headline("failover_s", worst_ms / 1'000, at_most(2));
}

}  // namespace

std::vector<Claim> node_claims() {
  return {{"nodes.quiet", quiet_maps}, {"nodes.failover", failover}};
}

}  // namespace cotile::claims
