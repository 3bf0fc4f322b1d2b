#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "client/cpp/cotile/sdk/api.hpp"
#include "client/cpp/cotile/sdk/bot.hpp"
#include "tests/bench/claims/claim.hpp"
#include "tests/support/server_process.hpp"
#include "tests/system/raw_client.hpp"

namespace cotile::claims {

using raw_client::RawSocket;
using Sockets = std::vector<std::unique_ptr<RawSocket>>;

// Long enough that a stalled server is measured, and not given up on.
BotOptions patient();

// A real server with one square map of water, and gauges on its process.
class Stage {
 public:
  static constexpr std::string_view map = "field";

  Stage(const Settings& settings, std::int32_t side, Words server_flags = {});

  void create_map(std::string_view name) const;  // Another like it.
  [[nodiscard]] CellRect bounds() const { return bounds_; }
  [[nodiscard]] ServerProcess& server() { return server_; }
  [[nodiscard]] Api api() const { return Api(admin()); }
  [[nodiscard]] Endpoint admin() const { return {server_.url(), server_.token()}; }
  [[nodiscard]] const Endpoint& person() const { return person_; }
  [[nodiscard]] const Endpoint& bot() const { return bot_; }

  // A welcomed connection that costs this process no thread.
  [[nodiscard]] std::unique_ptr<RawSocket> connect(const Endpoint& as, std::string_view to = map);

  // What a newcomer sees.
  [[nodiscard]] Map read(std::string_view name = map) const;

  [[nodiscard]] double cpu_ms() const;

  // Resident, in millions of bytes.
  [[nodiscard]] double empty_memory_mb() const { return empty_memory_mb_; }  // Before the map was opened.
  [[nodiscard]] double memory_mb() const;
  [[nodiscard]] double peak_memory_mb() const;  // Since settle().

  // Waits until the server has finished what it does in the background, and forgets its peak of memory.
  void settle() const;

 private:
  [[nodiscard]] Endpoint new_member(std::string_view name, v1::Member::Role role) const;

  ServerProcess server_;
  CellRect bounds_;
  Endpoint person_;
  Endpoint bot_;
  double empty_memory_mb_ = 0;
  std::uint64_t connections_ = 0;
};

// Returns once the whole area has arrived.
void subscribe(const RawSocket& socket, CellRect cells);

// Does not wait for the answer.
void send_edit(const RawSocket& socket, std::uint64_t number, const v1::Edit& edit);

// Returns the next acknowledgement's `through`, and throws at a refusal.
std::uint64_t await_ack(const RawSocket& socket);

}  // namespace cotile::claims
