#include "server/folder/reading/map_merge.hpp"

#include "common/base/list_order.hpp"
#include "common/edits/edits.hpp"
#include "common/formats/tiled/map_writer.hpp"
#include "common/formats/tiled/text/patch.hpp"
#include "common/merge/grids.hpp"
#include "common/merge/merge.hpp"
#include "server/folder/reading/file_cells.hpp"
#include "server/folder/reading/id_clashes.hpp"
#include "server/folder/writing/library_files.hpp"

namespace cotile::folder {
namespace {

// Brings the server's changes to embedded tilesets into the local text.
void merge_embedded_tilesets(tiled::TextFile& local, tiled::TextFile& base, tiled::TextFile& server,
                             Conflicts& conflicts) {
  for (tiled::TextNode* own : items_of(local.root, "tileset", "tilesets")) {
    const std::string name = own->text_of("name");
    const auto version_in = [&](tiled::TextFile& file) -> std::optional<tiled::TextNode> {
      for (const tiled::TextNode* other : items_of(file.root, "tileset", "tilesets")) {
        if (name.empty() || other->text_of("name") != name) continue;
        tiled::TextNode copy = *other;
        copy.set_number("firstgid", own->number_of("firstgid"));
        return copy;
      }
      return std::nullopt;
    };
    const std::optional<tiled::TextNode> before = version_in(base);
    const std::optional<tiled::TextNode> after = version_in(server);
    if (!before || !after) continue;
    tiled::patch(local, *own, *before, *after, [&](const std::string& place) {
      const std::string what = fmt::format("the tileset {} at {}", quote(name), place);
      return !conflicts.takes_theirs(what, what);
    });
  }
}

bool is_used_by_other_files(const Folder& folder, const std::string& path, Link link) {
  const std::string owner = fmt::format("tileset {}", link);
  return std::ranges::any_of(folder.files(), [&](const auto& other) {
    if (other.first == path || other.second->kind() == ProjectFile::IMAGE) return false;
    const auto is_its = [&](const auto& image) { return image.first.starts_with(owner); };
    return std::ranges::any_of(folder.read(other.first)->record().images(), is_its);
  });
}

// Gives the library the tilesets that only this file defines. Maps that embed the same tileset share its
// entry, until one of the files changes its copy.
void take_embedded_tilesets(ArtEditor& art, ReadVersion& local, const std::optional<ReadVersion>& stored,
                            const Folder& folder) {
  const Outline& imported = local.import.map.outline;
  for (auto& [id, use] : local.tilesets) {
    const bool has_own_file =
        !use.source().empty() && folder.find(local.import.tilesets.at(id).file.generic_string());
    if (has_own_file || use.kind() != Use::OWN || imported.find(id)->count == 0) continue;
    std::set<Link> except;
    if (use.id() != 0) {
      const std::uint32_t own = use.id();
      const auto earlier =
          std::ranges::find(stored->tilesets, own, [](const auto& other) { return other.second.id(); });
      if (earlier != stored->tilesets.end() &&
          are_equal(definition_of(stored->import.map.outline, earlier->first), definition_of(imported, id)))
        continue;
      const Link link = link_of(art.contents().outline_record(), TilesetId{own});
      const bool has_only_new_images = local.version.bytes == stored->version.bytes;
      if (has_only_new_images || !is_used_by_other_files(folder, stored->version.path, link)) {
        art.change_tileset(TilesetId{own}, imported, id);
        continue;
      }
      except.insert(link);
    }
    use.set_id(raw(art.add_tileset(imported, id, except)));
  }
}

// An infinite map's bounds are those of its chunks, which Tiled drops when they are empty. So they only grow.
void let_bounds_only_grow(Map& base, Map& local, const Map& stored, const Outline& outline) {
  base.outline.bounds = stored.outline.bounds;
  const CellRect both = united(stored.outline.bounds, local.outline.bounds);
  local.outline.bounds = both == stored.outline.bounds ? both : united(both, outline.bounds);
}

std::vector<ObjectId> order_in(const BoundMap& map, LayerId layer) {
  return map.order.contains(layer) ? map.order.at(layer) : std::vector<ObjectId>();
}

BoundMap merged_file(const BoundMap& base, const BoundMap& local, const BoundMap& stored,
                     Conflicts& conflicts) {
  BoundMap result{merged(base.map, local.map, stored.map, conflicts)};
  for (const Layer& layer : result.map.outline.layers) {
    const std::vector<ObjectId> ours = order_in(stored, layer.id);
    const std::vector<ObjectId> theirs = order_in(local, layer.id);
    result.order[layer.id] = is_reordered(order_in(base, layer.id), theirs) ? interleaved(theirs, ours)
                                                                            : interleaved(ours, theirs);
  }
  return result;
}

// New objects go on top, unless the file's order needs all of the layer's objects to be numbered again.
void put_order(Map& map, const Layer& layer, const std::vector<ObjectId>& before, std::vector<ObjectId> after,
               const Map& earlier) {
  const auto set_order = [&](ObjectId id, std::uint32_t order) {
    Object object = *map.scenery.find(id);
    object.order = order;
    object.z = 0;
    map.scenery.replace(id, std::make_shared<const Object>(std::move(object)));
  };
  std::erase_if(
      after, [&](ObjectId id) { return !map.scenery.find(id) || map.scenery.find(id)->layer != layer.id; });
  if (after == before) return;
  std::uint32_t last = 0;
  for (const ObjectId id : after)
    last = std::max(last, map.scenery.find(id)->is_from_a_file() ? map.scenery.find(id)->order : 0);
  for (const ObjectId id : after) {
    if (!earlier.scenery.find(id)) set_order(id, ++last);
  }
  std::vector<ObjectId> listed;
  bool order_matters = layer.style.listed_order || is_reordered(before, after);
  for (const Object* object : tiled::listed_objects(map, layer)) {
    listed.push_back(object->id);
    order_matters = order_matters || object->z != 0;
  }
  if (!order_matters || !is_reordered(listed, after)) return;
  last = 0;
  for (const ObjectId id : after) set_order(id, ++last);
}

Map without_cells(Map map) {
  for (auto& [grid, tiles] : map.tiles) tiles = TileLayer(tiles.base());
  return map;
}

// The map, with the changes from one version of its file to another. A file does not show all that a map
// holds, so only the changes can be taken from it.
Map with_changes(const Map& map, const BoundMap& before, const BoundMap& after,
                 const stored::FileRecord& record) {
  Conflicts file_wins(Side::theirs);
  Map result = merged(without_cells(before.map), without_cells(after.map), map, file_wins);
  const TileLayer unpainted(no_terrain);
  for (const Layer& layer : result.outline.layers) {
    if (after.map.outline.find(layer.id) == nullptr) continue;
    if (layer.kind == LayerKind::scenery)
      put_order(result, layer, order_in(before, layer.id), order_in(after, layer.id), map);
    if (layer.kind == LayerKind::tiles)
      put_changed_cells(result, layer, grid_in(before.map, layer.id, unpainted), after.map.tiles.at(layer.id),
                        record);
  }
  return result;
}

// Makes the record describe the local file.
void adopt_local_file(ProjectFile& file, const ReadVersion& local) {
  stored::FileRecord& record = *file.mutable_record();
  if (!file.path().empty() && file.path() != local.version.path) record.add_former_paths(file.path());
  file.set_kind(ProjectFile::MAP);
  file.set_path(local.version.path);
  file.set_data(local.version.bytes);
  file.set_revision(-1);
  record.clear_tilesets();
  for (const auto& [id, use] : local.tilesets) {
    if (local.import.tilesets.at(id).is_listed) *record.add_tilesets() = use;
  }
  note_imported_images(file, local.import);
}

}  // namespace

std::optional<MergedMapFile> merge_map_file(MapFileVersions versions, const Contents& contents,
                                            Folder& folder, FileReader& stored_reader,
                                            FileReader& local_reader, Conflicts& conflicts) {
  MergedMapFile result{.art = ArtEditor(contents, local_reader.decoded), .file = versions.stored};
  stored::FileRecord& record = *result.file.mutable_record();
  const bool server_has_changed = versions.base && versions.base->bytes != versions.stored.data();
  tiled::TextFile local_text(versions.local.bytes);
  if (server_has_changed) {
    tiled::TextFile base_text(versions.base->bytes);
    tiled::TextFile stored_text(versions.stored.data());
    if (resolve_id_clashes(local_text.root, base_text.root, stored_text.root))
      result.renumbered = local_text.bytes();
    // The tilesets are merged in a copy, since they must not change how the local cells are read.
    if (!result.renumbered.empty()) versions.local.bytes = result.renumbered;
    tiled::TextFile with_tilesets(versions.local.bytes);
    merge_embedded_tilesets(with_tilesets, base_text, stored_text, conflicts);
    versions.local.bytes = with_tilesets.bytes();
  }

  ReadVersion local = read_version(versions.local, local_reader, folder, record, contents);
  std::optional<ReadVersion> stored;
  if (versions.base)
    stored = read_version({versions.stored.path(), versions.stored.data()}, stored_reader, folder, record,
                          contents);
  take_embedded_tilesets(result.art, local, stored, folder);
  if (server_has_changed) local.version.bytes = local_text.bytes();
  const Contents& with_art = result.art.contents();
  // If this push gives a tileset other columns, the stored file still has the old ones.
  if (stored)
    stored->version.tileset_text = [&](const std::string& path) {
      return stored_reader.bytes_of(folder, path);
    };

  const BoundMap stored_map =
      stored ? bound_to_map(*stored, record, with_art) : BoundMap{Map{with_art.map().outline}};
  BoundMap local_map = bound_to_map(local, record, with_art);
  BoundMap base_map = stored_map;
  if (server_has_changed)
    base_map =
        bound_to_map(read_version(*versions.base, stored_reader, folder, record, contents), record, with_art);
  if (stored && local_text.root.text_of("infinite").starts_with(local_text.root.is_json() ? "t" : "1"))
    let_bounds_only_grow(base_map.map, local_map.map, stored_map.map, with_art.map().outline);
  const BoundMap both =
      server_has_changed ? merged_file(base_map, local_map, stored_map, conflicts) : local_map;
  if (!conflicts.unsettled().empty()) return std::nullopt;
  result.map = with_changes(with_art.map(), stored_map, both, record);
  result.warnings = local.import.warnings;

  // The local file gets the server's changes as the difference between two exports: of the map as the local
  // file alone would make it, and of the merged map.
  const FormerColumns former = former_columns(local, with_art.map().outline);
  local.version.bytes = versions.local.bytes;
  const std::uint32_t next_layer = record.next_layer();
  const std::uint32_t next_object = record.next_object();
  adopt_local_file(result.file, local);
  record.set_next_layer(next_layer_id(local_text.root));
  record.set_next_object(next_object_id(local_text.root));
  const bool needs_patch = server_has_changed || !former.empty();
  if (needs_patch) {
    ProjectFile scratch = result.file;
    Folder unchanged = folder;
    const Map alone =
        server_has_changed ? with_changes(with_art.map(), stored_map, local_map, record) : result.map;
    record.set_exported(export_map_file(unchanged, scratch, alone, with_art, former));
  }
  record.set_next_layer(std::max(record.next_layer(), next_layer));
  record.set_next_object(std::max(record.next_object(), next_object));
  std::string exported = export_map_file(folder, result.file, result.map, with_art);
  needs_patch ? take_export(result.file, std::move(exported)) : record.set_exported(std::move(exported));
  return result;
}

}  // namespace cotile::folder
