#include "client/cpp/cotile/sdk/bot.hpp"

#include <stdexcept>
#include <utility>

#include "client/cpp/internal/runner.hpp"

namespace cotile {

using internal::Session;

Bot::Bot(const Endpoint& endpoint, std::string_view map, BotOptions options)
    : runner_(std::make_unique<internal::Runner>(endpoint, map, std::move(options))) {
  runner_->wait_for([](const Session::Progress& progress) { return progress.welcomed; });
}

Bot::~Bot() = default;

std::uint64_t Bot::submit(const v1::Edit& edit) {
  return runner_->submit(edit);
}

Answer Bot::apply(const v1::Edit& edit) {
  return runner_->apply(edit);
}

void Bot::flush() {
  runner_->flush();
}

void Bot::subscribe(CellRect cells) {
  const std::uint64_t ticket =
      runner_->modify([cells](Session& session) { return session.subscribe(cells); });
  runner_->wait_for([ticket](const Session::Progress& progress) { return progress.subscriptions >= ticket; });
}

std::vector<ChunkPosition> Bot::verify() {
  const std::uint64_t ticket = runner_->modify([](Session& session) { return session.verify(); });
  runner_->wait_for([ticket](const Session::Progress& progress) { return progress.verifications >= ticket; });
  return runner_->modify([](Session& session) { return session.take_repaired(); });
}

void Bot::wait() {
  runner_->wait_until_closed();
}

void Bot::close() {
  runner_->close();
}

v1::Member Bot::member() const {
  return runner_->read([](const Session& session) { return session.member(); });
}

v1::Limits Bot::limits() const {
  return runner_->read([](const Session& session) { return session.limits(); });
}

Outline Bot::outline() const {
  return runner_->read([](const Session& session) { return session.replica().map().outline; });
}

Map Bot::confirmed() const {
  return runner_->read([](const Session& session) { return session.replica().map(); });
}

Snapshot Bot::snapshot() const {
  return runner_->read(
      [](const Session& session) { return Snapshot{session.replica().map(), session.revision()}; });
}

Map Bot::predicted() const {
  return runner_->read([](const Session& session) {
    const auto& prediction = session.prediction();
    if (!prediction) throw std::logic_error("This bot does not predict. Set BotOptions::predict.");
    return prediction->map();
  });
}

}  // namespace cotile
