#pragma once

// Gameplay data: classes, enums and typed properties, as Tiled has them.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/ids.hpp"

namespace cotile {

enum class PropertyKind : std::uint8_t { string, integer, real, boolean, color, file, object, of_class };

struct PropertyType {
  PropertyKind kind = PropertyKind::string;
  std::string name;  // Of an enum or a class.

  friend bool operator==(const PropertyType&, const PropertyType&) = default;
};

// Values are text. The members of a property whose type is a class have keys such as "stats.speed".
using Properties = std::map<std::string, std::string>;
// Only for the properties that are not plain strings.
using PropertyTypes = std::map<std::string, PropertyType>;

struct CustomData {
  std::string class_name;
  Properties properties;
  PropertyTypes property_types;

  [[nodiscard]] PropertyType type_of(const std::string& key) const;
  // The key of the property that this one is a member of. Empty if there is none.
  [[nodiscard]] std::string_view parent_of(std::string_view key) const;

  friend bool operator==(const CustomData&, const CustomData&) = default;
};

// Key by key, so that undoing one person's change leaves another's alone.
struct DataChange {
  std::optional<std::string> class_name;
  Properties set_properties;
  PropertyTypes property_types;  // A property that is not listed keeps its type.
  std::vector<std::string> remove_properties;
};

CustomData changed(CustomData data, const DataChange& change);
// The change that turns one into the other.
DataChange difference(const CustomData& before, const CustomData& after);

// A class or an enum. map.proto describes the fields.
struct TypeDefinition {
  TypeId id{};
  std::string name;
  bool is_class = false;
  CustomData fields;
  std::string color;
  std::vector<std::string> values;
  bool stored_as_int = false;
  bool flags = false;
  std::string extras;

  // What a property of this type has.
  [[nodiscard]] PropertyType as_property_type() const;

  friend bool operator==(const TypeDefinition&, const TypeDefinition&) = default;
};

// Tiled's word for it, such as "int".
std::string_view name_of(PropertyKind kind);
std::optional<PropertyKind> property_kind_named(std::string_view name);

}  // namespace cotile
