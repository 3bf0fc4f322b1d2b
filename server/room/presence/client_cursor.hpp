#pragma once

#include <cstdint>
#include <optional>

#include "common/map/projection.hpp"
#include "cotile/v1/socket.pb.h"
#include "server/room/session/inbound_message.hpp"

namespace cotile {

using VisitorId = std::uint32_t;

// In cells. Every number is finite, whatever the client sent.
struct ClientCursor {
  struct Spot {
    float x = 0;
    float y = 0;

    friend bool operator==(Spot, Spot) = default;
  };

  struct Viewport {
    Spot top_left;
    float width = 0;
    float height = 0;

    friend bool operator==(Viewport, Viewport) = default;
  };

  std::optional<Spot> cursor;
  std::optional<Viewport> viewport;

  [[nodiscard]] bool known() const { return cursor || viewport; }
  [[nodiscard]] bool touches(Viewport view) const;

  friend bool operator==(const ClientCursor&, const ClientCursor&) = default;
};

// A cursor or a viewport that makes no sense counts as absent.
ClientCursor cursor_of(const v1::Presence& presence);

// Where the last stroke or placement among the edits lies, if there is one.
std::optional<ClientCursor::Spot> last_spot_of(const InboundMessage& edits, const Outline& outline);

v1::Whereabouts to_message(VisitorId visitor, const ClientCursor& cursor);

}  // namespace cotile
