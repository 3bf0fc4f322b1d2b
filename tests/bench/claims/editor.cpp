#include "tests/bench/claims/editor.hpp"

#include <future>
#include <thread>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/bench/claims/workloads.hpp"

namespace cotile::claims {
namespace {

constexpr std::chrono::milliseconds aftermath{250};

// Each stroke changes its cell: the patch is swept in one terrain, then in the other.
Cell cell_of(std::int32_t stroke) {
  return {Editor::patch.x + (2 * (stroke % 32)), Editor::patch.y + (2 * (stroke / 32 % 32))};
}

std::string_view terrain_of(std::int32_t stroke) {
  return stroke / (32 * 32) % 2 == 0 ? "stone" : "dirt";
}

BotOptions answering_to(std::function<void(const Answer&)> on_answer) {
  BotOptions options = patient();
  options.on_answer = std::move(on_answer);
  return options;
}

}  // namespace

Editor::Editor(const Stage& stage, std::string_view map)
    : bot_(stage.person(), map, answering_to([this](const Answer& answer) { hear(answer); })) {
  bot_.subscribe(patch);
}

void Editor::hear(const Answer& answer) {
  answered_.push_back(Clock::now());
  refused_ = refused_ || answer.refusal.has_value();
}

std::vector<double> Editor::waits_during(const std::function<void()>& work) {
  answered_.clear();
  const Clock::time_point start = Clock::now();
  std::future<void> working = std::async(std::launch::async, [&] {
    work();
    std::this_thread::sleep_for(aftermath);
  });
  for (Clock::time_point due = start; working.wait_until(due) == std::future_status::timeout;
       due += frame_time) {
    ++strokes_;
    bot_.submit(edit::paint(terrain_of(strokes_), cell_of(strokes_)));
  }
  working.get();
  bot_.flush();

  const Cell last = cell_of(strokes_);
  require(!refused_, "One of the editor's strokes was refused.");
  require(bot_.verify().empty(), "The editor's copy of the map differs from the server's.");
  require(terrain_at(bot_.confirmed(), {last.x, last.y}) == terrain_of(strokes_),
          "The editor's last stroke is missing.");

  std::vector<double> waits_ms;
  for (const Clock::time_point answered : answered_) {
    waits_ms.push_back(in_ms(answered - (start + (frame_time * std::ssize(waits_ms)))));
  }
  return waits_ms;
}

}  // namespace cotile::claims
