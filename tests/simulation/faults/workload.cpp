#include "tests/simulation/faults/workload.hpp"

#include <array>
#include <ranges>
#include <string_view>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/wire/convert.hpp"

namespace cotile::simulation {
namespace {

constexpr std::array<std::string_view, 3> terrains{"w", "s", "g"};
constexpr std::array<std::string_view, 2> runs{"first", "second"};
constexpr std::array<std::string_view, 2> entry_names{"one", "other"};

}  // namespace

v1::Edit Workload::next(const Witness& author, const Story& story, Revision seen) {
  if (author.is_keeper) return keepers_edit(story, seen);
  const int roll = dice_.between(0, 99);
  if (roll < 12) return begin_or_end();
  if (roll < 32) return reversal(seen);
  if (roll < 40 && has_locks_) return lock_or_unlock(author);
  if (roll < 44 && has_resizes_) return resize();
  if (roll < 65 && has_scenery_) return scenery();
  if (roll >= 75 && has_details_) return dice_.one_in(2) ? art() : gameplay_data();
  return stroke(seen);
}

v1::Edit Workload::keepers_edit(const Story& story, Revision seen) {
  const int roll = dice_.between(0, 9);
  if (roll < 4)
    return edit::restore(std::to_string(dice_.between(1, static_cast<int>(story.versions.size()))));
  if (roll < 5) return begin_or_end();
  if (roll < 7) return reversal(seen);
  v1::Edit revert = edit::revert(dice_.one_of(runs));
  revert.mutable_revert()->set_bring_back(dice_.one_in(3));
  return revert;
}

// Fills and conditions cost the room the most, so they are what makes a client a flood.
v1::Edit Workload::stroke(Revision seen) {
  const CellRect cells = any_cells();
  v1::Edit paint = edit::paint(dice_.one_of(terrains), cells);
  if (dice_.one_in(8)) *paint.mutable_paint()->mutable_fill() = to_message(Corner{cells.x, cells.y});
  return dice_.one_in(8) ? edit::unless_changed(paint, cells, seen) : paint;
}

// No two edits give the same x, and none lies on a chunk's edge.
v1::Edit Workload::scenery() {
  const double x = dice_.between(-60, 20) + (1.0 / (2 + positions_++));
  const Pixel at{0, -20};
  if (objects_ == 0 || dice_.one_in(3)) {
    v1::Edit place = new_object(at);
    place.mutable_place()->set_id(static_cast<std::uint64_t>(++objects_));
    place.mutable_place()->set_x(x);
    return place;
  }
  const ObjectId id{static_cast<std::uint64_t>(dice_.between(1, objects_))};
  if (dice_.one_in(4)) return edit::remove(id);
  v1::Edit move = dice_.one_in(3) ? edit::set_property(id, property_key, "1", "object") : edit::move(id, at);
  move.mutable_change_object()->set_x(x);
  if (dice_.one_in(4)) move.mutable_change_object()->set_stacking(v1::ChangeObject::FRONT);
  return move;
}

v1::Edit Workload::new_object(Pixel at) {
  constexpr int side = 40;
  if (dice_.one_in(4)) return edit::place(v1::Object::POLYGON, at, {{0, 0}, {side, 0}, {0, side}});
  v1::Edit place = edit::place("tree", at);
  place.mutable_place()->set_width(side);
  place.mutable_place()->set_height(side);
  if (dice_.one_in(4)) {
    place.mutable_place()->set_shape(v1::Object::TEXT);
    place.mutable_place()->mutable_text()->set_text("sign");
  }
  return place;
}

v1::Edit Workload::art() {
  const int roll = dice_.between(0, 9);
  const ImageId& image = dice_.one_of(images_);
  if (roll < 2) return edit::add_tileset(dice_.one_of(entry_names), image);
  v1::Edit change;
  if (roll < 6) {
    change.mutable_change_tileset()->set_tileset("plain");
    change.mutable_change_tileset()->mutable_grid()->set_image(image);
  } else if (roll < 8) {
    change.mutable_change_sprite()->set_sprite("tree");
    change.mutable_change_sprite()->set_image(image);
  } else {
    change.mutable_change_layer()->set_layer("ground");
    change.mutable_change_layer()->mutable_style()->set_opacity(dice_.between(0, 8) / 8.0);
  }
  return change;
}

v1::Edit Workload::gameplay_data() {
  const int roll = dice_.between(0, 9);
  if (roll < 2) return edit::add_class(dice_.one_of(entry_names), {{"speed", "float", "1.5"}});
  v1::Edit change;
  if (roll < 4) {
    change.mutable_remove_entry()->set_type(std::string(dice_.one_of(entry_names)));
    return change;
  }
  if (roll < 7) change.mutable_change_tile()->set_tile(1);
  v1::DataChange& data = roll < 7 ? *change.mutable_change_tile()->mutable_data()
                                  : *change.mutable_change_data()->mutable_change();
  (*data.mutable_set_properties())[property_key] =
      dice_.one_in(5) ? "no number" : std::to_string(dice_.between(1, 99));
  (*data.mutable_property_types())[property_key] = edit::property_type("int");
  return change;
}

v1::Edit Workload::reversal(Revision seen) {
  const int roll = dice_.between(0, 9);
  if (roll < 5) return edit::undo();
  if (roll < 8) return edit::redo();
  v1::Edit revert =
      edit::revert_gesture(static_cast<GestureId>(dice_.between(1, static_cast<int>(seen) + 2)));
  revert.mutable_revert()->set_bring_back(dice_.one_in(4));
  return revert;
}

v1::Edit Workload::lock_or_unlock(const Witness& author) {
  for (const Answer& answer : std::views::reverse(author.answers)) {
    if (author.deeds.at(answer.number - 1).edit.has_unlock()) break;
    if (answer.lock != LockId{}) return edit::unlock(answer.lock);
  }
  const CellRect cells = any_cells();
  return edit::lock({cells.x, cells.y, 1, 1});
}

v1::Edit Workload::begin_or_end() {
  if (dice_.one_in(3)) return edit::end();
  return dice_.one_in(3) ? edit::begin() : edit::begin(dice_.one_of(runs));
}

v1::Edit Workload::resize() {
  const int left = dice_.between(greatest_bounds.x, least_bounds.x);
  const int right = dice_.between(least_bounds.right(), greatest_bounds.right());
  return edit::resize({left, left, right - left, right - left});
}

CellRect Workload::any_cells() {
  const CellRect cells{dice_.between(-4, 2), dice_.between(-4, 2), dice_.between(1, 5), dice_.between(1, 5)};
  return intersection(cells, least_bounds);
}

}  // namespace cotile::simulation
