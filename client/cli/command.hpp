#pragma once

// How a command is declared. Only command_line.cpp includes CLI11, which is slow to compile.

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/cpp/cotile/sdk/endpoint.hpp"

namespace cotile::cli {

// A mistake on the command line. The exit status is 2 for this, and 1 for any other exception.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr bool repeats = true;

template <typename Value>
struct Parameter {
  std::string_view name;  // "MAP" is given by position; "--size" and "-o,--output" by name.
  std::string_view form;  // Such as "WxH". Empty for a parameter given by position.
  std::string_view help;
  Value (*read)(std::string_view text);  // Throws UsageError.
  bool may_repeat = false;
};

// An option without a value.
struct Switch {
  std::string_view name;
  std::string_view help;
};

// A parameter of any type, as the parser sees it.
struct AnyParameter {
  template <typename Value>
  AnyParameter(const Parameter<Value>& parameter)
      : name(parameter.name),
        form(parameter.form),
        help(parameter.help),
        check(parameter.read),
        may_repeat(parameter.may_repeat) {}

  std::string_view name;
  std::string_view form;
  std::string_view help;
  std::function<void(std::string_view text)> check;
  bool may_repeat;
};

// --server and --token, or else their environment variables.
struct EndpointOptions {
  std::optional<std::string> server;
  std::optional<std::string> token;
};

// What the user typed. Every value has been checked before a command runs.
class Arguments {
 public:
  using Texts = std::map<std::string_view, std::vector<std::string>>;  // By the parameter's name.

  Arguments(EndpointOptions options, Texts texts) : options_(std::move(options)), texts_(std::move(texts)) {}

  // If neither a flag nor a variable is set, these two use what `cotile login` saved.
  [[nodiscard]] std::string server() const;
  [[nodiscard]] Endpoint endpoint() const;  // Throws if there is no token.

  template <typename Named>
  [[nodiscard]] bool has(const Named& parameter) const {
    return texts_.contains(parameter.name);
  }

  // For a required parameter.
  template <typename Value>
  [[nodiscard]] Value operator[](const Parameter<Value>& parameter) const {
    return parameter.read(texts_.at(parameter.name).front());
  }

  template <typename Value>
  [[nodiscard]] std::optional<Value> find(const Parameter<Value>& parameter) const {
    if (!has(parameter)) return std::nullopt;
    return (*this)[parameter];
  }

  // For a parameter that repeats.
  template <typename Value>
  [[nodiscard]] std::vector<Value> all(const Parameter<Value>& parameter) const {
    std::vector<Value> values;
    if (!has(parameter)) return values;
    for (const std::string& text : texts_.at(parameter.name)) values.push_back(parameter.read(text));
    return values;
  }

 private:
  EndpointOptions options_;
  Texts texts_;
};

struct Command {
  std::string_view name;  // One word, or a group's name and a word: "terrain add".
  std::string_view summary;
  std::vector<AnyParameter> required;
  std::vector<AnyParameter> optional;
  std::vector<Switch> switches;
  std::string details;
  std::vector<std::string_view> examples;
  void (*run)(const Arguments& arguments);
};

using Commands = std::vector<Command>;

// Runs the command that the arguments name, prints any error, and returns the exit status.
int run_command_line(const Commands& commands, int word_count, const char* const* words);

}  // namespace cotile::cli
