#pragma once

// Everything that a room asks of the store, other than commits. The room hands out a StoreRequest, a reading
// thread passes it to execute(), and the StoreReply goes back to the room.

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "server/history/queries/condition.hpp"
#include "server/history/undo/plan.hpp"
#include "server/store/maps/projects.hpp"

namespace cotile {

// For a client that is joining: how far it had come with its numbered edits.
struct ReadSequence {
  MemberId member = 0;
  std::string client;
};
struct SequenceReply {
  ReadSequence asked;
  std::optional<stored::Ledger> sequence;
};

// What the map's library has that is newer than this. The reply is LibraryNews.
struct ReadLibrary {
  MapId project{};
  std::int64_t followed = 0;
};

// For an edit that cannot be decided from memory alone. Each `record` says whose edit it is.
struct CheckEdit {
  v1::Member member;
  std::optional<Condition> condition;
  std::vector<ImageId> images;
  bool changes_library = false;
  // Set if it may take art from a project. Given the stored outline, it resolves the edit into its change.
  std::function<stored::OutlineRecord(const Contents&, const ImageSizes&)> library_change;
};
struct PlanReversal {
  stored::LongEdit record;
  v1::Member member;
  ReversalTarget target;
};
struct PlanRestore {
  stored::LongEdit record;
  v1::Restore restore;
  std::optional<Condition> condition;
};
struct PlanAgain {
  stored::LongEdit record;  // Of a plan that is out of date.
};
struct EditChecked {
  ImageSizes images;
};
struct EditPlanned {
  SharedPlan plan;
  std::shared_ptr<Part> first;
};
using EditReply = std::variant<EditChecked, EditPlanned, v1::Refusal>;

// For the long edit that is under way, or that was when the map was last open.
struct ReadPart {
  SharedPlan plan;
  std::size_t first_step = 0;
};
struct ResumeLongEdit {
  stored::LongEdit record;
  Entity last_done;
};
struct PartReply {
  SharedPlan plan;
  std::shared_ptr<Part> part;
  std::optional<v1::Refusal> refusal;      // If set, there is no part.
  std::optional<stored::Ledger> sequence;  // The ledger of the edit's client. Set only for ResumeLongEdit.
};

using StoreQuery = std::variant<ReadSequence, ReadLibrary, CheckEdit, PlanReversal, PlanRestore, PlanAgain,
                                ReadPart, ResumeLongEdit>;

struct StoreRequest {
  MapId map{};
  std::size_t part_size = 0;  // As in RoomLimits.
  StoreQuery query;
};

using StoreReply = std::variant<SequenceReply, LibraryNews, EditReply, PartReply>;

// Reads in one transaction, and blocks. If it throws, the room must be closed.
StoreReply execute(Database& database, const StoreRequest& request);

}  // namespace cotile
