#pragma once

// Makes a large map or image in many transactions, so that it either appears whole or leaves nothing.

#include <cstdint>

#include "server/store/maps/garbage.hpp"
#include "server/store/maps/pages.hpp"
#include "server/store/maps/slices.hpp"
#include "server/store/records.hpp"

namespace cotile {

// Rows that nothing can find yet. Until finish() they are listed as garbage that falls due a while after the
// last write, so a crash leaks nothing. They are deleted at once if this is destroyed unfinished.
class Staging {
 public:
  // For a map, it adds an empty one without a name.
  Staging(WriteToStore write, Garbage::Kind kind);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  [[nodiscard]] std::int64_t id() const { return rows_.id; }
  [[nodiscard]] MapId map() const { return MapId{rows_.id}; }

  // For all writes to the staged rows. It throws Refused if they have been collected as garbage.
  [[nodiscard]] WriteToStore write() const;

  // `publish` makes the rows visible, in the last transaction.
  void finish(const StoreChange& publish);

 private:
  WriteToStore write_;
  Garbage rows_;
  bool is_finished_ = false;
};

// Adds a checkpoint's states, logs, gestures and reaches to a staged map, in slices. A log may come in
// several blocks, if each but the last has `slice_bytes`: a slice has room for only one block of an entity.
void stage_checkpoint(const Staging& staging, Revision revision, stored::Checkpoint checkpoint);

}  // namespace cotile
