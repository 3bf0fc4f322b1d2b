#pragma once

// Each function throws Refused.

#include <string_view>

namespace cotile::api {

// Either a name that is safe, unescaped, in a URL and as a file name, or such a name for a project, a slash
// and a path as a file could have.
void check_map_name(std::string_view name);
// As in "game/".
void check_project_name(std::string_view name);
void check_map_or_project_name(std::string_view name);

}  // namespace cotile::api
