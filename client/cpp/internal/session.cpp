#include "client/cpp/internal/session.hpp"

#include <cstddef>
#include <limits>
#include <stdexcept>
#include <utility>

#include <google/protobuf/stubs/logging.h>

#include "client/cpp/internal/checked.hpp"
#include "client/cpp/internal/random.hpp"
#include "common/edits/kinds/table.hpp"
#include "common/map/tools/cell_strokes.hpp"
#include "common/map/tools/locks.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/outline_update.hpp"

namespace cotile::internal {
namespace {

// Enough for the other fields of a message that holds one edit.
constexpr std::size_t envelope_bytes = 56;
constexpr int repair_rounds_max = 3;

void predict(Prediction& prediction, MemberId member, std::uint64_t ticket, const v1::Edit& edit) {
  const Map& map = prediction.map();
  const auto unlocked = [&](const Object& object) { return lock_on(object, map.outline, member) == nullptr; };
  const auto add_with_displaced = [&](const TileWrite& write) {
    TileWrite displaced = displaced_by(write, map);
    trim_to_locks(displaced.edit, map.outline, member, displaced.layer);
    prediction.add(ticket, write.layer, write.edit);
    prediction.add(ticket, displaced.layer, displaced.edit);
  };
  const EditKind kind = kind_of(edit);
  const auto* writes = std::get_if<Writes>(&kind.handler);
  try {
    if (const auto* corners = std::get_if<SetsCorners>(writes)) {
      CornerWrite write = corners->resolve(map, edit);
      trim_to_locks(write.footprint, map.outline, member, write.layer);
      if (is_cell_grid(write.layer)) return add_with_displaced({write.layer, {std::move(write.footprint)}});
      prediction.add(ticket, write.layer, write.footprint);
    } else if (const auto* tiles = std::get_if<SetsTiles>(writes)) {
      TileWrite write = tiles->resolve(map, edit);
      trim_to_locks(write.edit, map.outline, member, write.layer);
      add_with_displaced(write);
    } else if (edit.has_place() && edit.place().id() != 0) {
      const Object placed = resolve_place(map, edit.place());
      if (unlocked(placed)) prediction.add(ticket, placed.id, placed);
    } else if (edit.has_change_object()) {
      const Object after = resolve_change(map, edit.change_object());
      if (unlocked(object_with_id(map, after.id)) && unlocked(after)) {
        prediction.add(ticket, after.id, from_message(edit.change_object()));
      }
    } else if (edit.has_remove_object()) {
      const ObjectId id{edit.remove_object().id()};
      if (unlocked(object_with_id(map, id))) prediction.add(ticket, id, Prediction::Removal{});
    }
  } catch (const Refused&) {
    return;  // The server decides: it may know a terrain or an object that this client does not.
  }
}

}  // namespace

std::string random_client_id() {
  return fmt::format("{:016x}{:016x}", random_bits(), random_bits());
}

Session::Session(std::string token, const BotOptions& options, std::string client)
    : token_(std::move(token)), client_(std::move(client)), version_(options.version) {
  if (options.predict) prediction_.emplace(replica_);
}

std::uint64_t Session::submit(const v1::Edit& edit) {
  Outbox::Entry encoded = encoder_.encode(edit);
  const std::size_t bytes = encoded.encoded->size() + envelope_bytes;
  if (limits_.message_bytes() > 0 && bytes > limits_.message_bytes()) {
    throw Refused(v1::Refusal::TOO_LARGE,
                  "The edit takes {} bytes, and a message holds {}. Send it in parts.", bytes,
                  limits_.message_bytes());
  }
  if (edit.has_begin() || edit.has_end())
    brackets_[outbox_.last_ticket() + 1] = edit.has_begin() ? encoded : Outbox::Entry();
  const std::uint64_t ticket = outbox_.add(std::move(encoded));
  note_sparing(ticket, edit);
  if (prediction_ && subscriptions_ > 0) predict(*prediction_, member_.id(), ticket, edit);
  return ticket;
}

void Session::note_sparing(std::uint64_t ticket, const v1::Edit& edit) {
  if (edit.has_begin() && (sparing_depth_ > 0 || edit.begin().spare())) {
    if (sparing_depth_++ == 0) sparing_runs_[ticket] = std::numeric_limits<std::uint64_t>::max();
  } else if (edit.has_end() && sparing_depth_ > 0 && --sparing_depth_ == 0) {
    sparing_runs_.rbegin()->second = ticket;
  }
}

std::uint64_t Session::subscribe(CellRect cells) {
  area_ = cells;
  return ++subscriptions_;
}

std::uint64_t Session::verify() {
  return ++verifications_;
}

std::vector<ChunkPosition> Session::take_repaired() {
  const std::set<ChunkPosition> repaired = std::exchange(repaired_, {});
  return {repaired.begin(), repaired.end()};
}

void Session::start_connection() {
  connection_ = {};
  outbox_.disconnect();
}

std::optional<std::string> Session::next_frame() {
  if (const auto request = next_request()) return request->SerializeAsString();
  if (const auto batch = outbox_.next_batch()) return frame_of(*batch);
  return std::nullopt;
}

std::optional<v1::ClientMessage> Session::next_request() {
  v1::ClientMessage message;
  if (!std::exchange(connection_.greeted, true)) {
    message.mutable_hello()->set_token(token_);
    message.mutable_hello()->set_client(client_);
    message.mutable_hello()->set_version(version_);
    message.mutable_hello()->set_map_id(map_id_);
    message.mutable_hello()->set_reads_deltas(true);
  } else if (std::exchange(connection_.ping_due, false)) {
    message.mutable_ping();
  } else if (connection_.subscription_sent < subscriptions_ && !connection_.awaiting_area) {
    *message.mutable_subscribe()->mutable_cells() = to_message(area_);
    connection_.subscription_sent = subscriptions_;
    connection_.awaiting_area = true;
  } else if (!connection_.to_repair.empty()) {
    for (const ChunkPosition position : std::exchange(connection_.to_repair, {})) {
      *message.mutable_resend()->add_positions() = to_message(position);
    }
  } else if (progress_.verifications < verifications_ && !connection_.verification_sent && area_complete()) {
    message.mutable_verify();
    connection_.verification_sent = verifications_;
  } else {
    return std::nullopt;
  }
  return message;
}

Session::Events Session::receive(const v1::ServerMessage& message) {
  Events events;
  switch (message.kind_case()) {
    case v1::ServerMessage::kWelcome:
      events.answers = welcome(message.welcome());
      if (Changes changes = replica_.take_changes(); !changes.empty()) events.update = std::move(changes);
      break;
    case v1::ServerMessage::kUpdate:
      update(message.update());
      if (area_complete()) revision_ = message.update().revision();
      events.update = replica_.take_changes();
      break;
    case v1::ServerMessage::kAck:
      if (message.ack().partial()) replica_.set_partial(true);
      // A write that changes nothing sends no update, but still fails a condition. So a retry needs the ack's
      // revision.
      if (area_complete()) revision_ = message.ack().revision();
      events.answers = answer(outbox_.acknowledge(message.ack().through()), message.ack());
      break;
    case v1::ServerMessage::kChecksums:
      compare(message.checksums());
      break;
    case v1::ServerMessage::kGoodbye:
      throw Refused(message.goodbye());
    default:  // A pong needs no action, and messages added by a newer server are ignored.
      break;
  }

  if (prediction_) {
    const Changes none;
    prediction_->follow(events.update ? *events.update : none);
    prediction_->take_changes();  // Discarded: a bot draws nothing, and they keep old chunks alive.
  }
  events.complete = subscriptions_ > 0 && area_complete();
  if (events.complete) progress_.subscriptions = subscriptions_;
  if (!events.answers.empty() || (area_complete() && outbox_.size() == 0)) connection_.worked = true;
  return events;
}

std::vector<Answer> Session::welcome(const v1::Welcome& message) {
  connection_.welcomed = true;
  progress_.welcomed = true;
  member_ = message.member();
  replica_.welcome(checked(from_message(message.outline())));
  map_id_ = message.map_id();
  limits_ = message.limits();
  if (limits_.unacknowledged_edits() > 0) outbox_.set_in_flight_max(limits_.unacknowledged_edits());

  const Outbox::Answered answered = outbox_.welcome(message.epoch(), message.ack().through());
  if (answered.renumbered && !sparing_runs_.empty() && sparing_runs_.begin()->first <= progress_.edits) {
    throw Refused(
        v1::Refusal::CHANGED,
        "The server no longer knows of this sparing run, as after a restored backup, so the rest of "
        "it was not sent. Start the run again.");
  }
  // Otherwise each later edit of the run would be a gesture of its own, which no revert of the run finds.
  if (answered.renumbered && open_begin_.encoded) outbox_.repeat_first(open_begin_);
  return answer(answered, message.ack());
}

void Session::update(const v1::Update& message) {
  require_valid(connection_.welcomed);
  if (message.has_outline()) {
    Outline outline = replica_.newest_outline();
    require_valid(apply_delta(outline_delta_in(message), outline));
    replica_.set_outline(checked(std::move(outline)));
  }
  if (message.has_area()) {
    replica_.set_area(checked(rect_from<ChunkRect>(message.area())));
    connection_.awaiting_area = false;
  }
  for (const v1::Chunk& chunk : message.chunks()) {
    const auto position = checked(point_from<ChunkPosition>(chunk.position()));
    if (!chunk.continued()) replica_.clear_chunk(position);
    for (const v1::Chunk::Tiles& tiles : chunk.tiles()) {
      require_valid(replica_.set_tiles({LayerId{tiles.layer()}, position}, tiles.corners()));
    }
    for (const v1::Object& object : chunk.objects()) replica_.put_object(checked(from_message(object)));
  }
  require_valid(replica_.apply_deltas(message.deltas()));
  for (const v1::Update::TileDelta& delta : message.tile_deltas()) {
    const LayerChunk where{LayerId{delta.layer()}, point_from<ChunkPosition>(delta.position())};
    require_valid(replica_.apply_tile_delta(
        where, {delta.tiles().data(), static_cast<std::size_t>(delta.tiles_size())}));
  }
  for (const v1::Object& object : message.objects()) replica_.put_object(checked(from_message(object)));
  for (const std::uint64_t id : message.removed_objects()) replica_.remove_object(ObjectId{id});
  replica_.set_partial(message.partial());
}

std::vector<Answer> Session::answer(const Outbox::Answered& answered, const v1::Ack& ack) {
  std::vector<Answer> answers;
  answers.reserve(answered.count);
  for (std::uint64_t i = 0; i < answered.count; ++i) {
    answers.push_back({.number = answered.first_ticket + i,
                       .revision = ack.revision(),
                       .more_follow = i + 1 < answered.count});
    if (answered.first_number + i <= ack.forgotten()) {
      answers.back().notice = "The server no longer knows whether it refused this edit. Check the map.";
    }
  }
  for (const v1::Outcome& outcome : ack.outcomes()) {
    const std::optional<std::uint64_t> ticket = answered.ticket_of(outcome.number());
    if (!ticket) continue;
    Answer& reply = answers[*ticket - answered.first_ticket];
    reply.notice = outcome.notice();
    reply.lock = LockId{outcome.lock()};
    reply.object = ObjectId{outcome.object()};
    if (outcome.has_refusal()) reply.refusal = outcome.refusal();
    if (outcome.has_refusal() && prediction_) prediction_->refuse(*ticket);
  }
  progress_.edits = outbox_.last_answered_ticket();
  while (!sparing_runs_.empty() && sparing_runs_.begin()->second <= progress_.edits) {
    sparing_runs_.erase(sparing_runs_.begin());
  }
  while (!brackets_.empty() && brackets_.begin()->first <= progress_.edits) {
    open_begin_ = std::move(brackets_.extract(brackets_.begin()).mapped());
  }
  if (prediction_) prediction_->acknowledge(progress_.edits);
  return answers;
}

// A repair is followed by another Verify, so a verification ends only with checksums that all match.
void Session::compare(const v1::Checksums& message) {
  if (!connection_.verification_sent) return;
  std::vector<ChunkChecksum> checksums;
  for (const v1::Checksums::Entry& entry : message.entries()) {
    checksums.push_back(
        {{LayerId{entry.layer()}, point_from<ChunkPosition>(entry.position())}, entry.checksum()});
  }
  std::optional<ChunkRect> area;
  if (message.has_area()) area = checked(rect_from<ChunkRect>(message.area()));
  for (const ChunkPosition position : replica_.differing(checksums, area))
    connection_.differing.push_back(position);
  if (message.partial()) return;

  const std::uint64_t ticket = *connection_.verification_sent;
  connection_.verification_sent.reset();
  connection_.to_repair = std::exchange(connection_.differing, {});
  repaired_.insert(connection_.to_repair.begin(), connection_.to_repair.end());

  if (connection_.to_repair.empty()) {
    progress_.verifications = ticket;
    connection_.repair_rounds = 0;
  } else if (++connection_.repair_rounds > repair_rounds_max) {
    throw std::runtime_error(
        "Chunks still differ from the server's after being fetched again. Check that client and server are "
        "the same version.");
  }
}

bool Session::area_complete() const {
  return connection_.welcomed && !connection_.awaiting_area &&
         connection_.subscription_sent == subscriptions_ && replica_.complete();
}

}  // namespace cotile::internal
