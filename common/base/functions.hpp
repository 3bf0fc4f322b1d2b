#pragma once

#include <memory>
#include <utility>

namespace cotile {

// Makes a move-only function fit a std::function.
template <typename Function>
auto copyable(Function function) {
  return [shared = std::make_shared<Function>(std::move(function))](auto... given) { (*shared)(given...); };
}

}  // namespace cotile
