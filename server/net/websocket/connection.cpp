// One client's WebSocket: a coroutine that reads, and an outbox that the room feeds.

#include "server/net/websocket/connection.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <boost/asio/read.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <spdlog/spdlog.h>

#include "server/access/disconnect_reasons.hpp"
#include "server/metrics/metrics.hpp"
#include "server/net/limits.hpp"
#include "server/net/minimum_rate.hpp"
#include "server/net/websocket/beast_stream.hpp"
#include "server/net/websocket/messages.hpp"
#include "server/net/websocket/node_link.hpp"
#include "server/net/websocket/outbox.hpp"
#include "server/net/websocket/relay.hpp"
#include "server/net/websocket/upgrade.hpp"

namespace cotile::net {
namespace {

// Most connections are idle, so between messages the read buffer shrinks to the size of a stroke or two.
constexpr std::size_t idle_inbox_bytes = 256;

// A longer message takes over a few milliseconds to decode, which would stall every room on this loop. It is
// decoded on a worker.
constexpr std::size_t decoded_in_place_bytes_max(Encoding encoding) {
  return encoding == Encoding::json ? std::size_t{16} << 10U : std::size_t{256} << 10U;
}

// Several pings fit in the stall limit, so that one late pong does not end the connection.
Clock::duration ping_interval(const ServerContext& context) {
  constexpr int pings_min = 6;
  const Clock::duration stall_time = context.time_limit(Limit::stall_seconds);
  return std::min<Clock::duration>(ping_interval_max, stall_time / pings_min);
}

// The client's request was read before the socket moved to this loop. This is the part that Beast needs.
websocket::request_type handshake_request(const Upgrade& upgrade) {
  using beast::http::field;
  websocket::request_type request;
  request.method(beast::http::verb::get);
  request.set(field::host, "cotile");
  request.set(field::connection, "upgrade");
  request.set(field::upgrade, "websocket");
  request.set(field::sec_websocket_key, upgrade.key);
  request.set(field::sec_websocket_version, upgrade.version);
  return request;
}

class Connection final : public Peer, public std::enable_shared_from_this<Connection> {
 public:
  Connection(Socket socket, Rooms& rooms, SharedContext context)
      : context_(std::move(context)),
        permit_(context_->connection_limiter),
        rooms_(rooms),
        outbox_(std::make_shared<Outbox>(std::move(socket))),
        socket_(BeastStream{outbox_}),
        deadline_(socket_.get_executor()),
        pause_(socket_.get_executor(), Clock::time_point::max()) {
    socket_.read_message_max(0);  // read_message() enforces the limit, so that the goodbye can name it.
    socket_.control_callback(
        [this](websocket::frame_type kind, beast::string_view) { on_control_frame(kind); });
  }

