#pragma once

#include <string_view>

#include <boost/json/value.hpp>

namespace cotile::tiled {

// An array under the key "data" comes as one string of CSV. Throws Fault if the text is damaged or past a
// limit.
boost::json::value json_value_of(std::string_view text);

// Indented, with sorted keys and a final line break.
std::string printed(const boost::json::value& value);

}  // namespace cotile::tiled
