// One client's WebSocket: a coroutine that reads, and an outbox that the room feeds.

#include <optional>
#include <utility>

#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <spdlog/spdlog.h>

#include "cotile/access/tokens.hpp"
#include "cotile/api/new_maps.hpp"
#include "cotile/net/limits.hpp"
#include "cotile/net/messages.hpp"
#include "cotile/net/outbox.hpp"
#include "cotile/net/session.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/store/catalog.hpp"
#include "cotile/store/versions.hpp"

namespace cotile::net {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

// Most connections are idle, so between messages they keep only enough for a stroke or two.
constexpr std::size_t resting_inbox_bytes = 256;

// Anything longer takes more than a few milliseconds to decode, for which the loop's rooms would stand still.
constexpr std::size_t decoded_in_place_bytes_max(Encoding encoding) {
  return encoding == Encoding::json ? std::size_t{16} << 10U : std::size_t{256} << 10U;
}

struct Admission {
  v1::Member member;
  RoomAddress address;
};

// The token comes first, so that strangers cannot learn which maps exist.
Admission admit(Database& database, const v1::Hello& hello, const std::string& map_name) {
  v1::Member member = authenticate(database, hello.token());
  api::check_map_name(map_name);
  const MapId map = map_named(database, map_name, only_map_of(member)).id;
  return {std::move(member), {map, contents_of(database, map, hello.version())}};
}

// The socket as Beast sees it. Beast reads, and what it writes takes its turn in the outbox.
struct Wire {
  using executor_type = Executor;

  [[nodiscard]] Executor get_executor() const { return outbox->socket().get_executor(); }

  template <typename Buffers, typename Handler>
  auto async_read_some(const Buffers& buffers, Handler&& handler) {
    return outbox->socket().async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const auto resume = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler));
    outbox->add(beast::buffers_to_string(buffers),
                [resume, size = asio::buffer_size(buffers)](error_code error) {
                  (*resume)(error, error ? 0 : size);
                });
  }

  template <typename Handler>
  friend void async_teardown(beast::role_type role, Wire& wire, Handler&& handler) {
    websocket::async_teardown(role, wire.outbox->socket(), std::forward<Handler>(handler));
  }

  friend void beast_close_socket(Wire& wire) { beast::close_socket(wire.outbox->socket()); }

  std::shared_ptr<Outbox> outbox;
};

class Connection final : public Peer, public std::enable_shared_from_this<Connection> {
 public:
  Connection(Socket socket, Rooms& rooms, SharedSite site)
      : site_(std::move(site)),
        rooms_(rooms),
        outbox_(std::make_shared<Outbox>(std::move(socket))),
        socket_(Wire{outbox_}),
        deadline_(socket_.get_executor()),
        pause_(socket_.get_executor(), Clock::time_point::max()) {
    socket_.read_message_max(0);  // read_message() has the limit, so that a goodbye can name it.
    socket_.control_callback([this](websocket::frame_type kind, beast::string_view) { heard_control(kind); });
  }

  static Task<> run(std::shared_ptr<Connection> self, std::string upgrade_request, std::string map_name) {
    self->outbox_->on_progress([weak = self->weak_from_this()](error_code error) {
      if (const auto connection = weak.lock()) error ? connection->hang_up() : connection->written();
    });
    self->await_hello();
    try {
      co_await self->accept(std::exchange(upgrade_request, {}));
      co_await self->join(map_name);
      co_await self->read_messages();
    } catch (const Refused& refused) {
      self->dismiss(refused.refusal());
    } catch (const boost::system::system_error&) {
      self->hang_up();
    } catch (const std::exception& error) {
      spdlog::error("A connection failed: {}", error.what());
      self->dismiss(
          Refused(v1::Refusal::UNAVAILABLE, "The server failed; its log says why. Connect again.").refusal());
    }
    if (self->room_) self->room_->leave(*self);
    co_await self->discard_input();
  }

