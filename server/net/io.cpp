#include "server/net/io.hpp"

#include <boost/asio/co_spawn.hpp>
#include <spdlog/spdlog.h>

namespace cotile::net {

void spawn(const Executor& executor, Task<> task) {
  asio::co_spawn(executor, std::move(task), [](const std::exception_ptr& failure) {
    try {
      if (failure) std::rethrow_exception(failure);
    } catch (const boost::system::system_error& error) {
      spdlog::debug("A connection ended: {}", error.code().message());
    } catch (const std::exception& error) {
      spdlog::error("A connection failed: {}", error.what());
    }
  });
}

Task<> on_worker(Workers& workers, const WorkerJob& job, JobOwner owner) {
  const auto start = [&workers, &job, owner](auto handler) {
    const auto resume = std::make_shared<decltype(handler)>(std::move(handler));
    const auto run = [&job, resume](Database& database) {
      std::exception_ptr error;
      try {
        job(database);
      } catch (...) {
        error = std::current_exception();
      }
      asio::post(resume->get_executor(), [resume, error = std::move(error)] { (*resume)(error); });
    };
    workers.run(run, owner);
  };
  return asio::async_initiate<decltype(or_throw), void(std::exception_ptr)>(start, or_throw);
}

Task<> on_writer(Writer& writer, const WorkerJob& change) {
  const auto start = [&writer, &change](auto handler) {
    const auto resume = std::make_shared<decltype(handler)>(std::move(handler));
    writer.write(change, [resume](std::exception_ptr error) {
      asio::post(resume->get_executor(), [resume, error = std::move(error)] { (*resume)(error); });
    });
  };
  return asio::async_initiate<decltype(or_throw), void(std::exception_ptr)>(start, or_throw);
}

Task<> query_store(const ServerContext& context, const WorkerJob& job) {
  context.host.require_database();
  return on_worker(context.host.request_workers(), job, server_itself);
}

}  // namespace cotile::net
