#include <deque>
#include <stdexcept>

#include <fmt/core.h>

#include "common/base/bytes.hpp"
#include "common/map/grid/delta.hpp"
#include "cotile/v1/socket.pb.h"
#include "tests/bench/load/dialect.hpp"

namespace bench {
namespace {

namespace v1 = cotile::v1;

v1::ServerMessage parse(std::string_view bytes) {
  v1::ServerMessage message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw std::runtime_error("cotile sent something other than a ServerMessage.");
  }
  if (message.has_goodbye()) throw std::runtime_error("cotile said goodbye: " + message.goodbye().message());
  return message;
}

bool is_update(std::string_view bytes) {
  return cotile::ByteReader(bytes).varint() >> 3U == v1::ServerMessage::kUpdateFieldNumber;
}

void decode_chunk(const v1::Chunk& message, const CornerWriter& write) {
  const cotile::Chunk chunk = message.tiles().empty()
                                  ? cotile::Chunk(cotile::TerrainId{})
                                  : cotile::Chunk::decode(message.tiles(0).corners()).value();
  const int left = message.position().x() * cotile::chunk_cells;
  const int top = message.position().y() * cotile::chunk_cells;
  for (int y = 0; y < cotile::chunk_corners; ++y) {
    for (int x = 0; x < cotile::chunk_corners; ++x) {
      write(corner_at(left + x, top + y), cotile::raw(chunk.at(cotile::Corner{x, y})));
    }
  }
}

void decode_delta(const cotile::Delta& delta, const CornerWriter& write) {
  for (int cell = 0; cell < delta.cells.width * delta.cells.height; ++cell) {
    const int x = delta.cells.x + (cell % delta.cells.width);
    const int y = delta.cells.y + (cell / delta.cells.width);
    const int mask = static_cast<std::uint8_t>(delta.masks[cell / 2]) >> (4 * (cell % 2));
    for (int bit = 0; bit < 4; ++bit) {
      if ((mask >> bit) % 2 == 1) write(corner_at(x + (bit % 2), y + (bit / 2)), cotile::raw(delta.terrain));
    }
  }
}

void decode(std::string_view bytes, const CornerWriter& write) {
  const v1::ServerMessage message = parse(bytes);
  for (const v1::Chunk& chunk : message.update().chunks()) decode_chunk(chunk, write);
  const auto visit = [&](const cotile::Delta& delta) { decode_delta(delta, write); };
  if (!cotile::for_each_delta(message.update().deltas(), visit)) {
    throw std::runtime_error("cotile sent malformed deltas.");
  }
}

// Encoded messages merge when joined end to end, so a batch is a string of these one-edit Edits.
// Reusing them keeps the generator far faster than any server.
class EditEncoder {
 public:
  EditEncoder() {
    paint_.add_edits()->mutable_paint()->set_size(brush_size);
    paint_.mutable_edits(0)->mutable_paint()->set_shape(v1::Stroke::DIAMOND);
    begin_.add_edits()->mutable_begin();
    end_.add_edits()->mutable_end();
  }

  void paint(std::string& out, const Stroke& stroke) {
    v1::Stroke& message = *paint_.mutable_edits(0)->mutable_paint();
    message.mutable_terrain()->assign(terrain_names[stroke.terrain - 1]);
    message.mutable_corner()->set_x(stroke.x);
    message.mutable_corner()->set_y(stroke.y);
    paint_.AppendToString(&out);
  }

  void begin(std::string& out) const { begin_.AppendToString(&out); }

  void end(std::string& out) const { end_.AppendToString(&out); }

 private:
  v1::Edits paint_;
  v1::Edits begin_;
  v1::Edits end_;
};

class CotileDialect final : public Dialect {
 public:
  CotileDialect(int port, CotileTokens tokens)
      : port_(port), tokens_(std::move(tokens)), ledgers_(tokens_.painters.size()) {}

