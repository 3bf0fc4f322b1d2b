#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "cotile/v1/access.pb.h"

namespace cotile {

// A refusal on its way from the check that failed to whoever asked. Checks come before changes,
// so nothing has changed when one is thrown.
class Refused : public std::runtime_error {
 public:
  template <typename... Args>
  Refused(v1::Refusal::Code code, fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {
    refusal_.set_code(code);
    refusal_.set_message(what());
  }

  explicit Refused(v1::Refusal refusal)
      : std::runtime_error(refusal.message()), refusal_(std::move(refusal)) {}

  // Adds a wording for the editor, to a message that names a flag, a command or an id.
  [[nodiscard]] Refused or_plainly(std::string message) const {
    v1::Refusal worded = refusal_;
    worded.set_plain_message(std::move(message));
    return Refused(std::move(worded));
  }

  [[nodiscard]] v1::Refusal::Code code() const { return refusal_.code(); }
  [[nodiscard]] v1::Refusal refusal() const { return refusal_; }

 private:
  v1::Refusal refusal_;
};

}  // namespace cotile
