#include "server/room/presence/presence.hpp"

#include <memory>
#include <utility>

#include "common/edits/rights.hpp"

namespace cotile {
namespace {

// The most arrivals, and the most moves, that one frame holds.
constexpr int presence_entries_max = 1'024;

}  // namespace

void Presence::add(Peer& peer, const v1::Member& member) {
  const VisitorId id = ++last_id_;
  by_peer_[&peer] = &(visitors_[id] = {.id = id, .member = member});
  changed_ = true;
}

void Presence::remove(Peer& peer) {
  const VisitorId id = by_peer_.at(&peer)->id;
  listeners_.erase(&peer);
  for (auto& [other, listener] : listeners_) {
    // A listener is not told of a visitor who came and went between two flushes. That bounds what a stalled
    // listener is owed.
    if (id <= listener.announced_through) listener.left.push_back(id);
    listener.in_sight.erase(id);
  }
  placed_.erase(id);
  moved_.erase(id);
  by_peer_.erase(&peer);
  visitors_.erase(id);
  changed_ = true;
}

void Presence::present(Peer& peer, const v1::Presence& presence) {
  Visitor& visitor = *by_peer_.at(&peer);
  const auto [found, is_new] = listeners_.try_emplace(&peer, Listener{.self = &visitor});
  Listener& listener = found->second;

  const ClientCursor cursor = cursor_of(presence);
  if (is_new || listener.follows != presence.follow() || cursor.viewport != visitor.cursor.viewport) {
    listener.follows = presence.follow();
    listener.recheck_all = true;
    changed_ = true;
  }
  move(visitor, cursor);
}

void Presence::note_edits(Peer& peer, const InboundMessage& edits, const Outline& outline) {
  Visitor& visitor = *by_peer_.at(&peer);
  if (listeners_.contains(&peer) || !may(visitor.member, Right::edit)) return;
  if (const auto spot = last_spot_of(edits, outline)) move(visitor, {.cursor = spot});
}

void Presence::drained(Peer& peer) {
  const auto found = listeners_.find(&peer);
  if (found != listeners_.end() && found->second.recheck_all) changed_ = true;
}

void Presence::move(Visitor& visitor, const ClientCursor& cursor) {
  if (visitor.cursor == cursor) return;
  visitor.cursor = cursor;
  placed_.insert(visitor.id);
  moved_.insert(visitor.id);
  changed_ = true;
}

void Presence::flush() {
  changed_ = false;
  for (auto& [peer, listener] : listeners_) {
    if (peer->congested()) {
      listener.recheck_all = true;
    } else if (!tell(*peer, listener)) {
      listener.recheck_all = true;
      changed_ = true;
    }
  }
  moved_.clear();
}

bool Presence::tell(Peer& peer, Listener& listener) {
  v1::ServerMessage message;
  v1::Company& changes = *message.mutable_company();
  auto newcomer = visitors_.upper_bound(listener.announced_through);
  for (; newcomer != visitors_.end() && changes.arrived_size() < presence_entries_max; ++newcomer) {
    const auto& [id, visitor] = *newcomer;
    listener.announced_through = id;
    if (&visitor == listener.self) continue;
    v1::Visitor& arrival = *changes.add_arrived();
    arrival.set_id(id);
    *arrival.mutable_member() = visitor.member;
  }
  for (const VisitorId id : std::exchange(listener.left, {})) changes.add_left(id);
  for (const VisitorId id : std::exchange(listener.recheck_all, false) ? placed_ : moved_) {
    if (id > listener.announced_through || changes.whereabouts_size() == presence_entries_max) break;
    listener.look_at(visitors_.at(id), changes);
  }

  const bool told_all = newcomer == visitors_.end() && changes.whereabouts_size() < presence_entries_max;
  const bool is_first = !std::exchange(listener.greeted, true);
  if (is_first || changes.ByteSizeLong() > 0) peer.send(std::make_shared<Frame>(std::move(message)));
  return told_all;
}

bool Presence::Listener::sees(const Visitor& other) const {
  if (&other == self || !other.cursor.known()) return false;
  const auto& viewport = self->cursor.viewport;
  return other.id == follows || (viewport && other.cursor.touches(*viewport));
}

void Presence::Listener::look_at(const Visitor& other, v1::Company& changes) {
  if (!sees(other)) {
    if (in_sight.erase(other.id) > 0) *changes.add_whereabouts() = to_message(other.id, {});
  } else if (std::exchange(in_sight[other.id], other.cursor) != other.cursor) {
    *changes.add_whereabouts() = to_message(other.id, other.cursor);
  }
}

}  // namespace cotile
