#pragma once

// A layer's corners as CSV: a line for each row, terrain names, and an empty field for none. A cell grid
// gives the layer's cells instead.

#include <functional>
#include <string_view>

#include "common/formats/corners/corner_grid.hpp"
#include "common/map/map.hpp"

namespace cotile {

// Names that a spreadsheet would run as a formula get an apostrophe in front.
void write_csv(const Map& map, LayerId layer, CellRect cells,
               const std::function<void(std::string_view line)>& write);

// Also accepts what spreadsheets write: semicolons or tabs, quotes, a byte-order mark and blank lines. Throws
// FormatError.
CornerGrid read_csv(std::string_view text);

}  // namespace cotile
