#include "server/api/sharing/push.hpp"

#include "common/edits/rights.hpp"
#include "common/formats/check_map.hpp"
#include "common/image/other_formats.hpp"
#include "common/image/png.hpp"
#include "common/merge/writes.hpp"
#include "server/api/map_names.hpp"
#include "server/api/new_maps.hpp"
#include "server/api/quotas.hpp"
#include "server/api/sharing/file_merges.hpp"
#include "server/api/sharing/folder_access.hpp"
#include "server/api/sharing/library_push.hpp"
#include "server/api/sharing/staging.hpp"
#include "server/folder/refresh.hpp"
#include "server/folder/writing/library_files.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/log/image_uses.hpp"
#include "server/history/project/project.hpp"
#include "server/store/maps/image_uses.hpp"
#include "server/store/maps/images.hpp"

namespace cotile::api {
namespace {

using folder::Folder;
using stored::ProjectFile;
using Result = PushedFiles::Result;

// A map without layers, with the project's art.
Contents blank_contents(const Folder& files) {
  OutlineDraft draft(record_of({.bounds = {0, 0, 1, 1}, .tile = {1, 1}}), "", 0);
  follow_news(draft, read_library(files.reader, files.project.id), [] { return Uses(); });
  Contents contents;
  contents.write(OutlineEntity{}, {.payload = draft.record().SerializeAsString()});
  return contents;
}

void refuse_generated_image(const Folder& files, const std::string& path) {
  for (const std::string& other : files.referring_to(path)) {
    for (const auto& [owner, image] : files.read(other)->record().images()) {
      if (image.path() != path ||
          (!owner.starts_with(folder::baked_owner) && !owner.starts_with(folder::sprite_owner)))
        continue;
      throw FormatError(
          "cotile draws this image from a terrain or a sprite. Give that new art in cotile, and delete this "
          "file to get cotile's again.");
    }
  }
}

// The order is fixed by what refers to what: new images and templates, the library, the maps, and last the
// images and templates that have changed. Those are stored only once all that shows them has followed, so a
// push that breaks off can be made again.
class Push {
 public:
  Push(const Call& call, std::string project, PushedFiles pushed)
      : call_(call), project_(std::move(project)), pushed_(std::move(pushed)) {}

  v1::PushReport run() {
    with_folder(call_, project_, [&](Folder& files) { take_sources(files); });
    with_folder(call_, project_, [&](Folder& files) { push_library(files); });
    for (const auto& [path, causes] : std::map(followers_)) {
      if (library_files_.contains(path)) continue;
      if (library_is_changing_) {
        pushed_.result(path).set_state(Result::WAITING);
        continue;
      }
      const std::string& own = path;
      with_folder(call_, project_, [&](Folder& files) {
        pushed_.attempt(own, [&](Conflicts& conflicts) { push_map(files, own, conflicts); });
      });
    }
    with_folder(call_, project_, [&](Folder& files) { finish(files); });
    delete_files();
    return pushed_.report();
  }

 private:
  void save(Folder& files, const std::function<void(Database&)>& also = {}) const {
    call_.services.write([&](Database& writer) {
      files.save(writer, call_.member.id());
      if (also) also(writer);
      require_room_for_bytes(call_, writer);
    });
  }

  // Notes the maps and tilesets that have to follow a file, which may be that file itself.
  void add_follower(const std::string& path, FileKind kind, const std::string& cause) {
    if (kind != ProjectFile::MAP && kind != ProjectFile::TILESET && kind != ProjectFile::TYPES) return;
    followers_[path].insert(cause);
    if (kind != ProjectFile::MAP) library_files_[path] = kind;
  }

  void take_source(Folder& files, const std::string& path, Conflicts& conflicts) {
    check_map_name(project_ + path);
    const FileKind kind = pushed_.kind_of(path);
    const std::optional<std::string> stored_path = pushed_.stored_path(files, path);
    const std::shared_ptr<const ProjectFile> stored = stored_path ? files.read(*stored_path) : nullptr;
    if (kind == ProjectFile::TILESET && stored) tilesets_.push_back(path);
    if (stored && pushed_.is_known(path, *stored)) return;
    if (kind == ProjectFile::MAP) return add_follower(path, kind, path);

    std::string bytes = merged_bytes(pushed_, path, stored.get(), conflicts);
    if (!conflicts.unsettled().empty() || (stored && bytes == stored->data())) return;
    if (kind == ProjectFile::IMAGE) {
      check_image_size(bytes, call_.services.limits);
      check_png(as_png(bytes));
      if (stored) refuse_generated_image(files, path);
    } else {
      references_in(path, bytes);
    }
    add_follower(path, kind, path);
    for (const std::string& other :
         kind == ProjectFile::TILESET ? std::vector<std::string>() : files.referring_to(path))
      add_follower(other, files.files().at(other)->kind(), path);
    if (stored || library_files_.contains(path)) {
      local_reader_.replaced[path] = std::move(bytes);
    } else {
      put_plain_file(files, path, std::move(bytes));
    }
  }

