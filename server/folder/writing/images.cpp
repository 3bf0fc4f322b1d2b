#include "server/folder/writing/images.hpp"

#include <fmt/core.h>

#include "common/formats/registry.hpp"
#include "server/store/maps/images.hpp"

namespace cotile::folder {

ImagePaths::ImagePaths(Folder& folder, ProjectFile& file)
    : folder_(folder), file_(file), earlier_(file.record().images().begin(), file.record().images().end()) {
  file.mutable_record()->clear_images();
}

bool ImagePaths::can_overwrite(const std::string& path, const std::string& owner) const {
  const auto is_anothers = [&](const auto& use) { return use.second.path() == path && use.first != owner; };
  const auto is_needed_by = [&](const std::string& other) {
    return other != file_.path() && std::ranges::any_of(folder_.read(other)->record().images(), is_anothers);
  };
  return extension_of(path) == ".png" && std::ranges::none_of(earlier_, is_anothers) &&
         std::ranges::none_of(folder_.referring_to(path), is_needed_by);
}

std::string ImagePaths::write_image(const std::string& owner, const std::string& stem, std::string png) {
  std::string path;
  if (earlier_.contains(owner) && can_overwrite(earlier_.at(owner).path(), owner))
    path = folder_.find(earlier_.at(owner).path()).value_or("");
  ProjectFile image = path.empty() ? ProjectFile() : *folder_.read(path);
  image.set_data(std::move(png));
  // Another file may have been given the same image already.
  for (int number = 1; path.empty(); ++number) {
    const std::string next = number == 1 ? stem + ".png" : fmt::format("{}-{}.png", stem, number);
    if (!folder_.find(next) || (folder_.has(next) && folder_.read(next)->data() == image.data())) path = next;
  }
  image.set_path(path);
  if (!folder_.has(path) || folder_.read(path)->data() != image.data()) folder_.put(std::move(image));
  return path;
}

std::string ImagePaths::source_of(const std::string& owner, const ImageId& id, const std::string& stem,
                                  const std::function<std::string()>& png) {
  const auto is_there = [&](const auto& use) {
    return use.second.id() == id && (use.second.path().empty() || folder_.find(use.second.path()));
  };
  const auto own = earlier_.find(owner);
  const auto known = own != earlier_.end() && is_there(*own) ? own : std::ranges::find_if(earlier_, is_there);
  const auto bytes = [&] { return png ? png() : read_image(folder_.reader, id).value(); };
  const std::string path = known != earlier_.end() ? known->second.path() : write_image(owner, stem, bytes());
  stored::FileRecord::Image& use = (*file_.mutable_record()->mutable_images())[owner];
  use.set_id(id);
  use.set_path(path);
  return path.empty() ? "" : relative_path(file_.path(), path);
}

void note_imported_images(ProjectFile& file, const tiled::TracedImport& import) {
  auto& images = *file.mutable_record()->mutable_images();
  for (const auto& [id, path] : import.images) {
    stored::FileRecord::Image& use = images["imported " + id];
    use.set_id(id);
    use.set_path(path.generic_string());
    // What showed an earlier picture of that file shows this one now.
    for (auto& [owner, other] : images) {
      const bool is_generated = owner.starts_with(baked_owner) || owner.starts_with(sprite_owner);
      const bool is_outdated = other.path() == use.path() && !import.images.contains(other.id());
      if (!path.empty() && is_outdated && !is_generated) other.set_id(id);
    }
  }
}

}  // namespace cotile::folder
