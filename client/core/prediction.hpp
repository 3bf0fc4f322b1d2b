#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "client/core/changes.hpp"
#include "client/core/replica.hpp"
#include "client/core/tracked_map.hpp"
#include "common/map/grid/footprint.hpp"
#include "common/map/map.hpp"
#include "common/map/tools/tile_edit.hpp"

namespace cotile {

// A replica with the client's own pending edits drawn over it. It shares every chunk and object that they do
// not touch, and each call costs only the chunks and objects concerned.
class Prediction {
 public:
  struct Removal {};
  using ObjectEdit = std::variant<Object, ObjectChange, Removal>;

  // The replica must outlive it.
  explicit Prediction(const Replica& replica);

  [[nodiscard]] const Map& map() const { return predicted_.map(); }

  // Each shows in map() at once. Tickets come from the outbox, in rising order.
  void add(std::uint64_t ticket, LayerId layer, const Footprint& footprint);
  void add(std::uint64_t ticket, LayerId layer, const TileEdit& edit);
  void add(std::uint64_t ticket, LayerChunk where, Runs runs);
  void add(std::uint64_t ticket, ObjectId id, ObjectEdit edit);

  // These take effect at the next follow(). An acknowledged edit stays until the replica is complete, because
  // only then is the replica sure to show it.
  void refuse(std::uint64_t ticket) { forget(ticket); }
  void acknowledge(std::uint64_t through_ticket) { acknowledged_ = through_ticket; }

  // Call it after each message from the server, with the result of the replica's take_changes().
  void follow(const Changes& confirmed);

  // What happened to map() since the last call.
  Changes take_changes() { return predicted_.take_changes(); }

 private:
  template <typename Edit>
  using ByTicket = std::map<std::uint64_t, Edit>;

  // What one pending edit touches.
  struct Touched {
    std::vector<LayerChunk> chunks;
    std::vector<ObjectId> objects;
  };

  void forget(std::uint64_t ticket);
  void redraw(LayerChunk where);
  void redraw(ObjectId id);
  void draw(LayerChunk where, Runs runs);
  void draw(ObjectId id, const ObjectEdit& edit);

  const Replica* replica_;
  TrackedMap predicted_;
  ByTicket<Touched> pending_;
  std::map<LayerChunk, ByTicket<std::string>> chunk_edits_;  // As runs.
  std::map<ObjectId, ByTicket<ObjectEdit>> object_edits_;
  std::set<LayerChunk> stale_chunks_;
  std::set<ObjectId> stale_objects_;
  std::uint64_t acknowledged_ = 0;
};

}  // namespace cotile
