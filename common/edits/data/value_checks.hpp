#pragma once

// Whether properties fit their types, and what those types are.

#include <optional>
#include <string>
#include <string_view>

#include "common/map/map.hpp"
#include "common/map/outline.hpp"

namespace cotile {

// The type that a class gives the property: the data's own class, or that of the property that it is a member
// of.
std::optional<PropertyType> field_type(const Outline& outline, const CustomData& data,
                                       const std::string& key);

// What the value would have to be, as in "true or false". Nothing if it fits.
std::optional<std::string> expected_of(const Outline& outline, const PropertyType& type,
                                       std::string_view value);

// As in "int" or "team".
std::string_view spelled(const PropertyType& type);

bool is_color(std::string_view text);

// The rest throw Refused. `where` names the map in the message.

// Checks the change, and completes it: it then gives each type, and each property that a member belongs to.
DataChange completed(const Outline& outline, const CustomData& before, DataChange change,
                     std::string_view where);

// Checks only what makes data unusable: missing keys, unknown kinds, and more than object_text_bytes_max with
// `other_bytes`. `what` starts the message for that.
void check_data(const CustomData& data, std::string_view what, std::size_t other_bytes = 0);

// Checks the definition, and gives its fields their full types and their defaults.
TypeDefinition completed(const Outline& outline, TypeDefinition type, std::string_view where);

void check_not_in_itself(const Outline& outline, const TypeDefinition& type, std::string_view where);

// Also removes the members of each property that the change removes.
DataChange with_members_removed(const CustomData& before, DataChange change);

// As in Tiled, an object without a class of its own has that of its tile.
CustomData with_class_of_tile(const Outline& outline, const Object& object);

// Tiled's JSON gives a class's members no types. This gives those of the objects, the layers and the map
// theirs.
void give_members_their_types(Map& map);

}  // namespace cotile
