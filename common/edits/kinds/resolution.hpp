#pragma once

// An edit is resolved once, against the map's bounds, locks and contents, into writes that can be replayed
// without any of those. Resolving changes nothing. It throws Refused if the edit is wrong or not allowed.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/edits/edits.hpp"
#include "common/edits/entities/contents.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/tools/tile_edit.hpp"
#include "common/wire/refused.hpp"

namespace cotile {

// What is the same for all edits of one map.
struct EditSettings {
  std::string epoch;               // By which the map recognizes fragments that were copied from it.
  std::string where = "this map";  // Names the map in a refusal.
  bool is_library = false;
  std::int64_t corners_max = edit_corners_max;
  // An object's extras are Tiled's XML. The server supplies these, so that bots need not link an XML parser.
  std::optional<std::string> (*fault_in_extras)(const std::string& extras) = nullptr;
  void (*replace_references)(Object& object, const std::function<ObjectId(ObjectId)>& replacement) = nullptr;
};

using ImageSizes = std::map<ImageId, PixelSize>;

// An edit, with all that it is resolved against.
struct Proposal {
  const v1::Edit& edit;
  const v1::Member& member;
  const Contents& contents;
  const EditSettings& settings;
  Revision revision = 0;     // The one that it gets if it is accepted.
  bool spare = false;        // It is in a run that leaves alone what people made by hand.
  const ImageSizes& images;  // Those that it names.
};

struct Write {
  Entity entity;
  std::string payload;
};

struct Resolution {
  std::vector<Write> writes;  // The outline's come first. There are none if everything was spared.
  std::uint32_t edits = 1;    // More for a batch of dabs.
  std::int64_t corners = 0;
  bool corner_limit_checked = false;  // A paste checks it for each layer, and not for the sum above.
  std::int64_t new_objects = 0;
  std::optional<v1::Outcome> outcome;
  // Set if the writes use just this layer and terrain. Strokes are many, and it saves reading theirs back.
  std::optional<std::pair<LayerId, TerrainId>> only_use;
};

// An edit covers more corners than are allowed. The server catches this, and names its own limit and flag
// between the same two sentences.
class TooManyCorners : public Refused {
 public:
  explicit TooManyCorners(std::string cause, std::string remedy = "Send it in parts.")
      : Refused(v1::Refusal::TOO_LARGE, "{} One edit may cover {} corners. {}", cause, edit_corners_max,
                remedy),
        cause_(std::move(cause)),
        remedy_(std::move(remedy)) {}

  [[nodiscard]] const std::string& cause() const { return cause_; }
  [[nodiscard]] const std::string& remedy() const { return remedy_; }

 private:
  std::string cause_;
  std::string remedy_;
};

void check_corner_count(const EditSettings& settings, std::int64_t corners);

// Takes out what people made by hand. Returns whether there was any.
bool spare_manual_edits(TileWrite& write, const ManualEditMask& manual_edits);

void add_writes(Resolution& resolution, const CornerWrite& write);
void add_writes(Resolution& resolution, const TileWrite& write, const Map& map);
// Also takes away the plain tiles or cell terrains that the write replaces.
void add_with_displaced(Resolution& resolution, const TileWrite& write, const Map& map, MemberId member);
// The same, for terrain on either grid.
void add_painting(Resolution& resolution, CornerWrite write, const Map& map, MemberId member);
void add_placing(Resolution& resolution, const Object& object, const Outline& outline);
void add_change(Resolution& resolution, const v1::ChangeObject& change, const Object& before,
                const Object& after, const Outline& outline);
void add_removal(Resolution& resolution, const Object& object, const Outline& outline);

// The first of `count` unused ids in a row: `wanted`, or the server's choice if that is 0.
std::uint64_t first_new_id(const Proposal& proposal, std::uint64_t wanted, std::size_t count);

// Throws Refused if the outline would be invalid, or another member's lock forbids the change. Returns
// whether it takes art away, in which case the caller must check that the map does not use that.
bool add_outline_change(Resolution& resolution, const stored::OutlineRecord& change, const Contents& contents,
                        MemberId member);
Outline outline_after(const stored::OutlineRecord& change, const Contents& contents);

// Throws Refused if a write reaches into another member's lock.
void check_outside_locks(const Resolution& resolution, const Outline& outline, MemberId member);

// For an edit that succeeds and writes nothing. It still becomes a gesture, so that an undo takes back this
// edit and not the one before.
Write empty_write();

v1::Outcome notice(std::string text);
// The notice for an edit that a lock has trimmed.
std::string left_out_by(const Lock& lock);

// Refuses the edit if it is sent to a library, which has no such thing as `what`.
void require_map(const Proposal& proposal, std::string_view what);

}  // namespace cotile
