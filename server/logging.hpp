#pragma once

#include <string>
#include <string_view>

namespace cotile {

// To standard error, as "text" or "json". Whatever a message holds, it is one line of printable UTF-8.
void set_up_logging(const std::string& level, std::string_view format);

// Why the program ends. It is shown even if the log is off.
void report_fatal(std::string_view cause);

}  // namespace cotile
