#include <algorithm>

#include "client/cli/progress.hpp"
#include "client/cli/sync/sync.hpp"

namespace cotile::cli {
namespace {

// Writes the server's changes into a file that has changes of its own.
void merge_into(SyncRun& run, const std::string& path) {
  FileSet files;
  for (const std::string& needed : run.folder.needed_by(path)) {
    const bool is_new = run.folder.base_hash_of(needed).empty();
    if (needed == path || is_new || run.folder.kind_of(needed) == v1::stored::ProjectFile::TILESET)
      files[needed] = run.folder.bytes_of(needed);
  }
  const std::string hash = hash_of_file(files.at(path));
  const v1::PushReport report =
      Api(run.endpoint).preview(run.project, run.zip_of(std::move(files), run.folder.state()), run.prefer);
  for (const v1::PushReport::File& file : report.files()) {
    if (file.path() != path) continue;
    if (file.state() != v1::PushReport::File::DONE) return run.note_problem(file);
    if (file.base().empty() || !run.folder.replace(path, hash, file.rewritten())) return;
    run.folder.set_pulled_base(path, file.base());
    run.done.emplace_back("merged", path);
  }
}

// Without `bytes`, the server has deleted the file.
void take(SyncRun& run, const std::string& path, const std::string& local_hash,
          const std::optional<std::string>& bytes) {
  if (!run.folder.replace(path, local_hash, bytes)) return;
  if (bytes) {
    run.folder.set_pulled_base(path, *bytes);
    run.folder.set_map(path, run.on_server.at(path).map());
  } else {
    run.folder.set_base(path, std::nullopt);
  }
  if (bytes || !local_hash.empty()) run.done.emplace_back(bytes ? "pulled" : "removed", path);
}

void pull_file(SyncRun& run, const std::string& path) {
  const bool is_on_server = run.on_server.contains(path);
  const std::string local = run.folder.hash_of(path);
  const bool is_unchanged = local == run.folder.base_hash_of(path) || (local.empty() && !is_on_server);
  if (is_unchanged || (local.empty() && run.prefer == "server"))
    return take(run, path, local,
                is_on_server ? std::optional(Api(run.endpoint).file(run.project, path)) : std::nullopt);
  if (!local.empty() && is_on_server && !run.is_replaced_on_server(path)) return merge_into(run, path);
  if (run.prefer == "local") return;
  run.problems[path].emplace_back(local.empty()
                                      ? "It is deleted here, and changed on the server. Bring it back with "
                                        "pull --prefer server, or delete it with push --prefer local."
                                      : "It is changed here, and the server has deleted or renamed it. Push "
                                        "it with --prefer local, or delete it.");
}

}  // namespace

void pull_folder(SyncRun& run) {
  LocalFolder& folder = run.folder;
  std::vector<std::string> paths;
  for (const auto& [path, file] : run.on_server) {
    if (!run.is_unchanged_on_server(path)) paths.push_back(path);
  }
  // Files with changes of their own go first, while their tilesets are still those that they were saved with.
  // Then a file is written after those that it names.
  const auto rank_of = [&](const std::string& path) {
    const bool is_map = folder.kind_of(path) == v1::stored::ProjectFile::MAP;
    const bool has_changes =
        is_map && !folder.hash_of(path).empty() && folder.hash_of(path) != folder.base_hash_of(path);
    return std::pair(!has_changes, folder.kind_of(path).value_or(v1::stored::ProjectFile::MAP));
  };
  std::ranges::stable_sort(paths, {}, rank_of);
  for (const auto& [path, file] : folder.state().files) {
    if (!run.on_server.contains(path)) paths.push_back(path);
  }

  Progress progress("files pulled", std::ssize(paths));
  std::int64_t count = 0;
  for (const std::string& path : paths) {
    try {
      if (!run.problems.contains(path)) pull_file(run, path);
    } catch (const ConnectionError&) {
      folder.save_state();
      throw;
    } catch (const std::runtime_error& error) {
      run.problems[path].emplace_back(error.what());
    }
    progress.show(++count);
  }
}

}  // namespace cotile::cli
