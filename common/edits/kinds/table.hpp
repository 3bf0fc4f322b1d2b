#pragma once

// The table of the kinds of edit. Each action in edit.proto has a row in table.cpp.

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "common/edits/kinds/resolution.hpp"
#include "common/edits/rights.hpp"
#include "common/map/projection.hpp"

namespace cotile {

// The handlers of kinds that write to the map, as part of a gesture. Each applies locks and sparing its own
// way.

// Other members' locks trim the corners, and so does sparing. Bots predict the result.
struct SetsCorners {
  CornerWrite (*resolve)(const Map&, const v1::Edit&);
};
// The same, for an edit that also sets or removes plain tiles.
struct SetsTiles {
  TileWrite (*resolve)(const Map&, const v1::Edit&);
};
// A lock on anything that it touches refuses it whole. The function does the sparing.
struct ChangesObjects {
  Resolution (*resolve)(const Proposal&);
};
// It is refused if it would hide, remove or change what another member has locked.
struct ChangesOutline {
  stored::OutlineRecord (*resolve)(const Proposal&);
};
// The function applies locks and sparing itself.
struct ResolvesItself {
  Resolution (*resolve)(const Proposal&);
};
using Writes = std::variant<SetsCorners, SetsTiles, ChangesObjects, ChangesOutline, ResolvesItself>;

// The handlers of the other kinds, which the room carries out.

// Its writes belong to no gesture, so nothing undoes them.
struct ChangesLocks {
  Resolution (*resolve)(const Proposal&);
};
struct BeginsGroup {};
struct EndsGroup {};
// These two are planned from the stored history, and a lock in their way refuses them whole.
using ReversalTarget = std::variant<v1::Undo, v1::Redo, v1::Revert>;
struct Reverses {
  ReversalTarget (*target)(const v1::Edit&);
};
struct Restores {};

// Roughly what deciding an edit costs a room, in small strokes. Rooms share out their time by it.
namespace edit_cost {
inline constexpr std::int64_t stroke = 1;
inline constexpr std::int64_t usual = 40;  // An object has rows of its own in the store.
inline constexpr std::int64_t search =
    4'096;  // A fill, paste or condition may search far, and then be refused.
}  // namespace edit_cost

// In a project, a change to the library reaches every map. If it may take art away, none of them may be using
// that.
enum class LibraryEffect : std::uint8_t { none, keeps_art, may_take_art };

struct EditKind {
  std::variant<Writes, ChangesLocks, BeginsGroup, EndsGroup, Reverses, Restores> handler;
  // How history's summary of a gesture that starts with it begins. Empty if it starts none.
  std::string_view words;
  Right right = Right::edit;
  bool takes_condition = true;
  bool allowed_while_sparing = true;
  std::int64_t cost = edit_cost::usual;
  LibraryEffect library = LibraryEffect::none;
  // The uploaded images that it names. The room reads their sizes from the store first.
  std::vector<ImageId> (*images)(const v1::Edit&) = nullptr;
  // Where it is made, in cells. Teammates see a client there if it reports no cursor.
  std::optional<ExactPoint> (*position)(const v1::Edit&, const Outline&) = nullptr;
};

EditKind kind_of(const v1::Edit& edit);

// Throws Refused.
Resolution resolve(const Writes& handler, const Proposal& proposal);

}  // namespace cotile
