#include "server/room/broadcast/broadcaster.hpp"

#include <algorithm>
#include <memory>

#include "common/wire/convert.hpp"
#include "server/room/broadcast/requested_area.hpp"

namespace cotile {
namespace {

constexpr int slice_chunks_max = 256;
// More changed chunks than this go out in slices, so that a large revert does not stall the room.
constexpr std::size_t update_chunks_max = 512;
constexpr std::size_t removed_object_bytes = 24;
constexpr std::size_t frame_overhead_bytes = 256;
// Deltas this small are sent without checking whether the whole chunk would be smaller.
constexpr std::size_t small_deltas_bytes = 256;
constexpr std::size_t small_tile_deltas_bytes = 4'096;

ChunkRect only(ChunkPosition position) {
  return {position.x, position.y, 1, 1};
}

SharedFrame frame_of(v1::Update update) {
  v1::ServerMessage message;
  *message.mutable_update() = std::move(update);
  return std::make_shared<Frame>(std::move(message));
}

// Empties the chunks of the old area that are nearest to the new one. Any object that reaches into both lies
// on them.
SharedFrame clearing_between(ChunkRect old_area, ChunkRect new_area, Revision revision) {
  const auto nearest = [&](std::int32_t x, std::int32_t y) {
    return only(
        {std::clamp(x, old_area.x, old_area.right() - 1), std::clamp(y, old_area.y, old_area.bottom() - 1)});
  };
  const ChunkRect edge =
      united(nearest(new_area.x, new_area.y), nearest(new_area.right() - 1, new_area.bottom() - 1));
  v1::Update update;
  update.set_revision(revision);
  update.set_partial(true);
  for_each_point(
      edge, [&](ChunkPosition position) { *update.add_chunks()->mutable_position() = to_message(position); });
  return frame_of(std::move(update));
}

}  // namespace

void Broadcaster::add(Peer& peer, MemberId member) {
  Viewer& viewer = viewers_[&peer];
  viewer.peer = &peer;
  viewer.member = member;
  join_audience(viewer);
}

void Broadcaster::remove(Peer& peer) {
  Viewer& viewer = viewers_.at(&peer);
  leave_audience(viewer);
  if (viewer.queued) queue_.erase(viewer.member, &viewer);
  viewers_.erase(&peer);
}

void Broadcaster::subscribe(Peer& peer, const v1::Subscribe& request) {
  Viewer& viewer = viewers_.at(&peer);
  const ChunkRect requested = chunks_touching(requested_cells(request.cells()));
  constexpr std::uint32_t beyond_bounds_max = 1'024;
  const auto beyond_bounds = static_cast<std::int32_t>(std::min(request.beyond_bounds(), beyond_bounds_max));
  if (const std::optional<Refused> refused = refusal_of(on_map(requested, beyond_bounds)))
    throw Refused(*refused);
  // Nothing is watched off the map, so the client must not keep an object that overhangs the edge.
  const ChunkRect watched = viewer.backlog.area();
  if (!watched.empty() && !requested.empty() && on_map(requested, beyond_bounds).empty())
    peer.send(clearing_between(watched, requested, committed_.revision()));
  viewer.requested = requested;
  viewer.beyond_bounds = beyond_bounds;
  refit(viewer);

  v1::Update update;
  *update.mutable_area() = to_message(viewer.requested);
  send(viewer, std::move(update));
  enqueue(viewer);
}

void Broadcaster::verify(Peer& peer) {
  Viewer& viewer = viewers_.at(&peer);
  viewer.owed_checksums = true;
  enqueue(viewer);
}

void Broadcaster::resend(Peer& peer, const v1::Resend& request) {
  Viewer& viewer = viewers_.at(&peer);
  for (const v1::Point& point : request.positions()) {
    const auto position = point_from<ChunkPosition>(point);
    if (viewer.backlog.area().contains(position)) viewer.backlog.add(only(position));
  }
  enqueue(viewer);
}

void Broadcaster::drained(Peer& peer) {
  Viewer& viewer = viewers_.at(&peer);
  viewer.congested_bytes = 0;
  enqueue(viewer);
}

ChunkRect Broadcaster::on_map(ChunkRect requested, std::int32_t beyond_bounds) const {
  return intersection(requested, chunks_touching(grown(committed_.map().outline.bounds, beyond_bounds)));
}

std::optional<Refused> Broadcaster::refusal_of(ChunkRect area) const {
  if (area.area() <= limits_[Limit::subscribed_chunks]) return std::nullopt;
  return limits_.refuse(Limit::subscribed_chunks,
                        fmt::format("The subscription takes in {} chunks of {} x {} cells.", area.area(),
                                    chunk_cells, chunk_cells),
                        "Subscribe to a smaller area.");
}

void Broadcaster::join_audience(Viewer& viewer) {
  const ChunkRect area = viewer.backlog.area();
  const bool reads_deltas = viewer.peer->reads_deltas();
  const auto [found, is_new] = audiences_.try_emplace({area, reads_deltas}, Audience{area, reads_deltas});
  if (is_new) index_.insert(area, &found->second);
  found->second.viewers.push_back(&viewer);
}

void Broadcaster::leave_audience(Viewer& viewer) {
  const ChunkRect area = viewer.backlog.area();
  const std::pair key(area, viewer.peer->reads_deltas());
  Audience& audience = audiences_.at(key);
  std::erase(audience.viewers, &viewer);
  if (!audience.viewers.empty()) return;
  index_.erase(area, &audience);
  audiences_.erase(key);
}

// After the request or the map's bounds have changed.
void Broadcaster::refit(Viewer& viewer) {
  leave_audience(viewer);
  viewer.backlog.move_to(on_map(viewer.requested, viewer.beyond_bounds));
  if (viewer.rest && !viewer.backlog.area().contains(viewer.rest->position())) viewer.rest.reset();
  viewer.rows_verified = 0;
  join_audience(viewer);
}

void Broadcaster::enqueue(Viewer& viewer) {
  if (viewer.queued || !(viewer.behind() || viewer.owed_checksums)) return;
  viewer.queued = true;
  queue_.push(viewer.member, &viewer);
}

void Broadcaster::publish(ChangeSet& changes) {
  if (changes.outline) owe_for_outline(changes.uncovered);
  for (Audience* audience : share_out(changes)) {
    tell(*audience);
    audience->outline = nullptr;
    audience->chunks.clear();
    audience->objects.clear();
  }
}

// Notes what a change to the outline calls for besides its delta.
void Broadcaster::owe_for_outline(bool uncovered) {
  // Not in the order of their addresses, so that a simulation replays exactly.
  std::vector<Viewer*> viewers;
  for (const auto& [key, audience] : audiences_) {
    viewers.insert(viewers.end(), audience.viewers.begin(), audience.viewers.end());
  }
  for (Viewer* viewer : viewers) {
    if (!viewer->peer->reads_deltas()) viewer->owed_outline = true;
    if (uncovered) {
      refit(*viewer);
      viewer->backlog.add(viewer->backlog.area());
    }
    enqueue(*viewer);
  }
}

std::vector<std::pair<Peer*, Refused>> Broadcaster::outgrown() const {
  std::vector<std::pair<Peer*, Refused>> found;
  for (const auto& [peer, viewer] : viewers_) {
    if (auto refused = refusal_of(viewer.backlog.area())) found.emplace_back(peer, *std::move(refused));
  }
  return found;
}

void Broadcaster::broadcast(const SharedFrame& frame) const {
  for (const auto& [peer, viewer] : viewers_) peer->send(frame);
}

// Gives each audience the changes in its area, and returns those that got any.
std::vector<Broadcaster::Audience*> Broadcaster::share_out(ChangeSet& changes) {
  std::vector<Audience*> touched;
  if (changes.outline) {
    for (auto& [key, audience] : audiences_) {
      audience.outline = &*changes.outline;
      touched.push_back(&audience);
    }
  }
  const auto give = [&](Audience* audience, auto& share, auto* change) {
    if (!audience->has_news()) touched.push_back(audience);
    if (share.empty() || share.back() != change) share.push_back(change);
  };
  for (ChangeSet::ChangedChunk& change : changes.chunks) {
    index_.for_each_touching(only(change.position),
                             [&](Audience* audience) { give(audience, audience->chunks, &change); });
  }
  for (const ChangeSet::ChangedObject& change : changes.objects) {
    for (const ChunkRect chunks : {change.chunks_before, change.chunks_after}) {
      index_.for_each_touching(chunks,
                               [&](Audience* audience) { give(audience, audience->objects, &change); });
    }
  }
  return touched;
}

// A congested viewer still takes changes while it is being sent a large chunk. That chunk congests any
// reader, and if each stroke meanwhile restarted it, it would never arrive.
bool Broadcaster::Viewer::takes_changes() const {
  return !owed_outline && (!peer->congested() || (rest && congested_bytes < slice_bytes_max));
}

void Broadcaster::tell(const Audience& audience) {
  bool too_much = audience.chunks.size() > update_chunks_max;
  SharedFrame shared;
  for (Viewer* viewer : audience.viewers) {
    if (too_much || !viewer->takes_changes()) {
      owe(*viewer, audience);
    } else if (shared && !viewer->behind()) {
      viewer->peer->send(shared);
    } else if (std::optional<v1::Update> update = update_for(audience, viewer->backlog); !update) {
      too_much = true;
      owe(*viewer, audience);
    } else if (viewer->behind()) {
      send(*viewer, *std::move(update));
    } else {
      shared = frame_of(*std::move(update));
      viewer->peer->send(shared);
    }
  }
}

void Broadcaster::owe(Viewer& viewer, const Audience& audience) {
  if (audience.outline != nullptr) viewer.owed_outline = true;
  for (const ChangeSet::ChangedChunk* change : audience.chunks) viewer.backlog.add(only(change->position));
  for (const ChangeSet::ChangedObject* change : audience.objects) {
    viewer.backlog.add(change->chunks_before);
    viewer.backlog.add(change->chunks_after);
  }
  enqueue(viewer);
}

std::optional<v1::Update> Broadcaster::update_for(const Audience& audience, const Backlog& owed) {
  v1::Update update = audience.outline != nullptr ? *audience.outline : v1::Update();
  update.set_revision(committed_.revision());
  std::size_t bytes = 0;
  for (ChangeSet::ChangedChunk* change : audience.chunks) {
    if (owed.owes(change->position)) continue;
    if (prefers_deltas(audience, *change)) {
      const ChangeSet::Deltas& deltas = committed_.deltas(*change);
      update.mutable_deltas()->append(deltas.corners);
      update.mutable_tile_deltas()->Add(deltas.tiles.begin(), deltas.tiles.end());
      bytes += deltas.corners.size() + deltas.tile_bytes;
    } else {
      const EncodedChunk& chunk = committed_.chunk(change->position);
      if (!chunk.rest.done()) return std::nullopt;
      *update.add_chunks() = chunk.message;
      bytes += chunk.bytes;
    }
    if (bytes > update_bytes_max) return std::nullopt;
  }
  for (const ChangeSet::ChangedObject* change : audience.objects) {
    if (overlaps(change->chunks_after, audience.area)) {
      bytes += frame_bytes_of(*update.add_objects() = with_cells(*change->after, committed_.map().outline));
    } else {
      update.add_removed_objects(raw(change->id));
      bytes += removed_object_bytes;
    }
    if (bytes > update_bytes_max) return std::nullopt;
  }
  return update;
}

bool Broadcaster::prefers_deltas(const Audience& audience, ChangeSet::ChangedChunk& change) {
  const ChangeSet::Deltas& deltas = committed_.deltas(change);
  if (!deltas.tiles.empty() && !audience.reads_deltas) return false;
  if (deltas.corners.size() <= small_deltas_bytes && deltas.tile_bytes <= small_tile_deltas_bytes)
    return true;
  return deltas.corners.size() + deltas.tile_bytes <= committed_.chunk(change.position).bytes;
}

void Broadcaster::work() {
  Viewer& viewer = *queue_.pop();
  viewer.queued = false;
  if (viewer.peer->congested()) return;  // drained() queues the viewer again.

  if (viewer.behind()) {
    send(viewer, next_slice(viewer));
  } else if (viewer.owed_checksums) {
    send_checksums(viewer);
  }
  enqueue(viewer);
}

void Broadcaster::send_checksums(Viewer& viewer) {
  ChunkRect rows = viewer.backlog.area();
  rows.y += viewer.rows_verified;
  rows.height -= viewer.rows_verified;
  std::optional<v1::Checksums> checksums = committed_.checksums(rows);
  if (!checksums) return;
  viewer.owed_checksums = checksums->partial();
  viewer.rows_verified = checksums->partial() ? viewer.rows_verified + checksums->area().height() : 0;
  v1::ServerMessage message;
  *message.mutable_checksums() = std::move(*checksums);
  viewer.peer->send(std::make_shared<Frame>(std::move(message)));
}

v1::Update Broadcaster::next_slice(Viewer& viewer) {
  v1::Update update;
  if (std::exchange(viewer.owed_outline, false))
    *update.mutable_outline() = to_message(committed_.map().outline);

  if (viewer.rest) {
    viewer.rest->write_next(committed_.map(), update);
    if (viewer.rest->done()) viewer.rest.reset();
    return update;
  }

  // A chunk that comes in parts fills its slice, and so is the last in it.
  std::size_t bytes = update.ByteSizeLong();
  for (int looked = 0; looked < slice_chunks_max && bytes < slice_bytes_max && !viewer.backlog.empty();
       ++looked) {
    const auto [position, debt] = viewer.backlog.take_next();
    const EncodedChunk& chunk = committed_.chunk(position);
    if (debt == Backlog::Debt::unless_empty && chunk.bytes == 0) continue;
    *update.add_chunks() = chunk.message;
    bytes += chunk.bytes;
    if (!chunk.rest.done()) viewer.rest = chunk.rest;
  }
  return update;
}

void Broadcaster::send(Viewer& viewer, v1::Update update) {
  if (viewer.peer->congested()) viewer.congested_bytes += frame_overhead_bytes + update.ByteSizeLong();
  update.set_revision(committed_.revision());
  update.set_partial(viewer.behind());
  viewer.peer->send(frame_of(std::move(update)));
}

}  // namespace cotile
