#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/output.hpp"
#include "client/cli/sync/sync.hpp"
#include "client/cli/values.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "common/base/text.hpp"
#include "common/edits/edits.hpp"
#include "common/formats/tiled/document/tree.hpp"
#include "common/map/core/limits.hpp"

namespace cotile::cli {
namespace {
namespace sync_topic {

std::string read_preference(std::string_view text) {
  if (text != "local" && text != "server")
    throw UsageError(fmt::format("{} is neither local nor server.", quote(text)));
  return std::string(text);
}

constexpr Parameter project_argument{"PROJECT", "", "The project's name", read_name};
constexpr Parameter folder_argument{"DIR", "", "The game's folder", read_path};
constexpr Parameter prefer_option{"--prefer", "SIDE", "local or server: whose change wins in each conflict",
                                  read_preference};
constexpr Switch watch_switch{"--watch", "Keep going, in both directions"};

SyncRun run_for(const Arguments& arguments, LocalFolder& folder) {
  const std::string project = arguments[project_argument];
  return {arguments.endpoint(), project.ends_with('/') ? project : project + '/',
          arguments.find(prefer_option).value_or(""), folder};
}

// New maps of the project get the tile size of the folder's first one.
void create_project(SyncRun& run) {
  v1::CreateProject request;
  request.set_name(run.project);
  request.set_empty(true);
  for (const std::string& path : run.folder.tracked()) {
    if (run.folder.kind_of(path) != v1::stored::ProjectFile::MAP || request.has_tile()) continue;
    try {
      const tiled::TextFile map(run.folder.bytes_of(path));
      const auto side = [&](const char* name) {
        return static_cast<std::int32_t>(
            std::clamp<std::int64_t>(map.root.number_of(name), 1, tile_side_max));
      };
      request.mutable_tile()->set_width(side("tilewidth"));
      request.mutable_tile()->set_height(side("tileheight"));
    } catch (const tiled::Fault&) {
      continue;  // Pushing it names the fault.
    }
  }
  Api(run.endpoint).create_project(request);
}

void open_project(SyncRun& run, bool may_create) {
  try {
    return run.fetch_list();
  } catch (const Refused& refused) {
    if (refused.code() != v1::Refusal::NOT_FOUND || !may_create) throw;
  }
  create_project(run);
  run.fetch_list();
}

void print_outcome(const Arguments& arguments, const SyncRun& run) {
  constexpr std::size_t line_bytes_max = 4'000;
  for (const std::string& warning : run.warnings) note(printable(warning, line_bytes_max));
  std::vector<std::string> done;
  std::vector<std::string> problems;
  for (const auto& [verb, path] : run.done) {
    done.push_back(fmt::format(R"({{"path":{},"action":"{}"}})", json_string(path), verb));
    if (!arguments.has(json_switch))
      print_line(fmt::format("{:<8} {}", verb, printable(path, line_bytes_max)));
  }
  for (const auto& [path, messages] : run.problems) {
    for (const std::string& message : messages) {
      problems.push_back(
          fmt::format(R"({{"path":{},"message":{}}})", json_string(path), json_string(message)));
      note(printable(fmt::format("{}: {}", path, message), line_bytes_max));
    }
  }
  if (arguments.has(json_switch))
    print_line(
        fmt::format(R"({{"files":[{}],"problems":[{}]}})", fmt::join(done, ","), fmt::join(problems, ",")));
  flush_output();
}

struct Ways {
  bool pushes = false;
  bool pulls = false;
};

void exchange(SyncRun& run, Ways ways) {
  if (ways.pushes) push_folder(run);
  if (!run.done.empty() || !run.problems.empty()) {
    run.folder.scan();
    run.fetch_list();
  }
  if (ways.pulls) pull_folder(run);
  run.folder.save_state();
}

// Only a command that pulls may find the folder missing.
LocalFolder folder_for(const Arguments& arguments, Ways ways) {
  const std::filesystem::path root = arguments[folder_argument];
  if (ways.pulls) std::filesystem::create_directories(root);
  if (!std::filesystem::is_directory(root))
    throw std::runtime_error(fmt::format("There is no folder {}.", quote(root.string())));
  return LocalFolder(root);
}

void run_once(const Arguments& arguments, Ways ways) {
  LocalFolder folder = folder_for(arguments, ways);
  const LocalFolder::Lock lock(folder);
  folder.scan();
  if (folder.git_is_at_work())
    throw std::runtime_error(
        "git is changing the folder, as its index.lock shows. Try again when it has finished.");
  SyncRun run = run_for(arguments, folder);
  open_project(run, ways.pushes);
  exchange(run, ways);
  print_outcome(arguments, run);
  if (!run.problems.empty())
    throw std::runtime_error(fmt::format("Files that are not in step: {}.", run.problems.size()));
}

[[noreturn]] void watch(const Arguments& arguments) {
  constexpr std::chrono::milliseconds interval{150};
  constexpr Ways both{.pushes = true, .pulls = true};
  LocalFolder folder = folder_for(arguments, both);
  std::optional<std::map<std::string, std::string>> handled;  // The server's files at the last round.
  std::map<std::string, std::vector<std::string>> reported;
  std::string trouble;
  for (bool is_first = true;; std::this_thread::sleep_for(interval)) {
    try {
      const LocalFolder::Lock lock(folder);
      // A round waits until the files stand still, so that it sees no save or checkout half done.
      if (folder.scan() || folder.git_is_at_work()) {
        handled.reset();
        continue;
      }
      SyncRun run = run_for(arguments, folder);
      open_project(run, is_first);
      std::map<std::string, std::string> on_server;
      for (const auto& [path, file] : run.on_server) on_server[path] = file.hash();
      is_first = false;
      trouble.clear();
      if (on_server == handled) continue;
      exchange(run, both);
      handled = on_server;
      if (std::exchange(reported, run.problems) == run.problems) run.problems.clear();
      if (!run.done.empty() || !run.problems.empty()) print_outcome(arguments, run);
    } catch (const std::runtime_error& error) {
      const auto* refused = dynamic_cast<const Refused*>(&error);
      if (is_first || (refused != nullptr && refused->code() != v1::Refusal::UNAVAILABLE)) throw;
      if (std::exchange(trouble, error.what()) != error.what())
        note(fmt::format("{} Trying again.", error.what()));
    }
  }
}

void sync(const Arguments& arguments) {
  arguments.has(watch_switch) ? watch(arguments) : run_once(arguments, {.pushes = true, .pulls = true});
}

}  // namespace sync_topic
}  // namespace

Commands sync_commands() {
  using namespace sync_topic;
  return {
      {.name = "push",
       .summary = "Send what has changed in a folder of Tiled's files",
       .required = {project_argument, folder_argument},
       .optional = {prefer_option},
       .switches = {json_switch},
       .details = "It makes the project if need be. maps/town.tmx is the map PROJECT/maps/town.",
       .examples = {"cotile push game assets"},
       .run = [](const Arguments& arguments) { run_once(arguments, {.pushes = true}); }},
      {.name = "pull",
       .summary = "Write what has changed on the server into a folder",
       .required = {project_argument, folder_argument},
       .optional = {prefer_option},
       .switches = {json_switch},
       .details = "Changes that have not been pushed stay. The folder may be new.",
       .examples = {"cotile pull game assets"},
       .run = [](const Arguments& arguments) { run_once(arguments, {.pulls = true}); }},
      {.name = "sync",
       .summary = "Push, and then pull",
       .required = {project_argument, folder_argument},
       .optional = {prefer_option},
       .switches = {watch_switch, json_switch},
       .examples = {"cotile sync game assets --watch"},
       .run = sync_topic::sync},
  };
}

}  // namespace cotile::cli
