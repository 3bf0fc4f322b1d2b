#pragma once

#include <chrono>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "tests/bench/claims/report.hpp"

namespace cotile::claims {

struct Settings {
  bool quick = false;
  std::string server;  // The program's path.
};

struct Claim {
  std::string_view name;  // "group.case"
  void (*measure)(const Settings&, Report&);
};

std::vector<Claim> clipping_claims();
std::vector<Claim> delta_claims();
std::vector<Claim> size_claims();
std::vector<Claim> store_claims();
std::vector<Claim> people_claims();
std::vector<Claim> idle_claims();
std::vector<Claim> library_claims();
std::vector<Claim> growth_claims();
std::vector<Claim> node_claims();
std::vector<Claim> project_claims();
std::vector<Claim> cell_claims();
std::vector<Claim> sync_claims();

// A figure counts only if the work behind it was done right.
inline void require(bool holds, std::string_view otherwise) {
  if (!holds) throw std::runtime_error(std::string(otherwise));
}

using Clock = std::chrono::steady_clock;

inline constexpr std::chrono::nanoseconds frame_time{1'000'000'000 / 60};

inline double in_ms(Clock::duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

template <typename Work>
double ms_taken_by(Work work) {
  const Clock::time_point start = Clock::now();
  work();
  return in_ms(Clock::now() - start);
}

// Of all of a process's threads. 0 stands for this process.
double cpu_ms_of(pid_t process);
double thread_cpu_ms();

// By nearest rank, so of fewer than 100 samples the p99 is the worst.
double percentile(std::vector<double> samples, int percent);

inline double median(const std::vector<double>& samples) {
  return percentile(samples, 50);
}

}  // namespace cotile::claims
