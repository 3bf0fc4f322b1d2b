#pragma once

#include <chrono>
#include <stop_token>
#include <thread>

#include "cotile/host/writer.hpp"
#include "cotile/store/database.hpp"

namespace cotile {

// Folds away the history that is past the limit, in every map, at once and then hourly.
class Janitor {
 public:
  Janitor(const StoreAddress& store, Writer& writer, std::chrono::days history_limit);

 private:
  void run(const std::stop_token& stop);
  void sweep(const std::stop_token& stop);

  Database reader_;
  Writer& writer_;
  std::chrono::milliseconds history_limit_;
  std::jthread thread_;
};

}  // namespace cotile
