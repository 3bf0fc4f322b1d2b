#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/base/fair_queue.hpp"
#include "server/limits/limits.hpp"
#include "server/room/broadcast/area_index.hpp"
#include "server/room/broadcast/backlog.hpp"
#include "server/room/broadcast/chunk_parts.hpp"
#include "server/room/broadcast/committed_state.hpp"
#include "server/room/session/peer.hpp"

namespace cotile {

// Keeps each peer's replica up to date, by sending what changed in the area that it subscribed to. Peers that
// keep up share one frame for each distinct area. For a peer that falls behind, it notes which chunks are
// owed, and sends their newest state once the peer can take them.
class Broadcaster {
 public:
  Broadcaster(CommittedState& committed, const Limits& limits) : committed_(committed), limits_(limits) {}

  // The peer has just been sent the outline.
  void add(Peer& peer, MemberId member);
  void remove(Peer& peer);

  // Throws Refused if it takes in too much of the map.
  void subscribe(Peer& peer, const v1::Subscribe& request);
  void verify(Peer& peer);
  void resend(Peer& peer, const v1::Resend& request);
  void drained(Peer& peer);

  // Whether the peer is still owed part of the committed map.
  [[nodiscard]] bool behind(Peer& peer) const { return viewers_.at(&peer).behind(); }

  void publish(ChangeSet& changes);
  // After the map has grown: the peers whose subscriptions now exceed the limit, and what to tell each.
  [[nodiscard]] std::vector<std::pair<Peer*, Refused>> outgrown() const;
  // To every peer, wherever it looks.
  void broadcast(const SharedFrame& frame) const;

  // Sends one peer one slice of what it is owed.
  [[nodiscard]] bool has_work() const { return queue_.can_start(); }
  void work();

 private:
  struct Viewer {
    Peer* peer = nullptr;
    MemberId member = 0;
    ChunkRect requested;
    std::int32_t beyond_bounds = 0;
    Backlog backlog;  // Its area is the part of the requested one that lies on the map.
    // The remaining parts of a large chunk whose first part it has been sent.
    std::optional<ChunkParts> rest;
    std::size_t congested_bytes = 0;  // What it has been sent since it became congested.
    // The rows of chunks whose checksums it has been sent, if those take several frames.
    std::int32_t rows_verified = 0;
    bool owed_outline = false;
    bool owed_checksums = false;
    bool queued = false;

    [[nodiscard]] bool behind() const { return owed_outline || rest || !backlog.empty(); }
    [[nodiscard]] bool takes_changes() const;
  };

  // The viewers that are sent the same updates, and the changes there that they are about to be sent.
  struct Audience {
    ChunkRect area;
    bool reads_deltas = false;
    std::vector<Viewer*> viewers;
    const v1::Update* outline = nullptr;
    std::vector<ChangeSet::ChangedChunk*> chunks;
    std::vector<const ChangeSet::ChangedObject*> objects;

    [[nodiscard]] bool has_news() const { return outline != nullptr || !chunks.empty() || !objects.empty(); }
  };

  [[nodiscard]] ChunkRect on_map(ChunkRect requested, std::int32_t beyond_bounds) const;
  [[nodiscard]] std::optional<Refused> refusal_of(ChunkRect area) const;

  void join_audience(Viewer& viewer);
  void leave_audience(Viewer& viewer);
  void refit(Viewer& viewer);
  void enqueue(Viewer& viewer);

  void owe_for_outline(bool uncovered);
  std::vector<Audience*> share_out(ChangeSet& changes);
  void tell(const Audience& audience);
  void owe(Viewer& viewer, const Audience& audience);
  // Nothing if it would be too large.
  std::optional<v1::Update> update_for(const Audience& audience, const Backlog& owed);
  bool prefers_deltas(const Audience& audience, ChangeSet::ChangedChunk& change);
  v1::Update next_slice(Viewer& viewer);
  void send_checksums(Viewer& viewer);
  void send(Viewer& viewer, v1::Update update);

  CommittedState& committed_;
  const Limits& limits_;
  std::unordered_map<Peer*, Viewer> viewers_;
  std::map<std::pair<ChunkRect, bool>, Audience> audiences_;  // By `area` and `reads_deltas`.
  AreaIndex<Audience*> index_;
  FairQueue<Viewer*> queue_;
};

}  // namespace cotile
