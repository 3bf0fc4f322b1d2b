#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/core/changes.hpp"
#include "client/cpp/cotile/sdk/endpoint.hpp"
#include "common/map/map.hpp"
#include "common/wire/refused.hpp"
#include "cotile/v1/edit.pb.h"
#include "cotile/v1/socket.pb.h"

namespace cotile {

namespace internal {
class Runner;
}

// The result of one edit. Unless it was refused, the edit is on the server's disk.
struct Answer {
  std::uint64_t number = 0;    // As submit() returned it.
  std::uint64_t revision = 0;  // The map's revision, at or after this edit.
  std::optional<v1::Refusal> refusal;
  std::string notice;
  ObjectId object{};         // The id that the server chose, for an object placed without one.
  LockId lock{};             // The id of a new lock.
  bool more_follow = false;  // The next answer came in the same message, so on_answer gets it at once.
};

struct Snapshot {
  Map map;
  std::uint64_t revision = 0;  // The subscribed area shows every edit up to this one.
};

// Callbacks run one at a time on the bot's own thread, and nothing is received meanwhile. They may read the
// map, submit() and close(), but not call anything that waits. If one throws, the bot ends, and its other
// calls throw that exception.
struct BotOptions {
  // Once for each edit, in order.
  std::function<void(const Answer&)> on_answer;

  // After each update of the confirmed map, even one that changed nothing. `complete` is false until the
  // whole subscribed area has arrived. What changed during a break comes as one update.
  std::function<void(const Map& map, const Changes& changes, bool complete)> on_update;

  // Called when the connection breaks and the bot starts to reconnect.
  std::function<void(std::string_view reason)> on_break;

  // How long to keep reconnecting after a break; milliseconds::max() for ever.
  std::chrono::milliseconds patience = std::chrono::minutes(1);

  // A connection counts as broken if the server sends nothing for this long, despite pings.
  std::chrono::milliseconds silence_max = std::chrono::seconds(10);

  // Enables predicted(). Each edit is then also applied locally, which takes time.
  bool predict = false;

  // Opens this named version of the map instead, for reading only.
  std::string version;
};

// A connection to one map. It reconnects by itself, and every edit takes effect exactly once. All calls are
// safe from any thread. Once the bot has given up, calls that need the server throw the reason: Refused if
// the server refused it, and otherwise ConnectionError.
class Bot {
 public:
  // Returns once the server has welcomed it. A first connection that fails is not tried again.
  Bot(const Endpoint& endpoint, std::string_view map, BotOptions options = {});
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;
  // Waits for unanswered edits, unless the bot is closed or an exception is under way. Only flush() reports
  // a failure.
  ~Bot();

  // Sends an edit and returns its number: 1, 2, 3 and so on. It blocks only while too many edits are
  // unanswered. An edit that is too large for one message throws Refused, and gets no number.
  std::uint64_t submit(const v1::Edit& edit);

  // Submits an edit and waits until it is durable. Throws Refused if it was refused.
  Answer apply(const v1::Edit& edit);

  // Waits until every edit submitted so far is answered. Without on_answer, it throws the first refusal
  // since the last flush, so that none goes unnoticed.
  void flush();

  // Replaces the subscribed area, and returns once the confirmed map holds all of it.
  void subscribe(CellRect cells);

  // Compares the subscribed terrain with the server's by checksum, fetches the chunks that differ again,
  // and returns their positions.
  std::vector<ChunkPosition> verify();

  // Waits until close() is called, or throws if the bot gives up. For bots that do all their work in
  // callbacks.
  void wait();
  void close();

  [[nodiscard]] v1::Member member() const;
  [[nodiscard]] v1::Limits limits() const;  // As the server stated them in its last welcome.
  [[nodiscard]] Outline outline() const;

  // The subscribed area as the server has it on disk. The copy is the caller's own, and shares its chunks and
  // objects with the bot's, so it costs a pointer for each.
  [[nodiscard]] Map confirmed() const;

  // confirmed() with its revision, for edit::unless_changed().
  [[nodiscard]] Snapshot snapshot() const;

  // The confirmed map with this bot's unanswered strokes and objects drawn over it, outside others' locks.
  // Needs BotOptions::predict.
  [[nodiscard]] Map predicted() const;

 private:
  std::unique_ptr<internal::Runner> runner_;
};

}  // namespace cotile
