#include "common/edits/data/value_checks.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "common/base/text.hpp"
#include "common/edits/edits.hpp"
#include "common/map/core/limits.hpp"
#include "common/wire/refused.hpp"

namespace cotile {
namespace {

constexpr std::size_t flags_max = 31;  // Tiled keeps them in a signed 32-bit number.

std::optional<PropertyType> member_type(const Outline& outline, std::string_view class_name,
                                        std::string_view key) {
  const TypeDefinition* definition = outline.find_type(class_name);
  if (definition == nullptr) return std::nullopt;
  const CustomData& fields = definition->fields;
  if (fields.properties.contains(std::string(key))) return fields.type_of(std::string(key));
  const std::size_t dot = key.find('.');
  const PropertyType head = fields.type_of(std::string(key.substr(0, dot)));
  if (dot == std::string_view::npos || head.kind != PropertyKind::of_class) return std::nullopt;
  return member_type(outline, head.name, key.substr(dot + 1));
}

std::optional<std::string> expected_of_enum(const TypeDefinition& type, std::string_view value) {
  const auto count = static_cast<std::int64_t>(type.values.size());
  if (type.stored_as_int) {
    const std::int64_t end = type.flags ? std::int64_t{1} << std::min<std::int64_t>(count, flags_max) : count;
    const std::int64_t number = parsed<std::int64_t>(value).value_or(-1);
    if (number >= 0 && number < end) return std::nullopt;
    return fmt::format("a number from 0 to {}", end - 1);
  }
  bool fits = type.flags || !value.empty();
  for (std::size_t start = 0; start < value.size();) {
    const std::size_t end = type.flags ? std::min(value.find(',', start), value.size()) : value.size();
    fits = fits && std::ranges::count(type.values, value.substr(start, end - start)) > 0;
    start = end + 1;
  }
  if (fits) return std::nullopt;
  constexpr std::size_t listed_bytes_max = 300;
  return printable(join_with_or(type.values), listed_bytes_max) +
         (type.flags ? ", or several with commas" : "");
}

std::string default_value(const Outline& outline, const PropertyType& type) {
  const TypeDefinition* definition = outline.find_type(type.name);
  if (type.kind == PropertyKind::string && definition != nullptr && !definition->flags &&
      !definition->values.empty())
    return definition->values.front();
  if (type.kind == PropertyKind::boolean) return "false";
  const bool is_number = type.kind == PropertyKind::integer || type.kind == PropertyKind::real ||
                         type.kind == PropertyKind::object;
  return is_number ? "0" : "";
}

// A property may keep a type that came from a file without its definition.
PropertyType resolved(const Outline& outline, const PropertyType& given, const PropertyType& present,
                      std::string_view where) {
  if (const TypeDefinition* definition = outline.find_type(given.name)) return definition->as_property_type();
  if (given.name.empty()) return given;
  if (given.name == present.name) return present;
  throw Refused(v1::Refusal::NOT_FOUND,
                "There is no type {} in {}. Add that enum or class, or use string, int, float, bool, color, "
                "file or object.",
                quote(given.name), where);
}

void check_fits(const Outline& outline, const std::string& key, const PropertyType& type,
                std::string_view value, std::string_view where) {
  if (const std::optional<std::string> expected = expected_of(outline, type, value)) {
    throw Refused(v1::Refusal::INVALID, "The property {} in {} has the type {}, so it cannot be {}. Give {}.",
                  quote(key), where, spelled(type), quote(value), *expected);
  }
}

// Setting "stats.speed" needs "stats" too, which so far only the class may have.
void add_parents(const Outline& outline, const std::string& key, CustomData& data, DataChange& change) {
  for (std::size_t dot = key.find('.'); dot != std::string::npos; dot = key.find('.', dot + 1)) {
    const std::string parent = key.substr(0, dot);
    const PropertyType type = field_type(outline, data, parent).value_or(PropertyType{});
    if (data.properties.contains(parent) || type.kind != PropertyKind::of_class) continue;
    data.properties[parent] = change.set_properties[parent] = "";
    data.property_types[parent] = change.property_types[parent] = type;
  }
}

void check_values_of_enum(const TypeDefinition& type) {
  if (type.values.empty() || (type.flags && type.values.size() > flags_max)) {
    throw Refused(v1::Refusal::INVALID,
                  "The enum {} has {} values. Give at least one, and at most {} for flags.", quote(type.name),
                  type.values.size(), flags_max);
  }
  std::set<std::string_view> seen;
  std::size_t bytes = type.extras.size();
  for (const std::string& value : type.values) {
    bytes += value.size();
    const bool splits_a_list = type.flags && value.find(',') != std::string::npos;
    if (!value.empty() && seen.insert(value).second && !splits_a_list) continue;
    throw Refused(v1::Refusal::INVALID,
                  "The enum {} cannot have the value {}. Give each once, and none that is empty, or with a "
                  "comma for flags.",
                  quote(type.name), quote(value));
  }
  check_data({}, "The enum's values", bytes);
}

// For a property that is to be of a class. Another with a key such as "stats.note" would become its member.
void check_no_false_members(const CustomData& data, const std::string& key, std::string_view where) {
  const auto next = data.properties.lower_bound(key + '.');
  const bool is_taken = next != data.properties.end() && next->first.starts_with(key + '.');
  if (!is_taken || data.type_of(key).kind == PropertyKind::of_class) return;
  throw Refused(v1::Refusal::INVALID, "In {}, the property {} would become a member of {}. Rename it first.",
                where, quote(next->first), quote(key));
}

}  // namespace

std::optional<PropertyType> field_type(const Outline& outline, const CustomData& data,
                                       const std::string& key) {
  const std::string parent(data.parent_of(key));
  if (parent.empty()) return member_type(outline, data.class_name, key);
  return member_type(outline, data.type_of(parent).name, std::string_view(key).substr(parent.size() + 1));
}

std::optional<std::string> expected_of(const Outline& outline, const PropertyType& type,
                                       std::string_view value) {
  if (const TypeDefinition* definition = outline.find_type(type.name);
      definition != nullptr && !definition->is_class)
    return expected_of_enum(*definition, value);
  const auto unless = [](bool fits, const char* expected) {
    return fits ? std::nullopt : std::optional<std::string>(expected);
  };
  switch (type.kind) {
    case PropertyKind::integer:
      return unless(parsed<std::int64_t>(value).has_value(), "a whole number");
    case PropertyKind::real:
      return unless(parsed<double>(value).has_value(), "a number");
    case PropertyKind::boolean:
      return unless(value == "true" || value == "false", "true or false");
    case PropertyKind::color:
      return unless(is_color(value), "#rrggbb or #aarrggbb");
    case PropertyKind::object:
      return unless(parsed<std::uint64_t>(value).has_value(), "an object's id, or 0 for none");
    case PropertyKind::of_class:
      return unless(value.empty(), "no value, and set its members with keys such as stats.speed");
    case PropertyKind::string:
    case PropertyKind::file:
      break;
  }
  return std::nullopt;
}

std::string_view spelled(const PropertyType& type) {
  return type.name.empty() ? name_of(type.kind) : type.name;
}

bool is_color(std::string_view text) {
  if (text.empty()) return true;
  return (text.size() == 7 || text.size() == 9) && text.starts_with('#') &&
         parsed<std::uint32_t>(text.substr(1), 16);
}

void check_data(const CustomData& data, std::string_view what, std::size_t other_bytes) {
  std::size_t bytes = other_bytes + data.class_name.size();
  for (const auto& [key, value] : data.properties) {
    if (key.empty()) {
      throw Refused(v1::Refusal::INVALID, "The property with the value {} has no name. Give it one.",
                    quote(value));
    }
    bytes += key.size() + value.size();
  }
  for (const auto& [key, type] : data.property_types) {
    if (type.kind > PropertyKind::of_class || !data.properties.contains(key)) {
      throw Refused(v1::Refusal::INVALID,
                    "The type of the property {} has no value to go with, or is unknown.", quote(key));
    }
    bytes += type.name.size();
  }
  if (bytes > object_text_bytes_max) {
    throw Refused(v1::Refusal::TOO_LARGE, "{} come to {} bytes. Shorten them to {}.", what, bytes,
                  object_text_bytes_max);
  }
}

DataChange with_members_removed(const CustomData& before, DataChange change) {
  std::set<std::string> removed(change.remove_properties.begin(), change.remove_properties.end());
  for (const auto& [key, value] : before.properties) {
    const std::string parent(before.parent_of(key));
    if (!parent.empty() && removed.contains(parent)) removed.insert(key);
  }
  change.remove_properties = {removed.begin(), removed.end()};
  return change;
}

DataChange completed(const Outline& outline, const CustomData& before, DataChange change,
                     std::string_view where) {
  // History keeps the change itself, so it needs a bound too. That also bounds the work here.
  std::size_t removed_bytes = 0;
  for (const std::string& key : change.remove_properties)
    removed_bytes += std::max<std::size_t>(key.size(), 1);
  check_data({}, "The names of the properties to remove", removed_bytes);
  check_data({change.class_name.value_or(""), change.set_properties, change.property_types},
             "The properties");
  if (const TypeDefinition* type = outline.find_type(change.class_name.value_or(""));
      type != nullptr && !type->is_class)
    throw Refused(v1::Refusal::INVALID, "In {}, {} is an enum. Name a class.", where, quote(type->name));

  change = with_members_removed(before, std::move(change));
  CustomData data =
      changed(before, {.class_name = change.class_name, .remove_properties = change.remove_properties});

  const PropertyTypes given = std::exchange(change.property_types, {});
  for (const auto& [key, value] : Properties(change.set_properties)) {
    add_parents(outline, key, data, change);
    const std::optional<PropertyType> field = field_type(outline, data, key);
    PropertyType type = field.value_or(data.type_of(key));
    if (given.contains(key)) type = resolved(outline, given.at(key), type, where);
    if (field && type != *field) {
      throw Refused(v1::Refusal::INVALID,
                    "In {}, the class gives the property {} the type {}, not {}. Leave the type out.", where,
                    quote(key), spelled(*field), spelled(type));
    }
    check_fits(outline, key, type, value, where);
    if (type.kind == PropertyKind::of_class) check_no_false_members(data, key, where);
    if (type != PropertyType{} || before.property_types.contains(key)) change.property_types[key] = type;
    data = changed(std::move(data), {.set_properties = {{key, value}}, .property_types = {{key, type}}});
  }
  return change;
}

void check_not_in_itself(const Outline& outline, const TypeDefinition& type, std::string_view where) {
  std::set<std::string_view> seen;
  for (std::vector<const TypeDefinition*> next{&type}; !next.empty();) {
    const TypeDefinition& holder = *next.back();
    next.pop_back();
    for (const auto& [key, field] : holder.fields.property_types) {
      if (field.name == type.name) {
        throw Refused(v1::Refusal::INVALID,
                      "The class {} in {} would contain itself, through the field {} of {}. Use the type "
                      "object for a reference.",
                      quote(type.name), where, quote(key), quote(holder.name));
      }
      const TypeDefinition* inner = outline.find_type(field.name);
      if (inner != nullptr && seen.insert(inner->name).second) next.push_back(inner);
    }
  }
}

TypeDefinition completed(const Outline& outline, TypeDefinition type, std::string_view where) {
  check_name("type", type.name);
  if (property_kind_named(type.name))
    throw Refused(v1::Refusal::INVALID, "{} is a built-in type. Choose another name.", quote(type.name));
  if (!is_color(type.color))
    throw Refused(v1::Refusal::INVALID, "{} is not a colour. Give #rrggbb or #aarrggbb.", quote(type.color));
  if (!type.is_class) {
    check_values_of_enum(type);
    type.fields = {};
    return type;
  }

  check_data(type.fields, "The class's fields", type.extras.size());
  check_not_in_itself(outline, type, where);
  for (auto& [key, value] : type.fields.properties) {
    if (value.empty()) value = default_value(outline, resolved(outline, type.fields.type_of(key), {}, where));
  }
  const DataChange fields{.set_properties = type.fields.properties,
                          .property_types = type.fields.property_types};
  type.fields = changed(CustomData{}, completed(outline, {}, fields, where));
  type.values.clear();
  return type;
}

CustomData with_class_of_tile(const Outline& outline, const Object& object) {
  CustomData data = object.data();
  const TileInfo* info = info_of(outline.tilesets, object.tile);
  if (data.class_name.empty() && info != nullptr) data.class_name = info->data.class_name;
  return data;
}

void give_members_their_types(Map& map) {
  const auto typed = [&](CustomData data) {
    for (const auto& [key, value] : data.properties) {
      const std::optional<PropertyType> type = field_type(map.outline, data, key);
      if (data.parent_of(key).empty() || !type || expected_of(map.outline, *type, value)) continue;
      data.property_types[key] = *type;
      if (*type == PropertyType{}) data.property_types.erase(key);
    }
    return data;
  };
  map.outline.data = typed(map.outline.data);
  for (Layer& layer : map.outline.layers) layer.data = typed(layer.data);
  const Scenery untyped = map.scenery;
  for (const auto& [id, before] : untyped.objects()) {
    Object object = *before;
    object.set_data(typed(object.data()));
    if (object != *before) map.scenery.replace(id, std::make_shared<const Object>(std::move(object)));
  }
}

}  // namespace cotile
