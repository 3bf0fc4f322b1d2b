#pragma once

#include <span>

#include "server/history/queries/history_reader.hpp"

namespace cotile {

// Gives each gesture a summary, such as "Painted grass, 214 corners". They are worked out from the logs when
// they are asked for, so that editing pays nothing for them.
void add_summaries(const HistoryReader& history, std::span<v1::Gesture* const> gestures);

}  // namespace cotile
