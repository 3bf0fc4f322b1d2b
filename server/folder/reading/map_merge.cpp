#include "server/folder/reading/map_merge.hpp"

#include "common/base/list_order.hpp"
#include "common/edits/edits.hpp"
#include "common/formats/tiled/maps/map_writer.hpp"
#include "common/formats/tiled/text/patch.hpp"
#include "common/merge/grids.hpp"
#include "common/merge/merge.hpp"
#include "server/folder/reading/file_cells.hpp"
#include "server/folder/reading/id_clashes.hpp"
#include "server/folder/reading/lineage.hpp"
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
  if (!file.path().empty() && file.path() != local.version.path) file.add_former_paths(file.path());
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

class FileMerge {
 public:
  FileMerge(MapFileVersions versions, const Contents& contents, Folder& folder, FileReader& stored_reader,
            FileReader& local_reader, Conflicts& conflicts)
      : versions_(std::move(versions)),
        contents_(contents),
        folder_(folder),
        stored_reader_(stored_reader),
        local_reader_(local_reader),
        conflicts_(conflicts) {}

  std::optional<MergedMapFile> run() {
    check_base_was_seen();
    if (!conflicts_.unsettled().empty()) return std::nullopt;
    if (server_has_changed()) line_up_with_server();
    ReadVersion local = read_version(versions_.local, local_reader_, folder_, record_, contents_);
    std::optional<ReadVersion> stored;
    if (versions_.base) stored = read_stored({versions_.stored.path(), versions_.stored.data()});
    take_embedded_tilesets(result_.art, local, stored, folder_);
    // If this push gives a tileset other columns, the stored file still has the old ones.
    if (stored)
      stored->version.tileset_text = [&](const std::string& path) {
        return stored_reader_.bytes_of(folder_, path);
      };

    const BoundMap stored_map = stored ? bound(*stored) : BoundMap{Map{map().outline}};
    BoundMap local_map = bound(local);
    BoundMap base_map = server_has_changed() ? bound(read_stored(*versions_.base)) : stored_map;
    if (stored && is_infinite(local_text_.root))
      let_bounds_only_grow(base_map.map, local_map.map, stored_map.map, map().outline);
    const BoundMap both =
        server_has_changed() ? merged_file(base_map, local_map, stored_map, conflicts_) : local_map;
    if (!conflicts_.unsettled().empty()) return std::nullopt;
    result_.map = with_changes(map(), stored_map, both, record_);
    result_.warnings = local.import.warnings;
    write_file(local,
               server_has_changed() ? with_changes(map(), stored_map, local_map, record_) : result_.map);
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool server_has_changed() const {
    return versions_.base && versions_.base->bytes != versions_.stored.data();
  }
  // With the art that the file brings.
  [[nodiscard]] const Map& map() const { return result_.art.contents().map(); }
  ReadVersion read_stored(FileVersion version) {
    return read_version(std::move(version), stored_reader_, folder_, record_, contents_);
  }
  BoundMap bound(const ReadVersion& version) {
    return bound_to_map(version, record_, result_.art.contents());
  }

  [[nodiscard]] bool overlooks_pulls_since(const std::string& before) {
    tiled::TextFile base_text(versions_.base->bytes);
    tiled::TextFile local_text = local_text_;
    const bool has_counted = next_object_id(local_text.root) >= next_object_id(base_text.root);
    stored::FileRecord scratch = record_;
    const auto map_in = [&](FileVersion version, const std::string& bytes) {
      version.bytes = bytes;
      return bound_to_map(read_version(std::move(version), local_reader_, folder_, scratch, contents_),
                          scratch, contents_)
          .map;
    };
    try {
      return overlooks_changes(map_in(versions_.local, versions_.local.bytes),
                               map_in(*versions_.base, before),
                               map_in(*versions_.base, versions_.base->bytes), has_counted);
    } catch (const FormatError&) {
      return false;  // One of them has art that the map lacks. The merge names any real fault.
    }
  }

  void check_base_was_seen() {
    const std::set earlier{versions_.before_last_pull, versions_.before_pulls};
    // Tiled reloads a file that has no unsaved changes by itself, so the very same bytes come from a
    // checkout.
    if (earlier.contains("") || earlier.contains(versions_.local.bytes)) return;
    if (std::ranges::any_of(earlier,
                            [&](const std::string& before) { return overlooks_pulls_since(before); }) &&
        !conflicts_.takes_theirs("stale",
                                 "the map: the file takes back most of a pull, as if Tiled had not "
                                 "reloaded it. Choosing the server's side keeps the work of both"))
      versions_.base->bytes = versions_.before_pulls;
  }

  // Gives the local file ids that are free on the server, and the server's changes to its embedded tilesets.
  void line_up_with_server() {
    tiled::TextFile base_text(versions_.base->bytes);
    tiled::TextFile stored_text(versions_.stored.data());
    const std::string obstacle = obstacle_to_merging(local_text_.root, base_text.root);
    if (!obstacle.empty() && !conflicts_.takes_theirs("whole", "the map: " + obstacle)) {
      versions_.local.bytes = versions_.base->bytes;
      local_text_ = base_text;
    }
    if (resolve_id_clashes(local_text_.root, base_text.root, stored_text.root))
      versions_.local.bytes = result_.renumbered = local_text_.bytes();
    tiled::TextFile with_tilesets(versions_.local.bytes);
    merge_embedded_tilesets(with_tilesets, base_text, stored_text, conflicts_);
    versions_.local.bytes = with_tilesets.bytes();
  }

  // The local file gets the server's changes as the difference between two exports: of the map as the local
  // file alone would make it, and of the merged map.
  void write_file(const ReadVersion& local, const Map& alone) {
    const Contents& with_art = result_.art.contents();
    const FormerColumns former = former_columns(local, map().outline);
    const std::uint32_t next_layer = record_.next_layer();
    const std::uint32_t next_object = record_.next_object();
    adopt_local_file(result_.file, local);
    record_.set_next_layer(next_layer_id(local_text_.root));
    record_.set_next_object(next_object_id(local_text_.root));
    const bool needs_patch = server_has_changed() || !former.empty();
    if (needs_patch) {
      ProjectFile scratch = result_.file;
      Folder unchanged = folder_;
      record_.set_exported(export_map_file(unchanged, scratch, alone, with_art, former));
    }
    record_.set_next_layer(std::max(record_.next_layer(), next_layer));
    record_.set_next_object(std::max(record_.next_object(), next_object));
    std::string exported = export_map_file(folder_, result_.file, result_.map, with_art);
    needs_patch ? take_export(result_.file, std::move(exported)) : record_.set_exported(std::move(exported));
  }

  MapFileVersions versions_;
  const Contents& contents_;
  Folder& folder_;
  FileReader& stored_reader_;
  FileReader& local_reader_;
  Conflicts& conflicts_;
  tiled::TextFile local_text_{versions_.local.bytes};
  MergedMapFile result_{.art = ArtEditor(contents_, local_reader_.decoded), .file = versions_.stored};
  stored::FileRecord& record_ = *result_.file.mutable_record();
};

}  // namespace

std::optional<MergedMapFile> merge_map_file(MapFileVersions versions, const Contents& contents,
                                            Folder& folder, FileReader& stored_reader,
                                            FileReader& local_reader, Conflicts& conflicts) {
  return FileMerge(std::move(versions), contents, folder, stored_reader, local_reader, conflicts).run();
}

}  // namespace cotile::folder
