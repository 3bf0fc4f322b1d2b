#include "client/cpp/internal/transport.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <limits>
#include <ostream>
#include <sstream>
#include <utility>
#include <vector>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "client/cpp/internal/stream.hpp"
#include "common/wire/json.hpp"
#include "common/wire/refused.hpp"

namespace cotile::internal {
namespace {

namespace http = beast::http;

constexpr std::size_t answer_bytes_max = std::size_t{256} << 20U;
constexpr std::size_t fragment_bytes = std::size_t{128} << 10U;

std::optional<v1::Refusal> refusal_in(std::string_view body) {
  v1::Refusal refusal;
  try {
    parse_server_json(body, refusal);
  } catch (const Refused&) {
    return std::nullopt;
  }
  // A code from a newer server parses as 0, so the key "code" is what tells a refusal from a proxy's error.
  if (refusal.message().empty() || body.find(R"("code")") == std::string_view::npos) return std::nullopt;
  return refusal;
}

[[noreturn]] void throw_declined(const Address& address, const auto& response) {
  if (const auto refusal = refusal_in(response.body())) throw Refused(*refusal);
  throw ConnectionError(fmt::format(
      "{} answered with HTTP status {}, and not as a cotile server does. Check the URL, and any proxy.",
      address.url, response.result_int()));
}

// Like string_body, but it does not reserve memory for a whole download.
struct GrowingBody : http::string_body {
  struct reader : http::string_body::reader {  // NOLINT(readability-identifier-naming): Beast's name.
    using http::string_body::reader::reader;
    static void init(const boost::optional<std::uint64_t>& /*length*/, error_code& error) { error = {}; }
  };
};
using Reply = http::response<GrowingBody>;

// A write error is ignored: a server that refuses an upload may disconnect halfway, and its response says
// why.
bool send_bytes(Stream& stream, const auto& buffers) {
  return !stream.await([&](auto done) { asio::async_write(stream, buffers, done); });
}

// Nothing if the stream cannot seek, as with a pipe.
boost::optional<std::uint64_t> bytes_left_in(std::istream& in) {
  const std::streampos start = in.tellg();
  if (start < 0) return {};
  const std::streampos end = in.seekg(0, std::ios::end).tellg();
  in.seekg(start);
  return static_cast<std::uint64_t>(end - start);
}

void send_upload(Stream& stream, std::istream& in, bool chunked) {
  std::vector<char> block(fragment_bytes);
  while (in.read(block.data(), std::ssize(block)).gcount() > 0) {
    const auto piece = asio::buffer(block.data(), static_cast<std::size_t>(in.gcount()));
    if (!(chunked ? send_bytes(stream, http::make_chunk(piece)) : send_bytes(stream, piece))) return;
  }
  if (in.bad()) throw std::ios::failure("The file to upload cannot be read");
  if (chunked) send_bytes(stream, http::make_chunk_last());
}

void send_request(Stream& stream, Request request) {
  const Address& address = stream.address();
  http::request<http::string_body> message;
  message.method_string(request.method);
  message.target(address.api_path + request.path);
  message.set(http::field::host, address.authority);
  if (!address.token.empty()) message.set(http::field::authorization, "Bearer " + address.token);
  if (!request.body.empty() || request.upload != nullptr)
    message.set(http::field::content_type, request.content_type);
  message.body() = std::move(request.body);
  message.keep_alive(false);
  message.prepare_payload();
  if (request.upload != nullptr) {
    message.content_length(bytes_left_in(*request.upload));
    if (!message.has_content_length()) message.chunked(true);
  }
  const std::string header = (std::ostringstream() << message.base()).str();

  stream.connect();
  const bool is_sent =
      send_bytes(stream, std::array{asio::buffer(header), asio::buffer(std::as_const(message).body())});
  if (is_sent && request.upload != nullptr) send_upload(stream, *request.upload, message.chunked());
}

// `on_data` is called whenever more of the response has arrived. It may consume the body, and returns false
// to stop.
Reply exchange(const Address& address, Request request, std::uint64_t body_bytes_max,
               const std::function<bool(Reply&)>& on_data) {
  Stream stream(address, request.silence_max);
  send_request(stream, std::move(request));

  beast::flat_buffer buffer;
  buffer.reserve(fragment_bytes);  // Beast reads only as much at a time as the buffer has room for.
  http::response_parser<GrowingBody> parser;
  parser.body_limit(body_bytes_max);
  do {
    stream.check(stream.await([&](auto done) { http::async_read_some(stream, buffer, parser, done); }));
  } while (on_data(parser.get()) && !parser.is_done());
  return parser.release();
}

bool succeeded(const Reply& response) {
  return http::to_status_class(response.result_int()) == http::status_class::successful;
}

}  // namespace

std::string fetch(const Address& address, Request request) {
  Reply response = exchange(address, std::move(request), answer_bytes_max, [](Reply&) { return true; });
  if (!succeeded(response)) throw_declined(address, response);
  return std::move(response.body());
}

void download(const Address& address, Request request, std::string_view content_type, std::ostream& out) {
  const auto is_wanted = [&](const Reply& response) {
    const std::string_view type = response[http::field::content_type];
    return succeeded(response) && (content_type.empty() || type == content_type);
  };
  const auto pass_on = [&](Reply& response) {
    if (!is_wanted(response)) return response.body().size() < fragment_bytes;
    out << response.body();
    response.body().clear();
    return out.good();
  };
  const Reply response =
      exchange(address, std::move(request), std::numeric_limits<std::uint64_t>::max(), pass_on);
  if (!is_wanted(response)) throw_declined(address, response);
}

// An exception in a handler propagates out of run(), and the loop is never run again.
class WebSocket::Impl {
 public:
  Impl(const Address& address, std::chrono::milliseconds silence_max, Delegate& delegate)
      : stream_(address, silence_max), delegate_(&delegate), tick_(silence_max / quiet_ticks_max) {}

