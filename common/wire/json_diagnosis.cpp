#include "common/wire/json_diagnosis.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include <fmt/core.h>
#include <google/protobuf/util/json_util.h>

#include "common/base/text.hpp"

namespace cotile {
namespace {

namespace protobuf = google::protobuf;
using protobuf::Descriptor;
using protobuf::FieldDescriptor;
using protobuf::Value;
using Diagnosis = std::optional<std::string>;

constexpr std::size_t excerpt_bytes_max = 80;

std::string json_text_of(const Value& value) {
  std::string text;
  return protobuf::util::MessageToJsonString(value, &text).ok() ? text : "null";
}

// Protobuf decides, so that its rules are not written a second time here.
bool field_accepts(const FieldDescriptor& field, const Value& value) {
  const std::unique_ptr<protobuf::Message> owner(
      protobuf::MessageFactory::generated_factory()->GetPrototype(field.containing_type())->New());
  protobuf::util::JsonParseOptions options;
  options.case_insensitive_enum_parsing = true;
  const std::string json = fmt::format(R"({{"{}": {}}})", field.name(), json_text_of(value));
  return protobuf::util::JsonStringToMessage(json, owner.get(), options).ok();
}

// By bisection, since each call of the parser is slow.
int first_rejected_entry(const FieldDescriptor& field, const Value& list) {
  const auto& entries = list.list_value().values();
  int first = 0;
  for (int end = entries.size(); end - first > 1;) {
    const int middle = (first + end) / 2;
    Value half;
    half.mutable_list_value()->mutable_values()->Add(entries.begin() + first, entries.begin() + middle);
    (field_accepts(field, half) ? first : end) = middle;
  }
  return first;
}

std::string fields_of(const Descriptor& type) {
  std::string names;
  for (int i = 0; i < type.field_count(); ++i) names += (i == 0 ? "" : ", ") + type.field(i)->name();
  return names.empty() ? "no fields" : "the fields " + names;
}

std::string accepted_values(const FieldDescriptor& field) {
  if (field.is_map())
    return "an object whose values are each " + accepted_values(*field.message_type()->map_value());
  if (const Descriptor* message = field.message_type()) return "an object with " + fields_of(*message);
  if (const auto* choice = field.enum_type()) {
    std::string names = "one of ";
    for (int i = 0; i < choice->value_count(); ++i) names += (i == 0 ? "" : ", ") + choice->value(i)->name();
    return names;
  }
  const std::string_view type = field.cpp_type_name();
  if (type == "string") return field.type() == FieldDescriptor::TYPE_BYTES ? "base64 text" : "text in quotes";
  if (type == "bool") return "true or false";
  if (type == "double" || type == "float") return "a number";
  return fmt::format("a whole number{} that fits {} bits", type.starts_with("uint") ? " from 0 up" : "",
                     type.ends_with("64") ? 64 : 32);
}

// As in `"x" in "paint.cell"`.
std::string name_within(std::string_view name, std::string_view parent) {
  const std::string quoted = fmt::format(R"("{}")", printable(name, excerpt_bytes_max));
  return parent.empty() ? quoted : fmt::format(R"({} in "{}")", quoted, parent);
}

Diagnosis diagnose_object(const protobuf::Struct& object, const Descriptor& type, const std::string& path);

Diagnosis diagnose_value(const Value& value, const FieldDescriptor& field, const std::string& name,
                         const std::string& parent) {
  const std::string path = parent.empty() ? name : parent + '.' + name;
  if (value.has_list_value() && !field.is_repeated()) {
    return name_within(name, parent) + " cannot be a list. Give one value, or one object in braces.";
  }
  if (value.list_value().values_size() > 0 && !field.is_map()) {
    const int index = first_rejected_entry(field, value);
    return diagnose_value(value.list_value().values(index), field, fmt::format("{}[{}]", name, index),
                          parent);
  }
  if (value.has_struct_value() && !field.is_map()) {
    if (const Descriptor* type = field.message_type())
      return diagnose_object(value.struct_value(), *type, path);
    return name_within(name, parent) + " cannot be an object. Give a plain value.";
  }
  return fmt::format(R"("{}" cannot be {}. Give {}.)", path,
                     printable(json_text_of(value), excerpt_bytes_max), accepted_values(field));
}

Diagnosis diagnose_object(const protobuf::Struct& object, const Descriptor& type, const std::string& path) {
  std::map<int, std::string> names;  // By field number, since a Struct has no order of its own.
  for (const auto& [name, value] : object.fields()) {
    const FieldDescriptor* field = type.FindFieldByCamelcaseName(name);
    if (field == nullptr) field = type.FindFieldByName(name);
    if (field == nullptr) {
      return fmt::format("There is no field {}. {} has {}.", name_within(name, path), type.name(),
                         fields_of(type));
    }
    if (!value.has_null_value()) names[field->number()] = name;
  }
  std::map<const protobuf::OneofDescriptor*, std::string> chosen;
  for (const auto& [number, name] : names) {
    const FieldDescriptor& field = *type.FindFieldByNumber(number);
    if (const auto* oneof = field.containing_oneof();
        oneof != nullptr && !chosen.emplace(oneof, name).second) {
      return fmt::format(R"({} repeats or rules out "{}". Give only one of them.)", name_within(name, path),
                         chosen.at(oneof));
    }
    const Value& value = object.fields().at(name);
    if (!field_accepts(field, value)) return diagnose_value(value, field, name, path);
  }
  return std::nullopt;
}

}  // namespace

Diagnosis diagnose_json(const Value& json, const Descriptor& type) {
  if (json.has_struct_value()) return diagnose_object(json.struct_value(), type, "");
  return fmt::format("The JSON is not an object. Send one in braces, with {}.", fields_of(type));
}

}  // namespace cotile
