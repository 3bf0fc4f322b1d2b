#pragma once

#include <functional>

#include "server/api/api.hpp"
#include "server/folder/folder.hpp"

namespace cotile::api {

// Runs `work` on the project's folder, once that is up to date, and returns the warnings from making it so.
// If another request changes the folder meanwhile, it starts again. Throws Refused.
std::vector<std::string> with_folder(const Call& call, std::string_view project,
                                     const std::function<void(folder::Folder&)>& work);

// Stores the folder's changes as the member's, and does `also` in the same transaction.
void save(const Call& call, folder::Folder& files, const std::function<void(Database&)>& also = {});

}  // namespace cotile::api
