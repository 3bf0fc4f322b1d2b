// Placing, changing and removing one object.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

#include "common/edits/data/value_checks.hpp"
#include "common/edits/entities/lock_checks.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/map/core/limits.hpp"
#include "common/map/projection.hpp"
#include "common/map/tools/locks.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/interpret.hpp"

namespace cotile {
namespace {

using v1::Refusal;

void check_finite(std::string_view field, double value) {
  if (!std::isfinite(value)) {
    throw Refused(Refusal::INVALID, "An object's {} cannot be {}. Give a finite number.", field, value);
  }
}

void check_side(std::string_view field, double pixels) {
  check_finite(field, pixels);
  if (pixels < 0 || pixels > object_side_max) {
    throw Refused(pixels < 0 ? Refusal::INVALID : Refusal::TOO_LARGE,
                  "An object's {} cannot be {}. Give 0 to {} pixels.", field, pixels, object_side_max);
  }
}

void check_shape(const Object& object) {
  if (object.shape > ObjectShape::text) {
    throw Refused(Refusal::INVALID,
                  "There is no object shape {}. Use RECTANGLE, ELLIPSE, POINT, POLYGON, POLYLINE or TEXT.",
                  raw(object.shape));
  }
  const bool has_points = object.shape == ObjectShape::polygon || object.shape == ObjectShape::polyline;
  if (has_points == object.points.empty())
    throw Refused(Refusal::INVALID, "A polygon or a polyline needs points, and no other object has any.");
  if (object.points.size() > polygon_points_max) {
    throw Refused(Refusal::TOO_LARGE, "The object has {} points, and may have {}. Split it.",
                  object.points.size(), polygon_points_max);
  }
  for (const auto [x, y] : object.points) {
    if (std::abs(x) <= object_side_max && std::abs(y) <= object_side_max) continue;
    throw Refused(Refusal::INVALID, "The point {},{} is too far from its object. Keep it within {} pixels.",
                  x, y, object_side_max);
  }
  if ((object.shape == ObjectShape::text) == object.text.empty())
    throw Refused(Refusal::INVALID, "Only an object of the shape TEXT has a text.");
}

void check_text(const ObjectText& text) {
  if (text.size < 0 || text.size > tile_side_max)
    throw Refused(Refusal::INVALID, "A text's size cannot be {}. Give 1 to {} pixels.", text.size,
                  tile_side_max);
  if (!is_color(text.color))
    throw Refused(Refusal::INVALID, "{} is not a colour. Give #rrggbb or #aarrggbb.", quote(text.color));
}

// Only the objects that it overlaps matter, and those are quick to find.
std::int32_t z_for(v1::ChangeObject::Stacking stacking, const Object& object, const Map& map) {
  constexpr std::int32_t z_max = 1'000'000'000;
  std::int32_t z = object.z;
  map.scenery.for_each_touching(extent_of(object), [&](const Object& other) {
    if (other.layer != object.layer || other.id == object.id) return;
    const std::int32_t near = std::clamp(other.z, -z_max, z_max);
    z = stacking == v1::ChangeObject::FRONT ? std::max(z, near + 1) : std::min(z, near - 1);
  });
  return z;
}

// Of two objects with one bottom edge, the newer is drawn on top.
std::uint32_t order_for(Revision revision) {
  constexpr std::uint32_t count = std::numeric_limits<std::uint32_t>::max() - first_placed_order;
  return first_placed_order + static_cast<std::uint32_t>(revision % count);
}

void check_on_map(const Object& object, const Outline& outline) {
  if (!is_on_map(object, outline)) {
    const PixelRect pixels = pixels_of(outline.bounds, outline);
    throw Refused(
        Refusal::OUT_OF_BOUNDS,
        "An object at {},{} lies outside the map, whose pixels run from {},{} to {},{}. Move it inside.",
        object.x, object.y, pixels.x, pixels.y, pixels.right() - 1, pixels.bottom() - 1);
  }
}

void check_look(const v1::Place& place, const Outline& outline) {
  if (place.has_sprite()) {
    sprite_named(outline, place.sprite());
  } else if (place.has_tile()) {
    check_tile(outline, Tile{place.tile()});
  } else if (!place.has_shape()) {
    throw Refused(Refusal::INVALID, R"(There is nothing to place. Give "sprite" or "shape".)");
  }
}

// Revisions never repeat, so neither do these ids. The high bit keeps them apart from ids that people count
// up.
ObjectId unused_object_id(const Contents& contents, Revision revision) {
  constexpr std::uint64_t stride = std::uint64_t{1} << 48U;
  std::uint64_t id = stride + revision;
  while (contents.has_used(ObjectId{id})) id += stride;
  return ObjectId{id};
}

bool is_spared(const Proposal& proposal, const Object& object) {
  return proposal.spare && proposal.contents.manual_edits().includes(object.id);
}

bool lands_on_spared(const Proposal& proposal, const Object& object) {
  return proposal.spare && proposal.contents.manual_edits().lies_under(object, proposal.contents.map());
}

Resolution object_spared() {
  return {.outcome = notice("The object was spared: a person placed it or changed it last.")};
}

Resolution place_spared() {
  return {.outcome = notice("That place was spared: the object would lie on what people made.")};
}

}  // namespace

bool is_on_map(const Object& object, const Outline& outline) {
  return overlaps(extent_of(object), pixels_of(outline.bounds, outline)) &&
         overlaps(cells_touching(object, outline), outline.bounds);
}

void check_values(const Object& object) {
  check_finite("x", object.x);
  check_finite("y", object.y);
  check_finite("rotation", object.rotation);
  check_side("width", object.width);
  check_side("height", object.height);

  check_shape(object);

  std::size_t bytes = object.name.size();
  for (const ObjectText& text : object.text) {
    check_text(text);
    bytes += text.text.size() + text.font.size() + text.align.size() + text.vertical_align.size();
  }
  check_data(object.data(), "The object's name and properties", bytes);
}

Object resolve_place(const Map& map, const v1::Place& place) {
  layer_named(map.outline, place.layer(), LayerKind::scenery);
  check_look(place, map.outline);
  Object object = object_of(place, map.outline).value();
  check_values(object);
  check_on_map(object, map.outline);
  if (map.scenery.find(object.id)) {
    throw Refused(Refusal::ALREADY_EXISTS,
                  "The object id {} is in use. Choose another at random, or leave it out.", place.id());
  }
  return object;
}

Object resolve_change(const Map& map, const v1::ChangeObject& change) {
  const Object& before = object_with_id(map, ObjectId{change.id()});
  Object after = changed(before, from_message(change));
  if (change.has_layer()) layer_named(map.outline, fmt::format("#{}", change.layer()), LayerKind::scenery);
  check_values(after);
  // An object that an import or a resize left outside the map can be changed there, and dragged back in.
  if (is_on_map(before, map.outline)) check_on_map(after, map.outline);
  return after;
}

const Object& object_with_id(const Map& map, ObjectId id) {
  const auto found = map.scenery.objects().find(id);
  if (found == map.scenery.objects().end() || map.outline.find(found->second->layer) == nullptr) {
    throw Refused(Refusal::NOT_FOUND,
                  "There is no object {}. Check the id: someone may have removed it or its layer.", raw(id))
        .or_plainly("That object is gone. Someone may have removed it or its layer.");
  }
  return *found->second;
}

Resolution place_object(const Proposal& proposal) {
  const Contents& contents = proposal.contents;
  Object object = resolve_place(contents.map(), proposal.edit.place());
  if (contents.was_removed(object.id)) {
    throw Refused(
        Refusal::ALREADY_EXISTS,
        "The id {} was that of an object that has been removed. Choose another at random, or leave it out.",
        raw(object.id));
  }
  const Outline& outline = contents.map().outline;
  const DataChange data{with_class_of_tile(outline, object).class_name, object.properties,
                        object.property_types};
  DataChange checked = completed(outline, {}, data, proposal.settings.where);
  checked.class_name = object.class_name;
  object.set_data(changed(CustomData{}, checked));
  object.order = order_for(proposal.revision);
  if (lands_on_spared(proposal, object)) return place_spared();

  Resolution resolution;
  if (object.id == ObjectId{}) {
    object.id = unused_object_id(contents, proposal.revision);
    resolution.outcome.emplace().set_object(raw(object.id));
  }
  add_placing(resolution, object, outline);
  return resolution;
}

Resolution change_object(const Proposal& proposal) {
  const Map& map = proposal.contents.map();
  v1::ChangeObject change = proposal.edit.change_object();
  const Object& before = object_with_id(map, ObjectId{change.id()});
  if (is_spared(proposal, before)) return object_spared();
  put_data_change(completed(map.outline, with_class_of_tile(map.outline, before), data_change_in(change),
                            proposal.settings.where),
                  change);
  Object after = resolve_change(map, change);
  if (change.stacking() != v1::ChangeObject::STAY) {
    after.z = z_for(change.stacking(), after, map);
    change.set_z(after.z);
    change.clear_stacking();
  }
  // A write names only the layer that the object ends on.
  if (const Lock* lock =
          after.layer != before.layer ? lock_on(before, map.outline, proposal.member.id()) : nullptr)
    throw locked_by(*lock);
  if (extent_of(after) != extent_of(before) && lands_on_spared(proposal, after)) return place_spared();

  Resolution resolution;
  add_change(resolution, change, before, after, map.outline);
  return resolution;
}

Resolution remove_object(const Proposal& proposal) {
  const Map& map = proposal.contents.map();
  const Object& object = object_with_id(map, ObjectId{proposal.edit.remove_object().id()});
  if (is_spared(proposal, object)) return object_spared();

  Resolution resolution;
  add_removal(resolution, object, map.outline);
  return resolution;
}

}  // namespace cotile