  std::unique_ptr<Socket> join(Seat seat, Socket::Listener listener) override {
    auto socket = std::make_unique<Socket>(port_, "/api/v1/maps/bench/socket", std::move(listener));
    v1::ClientMessage message;
    message.mutable_hello()->set_token(seat.role == Role::viewer ? tokens_.viewer
                                                                 : tokens_.painters.at(seat.number));
    message.mutable_hello()->set_client(fmt::format("client{}", seat.number));
    message.mutable_hello()->set_reads_deltas(true);
    socket->send(message.SerializeAsString());
    socket->await([](std::string_view bytes) { return parse(bytes).has_welcome(); });
    if (seat.role == Role::bot) return socket;

    message.mutable_subscribe()->mutable_cells()->set_width(map_cells);
    message.mutable_subscribe()->mutable_cells()->set_height(map_cells);
    socket->send(message.SerializeAsString());
    socket->await([](std::string_view bytes) {
      const v1::ServerMessage answer = parse(bytes);
      return answer.has_update() && !answer.update().partial();
    });
    return socket;
  }

  // An editor's drag is one gesture, and it spells out each stroke, as the browser does.
  std::string encode(Seat painter, std::span<const Stroke> strokes) override {
    Ledger& ledger = ledgers_[painter.number];
    if (painter.role == Role::bot) return encode_pack(ledger, strokes);
    v1::Edits numbers;
    numbers.set_first(ledger.sent + 1);
    numbers.set_confirmed(ledger.confirmed);
    std::string edits = numbers.SerializeAsString();
    for (const Stroke& stroke : strokes) {
      if (!ledger.in_gesture) {
        encoder_.begin(edits);
        ledger.in_gesture = true;
        ++ledger.sent;
      }
      encoder_.paint(edits, stroke);
      ++ledger.sent;
      if (stroke.ends_drag) {
        encoder_.end(edits);
        ledger.in_gesture = false;
        ++ledger.sent;
      }
    }
    ledger.message_ends.push_back(ledger.sent);

    constexpr unsigned length_delimited = 2;
    std::string message;
    cotile::put_varint(message, (v1::ClientMessage::kEditsFieldNumber << 3U) | length_delimited);
    cotile::put_varint(message, edits.size());
    return message.append(edits);
  }

  int acknowledged(Seat painter, std::string_view bytes) override {
    if (is_update(bytes)) return 0;
    const v1::ServerMessage message = parse(bytes);
    if (!message.has_ack()) return 0;
    for (const v1::Outcome& outcome : message.ack().outcomes()) {
      if (outcome.has_refusal()) throw std::runtime_error("cotile refused: " + outcome.refusal().message());
    }
    Ledger& ledger = ledgers_[painter.number];
    ledger.confirmed = message.ack().through();
    return static_cast<int>(
        std::erase_if(ledger.message_ends, [&](std::uint64_t end) { return end <= ledger.confirmed; }));
  }

  Decoder decoder() override { return decode; }

 private:
  // In edit numbers.
  struct Ledger {
    std::uint64_t sent = 0;
    std::uint64_t confirmed = 0;
    std::deque<std::uint64_t> message_ends;  // Of the unacknowledged.
    bool in_gesture = false;
  };

  // All of a bot's work is one named run, packed as the libraries do it.
  static std::string encode_pack(Ledger& ledger, std::span<const Stroke> strokes) {
    v1::ClientMessage message;
    v1::Pack& pack = *message.mutable_pack();
    v1::Edits& edits = *pack.mutable_edits();
    edits.set_first(ledger.sent + 1);
    edits.set_confirmed(ledger.confirmed);
    const auto use = [&](int index, int x, int y) {
      for (const int number : {index, x, y}) pack.add_uses(number);
      ++ledger.sent;
    };
    for (const std::string_view terrain : terrain_names) {
      v1::Stroke& dab = *edits.add_edits()->mutable_paint();
      dab.set_terrain(std::string(terrain));
      dab.mutable_corner();
      dab.set_size(brush_size);
      dab.set_shape(v1::Stroke::DIAMOND);
    }
    if (!std::exchange(ledger.in_gesture, true)) {
      edits.add_edits()->mutable_begin()->set_run("bench");
      use(edits.edits_size() - 1, 0, 0);
    }
    for (const Stroke& stroke : strokes) use(stroke.terrain - 1, stroke.x, stroke.y);
    ledger.message_ends.push_back(ledger.sent);
    return message.SerializeAsString();
  }

  int port_;
  CotileTokens tokens_;
  std::vector<Ledger> ledgers_;
  EditEncoder encoder_;
};

}  // namespace

std::unique_ptr<Dialect> cotile_dialect(int port, CotileTokens tokens) {
  return std::make_unique<CotileDialect>(port, std::move(tokens));
}

}  // namespace bench
