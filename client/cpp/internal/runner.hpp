#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "client/cpp/cotile/sdk/bot.hpp"
#include "client/cpp/internal/session.hpp"
#include "client/cpp/internal/transport.hpp"

namespace cotile::internal {

// Runs a Session on its own thread, reconnects it after each break, and gives other threads locked access to
// it.
class Runner final : private WebSocket::Delegate {
 public:
  Runner(const Endpoint& endpoint, std::string_view map, BotOptions options);
  ~Runner() override;

  template <typename Read>
  auto read(Read reader) const {
    const std::scoped_lock lock(mutex_);
    return reader(session_);
  }

  // Like read(), for a call that changes the session and may give it something to send.
  template <typename Change>
  auto modify(Change change) {
    const std::scoped_lock lock(mutex_);
    auto result = change(session_);
    wake_socket();
    return result;
  }

  // As in Bot. With `keeps_answer`, the answer is put aside for apply().
  std::uint64_t submit(const v1::Edit& edit, bool keeps_answer = false);
  Answer apply(const v1::Edit& edit);
  void flush();

  // Waits until `reached` is true and the callbacks have run. If the bot ends first, it throws the reason.
  void wait_for(const std::function<bool(const Session::Progress&)>& reached);
  void wait_until_closed();
  void close();

 private:
  void run();
  void keep_connected();
  std::string run_connection();
  void end(std::exception_ptr reason);
  void wake_socket();
  void forbid_in_callback() const;
  [[nodiscard]] bool in_callback() const { return std::this_thread::get_id() == thread_.get_id(); }

  std::optional<std::string> next_frame() override;
  void receive(std::string_view frame) override;
  void ping() override;

  const Address address_;
  std::string path_;  // Updated when the map is renamed. Only the bot's thread uses it.
  int refusals_ = 0;  // Before the first welcome. Only the bot's thread uses it.
  const BotOptions options_;

  mutable std::mutex mutex_;  // Guards all below. It is never held during a callback.
  std::condition_variable changed_;
  Session session_;
  Session::Progress progress_;
  std::map<std::uint64_t, Answer> kept_answers_;
  std::optional<v1::Refusal> unreported_refusal_;
  std::optional<WebSocket> socket_;
  bool socket_idle_ = false;
  std::exception_ptr ending_;
  bool closed_ = false;
  std::thread thread_;
};

}  // namespace cotile::internal
