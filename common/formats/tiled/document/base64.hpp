#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cotile::tiled {

std::string base64_of(std::string_view bytes);
// White space is skipped.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace cotile::tiled