  // `upgrade` is a pointer because this coroutine's frame lives as long as the connection, even an idle one.
  static Task<> run(std::shared_ptr<Connection> self, std::unique_ptr<Upgrade> upgrade) {
    self->outbox_->on_progress([weak = self->weak_from_this()](error_code error) {
      if (const auto connection = weak.lock()) error ? connection->hang_up() : connection->on_written();
    });
    self->await_hello();
    try {
      co_await self->accept(*upgrade);
      co_await self->join(*upgrade);
      upgrade.reset();
      co_await self->read_messages();
    } catch (const Refused& refused) {
      self->empty_inbox();
      self->dismiss(refused.refusal());
    } catch (const boost::system::system_error&) {
      self->hang_up();
    } catch (const std::exception& error) {
      spdlog::error("A connection failed: {}", error.what());
      self->dismiss(unavailable("The server failed; its log says why. Connect again."));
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

  [[nodiscard]] bool reads_deltas() const override { return reads_deltas_; }
  [[nodiscard]] bool congested() const override { return congested_; }

  void resume_input() override { pause_.cancel(); }

  void dismiss(const v1::Refusal& reason) override {
    if (state_ != State::open) return;
    spdlog::debug("Saying goodbye to a client: {}", v1::Refusal::Code_Name(reason.code()));
    v1::ServerMessage goodbye;
    *goodbye.mutable_goodbye() = reason;
    send(std::make_shared<Frame>(std::move(goodbye)));
    outbox_->uncork();  // A room that has failed may never call uncork().
    state_ = State::leaving;
    resume_input();
    after(close_timeout, &Connection::hang_up);
    on_written();
  }

 private:
  enum class State : std::uint8_t { accepting, open, leaving, closing, closed };

  Task<> accept(Upgrade& upgrade) {
    std::optional<NodeAnswer>& node = upgrade.node_answer;
    if (node) {
      const auto add_proof = [proof = node->header](websocket::response_type& answer) {
        answer.set(node_proof_header, proof);
      };
      socket_.set_option(websocket::stream_base::decorator(add_proof));
    } else if (context_->host.shares_store()) {
      socket_.next_layer().transcript = std::make_shared<std::string>();
    }
    const websocket::request_type request = handshake_request(upgrade);
    co_await socket_.async_accept(request, or_throw);
    if (node) {
      outbox_->encrypt_with(std::move(node->cipher));
      std::string& session = upgrade.proof.session = std::string(relayed_session_bytes, ' ');
      co_await asio::async_read(socket_.next_layer(), asio::buffer(session), or_throw);
      session = session.substr(0, session.find(' '));
    }
    state_ = State::open;
  }

  // Reads the hello and joins the room. If another node owns the map, it relays until the client leaves.
  Task<> join(const Upgrade& upgrade) {
    const std::string& map_name = upgrade.map_name;
    const InboundMessage first = co_await read_message();
    check_hello(*first);
    reads_deltas_ = first->hello().reads_deltas();
    if (state_ != State::open) co_return;
    deadline_.cancel();
    const std::shared_ptr<std::string> transcript = std::move(socket_.next_layer().transcript);

    const Clock::time_point asked = Clock::now();
    const Admission admission = co_await admit(context_, first->hello(), upgrade);
    if (state_ != State::open) co_return;
    if (admission.name != map_name) {
      v1::ServerMessage renamed;
      renamed.set_renamed(admission.name);
      send(std::make_shared<Frame>(std::move(renamed)));
      throw Refused(v1::Refusal::UNAVAILABLE, "The map has been renamed. Connect again under its new name.");
    }
    member_ = admission.member.id();
    permit_.take_slot(member_);
    auto reached = co_await reach_map(context_, admission.address.map, map_name);
    if (state_ != State::open) co_return;
    if (auto* owner = std::get_if<OwnerConnection>(&reached)) {
      if (!transcript) throw Refused(v1::Refusal::UNAVAILABLE, "The map has just moved. Connect again.");
      if (!outbox_->empty()) throw stalled(context_->host.limits());  // The client has not read its pongs.
      state_ = State::closed;
      std::string session = first->hello().token().empty() ? upgrade.proof.session : "";
      session.resize(relayed_session_bytes, ' ');
      transcript->insert(0, session);
      co_return co_await relay(std::move(outbox_->socket()), std::move(*transcript), std::move(*owner),
                               context_);
    }

    after(ping_interval(*context_), &Connection::ping);
    spdlog::debug("Member {} joins the map \"{}\"", admission.member.id(), map_name);
    if (&context_->host.rooms_for(admission.address.map) != &rooms_) {
      throw Refused(v1::Refusal::UNAVAILABLE,
                    "The name \"{}\" has just passed to another map. Connect again.", map_name);
    }
    rooms_.require_unchanged(member_, asked);
    room_ = rooms_.open(admission.address, map_name, std::get<SharedOwnership>(std::move(reached)));
    room_->join(*this, admission.member, first->hello().client());
  }

  Task<> read_messages() {
    while (state_ == State::open) {
      if (outbox_->bytes() > outbox_full_bytes || !room_->accepts_input(*this)) {
        error_code woken;
        paused_ = true;
        co_await pause_.async_wait(into(woken));
        paused_ = false;
      } else {
        InboundMessage inbound = co_await read_message();
        dispatch(std::move(inbound));
      }
    }
  }

  Task<InboundMessage> read_message() {
    const Limits& limits = context_->host.limits();
    const std::size_t bytes_max =
        room_ ? static_cast<std::size_t>(limits[Limit::message_bytes]) : hello_bytes_max;
    MinimumRate rate;
    Budget::Reservation memory(context_->incoming_bytes, member_);
    do {
      const std::size_t wanted = inbox_.size() == 0 ? idle_inbox_bytes : bytes_max + 1 - inbox_.size();
      const std::size_t got = co_await socket_.async_read_some(inbox_, wanted, or_throw);
      if (rate.add(got) || socket_.is_message_done()) reset_silence();
      if (!room_) encoding_ = received_encoding();
      if (!room_ && inbox_.size() > hello_bytes_max) {
        throw Refused(v1::Refusal::TOO_LARGE,
                      "The first message is over the limit of {} bytes. Send just a hello.", hello_bytes_max);
      }
      for (const Limit limit : {Limit::message_bytes, Limit::incoming_bytes}) {
        if (std::cmp_greater(inbox_.size(), limits[limit]))
          throw limits.refuse(limit, "The message is too large.", "Spread the edits over several.");
      }
      if (inbox_.size() > small_message_bytes) memory.grow_to(static_cast<std::int64_t>(inbox_.size()));
    } while (!socket_.is_message_done());

    const std::string_view bytes(static_cast<const char*>(inbox_.data().data()), inbox_.size());
    const Encoding encoding = received_encoding();
    InboundMessage inbound;
    if (bytes.size() <= decoded_in_place_bytes_max(encoding)) {
      inbound = decode(bytes, encoding);
    } else {
      const WorkerJob job = [&](Database&) { inbound = decode(bytes, encoding); };
      co_await on_worker(context_->host.request_workers(), job, member_);
    }
    empty_inbox();
    co_return inbound;
  }

  [[nodiscard]] Encoding received_encoding() const {
    return socket_.got_text() ? Encoding::json : Encoding::binary;
  }

  void empty_inbox() {
    inbox_.clear();
    if (inbox_.capacity() > idle_inbox_bytes) inbox_.shrink_to_fit();
  }

  void dispatch(InboundMessage inbound) {
    const v1::ClientMessage& message = *inbound;
    if (state_ != State::open) return;
    if (message.has_hello()) throw Refused(v1::Refusal::MALFORMED, "Send hello only once on a connection.");
    if (!message.has_ping()) return room_->receive(*this, std::move(inbound));
    v1::ServerMessage pong;
    pong.mutable_pong()->set_id(message.ping().id());
    send(std::make_shared<Frame>(std::move(pong)));
  }

  // Some clients read nothing until they have finished sending, so keep reading until the goodbye is written.
  Task<> discard_input() {
    while (state_ == State::leaving && !outbox_->empty()) {
      empty_inbox();
      co_await socket_.async_read_some(inbox_, 0, or_throw);
    }
  }

  // Congestion is set only while a write is blocked, since only then will on_written() be called to clear it.
  void note_congestion() {
    if (outbox_->is_waiting() && outbox_->bytes() > outbox_congested_bytes) congested_ = true;
    if (!outbox_->is_waiting() || outbox_->bytes() <= outbox_full_bytes) return;
    // A large outline or reply has overfilled the outbox. The excess counts against the member's budget.
    if (!unread_memory_) unread_memory_.emplace(context_->outgoing_bytes, member_);
    try {
      unread_memory_->grow_to(static_cast<std::int64_t>(outbox_->bytes() - outbox_full_bytes));
    } catch (const Refused&) {
      hang_up();  // A goodbye would only queue behind the unread data.
    }
  }

  // While a write is blocked, what the client sends does not count as activity: it must also read.
  void reset_silence() {
    if (!outbox_->is_waiting()) silence_ = {};
  }

  void on_control_frame(websocket::frame_type kind) {
    // Pongs in the middle of a message do not count, or it could take for ever.
    if (inbox_.size() == 0) reset_silence();
    if (kind != websocket::frame_type::close || (state_ != State::open && state_ != State::leaving)) return;
    state_ = State::closing;  // Beast replies to the close frame, and no message may follow that.
    after(close_timeout, &Connection::hang_up);
  }

  void on_written() {
    silence_ = {};  // The client is reading, though it may not have reached our ping yet.
    if (!outbox_->empty()) return;
    unread_memory_.reset();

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
    deadline_.async_wait([self = shared_from_this(), action](error_code cancelled) {
      // The timer may have been reset after this handler was queued.
      if (!cancelled && self->deadline_.expiry() <= Clock::now()) (*self.*action)();
    });
  }

  void await_hello() {
    after(context_->time_limit(Limit::handshake_seconds), &Connection::on_hello_timeout);
    permit_.allow_eviction(eviction(socket_.get_executor(), weak_from_this(), &Connection::hang_up));
  }

  void on_hello_timeout() {
    if (state_ != State::open) return hang_up();
    dismiss(handshake_missed(context_->host.limits(), "hello").refusal());
  }

  // Beast's own idle timeout is not used, since it would blame the client when the server pauses reading.
  void ping() {
    if (state_ != State::open) return;
    if (paused_) reset_silence();
    silence_ += ping_interval(*context_);
    if (silence_ > context_->time_limit(Limit::stall_seconds))
      return dismiss(stalled(context_->host.limits()).refusal());
    if (!std::exchange(pinging_, true)) {
      socket_.async_ping({}, [self = shared_from_this()](error_code error) {
        self->pinging_ = false;
        if (error && self->state_ == State::open) self->hang_up();
      });
    }
    after(ping_interval(*context_), &Connection::ping);
  }

  // Closes the socket at once, which cancels every pending operation.
  void hang_up() {
    state_ = State::closed;
    deadline_.cancel();
    resume_input();
    if (!outbox_->empty()) reset_on_close(outbox_->socket());
    beast::close_socket(socket_.next_layer());
  }

  SharedContext context_;
  ConnectionLimiter::Permit permit_;
  metrics::ScopedCount counted_{metrics::connections};
  Rooms& rooms_;  // The rooms on this socket's event loop.
  std::shared_ptr<Outbox> outbox_;
  websocket::stream<BeastStream, /*deflateSupported=*/false> socket_;
  Timer deadline_;  // Times the hello, then each ping, then the closing.
  Timer pause_;     // Never expires: cancelling it wakes the reader.
  MemberId member_ = anonymous_member;
  std::optional<Budget::Reservation> unread_memory_;
  std::shared_ptr<OpenRoom> room_;

  beast::flat_buffer inbox_;

  State state_ = State::accepting;
  Encoding encoding_ = Encoding::json;  // JSON until the first frame shows otherwise.
  // Set when the outbox passes the threshold, and cleared when it is empty.
  bool congested_ = false;
  bool reads_deltas_ = false;
  bool paused_ = false;
  bool pinging_ = false;
  Clock::duration silence_{};
};

}  // namespace

void serve_websocket(Socket socket, Upgrade upgrade, Rooms& rooms, SharedContext context) {
  const Executor executor = rooms.loop().context().get_executor();
  const Tcp protocol = socket.local_endpoint().protocol();
  auto connection =
      std::make_shared<Connection>(Socket(executor, protocol, socket.release()), rooms, std::move(context));
  spawn(executor, Connection::run(std::move(connection), std::make_unique<Upgrade>(std::move(upgrade))));
}

}  // namespace cotile::net
