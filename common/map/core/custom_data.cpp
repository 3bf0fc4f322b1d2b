#include "common/map/core/custom_data.hpp"

#include <algorithm>
#include <array>

namespace cotile {
namespace {

constexpr std::array<std::string_view, 8> kind_names{"string", "int",  "float",  "bool",
                                                     "color",  "file", "object", "class"};

}  // namespace

PropertyType CustomData::type_of(const std::string& key) const {
  const auto found = property_types.find(key);
  return found == property_types.end() ? PropertyType{} : found->second;
}

std::string_view CustomData::parent_of(std::string_view key) const {
  for (std::size_t dot = key.rfind('.'); dot != std::string_view::npos; dot = key.rfind('.')) {
    key = key.substr(0, dot);
    if (type_of(std::string(key)).kind == PropertyKind::of_class) return key;
  }
  return {};
}

CustomData changed(CustomData data, const DataChange& change) {
  if (change.class_name) data.class_name = *change.class_name;
  for (const std::string& key : change.remove_properties) {
    data.properties.erase(key);
    data.property_types.erase(key);
  }
  for (const auto& [key, value] : change.set_properties) data.properties[key] = value;
  for (const auto& [key, type] : change.property_types) {
    data.property_types.erase(key);
    if (type != PropertyType{} && data.properties.contains(key)) data.property_types[key] = type;
  }
  return data;
}

DataChange difference(const CustomData& before, const CustomData& after) {
  DataChange change;
  if (before.class_name != after.class_name) change.class_name = after.class_name;
  for (const auto& [key, value] : before.properties) {
    if (!after.properties.contains(key)) change.remove_properties.push_back(key);
  }
  for (const auto& [key, value] : after.properties) {
    const auto present = before.properties.find(key);
    const PropertyType type = after.type_of(key);
    if (present != before.properties.end() && present->second == value && before.type_of(key) == type)
      continue;
    change.set_properties[key] = value;
    if (type != PropertyType{} || before.property_types.contains(key)) change.property_types[key] = type;
  }
  return change;
}

PropertyType TypeDefinition::as_property_type() const {
  if (is_class) return {PropertyKind::of_class, name};
  return {stored_as_int ? PropertyKind::integer : PropertyKind::string, name};
}

std::string_view name_of(PropertyKind kind) {
  return raw(kind) < kind_names.size() ? kind_names[raw(kind)] : "unknown";
}

std::optional<PropertyKind> property_kind_named(std::string_view name) {
  const auto index = std::ranges::find(kind_names, name) - kind_names.begin();
  if (index == std::ssize(kind_names)) return std::nullopt;
  return static_cast<PropertyKind>(index);
}

}  // namespace cotile
