#include <algorithm>

#include <fmt/core.h>

#include "client/cli/progress.hpp"
#include "client/cli/sync/sync.hpp"
#include "client/cpp/cotile/sdk/bot.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/formats/tiled/document/tree.hpp"

namespace cotile::cli {
namespace {

namespace fs = std::filesystem;
using File = v1::stored::ProjectFile;
using Result = v1::PushReport::File;

// The share of their lines that two files have in common.
double likeness(std::string_view one, std::string_view other) {
  std::array lines{tiled::split(one, '\n'), tiled::split(other, '\n')};
  for (std::vector<std::string_view>& list : lines) std::ranges::sort(list);
  std::vector<std::string_view> common;
  std::ranges::set_intersection(lines[0], lines[1], std::back_inserter(common));
  return static_cast<double>(common.size()) / static_cast<double>(std::max(lines[0].size(), lines[1].size()));
}

// A map that has gone counts as renamed to the new one that is most like it, as in git. A likeness
// is only a guess, so it does not count where the server's changes would then be merged into the new file.
void find_renames(SyncRun& run, std::vector<FileState>& deletions, const std::vector<std::string>& changed) {
  constexpr double likeness_min = 0.5;
  LocalFolder& folder = run.folder;
  std::vector<std::string> added = changed;
  std::erase_if(added, [&](const std::string& path) {
    return folder.kind_of(path) != File::MAP || !folder.base_hash_of(path).empty();
  });
  for (const bool needs_certainty : {true, false}) {
    for (FileState& deleted : deletions) {
      const std::string base =
          added.empty() || !deleted.renamed_to().empty() ? "" : decompressed(deleted.base());
      if (base.empty() || kind_of_file(deleted.path(), [&] { return std::string(base); }) != File::MAP)
        continue;
      const auto score = [&](const std::string& path) {
        const bool is_converted =
            fs::path(path).replace_extension() == fs::path(deleted.path()).replace_extension();
        if (is_converted || folder.hash_of(path) == deleted.hash()) return 1.0;
        const bool may_guess = !needs_certainty && run.is_unchanged_on_server(deleted.path());
        return may_guess ? likeness(base, folder.bytes_of(path)) : 0.0;
      };
      const auto best = std::ranges::max_element(added, {}, score);
      if (score(*best) < likeness_min) continue;
      deleted.set_renamed_to(*best);
      added.erase(best);
    }
  }
}

// A file that has the bytes of another map has been moved over this one, so this one's base is not its own.
void forget_bases_of_replaced_maps(SyncRun& run, SyncState& bases, const std::vector<std::string>& changed) {
  std::set<std::string> moved_away;
  for (const auto& [path, file] : bases.files) {
    if (file.map() != 0 && run.folder.hash_of(path) != file.hash()) moved_away.insert(file.hash());
  }
  for (const std::string& path : changed) {
    if (moved_away.contains(run.folder.hash_of(path)) && !run.is_unchanged_on_server(path))
      bases.files.erase(path);
  }
}

// The files of one request. They are sent again until the server has taken them all.
class Batch {
 public:
  Batch(SyncRun& run, const SyncState& bases) : run_(run), bases_(bases) {}

  [[nodiscard]] bool is_full() const {
    constexpr std::size_t bytes_max = std::size_t{8} << 20U;
    constexpr std::size_t maps_max = 20;
    return bytes_ > bytes_max || maps_ == maps_max;
  }

  void add(const std::string& path) {
    bytes_ += (files_[path] = run_.folder.bytes_of(path)).size();
    if (run_.folder.kind_of(path) == File::MAP) ++maps_;
  }

  void add_deletion(const FileState& deleted) { deletions_.push_back(deleted); }

  void send() {
    constexpr int rounds_max = 50;
    for (int round = 0; !files_.empty() || !deletions_.empty(); ++round) {
      const v1::PushReport report =
          Api(run_.endpoint)
              .push(run_.project, run_.zip_of(with_tilesets(), bases_, deletions_), run_.prefer);
      for (const Result& file : report.files()) take_result(file);
      for (const v1::PushReport::Step& step : report.steps()) apply(step);
      if (round == rounds_max)
        throw std::runtime_error("The project keeps changing, so not all was pushed. Try again.");
    }
    bytes_ = maps_ = 0;
    run_.folder.save_state();
  }

