#include "server/room/presence/client_cursor.hpp"

#include <cmath>

#include "common/edits/kinds/table.hpp"
#include "common/map/core/limits.hpp"

namespace cotile {
namespace {

using Spot = ClientCursor::Spot;
using Viewport = ClientCursor::Viewport;

// The bound is wider than any map, as a zoomed-out view shows more than the map. False for NaN.
bool is_within_reach(double cells) {
  return std::abs(cells) <= 8.0 * coordinate_max;
}

std::optional<Spot> spot_at(double x, double y) {
  if (!is_within_reach(x) || !is_within_reach(y)) return std::nullopt;
  return Spot{static_cast<float>(x), static_cast<float>(y)};
}

std::optional<Viewport> viewport_of(const v1::Viewport& view) {
  const auto is_length = [](float cells) { return cells > 0 && is_within_reach(cells); };
  const std::optional<Spot> top_left = spot_at(view.x(), view.y());
  if (!top_left || !is_length(view.width()) || !is_length(view.height())) return std::nullopt;
  return Viewport{*top_left, view.width(), view.height()};
}

bool touch(Viewport a, Viewport b) {
  return a.top_left.x <= b.top_left.x + b.width && b.top_left.x <= a.top_left.x + a.width &&
         a.top_left.y <= b.top_left.y + b.height && b.top_left.y <= a.top_left.y + a.height;
}

}  // namespace

bool ClientCursor::touches(Viewport view) const {
  return (cursor && touch({.top_left = *cursor}, view)) || (viewport && touch(*viewport, view));
}

ClientCursor cursor_of(const v1::Presence& presence) {
  ClientCursor cursor{.viewport = viewport_of(presence.viewport())};
  if (presence.has_cursor()) cursor.cursor = spot_at(presence.cursor().x(), presence.cursor().y());
  return cursor;
}

std::optional<Spot> last_spot_of(const InboundMessage& edits, const Outline& outline) {
  for (int index = edits.edit_count() - 1; index >= 0; --index) {
    const v1::Edit& edit = edits.edit(index);
    const auto position_of = kind_of(edit).position;
    const std::optional<ExactPoint> position =
        position_of == nullptr ? std::nullopt : position_of(edit, outline);
    if (!position) continue;
    if (const std::optional<Spot> spot = spot_at(position->x, position->y)) return spot;
  }
  return std::nullopt;
}

v1::Whereabouts to_message(VisitorId visitor, const ClientCursor& cursor) {
  v1::Whereabouts message;
  message.set_visitor(visitor);
  if (cursor.cursor) {
    message.mutable_cursor()->set_x(cursor.cursor->x);
    message.mutable_cursor()->set_y(cursor.cursor->y);
  }
  if (cursor.viewport) {
    v1::Viewport& view = *message.mutable_viewport();
    view.set_x(cursor.viewport->top_left.x);
    view.set_y(cursor.viewport->top_left.y);
    view.set_width(cursor.viewport->width);
    view.set_height(cursor.viewport->height);
  }
  return message;
}

}  // namespace cotile
