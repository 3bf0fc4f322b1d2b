#pragma once

namespace cotile::web {

// Call it whenever the shown map's outline has changed.
void forget_graphics();

}  // namespace cotile::web
