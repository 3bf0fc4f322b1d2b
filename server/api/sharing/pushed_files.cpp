#include "server/api/sharing/pushed_files.hpp"

#include "common/base/text.hpp"
#include "common/edits/edits.hpp"
#include "common/formats/tiled/document/tree.hpp"
#include "common/image/png.hpp"
#include "common/wire/refused.hpp"

namespace cotile::api {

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

void PushedFiles::check_epoch(const std::string& epoch) {
  if (state_.epoch != epoch) state_ = {};
}

std::vector<std::string> PushedFiles::paths() const {
  std::vector<std::string> paths;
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
  return as_base && state != nullptr ? base_of(*state) : files_.at(*path);
}

std::optional<std::string> PushedFiles::stored_path(const folder::Folder& folder,
                                                    const std::string& path) const {
  if (folder.has(path)) return path;
  const FileState* state = state_of(path);
  if (state == nullptr) return std::nullopt;
  if (folder.has(state->path())) return state->path();
  if (kinds_.contains(path) && kinds_.at(path) != stored::ProjectFile::MAP) return std::nullopt;
  for (const std::string& other : folder.paths_of(stored::ProjectFile::MAP)) {
    if (std::ranges::count(folder.read(other)->record().former_paths(), state->path()) > 0) return other;
  }
  return std::nullopt;
}

bool PushedFiles::is_known(const std::string& path, const stored::ProjectFile& stored) const {
  const std::string hash = hash_of_file(files_.at(path));
  const FileState* state = state_of(path);
  if (state != nullptr && state->path() != path && stored.path() != path) return false;
  if (hash == stored.hash() || (state != nullptr && hash == state->hash())) return true;
  if (state == nullptr && preferred == Side::theirs) return false;
  // A version that someone else pulled may arrive through git. One from before the base is a change.
  const std::string base = state != nullptr ? state->hash() : "";
  const auto& former = stored.record().former_hashes();
  const auto newest = std::find_if(former.rbegin(), former.rend(),
                                   [&](const std::string& other) { return other == hash || other == base; });
  return base != stored.hash() && newest != former.rend() && *newest == hash;
}

PushedFiles::Result& PushedFiles::result(const std::string& path) {
  Result& found = results_[path];
  found.set_path(path);
  return found;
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
