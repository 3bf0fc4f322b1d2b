#include "server/api/sharing/file_merges.hpp"

#include "common/formats/tiled/text/patch.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/project/project.hpp"
#include "server/store/maps/map_store.hpp"

namespace cotile::api {
namespace {

bool whole_file_wins(Conflicts& conflicts, bool has_base) {
  return conflicts.takes_theirs(
      "file", has_base ? "the file" : "the file, or it has never been in step with this folder");
}

}  // namespace

std::string merged_bytes(const PushedFiles& pushed, const std::string& path,
                         const stored::ProjectFile* stored, Conflicts& conflicts) {
  const std::string& local = pushed.bytes_of(path);
  const FileState* state = pushed.state_of(path);
  if (stored == nullptr || (state != nullptr && state->hash() == stored->hash())) return local;
  if (state == nullptr || stored->kind() == stored::ProjectFile::IMAGE)
    return whole_file_wins(conflicts, state != nullptr) ? local : stored->data();

  tiled::TextFile text(local);
  tiled::patch(text, text.root, tiled::TextFile(decompressed(state->base())).root,
               tiled::TextFile(stored->data()).root,
               [&](const std::string& place) { return !conflicts.takes_theirs(place, place); });
  return text.bytes();
}

bool overrules_deletion(Conflicts& conflicts) {
  return conflicts.takes_theirs("file", "the map: the server has deleted it");
}

std::optional<folder::MapFileVersions> versions_of(const PushedFiles& pushed, const std::string& path,
                                                   const stored::ProjectFile* stored, Conflicts& conflicts) {
  const auto tilesets = [&pushed](bool as_base) {
    return
        [&pushed, as_base](const std::string& reference) { return pushed.tileset_text(reference, as_base); };
  };
  folder::MapFileVersions versions{.local = {path, pushed.bytes_of(path), tilesets(false)}};
  const FileState* state = pushed.state_of(path);
  if (stored == nullptr) {
    const bool is_wanted = state == nullptr || overrules_deletion(conflicts);
    return is_wanted ? std::optional(versions) : std::nullopt;
  }
  versions.stored = *stored;
  if (state != nullptr) {
    versions.base = {state->path(), decompressed(state->base()), tilesets(true)};
    versions.before_last_pull = decompressed(state->before_last_pull());
    versions.before_pulls = decompressed(state->before_pulls());
  } else if (whole_file_wins(conflicts, /*has_base=*/false)) {
    versions.base = {stored->path(), stored->data()};
  }
  return versions.base ? std::optional(versions) : std::nullopt;
}

Contents contents_now(Database& reader, MapId map) {
  const StoredMap stored = read_map(reader, map).value();
  require_no_long_edit(stored);
  return current_contents(reader, stored);
}

}  // namespace cotile::api
