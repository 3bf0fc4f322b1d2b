#include "server/api/sharing/push.hpp"

#include "common/image/other_formats.hpp"
#include "common/image/png.hpp"
#include "server/api/map_names.hpp"
#include "server/api/quotas.hpp"
#include "server/api/sharing/file_merges.hpp"
#include "server/api/sharing/folder_access.hpp"
#include "server/api/sharing/library_push.hpp"
#include "server/api/sharing/map_catalog.hpp"
#include "server/api/sharing/staging.hpp"
#include "server/api/uploads.hpp"
#include "server/folder/writing/library_files.hpp"
#include "server/folder/writing/refresh.hpp"
#include "server/history/log/image_uses.hpp"
#include "server/history/project/project.hpp"
#include "server/store/maps/image_staging.hpp"
#include "server/store/maps/image_uses.hpp"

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
    delete_files(call_, project_, pushed_);
    return pushed_.report();
  }

 private:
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

  void put_plain_file(Folder& files, const std::string& path, std::string bytes) {
    ProjectFile file = files.has(path) ? *files.read(path) : ProjectFile();
    file.set_path(path);
    file.set_kind(pushed_.kind_of(path));
    file.set_data(std::move(bytes));
    note_pushed_version(file, path);
    files.put(std::move(file));
  }

  // The next round then knows that the local file has gone in, even if it was merged on the way.
  void note_pushed_version(ProjectFile& file, const std::string& path) {
    if (!is_pushed(path)) return;
    folder::note_version(file);
    for (const std::string& bytes : {pushed_.bytes_of(path), pushed_.result(path).rewritten()}) {
      if (!bytes.empty() && bytes != file.data()) folder::add_former_hash(file, hash_of_file(bytes));
    }
  }

  void take_sources(Folder& files) {
    constexpr std::size_t unsaved_bytes_max = std::size_t{1} << 20U;
    pushed_.settle_bases(files);
    for (const std::string& path : pushed_.paths()) {
      pushed_.attempt(path, [&](Conflicts& conflicts) { take_source(files, path, conflicts); });
      if (files.changed_bytes() > unsaved_bytes_max) save(call_, files);
    }
    if (files.changed_bytes() > 0) save(call_, files);
  }

  // With the images that it names and the store lacks.
  void stage(Folder& files, Folder& changed, const MapEntry& map, CheckedMerge merge,
             const std::vector<std::string>& paths) {
    if (merge.is_empty) return save(call_, changed);
    for (ProjectFile& file : changed.changed_files()) *merge.change.add_files() = std::move(file);
    std::set<ImageId> images;
    collect_images(as_log(merge.change.writes(0)), images);
    v1::PushReport::Step step;
    step.set_map(map.name);
    std::vector<NewImage> uploads;
    for (const ImageId& id : images) {
      if (!images_.contains(id)) continue;
      check_image_size(images_.at(id).png, call_.services.limits);
      uploads.push_back({images_.at(id).png, images_.at(id).size});
    }
    store_uploads(call_, uploads);
    save(call_, files, [&](Database& writer) {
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
        ProjectFile own = *changed.read(file.first);
        note_pushed_version(own, file.first);
        changed.put(std::move(own));
      });
      if (is_taken) taken.push_back(file.first);
    }
    // From here on, maps find the tilesets in the folder.
    for (const auto& [path, kind] : library_files_) local_reader_.replaced.erase(path);
    if (!taken.empty())
      stage(files, changed, files.project,
            check_merge(call_, files.project.id, before, library.change(), library.contents().map()), taken);
  }

  // Whether the map is part of the push, and does not just follow an image or a template.
  [[nodiscard]] bool is_pushed(const std::string& path) const {
    return !followers_.contains(path) || followers_.at(path).contains(path);
  }

  // Whether the file's map is in the trash. It comes back if a push deleted it, as after a git checkout.
  bool finds_in_trash(Folder& files, const std::string& path, Conflicts& conflicts) {
    const std::optional<ProjectFile> trashed = read_trashed_file(files.reader, files.project.id, path);
    if (!trashed || !pushed_.descends_from(path, *trashed)) return false;
    const bool has_returned = trashed->record().deleted_by_push() && pushed_.state_of(path) == nullptr;
    if (has_returned || overrules_deletion(conflicts)) {
      restore_map_of(call_, files, *trashed);
      pushed_.result(path).set_state(Result::WAITING);
    }
    return true;
  }

  void push_map(Folder& files, const std::string& path, Conflicts& conflicts) {
    const std::optional<std::string> stored_path =
        is_pushed(path) ? pushed_.stored_path(files, path) : files.find(path);
    const std::shared_ptr<const ProjectFile> stored = stored_path ? files.read(*stored_path) : nullptr;
    if (!is_pushed(path)) {
      if (!stored) return;
      const auto unknown = [](const std::string&) { return std::nullopt; };
      return merge_map(files, path,
                       {.base = folder::FileVersion{path, stored->data()},
                        .local = {path, stored->data(), unknown},
                        .stored = *stored},
                       conflicts);
    }
    if (!stored && finds_in_trash(files, path, conflicts)) return;
    const FileState* state = pushed_.state_of(path);
    const bool is_elsewhere = stored && folder::stem_of(path) != folder::stem_of(stored->path());
    if (is_elsewhere && state != nullptr && stored->path() == state->path()) {
      // The next refresh moves the stored file, and the next round merges the local one with that.
      rename_map_of(call_, files, *stored, path);
      return pushed_.result(path).set_state(Result::WAITING);
    }
    std::optional<folder::MapFileVersions> versions = versions_of(pushed_, path, stored.get(), conflicts);
    if (!versions) return;
    if (!stored && files.has(path))
      throw FormatError(
          "The server has deleted this map, and another has taken its name. Give the file a new name.");
    if (is_elsewhere)
      versions->local = {stored->path(), moved_file(versions->local.bytes, path, stored->path()),
                         versions->local.tileset_text};
    merge_map(files, path, *versions, conflicts);
  }

  // `path` is that of the local file.
  void merge_map(Folder& files, const std::string& path, const folder::MapFileVersions& versions,
                 Conflicts& conflicts) {
    const MapId id{versions.stored.map()};
    const Contents contents = id != MapId{} ? contents_now(files.reader, id) : blank_contents(files);
    Folder changed = files;
    folder::FileReader& stored_reader = local_reader_.replaced.empty() ? local_reader_ : stored_reader_;
    std::optional<folder::MergedMapFile> merged =
        merge_map_file(versions, contents, changed, stored_reader, local_reader_, conflicts);
    if (!merged) return;
    Result& result = pushed_.result(path);
    if (is_pushed(path)) *result.mutable_messages() = {merged->warnings.begin(), merged->warnings.end()};
    if (id == MapId{}) return create_map_for(call_, changed, *std::move(merged), images_);

    if (!merged->renumbered.empty())
      result.set_rewritten(moved_file(merged->renumbered, merged->file.path(), path));
    note_pushed_version(merged->file, path);
    changed.remove(versions.stored.path());
    changed.put(merged->file);
    stage(files, changed, find_map(files.reader, id).value(),
          check_merge(call_, id, contents, merged->art.change(), merged->map), {path});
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

  void finish(Folder& files) {
    for (const auto& [path, bytes] : local_reader_.replaced) {
      if (have_all_followed(path)) put_plain_file(files, path, bytes);
    }
    if (files.changed_bytes() > 0) save(call_, files);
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
  // The maps then wait for the next round, as their art will have changed.
  bool library_is_changing_ = false;
};

}  // namespace

v1::PushReport push_files(const Call& call, const std::string& project, PushedFiles pushed) {
  return Push(call, project, std::move(pushed)).run();
}

}  // namespace cotile::api
