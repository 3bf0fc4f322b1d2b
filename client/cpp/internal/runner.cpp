#include "client/cpp/internal/runner.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <stdexcept>
#include <utility>

#include "client/cpp/internal/random.hpp"

namespace cotile::internal {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr milliseconds backoff_min{50};
constexpr milliseconds backoff_max{2'000};
// Attempts before the first welcome: enough to get past a node that is stopping, few enough to report trouble
// soon.
constexpr int refusals_max = 4;
constexpr std::size_t outbox_bytes_max = std::size_t{64} << 20U;

bool has_room(const Outbox& outbox) {
  return !outbox.window_is_full() && outbox.bytes() < outbox_bytes_max;
}

// Between half the delay and all of it, so that a restarted server does not get all its bots back at once.
milliseconds jittered(milliseconds delay) {
  constexpr std::uint64_t steps = 100;
  return (delay + (delay * static_cast<int>(random_bits() % steps) / static_cast<int>(steps))) / 2;
}

// ALREADY_EXISTS means that another connection took our client id. The id is random, so that can only be a
// late hello from a connection that we abandoned.
bool is_retryable(const Refused& goodbye) {
  return goodbye.code() == v1::Refusal::UNAVAILABLE || goodbye.code() == v1::Refusal::ALREADY_EXISTS;
}

std::string socket_path(std::string_view map) {
  return "/maps/" + path_segment(map) + "/socket";
}

}  // namespace

Runner::Runner(const Endpoint& endpoint, std::string_view map, BotOptions options)
    : address_(endpoint),
      path_(socket_path(map)),
      options_(std::move(options)),
      session_(address_.token, options_) {
  const std::scoped_lock lock(mutex_);  // Locked because the new thread reads thread_.
  thread_ = std::thread([this] { run(); });
}

Runner::~Runner() {
  // A program that fails is stopped at once. One that ends normally expects its edits to have arrived.
  if (std::uncaught_exceptions() == 0) {
    std::unique_lock lock(mutex_);
    const std::uint64_t last_ticket = session_.outbox().last_ticket();
    changed_.wait(lock, [&] { return progress_.edits >= last_ticket || ending_; });
  }
  close();
  thread_.join();
}

std::uint64_t Runner::submit(const v1::Edit& edit, bool keeps_answer) {
  std::unique_lock lock(mutex_);
  // A callback must not wait for room in the outbox, since its own thread is the one that makes room.
  changed_.wait(lock, [this] { return has_room(session_.outbox()) || ending_ || in_callback(); });
  if (ending_) std::rethrow_exception(ending_);
  const std::uint64_t ticket = session_.submit(edit);
  if (keeps_answer) kept_answers_.try_emplace(ticket);
  if (session_.outbox().has_batch()) wake_socket();
  return ticket;
}

Answer Runner::apply(const v1::Edit& edit) {
  forbid_in_callback();
  const std::uint64_t ticket = submit(edit, /*keeps_answer=*/true);
  wait_for([ticket](const Session::Progress& progress) { return progress.edits >= ticket; });
  const std::scoped_lock lock(mutex_);
  Answer answer = std::move(kept_answers_.extract(ticket).mapped());
  if (answer.refusal) throw Refused(*answer.refusal);
  return answer;
}

void Runner::flush() {
  const std::uint64_t ticket = read([](const Session& session) { return session.outbox().last_ticket(); });
  wait_for([ticket](const Session::Progress& progress) { return progress.edits >= ticket; });
  const std::scoped_lock lock(mutex_);
  if (const auto refusal = std::exchange(unreported_refusal_, std::nullopt)) throw Refused(*refusal);
}

void Runner::wait_for(const std::function<bool(const Session::Progress&)>& reached) {
  forbid_in_callback();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return reached(progress_) || ending_; });
  if (!reached(progress_)) std::rethrow_exception(ending_);
}

void Runner::wait_until_closed() {
  forbid_in_callback();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return ending_ != nullptr; });
  if (!closed_) std::rethrow_exception(ending_);
}

void Runner::close() {
  const std::scoped_lock lock(mutex_);
  if (ending_) return;
  closed_ = true;
  end(std::make_exception_ptr(ConnectionError("The bot has been closed.")));
}

