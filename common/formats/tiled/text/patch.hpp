#pragma once

#include <functional>

#include "common/formats/tiled/text/text_tree.hpp"

namespace cotile::tiled {

// Decides a conflict at a place such as "tile 4, property speed". True takes the change.
using TakesChange = std::function<bool(const std::string& place)>;

// Makes in `target` the changes that lead from `before` to `after`, in the line ends and indentation of
// `file`, which it is part of. Without `takes_change`, those two need only mean what the target means, and
// may be spelled differently. With it, all three are versions of one text, and it is asked where the target
// has changed too.
void patch(const TextFile& file, TextNode& target, const TextNode& before, const TextNode& after,
           const TakesChange& takes_change = {});

// Gives layers, objects and collision shapes the ids that an import gives them, if they have none of their
// own.
void add_missing_ids(TextNode& root);

// Takes those ids away again, if it would give the same ones once more.
void drop_needless_ids(TextNode& root);

}  // namespace cotile::tiled
