#include "server/limits/limits.hpp"

#include "common/map/core/limits.hpp"
#include "server/metrics/metrics.hpp"

namespace cotile {
namespace {

constexpr std::int64_t kilobyte = 1'024;
constexpr std::int64_t megabyte = kilobyte * kilobyte;
constexpr std::int64_t gigabyte = kilobyte * megabyte;

constexpr std::int64_t decodable_pixels = std::int64_t{8'192} * 8'192;  // Clients read no larger image.
constexpr std::int64_t chunks_of_any_map = 70'000;
constexpr std::int64_t million = 1'000'000;

// clang-format off
constexpr std::array<LimitFlag, limit_count> flags{{
    // The lowest value leaves room for the 64 KB messages that clients batch their edits into.
    {Limit::message_bytes, "message-bytes-max", "bytes", 16 * megabyte, 128 * kilobyte, 64 * megabyte,
     "The size of one message on a socket"},
    {Limit::incoming_bytes, "incoming-bytes-max", "bytes", 512 * megabyte, megabyte, million * megabyte,
     "The messages over 128 KB that are on their way in, all together"},
    {Limit::outgoing_bytes, "outgoing-bytes-max", "bytes", 512 * megabyte, megabyte, million * megabyte,
     "The images and other answers over 128 KB that wait to be read, all together"},
    {Limit::upload_bytes, "upload-bytes-max", "bytes", 64 * megabyte, kilobyte, 512 * megabyte,
     "The size of an uploaded image or import"},
    {Limit::archive_bytes, "archive-bytes-max", "bytes", 64 * gigabyte, kilobyte, million * gigabyte,
     "The unpacked size of a .cotile archive that is exported, or that an admin imports"},
    {Limit::requests, "requests-max", "requests", 512, 1, million,
     "The light HTTP requests that are under way or waiting"},
    {Limit::heavy_requests, "heavy-requests-max", "requests", 32, 1, 1'024,
     "The exports, uploads, copies and backups that are under way or waiting"},
    {Limit::image_pixels, "image-pixels-max", "pixels", decodable_pixels, 1, decodable_pixels,
     "The width times the height of an image"},
    {Limit::edit_corners, "edit-corners-max", "corners", edit_corners_max, 4, edit_corners_max,
     "The corners that one edit covers"},
    {Limit::subscribed_chunks, "subscribed-chunks-max", "chunks", chunks_of_any_map, 1, chunks_of_any_map,
     "The chunks of 64 x 64 cells that one client watches"},
    {Limit::objects, "objects-max", "objects", 2 * million, 0, 100 * million,
     "The scenery of one map"},
    {Limit::maps, "maps-max", "maps", 10'000, 1, million,
     "The maps outside the trash"},
    {Limit::members, "members-max", "members", 10'000, 1, million,
     "The members, revoked ones too"},
    {Limit::member_bytes, "member-bytes-max", "bytes", 2 * gigabyte, kilobyte, million * gigabyte,
     "The images, versions and new maps that one member has stored"},
    {Limit::guest_bytes, "guest-bytes-max", "bytes", 256 * megabyte, kilobyte, million * gigabyte,
     "The same for a member who sees only some maps, and their history in a day"},
    {Limit::member_history_bytes, "member-history-bytes-max", "bytes", 2 * gigabyte, kilobyte, million * gigabyte,
     "The history that one member's edits add in a day"},
    {Limit::connections, "connections-max", "connections", 10'000, 1, million,
     "The sockets that are signed in"},
    {Limit::member_connections, "member-connections-max", "connections", 2'000, 1, million,
     "The sockets of one member, and never more than half of all"},
    {Limit::failed_sign_ins, "failed-sign-ins-max", "a minute", 100, 1, million,
     "The wrong tokens, passwords and codes from one address in a minute"},
    {Limit::handshake_seconds, "handshake-seconds", "s", 30, 1, 3'600,
     "How long a request's header, or Hello, may take"},
    {Limit::stall_seconds, "stall-seconds", "s", 120, 1, 3'600,
     "How long a client may be silent, read nothing, or take to send 16 KB"},
}};
// clang-format on

constexpr bool in_order_of_limits() {
  for (std::size_t index = 0; index < flags.size(); ++index) {
    if (flags[index].limit != static_cast<Limit>(index)) return false;
  }
  return true;
}
static_assert(in_order_of_limits());

}  // namespace

std::span<const LimitFlag> limit_flags() {
  return flags;
}

const LimitFlag& flag_of(Limit limit) {
  return flags[static_cast<std::size_t>(limit)];
}

void count_refusal(Limit limit) {
  metrics::limit_refusals(flag_of(limit).name).Increment();
}

Limits::Limits() {
  for (const LimitFlag& flag : flags) (*this)[flag.limit] = flag.default_value;
}

Refused Limits::refuse(Limit limit, std::string_view cause, std::string_view remedy,
                       v1::Refusal::Code code) const {
  count_refusal(limit);
  const LimitFlag& flag = flag_of(limit);
  const std::int64_t value = (*this)[limit];
  const std::string amount =
      flag.unit == "bytes" ? bytes_in_words(value) : fmt::format("{} {}", value, flag.unit);
  return Refused(code, "{} The server's limit is {} (--{}). {}", cause, amount, flag.name, remedy)
      .or_plainly(fmt::format("{} The server's limit is {}. {}", cause, amount, remedy));
}

std::string bytes_in_words(std::int64_t bytes) {
  if (bytes % gigabyte == 0) return fmt::format("{} GB", bytes / gigabyte);
  if (bytes % megabyte == 0) return fmt::format("{} MB", bytes / megabyte);
  if (bytes % kilobyte == 0) return fmt::format("{} KB", bytes / kilobyte);
  return fmt::format("{} bytes", bytes);
}

}  // namespace cotile