void Runner::run() {
  try {
    keep_connected();
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    end(std::current_exception());
    socket_.reset();
  }
}

void Runner::keep_connected() {
  Clock::time_point broken_since = Clock::now();
  milliseconds backoff = backoff_min;
  for (;;) {
    const std::string reason = run_connection();

    std::unique_lock lock(mutex_);
    socket_.reset();
    if (ending_) return;
    if (session_.connection_worked()) {
      broken_since = Clock::now();
      backoff = backoff_min;
      lock.unlock();
      if (options_.on_break) options_.on_break(reason);
      lock.lock();
    }
    if (std::chrono::duration_cast<milliseconds>(Clock::now() - broken_since) >= options_.patience) {
      throw ConnectionError(fmt::format("Gave up reconnecting after {:g} s; unanswered edits: {}. {}",
                                        std::chrono::duration<double>(options_.patience).count(),
                                        session_.outbox().size(), reason));
    }
    changed_.wait_for(lock, jittered(backoff), [this] { return ending_ != nullptr; });
    backoff = std::min(backoff * 2, backoff_max);
  }
}

// Runs one connection. Returns why it broke if reconnecting makes sense, and otherwise throws. Only this
// thread writes progress_, so it reads it without the lock.
std::string Runner::run_connection() {
  std::unique_lock lock(mutex_);
  if (ending_) return {};
  session_.start_connection();
  WebSocket& socket =
      socket_.emplace(address_, options_.silence_max, static_cast<WebSocket::Delegate&>(*this));
  lock.unlock();

  try {
    socket.run(path_);
  } catch (const ConnectionError& error) {
    if (!progress_.welcomed) throw;
    return error.what();
  } catch (const Refused& goodbye) {
    if (!is_retryable(goodbye) || (!progress_.welcomed && ++refusals_ == refusals_max)) throw;
    return goodbye.what();
  }
}

// Stops the bot. Only the first reason is kept. The caller holds the lock.
void Runner::end(std::exception_ptr reason) {
  if (!ending_) ending_ = std::move(reason);
  if (socket_) socket_->stop();
  changed_.notify_all();
}

std::optional<std::string> Runner::next_frame() {
  const std::scoped_lock lock(mutex_);
  std::optional<std::string> frame = session_.next_frame();
  socket_idle_ = !frame;
  return frame;
}

void Runner::receive(std::string_view frame) {
  v1::ServerMessage message;
  if (!message.ParseFromArray(frame.data(), static_cast<int>(frame.size()))) {
    throw ConnectionError(fmt::format("{} does not speak cotile's protocol. Check the URL.", address_.url));
  }
  if (message.has_renamed()) path_ = socket_path(message.renamed());
  if (message.has_welcome()) path_ = socket_path(message.welcome().map());
  const Session::Events events = modify([&](Session& session) { return session.receive(message); });

  try {
    // Only this thread changes the replica, so callbacks can read it without the lock.
    if (events.update && options_.on_update) {
      options_.on_update(session_.replica().map(), *events.update, events.complete);
    }
    if (options_.on_answer) std::ranges::for_each(events.answers, std::cref(options_.on_answer));
  } catch (...) {  // A callback's exception ends the bot, and must not be mistaken for a broken connection.
    const std::scoped_lock lock(mutex_);
    end(std::current_exception());
    return;
  }

  const std::scoped_lock lock(mutex_);
  for (const Answer& answer : events.answers) {
    if (const auto kept = kept_answers_.find(answer.number); kept != kept_answers_.end()) {
      kept->second = answer;
    } else if (answer.refusal && !options_.on_answer && !unreported_refusal_) {
      unreported_refusal_ = answer.refusal;
    }
  }
  progress_ = session_.progress();
  changed_.notify_all();
}

void Runner::ping() {
  const std::scoped_lock lock(mutex_);
  session_.ping();
}

// While the socket is busy writing, edits accumulate into its next message.
void Runner::wake_socket() {
  if (socket_ && std::exchange(socket_idle_, false)) socket_->wake();
}

void Runner::forbid_in_callback() const {
  if (in_callback()) throw std::logic_error("A bot's callback cannot wait for the server. Use submit().");
}

}  // namespace cotile::internal
