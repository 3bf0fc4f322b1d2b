#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "cotile/v1/store.pb.h"

namespace cotile {

namespace stored = v1::stored;

using Revision = std::uint64_t;
using GestureId = Revision;  // A gesture is known by the revision of its first edit.

// The store returned bytes that no room can have written.
class DamagedRecord : public std::runtime_error {
 public:
  explicit DamagedRecord(const std::string& what)
      : std::runtime_error("The store holds a damaged " + what + ". Restore the data folder from a backup.") {
  }
};

template <typename Message>
Message parse_record(std::string_view bytes) {
  Message message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw DamagedRecord(Message::descriptor()->name());
  }
  return message;
}

// The same bytes for equal messages. Protobuf otherwise writes a map's keys in any order.
inline std::string stable_bytes(const google::protobuf::MessageLite& message) {
  std::string bytes;
  google::protobuf::io::StringOutputStream stream(&bytes);
  google::protobuf::io::CodedOutputStream out(&stream);
  out.SetSerializationDeterministic(true);
  message.SerializeToCodedStream(&out);
  out.Trim();
  return bytes;
}

}  // namespace cotile
