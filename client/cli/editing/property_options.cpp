#include "client/cli/editing/property_options.hpp"

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/convert.hpp"

namespace cotile::cli {
namespace {

TypedValue split_typed_value(std::string_view text) {
  const std::size_t sign = text.find('=');
  const std::string_view head = text.substr(0, sign);
  const std::size_t colon = head.rfind(':');
  return {.key = read_text(head.substr(0, colon)),
          .type = colon == std::string_view::npos ? "" : read_text(head.substr(colon + 1)),
          .value = sign == std::string_view::npos ? "" : read_text(text.substr(sign + 1))};
}

}  // namespace

TypedValue read_property(std::string_view text) {
  TypedValue property = split_typed_value(text);
  if (property.key.empty() || text.find('=') == std::string_view::npos)
    throw UsageError(
        fmt::format("{} is not KEY=VALUE or KEY:TYPE=VALUE, such as locked:bool=true.", quote(text)));
  return property;
}

TypedValue read_field(std::string_view text) {
  TypedValue field = split_typed_value(text);
  if (field.key.empty() || field.type.empty())
    throw UsageError(
        fmt::format("{} is not KEY:TYPE or KEY:TYPE=DEFAULT, such as locked:bool=false.", quote(text)));
  return field;
}

DataChange data_change_of(const Arguments& arguments) {
  DataChange change{.class_name = arguments.find(class_option),
                    .remove_properties = arguments.all(remove_property_option)};
  for (const TypedValue& property : arguments.all(property_option)) {
    change.set_properties[property.key] = property.value;
    if (!property.type.empty())
      change.property_types[property.key] = from_message(edit::property_type(property.type));
  }
  return change;
}

}  // namespace cotile::cli
