#pragma once

// Dabs are the edits that a Pack shortens.

#include <cstdint>

#include "cotile/v1/edit.pb.h"

namespace cotile {

// The stroke, if the edit is a dab: a brush that paints or erases at one point. Otherwise null.
inline const v1::Stroke* dab_in(const v1::Edit& edit) {
  if ((!edit.has_paint() && !edit.has_erase()) || edit.has_unless_changed()) return nullptr;
  const v1::Stroke& stroke = edit.has_paint() ? edit.paint() : edit.erase();
  return (stroke.has_cell() || stroke.has_corner()) && !stroke.has_to() ? &stroke : nullptr;
}

inline const v1::Point& point_of(const v1::Stroke& dab) {
  return dab.has_cell() ? dab.cell() : dab.corner();
}

// It leaves any other edit as it is.
inline void move_dab(v1::Edit& edit, std::int32_t x, std::int32_t y) {
  if (dab_in(edit) == nullptr) return;
  v1::Stroke& dab = edit.has_paint() ? *edit.mutable_paint() : *edit.mutable_erase();
  v1::Point& point = dab.has_cell() ? *dab.mutable_cell() : *dab.mutable_corner();
  point.set_x(x);
  point.set_y(y);
}

// Whether both are dabs, and differ in nothing but their points.
inline bool are_like_dabs(const v1::Edit& one, const v1::Edit& other) {
  const v1::Stroke* a = dab_in(one);
  const v1::Stroke* b = dab_in(other);
  return a != nullptr && b != nullptr && one.action_case() == other.action_case() &&
         a->place_case() == b->place_case() && a->has_size() == b->has_size() && a->size() == b->size() &&
         a->shape() == b->shape() && a->terrain() == b->terrain() && a->layer() == b->layer();
}

}  // namespace cotile
