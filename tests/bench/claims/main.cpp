#include <algorithm>
#include <cstdio>
#include <exception>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <sys/resource.h>

#include "tests/bench/claims/claim.hpp"
#include "tests/support/command.hpp"

namespace cotile::claims {
namespace {

std::vector<Claim> all_claims() {
  std::vector<Claim> claims;
  for (const auto& group :
       {clipping_claims(), delta_claims(), size_claims(), people_claims(), idle_claims(), library_claims(),
        growth_claims(), node_claims(), project_claims(), cell_claims(), sync_claims(), store_claims()})
    claims.insert(claims.end(), group.begin(), group.end());
  return claims;
}

std::string group_of(const Claim& claim) {
  return std::string(claim.name.substr(0, claim.name.find('.')));
}

Words selectable_names() {
  Words names;
  for (const Claim& claim : all_claims()) {
    if (std::ranges::count(names, group_of(claim)) == 0) names.push_back(group_of(claim));
    names.emplace_back(claim.name);
  }
  return names;
}

bool is_selected(const Claim& claim, const Words& only) {
  return only.empty() || std::ranges::any_of(only, [&](const std::string& name) {
           return name == claim.name || name == group_of(claim);
         });
}

// Thousands of sockets are open at once, here and in the servers, which inherit the limit.
void allow_many_files() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

int run(int argc, char** argv) {
  Settings settings{.server = built_program("cotile-server")};
  bool json = false;
  Words only;
  CLI::App app("Measures cotile's claims about its performance, on real servers over loopback.");
  app.add_flag("--quick", settings.quick, "Fewer samples, and smaller workloads where a figure says so");
  app.add_flag("--json", json, "Print one JSON object, and the table to standard error");
  app.add_option("--only", only, "Groups or cases")->delimiter(',')->check(CLI::IsMember(selectable_names()));
  app.add_option("--server", settings.server, "The cotile-server to measure")->check(CLI::ExistingFile);
  CLI11_PARSE(app, argc, argv);

  allow_many_files();
  std::FILE* const tables = json ? stderr : stdout;
  Report report;
  for (const Claim& claim : all_claims()) {
    if (!is_selected(claim, only)) continue;
    report.start(claim.name);
    try {
      claim.measure(settings, report);
    } catch (const std::exception& failure) {
      fmt::print(stderr, "{} FAILED: {}\n", claim.name, failure.what());
      return 1;
    }
    fmt::print(tables, "{}", report.table());
    std::fflush(tables);
  }
  if (json) fmt::print("{}", report.json());
  return 0;
}

}  // namespace
}  // namespace cotile::claims

int main(int argc, char** argv) {
  return cotile::claims::run(argc, argv);
}