  void put_plain_file(Folder& files, const std::string& path, std::string bytes) const {
    ProjectFile file = files.has(path) ? *files.read(path) : ProjectFile();
    file.set_path(path);
    file.set_kind(pushed_.kind_of(path));
    file.set_data(std::move(bytes));
    files.put(std::move(file));
    note_pushed_version(files, path);
  }

  // The next round then knows that the local file has gone in, even if it was merged on the way.
  void note_pushed_version(Folder& files, const std::string& path, const std::string& renumbered = "") const {
    if (followers_.contains(path) && !followers_.at(path).contains(path)) return;
    ProjectFile file = *files.read(path);
    for (const std::string* bytes : {&pushed_.bytes_of(path), &renumbered}) {
      if (!bytes->empty() && *bytes != file.data()) folder::add_former_hash(file, hash_of_file(*bytes));
    }
    files.put(std::move(file));
  }

  void take_sources(Folder& files) {
    constexpr std::size_t unsaved_bytes_max = std::size_t{1} << 20U;
    pushed_.check_epoch(files.counters.epoch);
    for (const std::string& path : pushed_.paths()) {
      pushed_.attempt(path, [&](Conflicts& conflicts) { take_source(files, path, conflicts); });
      if (files.changed_bytes() > unsaved_bytes_max) save(files);
    }
    if (files.changed_bytes() > 0) save(files);
  }

  // With the images that it names and the store lacks.
  void stage(Folder& files, Folder& changed, const MapEntry& map, CheckedMerge merge,
             const std::vector<std::string>& paths) {
    if (merge.is_empty) return save(changed);
    for (ProjectFile& file : changed.changed_files()) *merge.change.add_files() = std::move(file);
    std::set<ImageId> images;
    collect_images(as_log(merge.change.writes(0)), images);
    v1::PushReport::Step step;
    step.set_map(map.name);
    save(files, [&](Database& writer) {
      for (const ImageId& id : images) {
        if (!images_.contains(id)) continue;
        check_image_size(images_.at(id).png, call_.services.limits);
        record_upload(writer, add_image(writer, images_.at(id).png, images_.at(id).size), call_.member.id(),
                      call_.services.now);
      }
      step.set_change(static_cast<std::uint64_t>(stage_merge(writer, call_, map.id, merge.change)));
    });
    for (const std::string& path : paths) {
      pushed_.result(path).set_state(Result::WAITING);
      step.mutable_paths()->Add(followers_.at(path).begin(), followers_.at(path).end());
    }
    pushed_.steps.push_back(std::move(step));
    library_is_changing_ = merge.changes_library;
  }

  static google::protobuf::RepeatedPtrField<stored::SubjectBytes> as_log(const stored::SubjectBytes& write) {
    google::protobuf::RepeatedPtrField<stored::SubjectBytes> logs;
    logs.Add()->set_subject(write.subject());
    append_state(*logs.at(0).mutable_data(), write.data(), /*by_hand=*/false);
    return logs;
  }

