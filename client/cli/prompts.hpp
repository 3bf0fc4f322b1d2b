#pragma once

// Questions to the user. They go to standard error, so that the output stays clean.

#include <string>
#include <string_view>

#include "client/cli/command.hpp"

namespace cotile::cli {

inline constexpr Switch yes_switch{"-y,--yes", "Do not ask first"};

// Whether standard input is a terminal, and --yes is not given.
bool must_ask(const Arguments& arguments);

// Throws an error with the message `otherwise` unless the answer is yes.
void confirm(std::string_view question, const char* otherwise);

// On a terminal these ask without echo, and a new password twice. Otherwise they read a line of standard
// input.
std::string ask_password();
std::string ask_new_password();

}  // namespace cotile::cli
