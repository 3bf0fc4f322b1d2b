#include "server/net/visits/appearances.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include "server/net/visits/local_client.hpp"
#include "server/store/digest.hpp"

namespace cotile::net {

// One member's connection to one map. It lives as long as its two coroutines.
class Visit {
 public:
  Visit(SharedContext context, const Executor& executor, MapId map)
      : client_(std::move(context), executor), wake_(executor), map_(map) {}

  static Task<> run(std::shared_ptr<Visit> self, api::Visitor visitor, std::string address) {
    constexpr std::size_t client_id_bytes = 16;
    const std::string client_id = random_hex(client_id_bytes);
    try {
      co_await self->client_.connect(visitor, client_id, address);
    } catch (const Refused&) {
      co_return;
    }
    spawn(self->wake_.get_executor(), discard_input(self));
    while (!self->is_over()) co_await self->move_or_wait();
    self->client_.close();
  }

  void extend(const std::optional<v1::Presence>& presence) {
    constexpr std::chrono::minutes visit_time{1};
    if (presence) unsent_ = presence;
    end_at(Clock::now() + visit_time);
  }

  void end_at(Clock::time_point time) {
    until_ = time;
    wake_.cancel();
  }

  [[nodiscard]] bool is_over() const { return Clock::now() >= until_; }
  [[nodiscard]] MapId map() const { return map_; }

 private:
  // Reading also answers the server's pings.
  static Task<> discard_input(std::shared_ptr<Visit> self) {
    try {
      for (;;) co_await self->client_.receive();
    } catch (const std::exception&) {
      self->end_at({});
    }
  }

  Task<> move_or_wait() {
    if (!unsent_) {
      error_code woken;
      wake_.expires_at(until_);
      co_await wake_.async_wait(into(woken));
      co_return;
    }
    v1::ClientMessage message;
    *message.mutable_presence() = *std::exchange(unsent_, std::nullopt);
    co_await client_.send(message);
  }

  LocalClient client_;
  Timer wake_;
  MapId map_;
  Clock::time_point until_;
  std::optional<v1::Presence> unsent_;
};

void show_appearance(const SharedContext& context, const Executor& executor,
                     const api::Appearance& appearance, const std::string& address) {
  // Each keeps a room open.
  constexpr std::size_t member_visits_max = 4;
  const api::Visitor& visitor = appearance.visitor;
  std::vector<std::weak_ptr<Visit>>& visits = context->visits[visitor.member];
  std::erase_if(visits, [](const auto& visit) { return visit.expired() || visit.lock()->is_over(); });

  std::shared_ptr<Visit> visit;
  const auto found =
      std::ranges::find(visits, visitor.map, [](const auto& open) { return open.lock()->map(); });
  const bool is_new = found == visits.end();
  if (is_new) {
    visit = std::make_shared<Visit>(context, executor, visitor.map);
  } else {
    visit = found->lock();
    visits.erase(found);
  }
  visit->extend(appearance.presence);
  visits.push_back(visit);
  if (is_new) spawn(executor, Visit::run(visit, visitor, address));
  if (visits.size() > member_visits_max) visits.front().lock()->end_at({});
}

}  // namespace cotile::net
