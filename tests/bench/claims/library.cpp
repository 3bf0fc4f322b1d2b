// The bot library is not the bottleneck.

#include <fmt/core.h>
#include <sys/resource.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/bench/claims/workloads.hpp"

namespace cotile::claims {
namespace {

double per_second(std::int64_t count, double taken_ms) {
  return static_cast<double>(count) * 1'000 / taken_ms;
}

double unpacked_per_second(const Settings& settings, std::int64_t strokes) {
  Stage stage(settings, path_side);
  Flood flood(stage);
  const double taken_ms = ms_taken_by([&] { flood.send(strokes, "path"); });
  check_path(stage.read(), strokes);
  return per_second(strokes, taken_ms);
}

struct Rates {
  double per_second = 0;
  double per_cpu_second = 0;  // Of the client, on all its threads.
};

// Building each edit counts, as it does for any bot.
Rates bot_rates(const Settings& settings, std::int64_t strokes) {
  const Stage stage(settings, path_side);
  Bot bot(stage.bot(), Stage::map, patient());
  const double cpu_before_ms = cpu_ms_of(0);
  const double taken_ms = ms_taken_by([&] {
    bot.submit(edit::begin("path"));
    for (std::int64_t i = 0; i < strokes; ++i) bot.submit(path_stroke(i));
    bot.submit(edit::end());
    bot.flush();
  });
  const double cpu_ms = cpu_ms_of(0) - cpu_before_ms;
  check_path(stage.read(), strokes);
  return {per_second(strokes, taken_ms), per_second(strokes, cpu_ms)};
}

void bot(const Settings& settings, Report& report) {
  const std::int64_t strokes = settings.quick ? 2'000'000 : 5'000'000;
  std::vector<double> library;
  std::vector<double> library_cpu;
  for (int round = 0; round < (settings.quick ? 3 : 5); ++round) {
    const Rates rates = bot_rates(settings, strokes);
    library.push_back(rates.per_second);
    library_cpu.push_back(rates.per_cpu_second);
  }
  report.add("unpacked_strokes_per_s", unpacked_per_second(settings, strokes / 2));
  report.add("strokes_per_s", median(library));
  report.add("strokes_per_client_cpu_s", median(library_cpu));
}

std::string json_line(const v1::Stroke& stroke) {
  return fmt::format(
      R"({{"paint": {{"terrain": "{}", "cell": {{"x": {}, "y": {}}}, "size": {}, "shape": "{}"}}}})"
      "\n",
      stroke.terrain(), stroke.cell().x(), stroke.cell().y(), stroke.size(),
      v1::Stroke::Shape_Name(stroke.shape()));
}

double cpu_ms_of_ended_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return in_ms(std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               std::chrono::microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec));
}

void send_command(const Settings& settings, Report& report) {
  const std::int64_t strokes = settings.quick ? 500'000 : 2'000'000;
  std::string lines;
  for (std::int64_t i = 0; i < strokes; ++i) lines += json_line(path_stroke(i).paint());

  const Stage stage(settings, path_side);
  Finished sent;
  const double cpu_before_ms = cpu_ms_of_ended_children();
  const double taken_ms = ms_taken_by([&] {
    sent = run_program({built_program("cotile"), "send", std::string(Stage::map), "-", "--run", "path"},
                       {{"COTILE_SERVER", stage.bot().url}, {"COTILE_TOKEN", stage.bot().token}}, lines);
  });
  require(sent.status == 0, sent.err);
  check_path(stage.read(), strokes);
  report.add("json_edits_per_s", per_second(strokes, taken_ms));
  report.add("json_edits_per_client_cpu_s", per_second(strokes, cpu_ms_of_ended_children() - cpu_before_ms));
}

}  // namespace

std::vector<Claim> library_claims() {
  return {{"library.bot", bot}, {"library.send", send_command}};
}

}  // namespace cotile::claims
