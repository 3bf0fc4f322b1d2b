#pragma once

#include <cstddef>
#include <string_view>

#include "cotile/v1/api.pb.h"
#include "server/history/queries/history_reader.hpp"

namespace cotile {

// The objects whose name, class or sprite holds the text, in any letter case.
v1::ObjectList find_objects(const HistoryReader& history, std::string_view text, std::size_t count_max);

}  // namespace cotile
