#pragma once

// Spreads a large write over many short transactions, since every room's commits wait for the one writer.

#include <cstddef>
#include <functional>
#include <vector>

namespace cotile {

class Database;

using StoreChange = std::function<void(Database&)>;

// Runs a change in a transaction of the writing connection, and returns once that is durable.
using WriteToStore = std::function<void(const StoreChange& change)>;

// Work is counted in bytes. A slice, which is one transaction, ends once it has done this much.
inline constexpr std::size_t slice_bytes = std::size_t{256} << 10U;
// What a row counts as, besides its data.
inline constexpr std::size_t row_bytes = 1'024;

// Returns how much work it did, which should not be much more than a slice.
using WriteStep = std::function<std::size_t(Database&)>;
using WriteSteps = std::vector<WriteStep>;

// Runs the steps in order. If one throws, the slices before its own stay written.
void write_in_slices(const WriteToStore& write, const WriteSteps& steps);

// For a caller that holds the writing connection itself, and keeps nobody waiting.
WriteToStore write_directly(Database& writer);

}  // namespace cotile
