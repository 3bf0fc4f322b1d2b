// People come first: whatever else happens to a map, an editor's p99 stays within a frame of what it was.

#include <thread>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/map/core/limits.hpp"
#include "tests/bench/claims/editor.hpp"
#include "tests/bench/claims/workloads.hpp"

namespace cotile::claims {
namespace {

// Times an editor alone, and then beside each piece of work.
class Trial {
 public:
  Trial(const Settings& settings, const Stage& stage, Report& report)
      : stage_(stage), report_(report), editor_(stage) {
    stage_.settle();
    const std::chrono::milliseconds alone(settings.quick ? 500 : 5'000);
    const std::vector<double> waits_ms = editor_.waits_during([&] { std::this_thread::sleep_for(alone); });
    alone_p99_ms_ = percentile(waits_ms, 99);
    report_.add("alone_p99_ms", alone_p99_ms_);
    report_.add("alone_worst_ms", percentile(waits_ms, 100));
  }

  // The prefix tells a trial's pieces of work apart.
  void during(const std::function<void()>& work, std::string_view prefix = {}) {
    stage_.settle();
    double work_ms = 0;
    const std::vector<double> waits_ms = editor_.waits_during([&] { work_ms = ms_taken_by(work); });
    const auto key = [&](std::string_view name) { return fmt::format("{}{}", prefix, name); };
    report_.add(key("work_ms"), work_ms);
    report_.add(key("p99_ms"), percentile(waits_ms, 99));
    report_.add(key("worst_ms"), percentile(waits_ms, 100));
    report_.add(key("p99_added_ms"), percentile(waits_ms, 99) - alone_p99_ms_, at_most(in_ms(frame_time)));
    report_.add(key("peak_memory_mb"), stage_.peak_memory_mb());
  }

 private:
  const Stage& stage_;
  Report& report_;
  Editor editor_;
  double alone_p99_ms_ = 0;
};

// Grass, with a road through every eighth row of chunks, so that not all are uniform.
constexpr std::int32_t road_spacing = 8 * chunk_cells;
constexpr std::int32_t first_road = 32;

std::string_view countryside(Corner corner) {
  const std::int32_t row = corner.y % road_spacing;
  return row == first_road || row == first_road + 1 ? "dirt" : "grass";
}

void paint_countryside(const Stage& stage) {
  Bot bot(stage.bot(), Stage::map, patient());
  paint_over(bot, "grass");
  for (std::int32_t y = first_road; y < stage.bounds().height; y += road_spacing) {
    bot.submit(edit::paint("dirt", CellRect{0, y, stage.bounds().width, 1}));
  }
  bot.flush();
}

void beside_flood(const Settings& settings, Report& report) {
  const std::int64_t strokes = settings.quick ? 150'000 : 1'000'000;
  Stage stage(settings, path_side);
  Flood flood(stage);
  report.add("strokes", static_cast<double>(strokes));
  Trial(settings, stage, report).during([&] { flood.send(strokes); });
  check_path(stage.read(), strokes, Editor::patch);
}

void beside_join(const Settings& settings, Report& report) {
  const Stage stage(settings, map_side_max);
  paint_countryside(stage);
  Map joined;
  Trial(settings, stage, report).during([&] { joined = stage.read(); });
  check_ground(joined, countryside, Editor::patch);
}

// Only the archive's format takes a map of this size.
void beside_export(const Settings& settings, Report& report) {
  const Stage stage(settings, map_side_max);
  paint_countryside(stage);
  std::string archive;
  Trial(settings, stage, report).during([&] {
    archive = stage.api().export_map(Stage::map, {.format = "cotile"});
  });
  stage.api().import_map("copy", "field.cotile", archive);
  check_ground(stage.read("copy"), countryside, Editor::patch);
}

void beside_run(const Settings& settings, Report& report) {
  constexpr std::int64_t strokes = 1'000'000;
  Stage stage(settings, path_side);
  Flood flood(stage);
  Bot bot(stage.bot(), Stage::map, patient());
  Trial trial(settings, stage, report);

  trial.during([&] { flood.send(strokes, "path"); }, "in_");
  check_path(stage.read(), strokes, Editor::patch);

  v1::Edit revert = edit::revert("path");
  trial.during([&] { bot.apply(revert); }, "revert_");
  check_ground(stage.read(), all_of("water"), Editor::patch);

  revert.mutable_revert()->set_bring_back(true);
  trial.during([&] { bot.apply(revert); }, "back_");
  check_path(stage.read(), strokes, Editor::patch);
}

void beside_undo(const Settings& settings, Report& report) {
  const Stage stage(settings, map_side_max);
  Bot bot(stage.bot(), Stage::map, patient());
  Trial trial(settings, stage, report);

  trial.during([&] { paint_over(bot, "grass"); }, "in_");
  check_ground(stage.read(), all_of("grass"), Editor::patch);

  trial.during([&] { bot.apply(edit::undo()); });
  check_ground(stage.read(), all_of("water"), Editor::patch);
}

void beside_block(const Settings& settings, Report& report) {
  const Stage stage(settings, 361);
  Bot bot(stage.bot(), Stage::map, patient());
  const v1::Edit block = edit::block(corners_of(stage.bounds()), noise);
  Trial(settings, stage, report).during([&] { bot.apply(block); });
  check_ground(stage.read(), noise, Editor::patch);
}

void beside_restore(const Settings& settings, Report& report) {
  const Stage stage(settings, map_side_max);
  paint_countryside(stage);
  Trial trial(settings, stage, report);
  trial.during([&] { stage.api().create_version(Stage::map, "countryside"); }, "naming_");
  Bot bot(stage.bot(), Stage::map, patient());
  paint_over(bot, "sand");
  trial.during([&] { bot.apply(edit::restore("countryside")); });
  check_ground(stage.read(), countryside, Editor::patch);
}

void beside_objects(const Settings& settings, Report& report) {
  const std::int32_t trees = settings.quick ? 40'000 : 200'000;
  report.add("trees", trees);
  const Stage stage(settings, path_side);
  Bot bot(stage.bot(), Stage::map, patient());
  Trial trial(settings, stage, report);

  trial.during([&] { plant_trees(bot, trees, ObjectIds::random); }, "in_");
  require(std::ssize(stage.read().scenery.objects()) == trees, "Not all trees were placed.");

  trial.during([&] { bot.apply(edit::undo()); });
  require(stage.read().scenery.objects().empty(), "The undo left trees behind.");
}

}  // namespace

std::vector<Claim> people_claims() {
  return {{"people.flood", beside_flood},     {"people.join", beside_join},
          {"people.export", beside_export},   {"people.run", beside_run},
          {"people.undo", beside_undo},       {"people.block", beside_block},
          {"people.restore", beside_restore}, {"people.objects", beside_objects}};
}

}  // namespace cotile::claims
