
#include "server/api/sharing/file_merges.hpp"
#include "server/api/sharing/folder_access.hpp"
#include "server/api/sharing/push.hpp"

namespace cotile::api {
namespace {

void preview_file(const folder::Folder& files, PushedFiles& pushed, const std::string& path,
                  folder::FileReader& reader, Conflicts& conflicts) {
  if (!files.has(path)) return;
  const std::shared_ptr<const stored::ProjectFile> stored = files.read(path);
  std::string merged = stored->data();
  if (!pushed.is_known(path, *stored) && stored->kind() != stored::ProjectFile::MAP) {
    merged = merged_bytes(pushed, path, stored.get(), conflicts);
  } else if (!pushed.is_known(path, *stored)) {
    if (const auto versions = versions_of(pushed, path, stored.get(), conflicts)) {
      folder::Folder trial = files;
      const auto result = merge_map_file(*versions, contents_now(files.reader, MapId{stored->map()}), trial,
                                         reader, reader, conflicts);
      if (result) merged = result->file.data();
    }
  }
  if (!conflicts.unsettled().empty()) return;
  pushed.result(path).set_rewritten(std::move(merged));
  pushed.result(path).set_base(stored->data());
}

}  // namespace

v1::PushReport preview_files(const Call& call, const std::string& project, PushedFiles pushed) {
  folder::DecodedImages images;
  folder::FileReader reader(images);
  with_folder(call, project, [&](const folder::Folder& files) {
    pushed.settle_bases(files);
    for (const std::string& path : pushed.paths()) {
      if (!files.has(path)) reader.replaced[path] = pushed.bytes_of(path);
    }
    for (const std::string& path : pushed.paths())
      pushed.attempt(path,
                     [&](Conflicts& conflicts) { preview_file(files, pushed, path, reader, conflicts); });
  });
  return pushed.report();
}

}  // namespace cotile::api