  void push_library(Folder& files) {
    if (library_files_.empty() && (tilesets_.empty() || followers_.empty())) return;
    const Contents before = contents_now(files.reader, files.project.id);
    // A map may use a tileset again that has been removed from the library.
    for (const std::string& path : tilesets_) {
      if (folder::tileset_with_link(before, files.read(path)->record().link()) == nullptr)
        add_follower(path, ProjectFile::TILESET, path);
    }
    folder::ArtEditor library(before, images_);
    Folder changed = files;
    std::vector<std::string> taken;
    for (const auto& file : library_files_) {
      const bool is_taken = pushed_.attempt(file.first, [&](Conflicts&) {
        folder::ArtEditor trial = library;
        Folder scratch = changed;
        take_library_file(file.first, file.second, trial, scratch, local_reader_, pushed_);
        check_project_allows(files.reader, files.project.id, call_.member,
                             library.contents().outline_record(), trial.contents().outline_record());
        library = std::move(trial);
        for (ProjectFile& next : scratch.changed_files()) changed.put(std::move(next));
        note_pushed_version(changed, file.first);
      });
      if (is_taken) taken.push_back(file.first);
    }
    // From here on, maps find the tilesets in the folder.
    for (const auto& [path, kind] : library_files_) local_reader_.replaced.erase(path);
    if (!taken.empty())
      stage(files, changed, files.project,
            check_merge(call_, files.project.id, before, library.change(), library.contents().map()), taken);
  }

  [[nodiscard]] std::string name_for(const Folder& files, const std::string& path) const {
    const std::string name = project_ + folder::stem_of(path);
    return find_map(files.reader, name) ? project_ + path : name;
  }

  void create_map(Folder& files, const std::string& path, folder::MergedMapFile merged) {
    require(call_.member, Right::create_maps);
    check_map(merged.map);
    check_merged_art(merged.map, merged.art.contents().outline_record());
    check_object_count(merged.map, call_.services.limits);
    NewMap map{.name = name_for(files, path),
               .first = first_commit(merged.map, call_.services.now),
               .images_are_uploads = true};
    check_map_name(map.name);
    keep_links(std::get<stored::Checkpoint>(map.first.content), merged);
    for (const ImageId& id : images_in(map.first)) {
      if (!images_.contains(id) || read_image_size(files.reader, id)) continue;
      check_image_size(images_.at(id).png, call_.services.limits);
      map.images.push_back({images_.at(id).png, images_.at(id).size});
    }
    store_new_map(call_, std::move(map), [&](Database& writer, MapId id) {
      merged.file.set_map(raw(id));
      merged.file.set_revision(0);
      files.put(merged.file);
      files.save(writer, call_.member.id());
    });
  }

  // The file's record knows tilesets by their links, which a new map would otherwise be given afresh.
  static void keep_links(stored::Checkpoint& first, const folder::MergedMapFile& merged) {
    stored::OutlineRecord record = record_of(merged.map.outline);
    for (const ArtKind kind : art_kinds)
      entries_of(record, kind) = entries_of(merged.art.contents().outline_record(), kind);
    std::string state;
    append_state(state, record.SerializeAsString(), /*by_hand=*/false);
    first.mutable_states(0)->set_data(state);
    first.mutable_logs(0)->set_data(state);
  }

  void rename_map_of(Folder& files, const ProjectFile& stored, const std::string& path) const {
    require(call_.member, Right::rename_maps);
    const std::string name = name_for(files, path);
    check_map_name(name);
    save(files, [&](Database& writer) {
      rename_map(writer, MapId{stored.map()}, name);
      call_.services.announce(writer, {Notice::Kind::map_changed, stored.map()});
    });
  }

  void push_map(Folder& files, const std::string& path, Conflicts& conflicts) {
    const bool is_pushed = followers_.at(path).contains(path);
    const std::optional<std::string> stored_path =
        is_pushed ? pushed_.stored_path(files, path) : files.find(path);
    const std::shared_ptr<const ProjectFile> stored = stored_path ? files.read(*stored_path) : nullptr;
    if (!is_pushed && !stored) return;
    const FileState* state = pushed_.state_of(path);
    if (is_pushed && stored && state != nullptr && stored->path() == state->path() &&
        folder::stem_of(path) != folder::stem_of(stored->path())) {
      // The next refresh moves the stored file, and the next round merges the local one with that.
      rename_map_of(files, *stored, path);
      return pushed_.result(path).set_state(Result::WAITING);
    }
    std::optional<folder::MapFileVersions> versions;
    if (is_pushed) versions = versions_of(pushed_, path, stored.get(), conflicts);
    if (!is_pushed)
      versions = {.base = folder::FileVersion{path, stored->data()},
                  .local = {path, stored->data(), [](const std::string&) { return std::nullopt; }},
                  .stored = *stored};
    if (!versions) return;

    const Contents contents =
        stored ? contents_now(files.reader, MapId{stored->map()}) : blank_contents(files);
    Folder changed = files;
    folder::FileReader& stored_reader = local_reader_.replaced.empty() ? local_reader_ : stored_reader_;
    std::optional<folder::MergedMapFile> merged =
        merge_map_file(*versions, contents, changed, stored_reader, local_reader_, conflicts);
    if (!merged) return;
    if (is_pushed)
      *pushed_.result(path).mutable_messages() = {merged->warnings.begin(), merged->warnings.end()};
    if (!stored) return create_map(changed, path, *std::move(merged));

    pushed_.result(path).set_rewritten(merged->renumbered);
    if (stored->path() != path) changed.remove(stored->path());
    changed.put(merged->file);
    note_pushed_version(changed, path, merged->renumbered);
    const MapEntry map = find_map(files.reader, MapId{stored->map()}).value();
    stage(files, changed, map, check_merge(call_, map.id, contents, merged->art.change(), merged->map),
          {path});
  }

