#include "common/formats/tiled/references.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/formats/core/format.hpp"
#include "common/formats/tiled/document/json.hpp"
#include "common/formats/tiled/document/tree.hpp"

namespace cotile::tiled {
namespace {

bool is_reference(Node node) {
  return std::string_view(node.attribute("type").value()) == "object";
}

std::string replaced_id(const std::string& text, const std::function<ObjectId(ObjectId)>& replacement) {
  const std::optional<std::uint64_t> id = parsed<std::uint64_t>(text);
  return id.value_or(0) == 0 ? text : std::to_string(raw(replacement(ObjectId{*id})));
}

}  // namespace

void replace_references(CustomData& data, const std::function<ObjectId(ObjectId)>& replacement) {
  for (auto& [key, value] : data.properties) {
    if (data.type_of(key).kind == PropertyKind::object) value = replaced_id(value, replacement);
  }
}

void replace_references(Object& object, const std::function<ObjectId(ObjectId)>& replacement) {
  CustomData data = object.data();
  replace_references(data, replacement);
  object.set_data(std::move(data));

  // Lists, and classes that hold one, are in the extras.
  if (object.extras.find("<properties") == std::string::npos) return;
  Document document;
  try {
    parse_xml(object.extras, document);
    make_valid(document);
  } catch (const Fault&) {
    return;  // Only a damaged archive has such extras, and exporting reports them.
  }
  const Node list = document.document_element().child("properties");
  bool extras_changed = false;
  for (const std::string_view tag_name : {"property", "item"}) {
    for (const Node node : descendants(list, tag_name)) {
      if (!is_reference(node)) continue;
      if (const std::string id = replaced_id(value_of(node), replacement); id != value_of(node)) {
        set_text(node, "value", id);
        extras_changed = true;
      }
    }
  }
  if (extras_changed) object.extras = extras_of(document.document_element());
}

void check_object_extras(const std::string& extras) {
  if (extras.empty()) return;
  try {
    Document document;
    Node root = document.append_child("map");
    add_extras(root.append_child("objectgroup").append_child("object"), extras);
    make_valid(document);
    json_of(root);
  } catch (const Fault& fault) {
    throw FormatError(fault.what());
  }
}

}  // namespace cotile::tiled
