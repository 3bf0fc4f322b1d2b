#include "server/net/websocket/messages.hpp"

#include <algorithm>
#include <cctype>
#include <memory>

#include "common/wire/json.hpp"
#include "common/wire/refused.hpp"
#include "server/limits/limits.hpp"
#include "server/net/limits.hpp"
#include "server/net/websocket/decoded_size.hpp"

namespace cotile::net {
namespace {

constexpr std::size_t client_id_length_max = 64;

// RFC 6455, section 5.2: a whole message, unmasked.
std::string frame_header(Encoding encoding, std::uint64_t length) {
  constexpr char final_text = '\x81';
  constexpr char final_binary = '\x82';
  constexpr char two_bytes_follow = 126;
  constexpr char eight_bytes_follow = 127;

  std::string header(1, encoding == Encoding::json ? final_text : final_binary);
  if (length < two_bytes_follow) return header + static_cast<char>(length);
  const bool is_short = length <= UINT16_MAX;
  header.push_back(is_short ? two_bytes_follow : eight_bytes_follow);
  for (int shift = is_short ? 8 : 56; shift >= 0; shift -= 8)
    header.push_back(static_cast<char>(length >> shift));
  return header;
}

}  // namespace

InboundMessage decode(std::string_view bytes, Encoding encoding) {
  if (is_too_heavy(bytes, encoding)) {
    count_refusal(Limit::message_bytes);
    throw Refused(v1::Refusal::TOO_LARGE,
                  "The message has so many parts that it could take over {} MB to hold, which is the limit. "
                  "Send at most 50,000 strokes in each.",
                  decoded_bytes_max >> 20U);
  }
  InboundMessage inbound(bytes.size());
  v1::ClientMessage& message = *inbound;
  if (encoding == Encoding::json) {
    parse_json(bytes, message);
  } else if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw Refused(
        v1::Refusal::MALFORMED,
        "A binary frame is not a protobuf ClientMessage with UTF-8 strings. JSON goes in text frames.");
  }
  if (message.kind_case() == v1::ClientMessage::KIND_NOT_SET) {
    throw Refused(
        v1::Refusal::MALFORMED,
        "The message is empty, or of a kind that this server does not know. Send one ClientMessage in "
        "each frame.");
  }
  return inbound;
}

void check_hello(const v1::ClientMessage& message) {
  if (!message.has_hello()) {
    throw Refused(v1::Refusal::MALFORMED, "The first message must be hello, with a token and a client id.");
  }
  const std::string& client = message.hello().client();
  const auto is_alphanumeric = [](unsigned char letter) { return std::isalnum(letter) != 0; };
  if (client.empty() || client.size() > client_id_length_max ||
      !std::ranges::all_of(client, is_alphanumeric)) {
    throw Refused(v1::Refusal::INVALID, "Give hello a \"client\" of 1 to {} random letters and digits.",
                  client_id_length_max);
  }
}

const std::string& encoded(const Frame& frame, Encoding encoding) {
  std::string& bytes = frame.cached(encoding);
  if (!bytes.empty()) return bytes;
  if (encoding == Encoding::json) {
    const std::string json = to_json(frame.message());
    bytes = frame_header(encoding, json.size()) + json;
  } else {
    bytes = frame_header(encoding, frame.message().ByteSizeLong());
    frame.message().AppendToString(&bytes);
  }
  return bytes;
}

}  // namespace cotile::net
