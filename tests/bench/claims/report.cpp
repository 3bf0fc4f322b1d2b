#include "tests/bench/claims/report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace cotile::claims {
namespace {

std::string rounded(double value) {
  return std::abs(value) >= 1'000 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string_view side_of(Target target) {
  return target.max ? "most" : "least";
}

double bound_of(Target target) {
  return target.max.value_or(target.min);
}

std::string verdict(double value, Target target) {
  const bool holds = target.max ? value <= *target.max : value >= target.min;
  return fmt::format("   at {} {:g}{}", side_of(target), bound_of(target), holds ? "" : ": MISSED");
}

}  // namespace

void Report::start(std::string_view claim) {
  claim_ = claim;
}

void Report::add(std::string_view key, double value, std::optional<Target> target) {
  figures_.push_back({claim_, std::string(key), value, target});
}

void Report::add_headline(std::string_view key, double value, Target target) {
  figures_.push_back({claim_, std::string(key), value, target, /*is_headline=*/true});
}

std::string Report::table() const {
  std::string text = claim_ + "\n";
  for (const Figure& figure : figures_) {
    if (figure.claim != claim_) continue;
    text += fmt::format("  {:<40}{:>12}{}\n", figure.key, rounded(figure.value),
                        figure.target ? verdict(figure.value, *figure.target) : "");
  }
  return text;
}

std::string Report::json() const {
  std::vector<std::string> members;
  std::vector<std::string> targets;
  for (const auto& [claim, name, value, target, is_headline] : figures_) {
    std::string key = is_headline ? name : fmt::format("{}_{}", claim, name);
    std::ranges::replace(key, '.', '_');
    members.push_back(
        fmt::format(R"("{}": {})", key, std::isfinite(value) ? fmt::format("{:g}", value) : "null"));
    if (!target) continue;
    targets.push_back(fmt::format(R"("{}": {{"at_{}": {:g}}})", key, side_of(*target), bound_of(*target)));
  }
  members.push_back(fmt::format(R"("claim_targets": {{{}}})", fmt::join(targets, ", ")));
  return fmt::format("{{{}}}\n", fmt::join(members, ", "));
}

}  // namespace cotile::claims
