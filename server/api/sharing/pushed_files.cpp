#include "server/api/sharing/pushed_files.hpp"

#include <utility>

#include "common/base/text.hpp"
#include "common/edits/edits.hpp"
#include "common/formats/tiled/document/tree.hpp"
#include "common/image/png.hpp"
#include "common/wire/refused.hpp"

namespace cotile::api {
namespace {

// Oldest first, and ending with the present one.
std::vector<std::string> hashes_of(const stored::ProjectFile& file) {
  std::vector<std::string> hashes(file.record().former_hashes().begin(), file.record().former_hashes().end());
  hashes.push_back(file.hash());
  return hashes;
}

// Whether the file first had the one hash after it last had the other, which may be one that it never had.
bool is_newer(const std::string& hash, const std::string& other, const stored::ProjectFile& file) {
  const std::vector<std::string> hashes = hashes_of(file);
  const auto first = std::ranges::find(hashes, hash);
  return first != hashes.end() && std::find(first, hashes.end(), other) == hashes.end();
}

// Whether the file has had the one hash since it last had the other.
bool has_had_since(const std::string& hash, const std::string& other, const stored::ProjectFile& file) {
  const std::vector<std::string> hashes = hashes_of(file);
  const auto last = std::find(hashes.rbegin(), hashes.rend(), other);
  return std::find(hashes.rbegin(), last, hash) != last;
}

bool has_all_references(const stored::ProjectFile& file, const std::vector<std::string>& references) {
  return std::ranges::all_of(references, [&](const std::string& path) {
    return std::ranges::count(file.references(), folded_path(path)) > 0;
  });
}

}  // namespace

PushedFiles::PushedFiles(FileSet upload, bool selects, Side preferred_side)
    : preferred(preferred_side), files_(std::move(upload)) {
  if (const auto state = files_.extract(state_file_name)) state_ = SyncState(state.mapped());
  std::vector<std::string> all;
  for (const auto& [path, bytes] : files_) {
    const bool is_hidden = path.starts_with('.') || path.find("/.") != std::string::npos;
    if (const auto kind = kind_of_file(path, [&] { return files_.at(path); });
        kind && !is_hidden && is_utf8(path)) {
      kinds_[all.emplace_back(path)] = *kind;
      index_.add(path);
    } else if (!selects) {
      throw FormatError(fmt::format("{} is no file of Tiled's, and no image.", quote(path)));
    }
  }
  if (!selects) return;
  const auto references_of = [&](const std::string& path) {
    std::vector<std::string> references;
    if (kinds_.at(path) != stored::ProjectFile::IMAGE)
      attempt(path, [&](Conflicts&) { references = references_in(path, files_.at(path)); });
    return references;
  };
  const std::set<std::string> chosen =
      files_to_push(all, [&](const std::string& path) { return kinds_.at(path); }, references_of);
  std::erase_if(kinds_, [&](const auto& file) { return !chosen.contains(file.first); });
  results_.clear();
}

void PushedFiles::settle_bases(const folder::Folder& folder) {
  if (state_.epoch != folder.counters.epoch) state_ = {};
  for (const FileState& version : state_.committed) {
    const std::string& path = version.path();
    const std::optional<std::string> found = files_.contains(path) ? stored_path(folder, path) : std::nullopt;
    const FileState* state = state_of(path);
    if (!found || (state != nullptr && state->path() != path)) continue;
    const std::shared_ptr<const stored::ProjectFile> stored = folder.read(*found);
    if (!is_newer(version.hash(), state != nullptr ? state->hash() : "", *stored)) continue;
    state_.files[path] = version;
    state_.files[path].set_map(static_cast<std::uint64_t>(stored->map()));
  }
}

std::vector<std::string> PushedFiles::paths() const {
  std::vector<std::string> paths;
  paths.reserve(kinds_.size());
  for (const auto& [path, kind] : kinds_) paths.push_back(path);
  std::ranges::stable_sort(paths, {}, [&](const std::string& path) { return kinds_.at(path); });
  return paths;
}

const FileState* PushedFiles::state_of(const std::string& path) const {
  if (const auto own = state_.files.find(path); own != state_.files.end()) return &own->second;
  const auto renamed =
      std::ranges::find(state_.files, path, [](const auto& file) { return file.second.renamed_to(); });
  return renamed == state_.files.end() ? nullptr : &renamed->second;
}

std::vector<const FileState*> PushedFiles::deletions() const {
  std::vector<const FileState*> deleted;
  for (const auto& [path, file] : state_.files) {
    if (file.deleted() && file.renamed_to().empty()) deleted.push_back(&file);
  }
  return deleted;
}

std::optional<std::string> PushedFiles::tileset_text(const std::string& reference, bool as_base) const {
  const std::optional<std::string> path = index_.find(reference);
  if (!path) return std::nullopt;
  const FileState* state = state_of(*path);
  return as_base && state != nullptr ? decompressed(state->base()) : files_.at(*path);
}

std::optional<std::string> PushedFiles::stored_path(const folder::Folder& folder,
                                                    const std::string& path) const {
  const FileState* state = state_of(path);
  // A map's path may have gone to another map.
  if (state != nullptr && state->map() != 0) {
    for (const auto& [other, file] : folder.files()) {
      if (std::cmp_equal(file->map(), state->map())) return other;
    }
    return std::nullopt;
  }
  const std::string& former = state != nullptr ? state->path() : path;
  if (folder.has(path)) return path;
  if (folder.has(former)) return former;
  for (const auto& [other, file] : folder.files()) {
    if (std::ranges::count(file->former_paths(), former) > 0 && descends_from(path, *folder.read(other)))
      return other;
  }
  return std::nullopt;
}

bool PushedFiles::descends_from(const std::string& path, const stored::ProjectFile& stored) const {
  const std::vector<std::string> hashes = hashes_of(stored);
  const auto is_version = [&](const std::string& hash) { return std::ranges::count(hashes, hash) > 0; };
  const auto is_its_commit = [&](const FileState& file) {
    return file.path() == path && is_version(file.hash());
  };
  if (const FileState* state = state_of(path))
    return std::cmp_equal(state->map(), stored.map()) || is_version(state->hash());
  return is_version(hash_of_file(files_.at(path))) || std::ranges::any_of(state_.committed, is_its_commit);
}

bool PushedFiles::is_known(const std::string& path, const stored::ProjectFile& stored) const {
  const std::string hash = hash_of_file(files_.at(path));
  const FileState* state = state_of(path);
  if (state == nullptr)
    return hash == stored.hash() || (preferred != Side::theirs && has_had_since(hash, "", stored));
  // In another folder, the same bytes name other files.
  const bool is_move_pending =
      state->path() != path &&
      (stored.path() != path || !has_all_references(stored, references_in(path, files_.at(path))));
  // A version from before the base is a change: someone has gone back to it.
  return !is_move_pending && (hash == state->hash() || has_had_since(hash, state->hash(), stored));
}

PushedFiles::Result& PushedFiles::result(const std::string& path) {
  Result& found = results_[path];
  found.set_path(path);
  return found;
}

bool PushedFiles::is_any_waiting() const {
  return std::ranges::any_of(results_,
                             [](const auto& file) { return file.second.state() == Result::WAITING; });
}

bool PushedFiles::attempt(const std::string& path, const std::function<void(Conflicts&)>& work) {
  constexpr std::size_t message_bytes_max = 2'000;
  Conflicts conflicts(preferred);
  Result& outcome = result(path);
  const auto fail = [&](const std::exception& error) {
    outcome.set_state(Result::FAILED);
    outcome.clear_messages();
    outcome.add_messages(printable(error.what(), message_bytes_max));
  };
  try {
    work(conflicts);
  } catch (const FormatError& error) {
    fail(error);
  } catch (const tiled::Fault& error) {
    fail(error);
  } catch (const ImageError& error) {
    fail(error);
  } catch (const Refused& error) {
    if (error.code() == v1::Refusal::UNAVAILABLE) throw;
    fail(error);
  }
  if (!conflicts.unsettled().empty()) {
    outcome.set_state(Result::CONFLICT);
    *outcome.mutable_conflicts() = {conflicts.unsettled().begin(), conflicts.unsettled().end()};
  }
  return outcome.state() <= Result::WAITING;
}

v1::PushReport PushedFiles::report() const {
  v1::PushReport report;
  *report.mutable_steps() = {steps.begin(), steps.end()};
  for (const auto& [path, outcome] : results_) *report.add_files() = outcome;
  return report;
}

}  // namespace cotile::api