  // A changed image or template shares the fate of what shows it. Returns whether it can be stored.
  bool have_all_followed(const std::string& path) {
    Result& result = pushed_.result(path);
    for (const auto& [follower, causes] : followers_) {
      const Result& other = pushed_.result(follower);
      if (!causes.contains(path) || follower == path || other.state() <= result.state()) continue;
      result.set_state(other.state() == Result::WAITING ? Result::WAITING : Result::FAILED);
      if (other.state() != Result::WAITING)
        result.add_messages(
            fmt::format("{} cannot follow it. {}", quote(follower), fmt::join(other.messages(), " ")));
    }
    return result.state() == Result::DONE;
  }

  void delete_file(Folder& files, const FileState& state, Conflicts& conflicts) {
    const std::optional<std::string> path = pushed_.stored_path(files, state.path());
    if (!path) return;
    const std::shared_ptr<const ProjectFile> stored = files.files().at(*path);
    if (stored->hash() != state.hash() && !conflicts.takes_theirs("file", "the file: it is deleted here"))
      return;
    if (stored->kind() == ProjectFile::MAP) {
      require(call_.member, Right::delete_maps);
      save(files, [&](Database& writer) {
        delete_map(writer, MapId{stored->map()}, call_.services.now);
        call_.services.announce(writer, {Notice::Kind::map_changed, stored->map()});
      });
    } else if (const std::vector<std::string> users = files.referring_to(*path); users.empty()) {
      files.remove(*path);
    } else {
      pushed_.result(state.path())
          .add_messages(fmt::format("It stays on the server, since {} needs it.", quote(users.front())));
    }
  }

  void finish(Folder& files) {
    for (const auto& [path, bytes] : local_reader_.replaced) {
      if (have_all_followed(path)) put_plain_file(files, path, bytes);
    }
    if (files.changed_bytes() > 0) save(files);
  }

  // Maps go first, and then what only they needed.
  void delete_files() {
    for (const FileKind kind : {ProjectFile::WORLD, ProjectFile::MAP, ProjectFile::TYPES,
                                ProjectFile::TEMPLATE, ProjectFile::TILESET, ProjectFile::IMAGE}) {
      std::vector<const FileState*> deleted = pushed_.deletions();
      std::erase_if(deleted, [&](const FileState* state) {
        return kind_of_file(state->path(), [&] { return base_of(*state); }) != kind;
      });
      if (deleted.empty()) continue;
      with_folder(call_, project_, [&](Folder& files) {
        for (const FileState* state : deleted) {
          if (!pushed_.steps.empty()) pushed_.result(state->path()).set_state(Result::WAITING);
          if (pushed_.steps.empty())
            pushed_.attempt(state->path(),
                            [&](Conflicts& conflicts) { delete_file(files, *state, conflicts); });
        }
        if (files.changed_bytes() > 0) save(files);
      });
    }
  }

  const Call& call_;
  std::string project_;
  PushedFiles pushed_;
  folder::DecodedImages images_;
  folder::FileReader stored_reader_{images_};
  folder::FileReader local_reader_{images_};
  std::map<std::string, std::set<std::string>> followers_;  // With the pushed files that each has to follow.
  std::map<std::string, FileKind> library_files_;
  std::vector<std::string> tilesets_;  // Those of the push that the folder has.
  bool library_is_changing_ =
      false;  // The maps then wait for the next round, as their art will have changed.
};

}  // namespace

v1::PushReport push_files(const Call& call, const std::string& project, PushedFiles pushed) {
  return Push(call, project, std::move(pushed)).run();
}

}  // namespace cotile::api
