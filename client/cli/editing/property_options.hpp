#pragma once

// The options that set a class and properties.

#include <optional>
#include <string>

#include "client/cli/values.hpp"
#include "common/map/core/custom_data.hpp"

namespace cotile::cli {

// KEY[:TYPE][=VALUE]. The type starts after the last colon, so a key with a colon is written "a:b:=VALUE".
struct TypedValue {
  std::string key;
  std::string type;
  std::string value;
};
TypedValue read_property(std::string_view text);  // Needs the value.
TypedValue read_field(std::string_view text);     // Needs the type.

inline constexpr Parameter class_option{"--class", "NAME", "Its class; '' for none", read_text};
inline constexpr Parameter property_option{"--property", "KEY[:TYPE]=VALUE", "May be given many times",
                                           read_property, repeats};
inline constexpr Parameter remove_property_option{"--remove-property", "KEY", "May be given many times",
                                                  read_text, repeats};

inline constexpr std::string_view property_help =
    "TYPE is string, int, float, bool, color, file, object, or the name of an enum or a class. Without it,\n"
    "a value takes the type of the class's field, or of the existing property, or else is a string.";

DataChange data_change_of(const Arguments& arguments);

}  // namespace cotile::cli
