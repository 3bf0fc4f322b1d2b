#include "client/cpp/internal/encoding.hpp"

#include "common/base/bytes.hpp"
#include "common/base/text.hpp"
#include "common/wire/dab.hpp"
#include "common/wire/refused.hpp"
#include "cotile/v1/socket.pb.h"

namespace cotile::internal {
namespace {

// The tag and length of a protobuf field, so that encoded edits can be concatenated without encoding them
// again.
std::string field_header(unsigned field, std::size_t bytes) {
  constexpr unsigned length_delimited = 2;
  std::string header;
  put_varint(header, (field << 3U) | length_delimited);
  put_varint(header, bytes);
  return header;
}

std::string field_of(unsigned field, std::string_view contents) {
  return field_header(field, contents.size()).append(contents);
}

// Protobuf serialises any bytes in a string but parses only UTF-8, and one bad edit fails its whole message.
// So each edit is parsed back, except for plain strokes, which come by the million.
bool is_readable(const v1::Edit& edit, const std::string& encoded) {
  if (edit.has_paint() && is_printable(edit.paint().terrain()) && is_printable(edit.paint().layer()))
    return true;
  return v1::Edits().ParseFromString(encoded);
}

std::shared_ptr<const std::string> encode_whole(const v1::Edit& edit) {
  const google::protobuf::LogSilencer quiet;
  std::string encoded = field_header(v1::Edits::kEditsFieldNumber, edit.ByteSizeLong());
  edit.AppendToString(&encoded);
  if (!is_readable(edit, encoded)) {
    throw Refused(v1::Refusal::INVALID, "The edit has text that is not UTF-8. Convert it first.");
  }
  return std::make_shared<const std::string>(std::move(encoded));
}

}  // namespace

Outbox::Entry EditEncoder::encode(const v1::Edit& edit) {
  const v1::Stroke* dab = dab_in(edit);
  if (dab == nullptr) return {encode_whole(edit)};
  if (!are_like_dabs(edit, dab_)) {
    v1::Edit moved = edit;
    move_dab(moved, 0, 0);
    encoded_dab_ = encode_whole(moved);
    dab_ = std::move(moved);
  }
  return {encoded_dab_, Corner{point_of(*dab).x(), point_of(*dab).y()}};
}

std::string frame_of(const Outbox::Batch& batch) {
  v1::Edits numbers;
  numbers.set_first(batch.first);
  numbers.set_confirmed(batch.confirmed);
  const std::string edits = numbers.SerializeAsString() + batch.edits;
  if (batch.uses.empty()) return field_of(v1::ClientMessage::kEditsFieldNumber, edits);

  v1::Pack uses;
  uses.mutable_uses()->Add(batch.uses.begin(), batch.uses.end());
  return field_of(v1::ClientMessage::kPackFieldNumber,
                  field_of(v1::Pack::kEditsFieldNumber, edits) + uses.SerializeAsString());
}

}  // namespace cotile::internal