  void send(SharedFrame frame) override {
    if (state_ != State::open) return;
    outbox_->add(frame, encoding_);
    note_congestion();
  }

  void cork() override { outbox_->cork(); }

  void uncork() override {
    outbox_->uncork();
    note_congestion();
  }

  [[nodiscard]] bool congested() const override { return congested_; }

  void resume_input() override { pause_.cancel(); }

  void dismiss(const v1::Refusal& reason) override {
    if (state_ != State::open) return;
    spdlog::debug("Saying goodbye to a client: {}", v1::Refusal::Code_Name(reason.code()));
    send(goodbye_frame(reason));
    state_ = State::leaving;
    resume_input();
    after(farewell_time_max, &Connection::hang_up);
    written();
  }

 private:
  enum class State : std::uint8_t { accepting, open, leaving, closing, closed };

  Task<> accept(std::string upgrade_request) {
    co_await socket_.async_accept(asio::buffer(upgrade_request), or_throw);
    state_ = State::open;
  }

  Task<> join(const std::string& map_name) {
    const Letter letter = co_await read_message(hello_bytes_max);
    const v1::ClientMessage& first = *letter;
    check_hello(first);
    if (state_ != State::open) co_return;
    after(ping_interval, &Connection::ping);

    auto check = [&](Database& database) { return admit(database, first.hello(), map_name); };
    const Admission admission = co_await on_worker(site_->host.request_workers(), check);
    if (state_ != State::open) co_return;
    spdlog::debug("Member {} joins the map \"{}\"", admission.member.id(), map_name);
    if (&site_->host.rooms_for(admission.address.map) != &rooms_) {
      throw Refused(v1::Refusal::UNAVAILABLE,
                    "The name \"{}\" has just passed to another map. Connect again.", map_name);
    }
    room_ = rooms_.open(admission.address, map_name, admission.member.id());
    room_->join(*this, admission.member, first.hello().client());
  }

  Task<> read_messages() {
    while (state_ == State::open) {
      if (outbox_->bytes() > outbox_full_bytes || !room_->accepts_input(*this)) {
        error_code woken;
        paused_ = true;
        co_await pause_.async_wait(into(woken));
        paused_ = false;
      } else {
        Letter letter = co_await read_message(message_bytes_max);
        dispatch(std::move(letter));
      }
    }
  }

  Task<Letter> read_message(std::size_t bytes_max) {
    do {
      const std::size_t wanted = inbox_.size() == 0 ? resting_inbox_bytes : bytes_max + 1 - inbox_.size();
      co_await socket_.async_read_some(inbox_, wanted, or_throw);
      silent_pings_ = 0;
      if (!room_) encoding_ = received_encoding();
      if (inbox_.size() > bytes_max) throw Refused(message_too_large(bytes_max));
    } while (!socket_.is_message_done());

    const std::string_view bytes(static_cast<const char*>(inbox_.data().data()), inbox_.size());
    const Encoding encoding = received_encoding();
    Letter letter;
    if (bytes.size() <= decoded_in_place_bytes_max(encoding)) {
      letter = decode(bytes, encoding);
    } else {
      auto decode_aside = [&](Database&) { return decode(bytes, encoding); };
      letter = co_await on_worker(site_->host.request_workers(), decode_aside);
    }
    empty_inbox();
    co_return letter;
  }

  [[nodiscard]] Encoding received_encoding() const {
    return socket_.got_text() ? Encoding::json : Encoding::binary;
  }

  void empty_inbox() {
    inbox_.clear();
    if (inbox_.capacity() > resting_inbox_bytes) inbox_.shrink_to_fit();
  }

  void dispatch(Letter letter) {
    const v1::ClientMessage& message = *letter;
    if (state_ != State::open) return;
    if (message.has_hello()) throw Refused(v1::Refusal::MALFORMED, "Send hello only once on a connection.");
    if (message.has_ping()) {
      send(pong_frame(message.ping()));
    } else {
      room_->receive(*this, std::move(letter));
    }
  }

