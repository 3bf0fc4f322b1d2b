#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "client/cli/command.hpp"
#include "client/cli/logins.hpp"
#include "client/cli/output.hpp"

namespace cotile::cli {
namespace {

constexpr int usage_status = 2;
constexpr std::string_view default_server = "http://127.0.0.1:8420";

constexpr std::string_view overview = R"(Examples:
  cotile create coast --size 64x48 --fill water
  cotile paint coast --terrain grass --cell 30,20 --size 15 --shape circle
  cotile render coast -o coast.png

Coordinates are x,y from 0 at the top left, and may be negative.
The exit status is 1 after a refusal or a failure, and 2 after a usage error.
`cotile COMMAND --help` says more.)";

std::string footer_of(const Command& command) {
  std::string footer(command.details);
  footer += footer.empty() ? "Examples:" : "\n\nExamples:";
  for (const std::string_view example : command.examples) footer += fmt::format("\n  {}", example);
  return footer;
}

class Parser {
 public:
  explicit Parser(const Commands& commands) {
    root_.set_version_flag("--version", "cotile " COTILE_VERSION);
    root_.require_subcommand(0, 1);
    add_endpoint(root_);
    for (const Command& command : commands) add(command);
    // Set last, or the subcommands would inherit it.
    root_.footer(std::string(overview));
  }

  int run(int word_count, const char* const* words) {
    try {
      root_.parse(word_count, words);
      if (chosen_ == nullptr) {
        std::cerr << root_.help();
        return usage_status;
      }
      chosen_->run(Arguments(endpoint_, texts_));
      flush_output();
      return EXIT_SUCCESS;
    } catch (const CLI::Success& request) {
      return root_.exit(request);
    } catch (const CLI::ExtrasError&) {  // CLI11's own message lists the words backwards.
      return usage_error(fmt::format("Not understood: {}", fmt::join(root_.remaining(true), " ")));
    } catch (const CLI::ParseError& error) {
      return usage_error(error.what());
    } catch (const UsageError& error) {
      return usage_error(error.what());
    } catch (const std::exception& error) {
      note(error.what());
      return EXIT_FAILURE;
    }
  }

 private:
  // Accepted both before and after a command's name.
  void add_endpoint(CLI::App& app) {
    app.add_option_function<std::string>(
           "--server", [this](const std::string& url) { endpoint_.server = url; },
           fmt::format("Default: $COTILE_SERVER, the last `cotile login`, or {}", default_server))
        ->type_name("URL");
    app.add_option_function<std::string>(
           "--token", [this](const std::string& token) { endpoint_.token = token; },
           "Default: $COTILE_TOKEN, or the one that `cotile login` saved")
        ->type_name("TOKEN");
  }

  CLI::App& group_for(std::string_view name, std::string_view first_word) {
    const auto [entry, is_new] = groups_.try_emplace(name);
    CLI::App*& group = entry->second;
    if (is_new) group = root_.add_subcommand(std::string(name))->require_subcommand(0, 1);
    const std::string before =
        is_new ? fmt::format("The {} commands:", name) : group->get_description() + ",";
    return *group->description(fmt::format("{} {}", before, first_word));
  }

  void add(const Command& command) {
    const std::size_t space = command.name.find(' ');
    const bool grouped = space != std::string_view::npos;
    const std::string_view word = grouped ? command.name.substr(space + 1) : command.name;
    CLI::App& parent = grouped ? group_for(command.name.substr(0, space), word) : root_;

    CLI::App& app = *parent.add_subcommand(std::string(word), std::string(command.summary));
    app.footer(footer_of(command));
    app.callback([this, &command] { chosen_ = &command; });
    for (const AnyParameter& parameter : command.required) add(app, parameter).required();
    for (const AnyParameter& parameter : command.optional) add(app, parameter);
    for (const Switch& option : command.switches) {
      const auto turn_on = [this, &option] { texts_.try_emplace(option.name); };
      app.add_flag_callback(std::string(option.name), turn_on, std::string(option.help));
    }
    add_endpoint(app);
  }

  CLI::Option& add(CLI::App& app, const AnyParameter& parameter) {
    const auto store = [this, &parameter](const std::string& text) {
      try {
        parameter.check(text);
      } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}: {}", parameter.name, error.what()));
      }
      texts_[parameter.name].push_back(text);
    };
    if (parameter.may_repeat && parameter.form.empty()) {
      const auto store_all = [store](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) store(text);
      };
      return *app.add_option_function<std::vector<std::string>>(std::string(parameter.name), store_all,
                                                                std::string(parameter.help))
                  ->type_name("");
    }
    return *app.add_option_function<std::string>(std::string(parameter.name), store,
                                                 std::string(parameter.help))
                ->type_name(std::string(parameter.form))
                ->trigger_on_parse(parameter.may_repeat);
  }

  [[nodiscard]] int usage_error(std::string_view message) const {
    std::string typed = "cotile";
    for (const CLI::App* app = &root_; !app->get_subcommands().empty();) {
      app = app->get_subcommands().front();
      typed += " " + app->get_name();
    }
    note(fmt::format("{}\nSee `{} --help`.", message, typed));
    return usage_status;
  }

  CLI::App root_{"Edits and reads the maps of a cotile server.", "cotile"};
  std::map<std::string_view, CLI::App*> groups_;
  EndpointOptions endpoint_{.server = variable("COTILE_SERVER"), .token = variable("COTILE_TOKEN")};
  Arguments::Texts texts_;
  const Command* chosen_ = nullptr;
};

}  // namespace

std::string Arguments::server() const {
  if (options_.server) return *options_.server;
  const Logins logins = read_logins();
  return logins.empty() ? std::string(default_server) : logins.front().url;
}

Endpoint Arguments::endpoint() const {
  const std::string url = server();
  std::string token = options_.token ? *options_.token : saved_token(url).value_or("");
  if (token.empty()) {
    throw std::runtime_error(
        "There is no token for this server. Sign in with `cotile login LINK`, or set COTILE_TOKEN. The "
        "server prints the admin's link when it first starts.");
  }
  return {url, std::move(token)};
}

int run_command_line(const Commands& commands, int word_count, const char* const* words) {
  // Lets standard input be read in blocks. Output goes through stdio.
  std::ios::sync_with_stdio(false);
  return Parser(commands).run(word_count, words);
}

}  // namespace cotile::cli
