#include "cotile/proto/json.hpp"

#include <google/protobuf/stubs/logging.h>
#include <google/protobuf/util/json_util.h>

#include "cotile/proto/refused.hpp"
#include "cotile/proto/text.hpp"

namespace cotile {

namespace protobuf = google::protobuf;

std::string to_json(const protobuf::Message& message) {
  protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  std::string text;
  const auto status = protobuf::util::MessageToJsonString(message, &text, options);
  if (!status.ok()) throw std::runtime_error("Cannot write JSON: " + status.ToString());
  return text;
}

void parse_json(std::string_view text, protobuf::Message& message) {
  protobuf::util::JsonParseOptions options;
  options.case_insensitive_enum_parsing = true;
  const protobuf::LogSilencer silence;
  const auto status = protobuf::util::JsonStringToMessage({text.data(), text.size()}, &message, options);
  if (!status.ok()) throw Refused(v1::Refusal::MALFORMED, "{}", printable(status.message().ToString(), 200));
}

}  // namespace cotile
