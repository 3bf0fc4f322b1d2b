#include <algorithm>
#include <stdexcept>

#include "tests/bench/load/workloads.hpp"

namespace bench {
namespace {

// cotile's bot library sends a few thousand strokes in a message, and keeps up to 65,536 unacknowledged.
constexpr std::uint64_t batch_strokes = 2'800;
constexpr int batches_in_flight_max = 23;

constexpr auto answer_timeout = std::chrono::seconds(60);
constexpr Seat bot_seat{Role::bot, 0};

class Bot {
 public:
  Bot(Dialect& dialect, const Path& path)
      : dialect_(dialect),
        first_path_(path),
        path_(path),
        socket_(clients_.add(dialect.join(bot_seat, [this](std::string_view message) { hear(message); }))) {}

  [[nodiscard]] std::uint64_t sent() const { return sent_; }

  // Sends one batch, as soon as the window has room.
  void paint() {
    while (in_flight_ >= batches_in_flight_max) await_acknowledgement();
    std::vector<Stroke> strokes(batch_strokes);
    std::ranges::generate(strokes, [&] { return path_.next(); });
    sent_ += batch_strokes;
    send(strokes);
  }

  void drain() {
    while (in_flight_ > 0) await_acknowledgement();
  }

  // Works out the right map only now, to keep that out of the timed part.
  std::uint32_t finish(const Run& run) {
    Grid grid = empty_grid();
    Path path = first_path_;
    for (std::uint64_t count = 0; count < sent_; ++count) bench::paint(grid, path.next());
    if (run.spoil) send({stray_stroke(grid)});
    drain();
    return checksum(grid);
  }

 private:
  void hear(std::string_view message) {
    const int batches = dialect_.acknowledged(bot_seat, message);
    acknowledged_ += batches;
    in_flight_ -= batches;
  }

  void send(const std::vector<Stroke>& strokes) {
    const std::string message = dialect_.encode(bot_seat, strokes);
    if (message.empty()) return;
    socket_.send(message);
    ++in_flight_;
  }

  void await_acknowledgement() {
    const Clock::time_point deadline = Clock::now() + answer_timeout;
    for (const int before = acknowledged_; acknowledged_ == before;) {
      if (Clock::now() > deadline) throw std::runtime_error("The server has stopped acknowledging strokes.");
      clients_.serve(deadline);
    }
  }

  Dialect& dialect_;
  Path first_path_;
  Path path_;
  std::uint64_t sent_ = 0;
  int in_flight_ = 0;
  int acknowledged_ = 0;
  Clients clients_;
  Socket& socket_;
};

}  // namespace

Figures ingest(Dialect& dialect, const Run& run) {
  Bot bot(dialect, Path({0, 0, map_corners}, 0));
  for (const auto end = Clock::now() + run.warm_up; Clock::now() < end;) bot.paint();
  // The timed part starts and ends with nothing in flight, so it holds all the work for its strokes.
  bot.drain();

  const std::uint64_t sent_before = bot.sent();
  const Usage from(run);
  while (Clock::now() < from.when + run.timed) bot.paint();
  bot.drain();
  const Usage to(run);

  const auto strokes = static_cast<double>(bot.sent() - sent_before);
  Figures figures = usage_figures(from, to, strokes);
  figures["strokes_per_s"] = strokes / std::chrono::duration<double>(to.when - from.when).count();
  figures["checksum"] = bot.finish(run);
  return figures;
}

Figures cover(Dialect& dialect, const Run& run) {
  Bot bot(dialect, Path::sweep());
  while (bot.sent() < Path::sweep_strokes) bot.paint();
  return {{"checksum", bot.finish(run)}};
}

}  // namespace bench