  [[noreturn]] void run(const std::string& path) {
    open(path);
    read();
    write();
    watch_for_silence();
    stream_.loop().run();
    throw ConnectionError("The connection was closed.");
  }

  void wake() {
    asio::post(stream_.loop(), [this] { write(); });
  }

  void stop() { stream_.loop().stop(); }

 private:
  // Silence is counted in timer ticks, so that a slow callback or a suspended machine counts as only one.
  static constexpr int quiet_ticks_max = 4;
  static constexpr int quiet_ticks_before_ping = 2;

  void open(const std::string& path) {
    stream_.connect();
    const Address& address = stream_.address();
    const std::string target = address.api_path + path;
    beast::websocket::response_type response;
    const error_code error =
        stream_.await([&](auto done) { socket_.async_handshake(response, address.authority, target, done); });
    if (error == beast::websocket::error::upgrade_declined) throw_declined(address, response);
    stream_.check(error);

    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.write_buffer_bytes(fragment_bytes);
    socket_.read_message_max(answer_bytes_max);
    writing_ = false;
  }

  // Reads in fragments, so that a large message on a slow connection is not mistaken for silence.
  void read() {
    socket_.async_read_some(incoming_, fragment_bytes, [this](error_code error, std::size_t /*bytes*/) {
      stream_.check(error);
      quiet_ticks_ = 0;
      if (socket_.is_message_done()) {
        delegate_->receive({static_cast<const char*>(incoming_.cdata().data()), incoming_.size()});
        incoming_.clear();
      }
      read();
    });
  }

  void write() {
    if (writing_) return;
    std::optional<std::string> frame = delegate_->next_frame();
    if (!frame) return;
    writing_ = true;
    outgoing_ = std::move(*frame);
    write_fragment(asio::buffer(outgoing_));
  }

  void write_fragment(asio::const_buffer rest) {
    const bool last = rest.size() <= fragment_bytes;
    const auto written = [this, rest, last](error_code error, std::size_t bytes) {
      if (error) return;  // The read will fail too, after delivering any goodbye that explains it.
      if (last) {
        writing_ = false;
        write();
      } else {
        quiet_ticks_ = 0;
        write_fragment(rest + bytes);
      }
    };
    socket_.async_write_some(last, asio::const_buffer(rest.data(), std::min(rest.size(), fragment_bytes)),
                             written);
  }

  void watch_for_silence() {
    timer_.expires_after(tick_);
    timer_.async_wait([this](error_code /*error*/) {
      if (++quiet_ticks_ == quiet_ticks_max) throw stream_.timeout_error();
      if (quiet_ticks_ == quiet_ticks_before_ping) {
        delegate_->ping();
        write();
      }
      watch_for_silence();
    });
  }

  Stream stream_;
  beast::websocket::stream<Stream&, false> socket_{stream_};
  asio::steady_timer timer_{stream_.loop()};
  Delegate* delegate_;
  std::chrono::milliseconds tick_;
  int quiet_ticks_ = 0;
  beast::flat_buffer incoming_;
  std::string outgoing_;
  bool writing_ = true;  // The handshake is the first write.
};

WebSocket::WebSocket(const Address& address, std::chrono::milliseconds silence_max, Delegate& delegate)
    : impl_(std::make_unique<Impl>(address, silence_max, delegate)) {}

WebSocket::~WebSocket() = default;

void WebSocket::run(const std::string& path) {
  impl_->run(path);
}

void WebSocket::wake() {
  impl_->wake();
}

void WebSocket::stop() {
  impl_->stop();
}

}  // namespace cotile::internal
