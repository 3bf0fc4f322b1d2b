#include "common/formats/tiled/custom_data.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>

#include "common/edits/data/value_checks.hpp"
#include "common/map/core/limits.hpp"

namespace cotile::tiled {
namespace {

const char* class_attribute(Node node) {
  return is(node, "object") || is(node, "tile") ? "type" : "class";
}

std::optional<PropertyKind> kind_of_property(Node property) {
  const std::string_view type = property.attribute("type").value();
  return property_kind_named(type.empty() ? "string" : type);
}

// Such as "stats.note" beside a class "stats". As a key it would mean a member of that.
bool is_named_like_a_member(Node property) {
  const std::string name = property.attribute("name").value();
  for (std::size_t dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
    const Node other = property.parent().find_child_by_attribute("name", name.substr(0, dot).c_str());
    if (kind_of_property(other) == PropertyKind::of_class) return true;
  }
  return false;
}

bool is_known(Node property) {
  if (!is(property, "property") || *property.attribute("name").value() == '\0' || !kind_of_property(property))
    return false;
  return !is_named_like_a_member(property) && std::ranges::all_of(property.child("properties"), is_known);
}

void read_property(Node property, const std::string& prefix, CustomData& data) {
  const std::string key = prefix + property.attribute("name").value();
  const PropertyType type{kind_of_property(property).value_or(PropertyKind::string),
                          property.attribute("propertytype").value()};
  const bool has_members = type.kind == PropertyKind::of_class;
  data = changed(std::move(data), {.set_properties = {{key, has_members ? "" : value_of(property)}},
                                   .property_types = {{key, type}}});
  if (!has_members) return;
  for (const Node member : property.child("properties")) read_property(member, key + '.', data);
}

// Tiled would read a value that does not fit its type as 0 or false, so such a one is written as a string.
bool keeps_its_type(const PropertyType& type, std::string_view value) {
  return type.kind == PropertyKind::color || !expected_of(Outline{}, type, value);
}

Node properties_of(Node node) {
  const Node list = node.child("properties");
  return list.empty() ? node.prepend_child("properties") : list;
}

}  // namespace

CustomData take_data(Node node) {
  CustomData data{.class_name = take_text(node, class_attribute(node))};
  Node list = node.child("properties");
  std::vector<Node> known = children(list, "property");
  std::erase_if(known, std::not_fn(is_known));
  for (const Node property : known) {
    read_property(property, "", data);
    list.remove_child(property);
  }
  if (list.first_child().empty()) node.remove_child(list);
  return data;
}

void take_layer_data(Node node, Layer& layer) {
  for (const auto& [name, factor] :
       {std::pair{"parallaxx", &layer.style.parallax_x}, {"parallaxy", &layer.style.parallax_y}}) {
    const std::optional<double> given = parsed<double>(node.attribute(name).value());
    if (given && std::abs(*given) <= parallax_max && node.remove_attribute(name)) *factor = *given;
  }
  layer.data = take_data(node);
  layer.style.extras = extras_of(node);
}

void write_data(Node node, const CustomData& data) {
  if (!data.class_name.empty()) set_text(node, class_attribute(node), data.class_name);
  if (data.properties.empty()) return;
  Node list = node.prepend_move(properties_of(node));
  std::multimap<std::string, Node> by_name;
  for (const Node kept : children(list, "property")) {
    const std::string name = kept.attribute("name").value();
    if (data.properties.contains(name) && data.parent_of(name).empty()) {
      list.remove_child(kept);
    } else {
      by_name.emplace(name, kept);
    }
  }

  std::map<std::string_view, Node> written;  // A key sorts before those of its members.
  for (const auto& [key, value] : data.properties) {
    const std::string_view parent = data.parent_of(key);
    const Node property = written[key] =
        (parent.empty() ? list : properties_of(written.at(parent))).append_child("property");
    set_text(property, "name", key.substr(parent.empty() ? 0 : parent.size() + 1));
    const PropertyType type = data.type_of(key);
    if (type.kind != PropertyKind::string && keeps_its_type(type, value))
      set_text(property, "type", name_of(type.kind));
    if (!type.name.empty()) set_text(property, "propertytype", type.name);
    if (type.kind != PropertyKind::of_class || !value.empty()) set_text(property, "value", value);
    if (parent.empty()) by_name.emplace(key, property);
  }
  for (const auto& [name, property] : by_name) list.append_move(property);
}

}  // namespace cotile::tiled