 private:
  // The server needs to know how many columns a map takes its tilesets to have.
  FileSet with_tilesets() {
    FileSet files = files_;
    for (const auto& [path, bytes] : files_) {
      for (const std::string& needed : run_.folder.needed_by(path)) {
        const bool is_wanted =
            run_.folder.kind_of(needed) == File::TILESET && !run_.problems.contains(needed);
        if (is_wanted && !files.contains(needed)) files[needed] = run_.folder.bytes_of(needed);
      }
    }
    return files;
  }

  void drop(const std::string& path) {
    files_.erase(path);
    std::erase_if(deletions_, [&](const FileState& deleted) {
      return deleted.path() == path || deleted.renamed_to() == path;
    });
  }

  void take_result(const Result& result) {
    const std::string& path = result.path();
    const bool is_deletion = std::ranges::count(deletions_, path, &FileState::path) > 0;
    if (!files_.contains(path) && !is_deletion) return;
    if (result.state() == Result::CONFLICT || result.state() == Result::FAILED) {
      run_.note_problem(result);
      return drop(path);
    }
    for (const std::string& warning : result.messages())
      run_.warnings.push_back(fmt::format("{}: {}", path, warning));
    if (!result.rewritten().empty()) {
      // If the file has been saved again meanwhile, it is left for the next push.
      if (!run_.folder.replace(path, hash_of_file(files_.at(path)), result.rewritten())) return drop(path);
      files_[path] = result.rewritten();
    }
    if (result.state() == Result::WAITING) return;
    for (const FileState& deleted : deletions_) {
      if (deleted.renamed_to() == path) run_.folder.set_base(deleted.path(), std::nullopt);
    }
    run_.folder.set_base(path, is_deletion ? std::nullopt : std::optional(files_.at(path)));
    const bool is_kept = is_deletion && !result.messages().empty();
    if (!is_kept) run_.done.emplace_back(is_deletion ? "deleted" : "pushed", path);
    drop(path);
  }

  void apply(const v1::PushReport::Step& step) {
    if (std::ranges::none_of(step.paths(), [&](const std::string& path) { return files_.contains(path); }))
      return;
    try {
      Bot(run_.endpoint, step.map()).apply(edit::merge(step.change()));
    } catch (const Refused& refused) {
      if (refused.code() == v1::Refusal::CHANGED) return;
      for (const std::string& path : step.paths()) {
        run_.problems[path].emplace_back(refused.what());
        drop(path);
      }
    }
  }

  SyncRun& run_;
  const SyncState& bases_;
  std::vector<FileState> deletions_;
  FileSet files_;
  std::size_t bytes_ = 0;
  std::size_t maps_ = 0;
};

}  // namespace

void push_folder(SyncRun& run) {
  LocalFolder& folder = run.folder;
  std::vector<std::string> changed;
  for (const std::string& path : folder.tracked()) {
    const std::string hash = folder.hash_of(path);
    if (hash == folder.base_hash_of(path) || hash.empty()) continue;
    if (folder.kind_of(path)) {
      changed.push_back(path);
    } else {
      run.problems[path].emplace_back(
          "It is truncated, or no longer one of Tiled's files. Save it again from Tiled.");
    }
  }
  std::ranges::stable_sort(changed, {}, [&](const std::string& path) { return folder.kind_of(path); });
  std::vector<FileState> deletions;
  for (const auto& [path, file] : folder.state().files) {
    if (folder.hash_of(path).empty()) deletions.emplace_back(file).set_deleted(true);
  }
  if (changed.empty() && deletions.empty()) return;
  find_renames(run, deletions, changed);

  // A map is compared with its base by the tilesets' bases, even after those have been pushed.
  SyncState bases = folder.state();
  forget_bases_of_replaced_maps(run, bases, changed);
  Batch batch(run, bases);
  Progress progress("files pushed", std::ssize(changed));
  std::int64_t sent = 0;
  for (const std::string& path : changed) {
    batch.add(path);
    const auto renamed = std::ranges::find(deletions, path, &FileState::renamed_to);
    if (renamed != deletions.end()) batch.add_deletion(*renamed);
    if (batch.is_full()) batch.send();
    progress.show(++sent);
  }
  for (const FileState& deleted : deletions) {
    if (deleted.renamed_to().empty()) batch.add_deletion(deleted);
  }
  batch.send();
}

}  // namespace cotile::cli
