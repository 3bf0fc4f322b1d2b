#pragma once

// Words for a model. What people wrote is always quoted as JSON, so that it cannot pass for the tool's own
// words.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/map/core/object.hpp"
#include "common/map/outline.hpp"
#include "cotile/v1/access.pb.h"

namespace cotile::api::mcp {

// Long text is cut short, but no name is.
std::string literal(std::string_view text);

// A heading, and under it a line for each of the first items. Empty if there are none.
std::string section(std::string_view heading, const std::vector<std::string>& items, std::size_t count_max);

// Such as "x 0 to 19, y 4 to 9".
template <typename Unit>
std::string span_of(Rect<Unit> rect) {
  return "x " + std::to_string(rect.x) + " to " + std::to_string(rect.right() - 1) + ", y " +
         std::to_string(rect.y) + " to " + std::to_string(rect.bottom() - 1);
}

std::string object_line(const Object& object, const Outline& outline);

// The cause, and what to do about it with these tools.
std::string advice_for(const v1::Refusal& refusal);

}  // namespace cotile::api::mcp
