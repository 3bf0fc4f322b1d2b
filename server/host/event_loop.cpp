#include "cotile/host/event_loop.hpp"

#include <exception>
#include <thread>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <spdlog/spdlog.h>

namespace cotile {

namespace asio = boost::asio;

namespace {

void run_until_stopped(asio::io_context& context) {
  const auto keep_running = asio::make_work_guard(context);
  while (!context.stopped()) {
    try {
      context.run();
    } catch (const std::exception& error) {
      spdlog::error("A task on a network thread failed: {}", error.what());
    }
  }
}

}  // namespace

struct EventLoop::Impl {
  asio::io_context context{1};  // The hint lets Asio queue the thread's own tasks without locking.
  std::thread thread{run_until_stopped, std::ref(context)};
};

EventLoop::EventLoop() : impl_(std::make_unique<Impl>()) {}

EventLoop::~EventLoop() {
  stop();
}

void EventLoop::post(std::function<void()> task) {
  asio::post(impl_->context, std::move(task));
}

void EventLoop::stop() {
  impl_->context.stop();
  if (impl_->thread.joinable()) impl_->thread.join();
}

asio::io_context& EventLoop::context() {
  return impl_->context;
}

struct Alarm::Impl {
  asio::steady_timer timer;
};

Alarm::Alarm(EventLoop& loop) : impl_(std::make_unique<Impl>(asio::steady_timer(loop.context()))) {}

Alarm::~Alarm() = default;

void Alarm::set(Clock::time_point when, std::function<void()> task) {
  impl_->timer.expires_at(when);
  impl_->timer.async_wait([task = std::move(task)](boost::system::error_code withdrawn) {
    if (!withdrawn) task();
  });
}

}  // namespace cotile
