#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cotile::claims {

struct Target {
  double min = 0;
  std::optional<double> max;
};

inline Target at_most(double max) {
  return {.max = max};
}

inline Target at_least(double min) {
  return {.min = min};
}

// The figures of one run, in the order in which they were measured.
class Report {
 public:
  // The keys of later figures start with this claim's name.
  void start(std::string_view claim);

  // The key ends with the unit. A missed target is shown, and is no failure.
  void add(std::string_view key, double value, std::optional<Target> target = {});
  // The same, for a figure whose key stands alone, without the claim's name.
  void add_headline(std::string_view key, double value, Target target);

  [[nodiscard]] std::string table() const;  // Of the claim that was started last.
  [[nodiscard]] std::string json() const;   // Of all, with their bounds under "claim_targets".

 private:
  struct Figure {
    std::string claim;
    std::string key;
    double value = 0;
    std::optional<Target> target;
    bool is_headline = false;
  };

  std::string claim_;
  std::vector<Figure> figures_;
};

}  // namespace cotile::claims
