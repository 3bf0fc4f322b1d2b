#pragma once

#include <utility>
#include <vector>

#include "tests/simulation/faults/dice.hpp"
#include "tests/simulation/faults/story.hpp"

namespace cotile::simulation {

// Chooses edits without looking at the map, so that many are refused and many collide.
class Workload {
 public:
  // Each image holds a different number of columns of tiles.
  Workload(Dice& dice, std::vector<ImageId> images) : dice_(dice), images_(std::move(images)) {}

  v1::Edit next(const Witness& author, const Story& story, Revision seen);

 private:
  v1::Edit keepers_edit(const Story& story, Revision seen);
  v1::Edit stroke(Revision seen);
  v1::Edit scenery();
  v1::Edit new_object(Pixel at);
  v1::Edit art();
  v1::Edit gameplay_data();
  v1::Edit reversal(Revision seen);
  v1::Edit lock_or_unlock(const Witness& author);
  v1::Edit begin_or_end();
  v1::Edit resize();
  CellRect any_cells();

  Dice& dice_;
  std::vector<ImageId> images_;
  // Each seed leaves out some kinds of edit, so that the rest meet more often.
  bool has_locks_ = dice_.one_in(3);
  bool has_resizes_ = dice_.one_in(2);
  bool has_scenery_ = !dice_.one_in(3);
  bool has_details_ = dice_.one_in(2);
  int objects_ = 0;
  int positions_ = 0;
};

}  // namespace cotile::simulation
