// The classes and enums of a .tiled-project file.

#include <algorithm>

#include <boost/json.hpp>

#include "common/formats/tiled/document/json_value.hpp"
#include "common/formats/tiled/sources.hpp"
#include "common/formats/tiled/tiled.hpp"
#include "common/map/core/limits.hpp"

namespace cotile::tiled {
namespace {

namespace json = boost::json;

// Removes the key from the object, and gives its value: null if there was none.
json::value take_key(json::object& object, std::string_view key) {
  json::value value = std::move(object[key]);
  object.erase(key);
  return value;
}

std::string scalar_text(const json::value& value) {
  if (value.is_string()) return valid_text(value.get_string());
  if (value.is_double()) return fmt::format("{}", value.get_double());
  return value.is_null() || value.is_structured() ? "" : json::serialize(value);
}

json::array list_in(json::value value) {
  return value.is_array() ? std::move(value.get_array()) : json::array();
}

json::object& as_object(json::value& value) {
  if (!value.is_object()) throw Fault("It is not a Tiled project file. Save it again from Tiled.");
  return value.get_object();
}

// The file gives the members of a default no types, so they are told by their values.
PropertyKind kind_by_value(const json::value& value) {
  if (value.is_object()) return PropertyKind::of_class;
  if (value.is_bool()) return PropertyKind::boolean;
  if (value.is_double()) return PropertyKind::real;
  return value.is_number() ? PropertyKind::integer : PropertyKind::string;
}

void add_field(CustomData& fields, const std::string& key, const PropertyType& type,
               const json::value& value) {
  fields = changed(std::move(fields),
                   {.set_properties = {{key, scalar_text(value)}}, .property_types = {{key, type}}});
  if (!value.is_object()) return;
  for (const auto& [name, member] : value.get_object())
    add_field(fields, key + '.' + valid_text(name), {kind_by_value(member)}, member);
}

TypeDefinition read_type(json::object& object) {
  TypeDefinition type{.name = scalar_text(take_key(object, "name")),
                      .is_class = take_key(object, "type") == "class",
                      .color = scalar_text(take_key(object, "color")),
                      .stored_as_int = take_key(object, "storageType") == "int",
                      .flags = take_key(object, "valuesAsFlags") == true};
  for (const json::value& value : list_in(take_key(object, "values")))
    type.values.push_back(scalar_text(value));
  json::array unknown_members;
  for (json::value& entry : list_in(take_key(object, "members"))) {
    json::object& member = as_object(entry);
    const std::string name = scalar_text(member["name"]);
    const std::optional<PropertyKind> kind = property_kind_named(scalar_text(member["type"]));
    if (kind && !name.empty()) {
      const PropertyType field{*kind, scalar_text(member["propertyType"])};
      add_field(type.fields, name, field, member["value"]);
    } else {
      unknown_members.push_back(entry);
    }
  }
  if (!unknown_members.empty()) object["members"] = std::move(unknown_members);
  object.erase("id");
  if (!object.empty()) type.extras = valid_text(json::serialize(object));
  return type;
}

json::value default_of(const CustomData& fields, const std::string& key) {
  const std::string& text = fields.properties.at(key);
  const PropertyKind kind = fields.type_of(key).kind;
  if (kind == PropertyKind::boolean) return text == "true";
  if (kind == PropertyKind::real) return parsed<double>(text).value_or(0);
  if (kind == PropertyKind::integer || kind == PropertyKind::object)
    return parsed<std::int64_t>(text).value_or(0);
  if (kind != PropertyKind::of_class) return json::string(text);
  json::object members;
  for (const auto& [other, value] : fields.properties) {
    if (fields.parent_of(other) == key) members[other.substr(key.size() + 1)] = default_of(fields, other);
  }
  return members;
}

void write_class(json::object& object, const TypeDefinition& type) {
  json::array members = list_in(take_key(object, "members"));
  for (const auto& [key, value] : type.fields.properties) {
    if (!type.fields.parent_of(key).empty()) continue;
    const PropertyType field = type.fields.type_of(key);
    json::object member{
        {"name", key}, {"type", name_of(field.kind)}, {"value", default_of(type.fields, key)}};
    if (!field.name.empty()) member["propertyType"] = field.name;
    members.emplace_back(std::move(member));
  }
  object["members"] = std::move(members);
  if (!type.color.empty()) object["color"] = type.color;
  object.emplace(
      "useAs", json::array{"property", "map", "layer", "object", "tile", "tileset", "wangcolor", "wangset"});
}

json::value project_in(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return json_value_of(text);
}

}  // namespace

std::vector<TypeDefinition> read_project_file(const std::filesystem::path& file, std::string_view text) {
  return in_file(file, [&] {
    json::value project = project_in(text);
    std::vector<TypeDefinition> types;
    for (json::value& entry : list_in(take_key(as_object(project), "propertyTypes"))) {
      if (types.size() == map_types_max)
        throw Fault("It has more than {} types, which is the limit.", map_types_max);
      types.push_back(read_type(as_object(entry)));
      types.back().id = TypeId{static_cast<std::uint32_t>(types.size())};
    }
    return types;
  });
}

std::string write_project_file(const std::vector<TypeDefinition>& types) {
  json::array list;
  for (const TypeDefinition& type : types) {
    json::error_code unreadable;
    const json::value kept = json::parse(type.extras, unreadable);
    json::object object = kept.is_object() ? kept.get_object() : json::object();
    object["id"] = list.size() + 1;
    object["name"] = type.name;
    object["type"] = type.is_class ? "class" : "enum";
    if (type.is_class) {
      write_class(object, type);
    } else {
      object["storageType"] = type.stored_as_int ? "int" : "string";
      object["values"] = json::array(type.values.begin(), type.values.end());
      object["valuesAsFlags"] = type.flags;
    }
    list.emplace_back(std::move(object));
  }
  return printed(json::object{{"folders", json::array{"."}}, {"propertyTypes", std::move(list)}});
}

std::string merged_project_file(const std::filesystem::path& file, std::string_view present,
                                std::string_view exported) {
  return in_file(file, [&] {
    json::value project = project_in(present);
    json::array types = list_in(as_object(project)["propertyTypes"]);
    for (json::value& type : list_in(json_value_of(exported).at("propertyTypes"))) {
      auto* const same = std::ranges::find_if(
          types, [&](json::value& other) { return as_object(other)["name"] == type.at("name"); });
      (same == types.end() ? types.emplace_back(nullptr) : *same) = std::move(type);
    }
    std::size_t id = 0;
    for (json::value& type : types) as_object(type)["id"] = ++id;
    as_object(project)["propertyTypes"] = std::move(types);
    return printed(project);
  });
}

}  // namespace cotile::tiled
