#pragma once

#include "common/edits/kinds/resolution.hpp"

namespace cotile {

// The writes that turn the contents into `wanted`, sorted by entity, with at most one for each. `art_change`
// must lead to the art that `wanted` has. Throws Refused if the result is no valid map, or a lock is in the
// way.
Resolution writes_towards(const Map& wanted, Contents contents, stored::OutlineRecord art_change,
                          MemberId member);

// Throws Refused if the map shows a tile or a terrain that its art does not have.
void check_merged_art(const Map& map, const stored::OutlineRecord& record);

// The writes that would take these back, on the layers that `contents` has.
std::vector<Write> reverse_writes(const std::vector<Write>& writes, const Contents& contents,
                                  MemberId member);

}  // namespace cotile
