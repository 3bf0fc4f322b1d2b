#pragma once

// Serves the editor's page and files, without depending on an HTTP library. They hold no data, so they need
// no token.

#include <optional>
#include <string_view>

#include "server/api/api.hpp"

namespace cotile::editor {

// A GET request.
struct Request {
  std::string_view target;
  bool accepts_gzip = false;
  std::string_view if_none_match;
};

// Nothing if the target is not the editor's.
std::optional<api::Response> serve(const Request& request);

}  // namespace cotile::editor
