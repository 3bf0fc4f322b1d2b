#include "cotile/host/workers.hpp"

#include <utility>

namespace cotile {

Workers::Workers(int count, const StoreAddress& store, Database::Access access) {
  for (int index = 0; index < count; ++index) {
    Database& database = databases_.emplace_back(store, access);
    threads_.emplace_back([this, &database](const std::stop_token& stop) { serve(stop, database); });
  }
}

void Workers::run(Job job) {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  job_added_.notify_one();
}

void Workers::serve(const std::stop_token& stop, Database& database) {
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    if (!job_added_.wait(lock, stop, [this] { return !jobs_.empty(); })) return;
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job(database);
  }
}

}  // namespace cotile
