#include "client/cli/editing/plain_json.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/json.hpp>

namespace cotile::cli {
namespace {

namespace json = boost::json;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

bool read_fields(const json::value& value, Message& message);

const FieldDescriptor* field_named(const Message& message, std::string_view name) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  for (int index = 0; index < type.field_count(); ++index) {
    if (type.field(index)->json_name() == name) return type.field(index);
  }
  return nullptr;
}

template <typename Integer>
bool holds(const json::value& value) {
  return value.is_int64() && std::in_range<Integer>(value.get_int64());
}

bool read_list(const json::value& value, const FieldDescriptor* field, Message& message) {
  const auto add = [&](const json::value& entry) {
    if (!holds<std::uint32_t>(entry)) return false;
    message.GetReflection()->AddUInt32(&message, field, entry.to_number<std::uint32_t>());
    return true;
  };
  return field->cpp_type() == FieldDescriptor::CPPTYPE_UINT32 && value.is_array() &&
         std::ranges::all_of(value.get_array(), add);
}

bool read_single(const json::value& value, const FieldDescriptor* field, Message& message) {
  const google::protobuf::Reflection& fields = *message.GetReflection();
  const FieldDescriptor::CppType type = field->cpp_type();
  if (type == FieldDescriptor::CPPTYPE_MESSAGE)
    return read_fields(value, *fields.MutableMessage(&message, field));

  if (type == FieldDescriptor::CPPTYPE_INT32 && holds<std::int32_t>(value)) {
    fields.SetInt32(&message, field, value.to_number<std::int32_t>());
  } else if (type == FieldDescriptor::CPPTYPE_BOOL && value.is_bool()) {
    fields.SetBool(&message, field, value.get_bool());
  } else if (field->type() == FieldDescriptor::TYPE_STRING && value.is_string()) {
    fields.SetString(&message, field, std::string(value.get_string()));
  } else if (type == FieldDescriptor::CPPTYPE_ENUM && value.is_string()) {
    const auto* named = field->enum_type()->FindValueByName(
        boost::to_upper_copy(std::string(value.get_string()), std::locale::classic()));
    if (named == nullptr) return false;
    fields.SetEnum(&message, field, named);
  } else {
    return false;
  }
  return true;
}

bool read_fields(const json::value& value, Message& message) {
  const auto read_field = [&](const json::key_value_pair& pair) {
    const FieldDescriptor* field = field_named(message, pair.key());
    if (field == nullptr) return false;
    const google::protobuf::OneofDescriptor* choice = field->real_containing_oneof();
    if (choice != nullptr && message.GetReflection()->HasOneof(message, choice)) return false;
    return field->is_repeated() ? read_list(pair.value(), field, message)
                                : read_single(pair.value(), field, message);
  };
  return value.is_object() && std::ranges::all_of(value.get_object(), read_field);
}

std::size_t key_count(const json::value& value) {
  if (!value.is_object()) return 0;
  std::size_t count = value.get_object().size();
  for (const json::key_value_pair& pair : value.get_object()) count += key_count(pair.value());
  return count;
}

}  // namespace

bool read_plain_json(std::string_view text, Message& message) {
  std::array<unsigned char, 2'048> buffer;  // Enough for a stroke, which then needs no allocation.
  json::monotonic_resource memory(buffer.data(), buffer.size());
  json::error_code error;
  const json::value value = json::parse(text, error, &memory);
  // Boost drops a repeated key, which shows as a colon too many.
  return !error && std::cmp_equal(key_count(value), std::ranges::count(text, ':')) &&
         read_fields(value, message);
}

}  // namespace cotile::cli
