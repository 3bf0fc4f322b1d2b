#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cotile/v1/socket.pb.h"
#include "server/store/records.hpp"

namespace cotile {

// Clients choose their own ids, so the member is part of the key: nobody can take over another's client.
struct ClientKey {
  MemberId member = 0;
  std::string client;

  friend auto operator<=>(const ClientKey&, const ClientKey&) = default;
};

// How far one client has come with its numbered edits. The record is committed together with the effects of
// the edits that it counts, which is what makes each of them happen exactly once.
struct ClientSequence {
  stored::Ledger record;              // The newest state, which may be ahead of the disk.
  std::uint64_t taken_through = 0;    // The last edit that a commit has taken.
  std::uint64_t durable_through = 0;  // The last edit that is on disk.
  std::uint64_t last_used = 0;        // When it last answered an edit, counting the edits of all clients.
  std::size_t outcome_bytes = 0;      // The size of the outcomes in the record.
  bool connected = false;
  bool checkpointed = true;  // The last checkpoint has all of it.

  // The durable answers to the edits after `after`.
  [[nodiscard]] v1::Ack ack(std::uint64_t after) const;
};

// The sequences that are in use, or that are newer than the last checkpoint. The rest stay in the store.
class ClientSequences {
 public:
  using Acks = std::vector<std::pair<ClientKey, v1::Ack>>;

  // Replays the journal.
  explicit ClientSequences(const StoredMap& stored);

  // Null if it has to be read from the store.
  ClientSequence* find(const ClientKey& key);
  // A pinned sequence is not dropped from memory. Pin one while it is being read from the store, or the read
  // could bring back an older record.
  void pin(const ClientKey& key) { pinned_.insert(key); }
  void unpin(const ClientKey& key) { pinned_.erase(pinned_.find(key)); }
  // Installs the record that the store had, unless a newer one has appeared meanwhile.
  ClientSequence& adopt(const ClientKey& key, std::optional<stored::Ledger> saved);
  void release(const ClientKey& key);

  // Answers the client's next edit, which uses up its number.
  void answer(ClientSequence& sequence, std::optional<v1::Outcome> outcome);
  // Apart from answer(), since an atomic addition for each edit would cost 1% of a busy room.
  void update_metrics();

  // Ends the chosen open gestures: their clients' next edits start new ones, even before an End.
  void close_gestures(const std::function<bool(GestureId)>& should_close);
  // Closes the oldest gestures that disconnected clients have left open, so that they cannot pile up.
  void close_abandoned_gestures();
  [[nodiscard]] std::set<GestureId> open_gestures() const;

  [[nodiscard]] bool has_fresh() const { return !fresh_.empty(); }
  // The journal holds so many outcomes that a checkpoint would free space.
  [[nodiscard]] bool wants_checkpoint() const;
  void take(stored::Batch& batch);
  void take(stored::Checkpoint& checkpoint);
  // Call it once what was taken is on disk.
  Acks committed();

 private:
  ClientSequence& sequence_of(const ClientKey& key);
  void take_fresh();
  [[nodiscard]] bool droppable(const ClientSequence& sequence) const;

  std::map<ClientKey, ClientSequence> sequences_;
  std::multiset<ClientKey> pinned_;
  std::vector<ClientSequence*> fresh_;
  std::vector<ClientSequence*> taken_;
  std::uint64_t edits_ = 0;
  std::uint64_t uncounted_edits_ = 0;
  std::size_t journal_bytes_ = 0;
  bool checkpointing_ = false;  // A checkpoint is under way, so the store's records may be out of date.
};

}  // namespace cotile
