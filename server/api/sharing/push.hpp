#pragma once

#include "cotile/v1/folder.pb.h"
#include "server/api/api.hpp"
#include "server/api/sharing/pushed_files.hpp"

namespace cotile::api {

// One round of a push. What needs no room is done at once, and the rest is staged for the client to apply.
v1::PushReport push_files(const Call& call, const std::string& project, PushedFiles pushed);

// Merges the server's changes into the files, and changes nothing on the server.
v1::PushReport preview_files(const Call& call, const std::string& project, PushedFiles pushed);

}  // namespace cotile::api