  // A client that is still sending may not look for its goodbye until it has finished.
  Task<> discard_input() {
    error_code error;
    while (state_ == State::leaving && !outbox_->empty() && !error) {
      empty_inbox();
      co_await socket_.async_read_some(inbox_, 0, into(error));
    }
  }

  // Only a write that waits reports its progress, and so can end the congestion.
  void note_congestion() {
    if (outbox_->is_waiting() && outbox_->bytes() > outbox_congested_bytes) congested_ = true;
  }

  void heard_control(websocket::frame_type kind) {
    silent_pings_ = 0;
    if (kind != websocket::frame_type::close || state_ != State::open) return;
    state_ = State::closing;  // Beast answers it, and no message may follow that.
    after(farewell_time_max, &Connection::hang_up);
  }

  void written() {
    if (congested_) silent_pings_ = 0;  // Its pong is behind all this, but it is reading.
    if (!outbox_->empty()) return;

    if (state_ == State::leaving) {
      state_ = State::closing;
      socket_.async_close(websocket::close_code::normal,
                          [self = shared_from_this()](error_code) { self->hang_up(); });
    } else if (state_ == State::open && std::exchange(congested_, false)) {
      resume_input();
      room_->drained(*this);
    }
  }

  void after(Clock::duration delay, void (Connection::*action)()) {
    deadline_.expires_after(delay);
    deadline_.async_wait([self = shared_from_this(), action](error_code withdrawn) {
      // The deadline may have been moved when this was already due.
      if (!withdrawn && self->deadline_.expiry() <= Clock::now()) (*self.*action)();
    });
  }

  void await_hello() { after(site_->options.handshake_time, &Connection::miss_hello); }

  void miss_hello() {
    if (state_ != State::open) return hang_up();
    dismiss(hello_missing(site_->options.handshake_time));
  }

  // Beast's own idle timeout would take a pause in our reading for the client's silence.
  void ping() {
    if (state_ != State::open) return;
    if (paused_ && outbox_->empty()) silent_pings_ = 0;
    if (++silent_pings_ > silent_pings_max) return hang_up();
    if (!std::exchange(pinging_, true)) {
      socket_.async_ping({}, [self = shared_from_this()](error_code error) {
        self->pinging_ = false;
        if (error && self->state_ == State::open) self->hang_up();
      });
    }
    after(ping_interval, &Connection::ping);
  }

  // Ends every operation that is under way, and with them the connection.
  void hang_up() {
    state_ = State::closed;
    deadline_.cancel();
    resume_input();
    beast::close_socket(socket_.next_layer());
  }

  SharedSite site_;
  Rooms& rooms_;  // Those of the socket's loop.
  std::shared_ptr<Outbox> outbox_;
  websocket::stream<Wire, /*deflateSupported=*/false> socket_;
  Timer deadline_;  // For Hello, then for each ping, then for the farewell.
  Timer pause_;     // Never expires: cancelling it wakes the reader.
  std::shared_ptr<OpenRoom> room_;

  beast::flat_buffer inbox_;

  State state_ = State::accepting;
  Encoding encoding_ = Encoding::json;  // Until the first frame tells.
  bool congested_ = false;              // From passing the threshold until the outbox is empty.
  bool paused_ = false;
  bool pinging_ = false;
  int silent_pings_ = 0;
};

}  // namespace

void serve_websocket(Socket socket, std::string upgrade_request, std::string map_name, Rooms& rooms,
                     SharedSite site) {
  const Executor executor = rooms.loop().context().get_executor();
  const Tcp protocol = socket.local_endpoint().protocol();
  auto connection =
      std::make_shared<Connection>(Socket(executor, protocol, socket.release()), rooms, std::move(site));
  spawn(executor, Connection::run(std::move(connection), std::move(upgrade_request), std::move(map_name)));
}

}  // namespace cotile::net
