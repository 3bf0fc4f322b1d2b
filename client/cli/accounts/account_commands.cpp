// Signing this computer in and out, and one's password.

#include <optional>
#include <stdexcept>
#include <string>

#include <fmt/core.h>

#include "client/cli/commands.hpp"
#include "client/cli/links.hpp"
#include "client/cli/logins.hpp"
#include "client/cli/output.hpp"
#include "client/cli/prompts.hpp"
#include "client/cli/values.hpp"
#include "client/cpp/cotile/sdk/api.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/json.hpp"

namespace cotile::cli {
namespace account_topic {

constexpr Parameter link_argument{"LINK", "", "A sign-in link, or with --name the server's URL", read_text};
constexpr Parameter name_option{"--name", "NAME", "Sign in with this member's password", read_name};

struct LoginRequest {
  std::string server;
  v1::SignIn sign_in;
};

// The link is a secret, so no error repeats it.
LoginRequest login_request(const Arguments& arguments) {
  const std::string text = arguments[link_argument];
  LoginRequest request;
  request.sign_in.set_device(device_name());
  if (arguments.has(name_option)) {
    if (text.find('#') != std::string::npos) throw UsageError("Give a link, or a URL with --name, not both.");
    request.server = normalized_url(text);
    request.sign_in.mutable_password()->set_name(arguments[name_option]);
    request.sign_in.mutable_password()->set_password(ask_password());
  } else if (const auto link = parse_link(text, sign_in_mark)) {
    request.server = link->server;
    request.sign_in.set_code(link->secret);
  } else if (const auto token_link = parse_link(text, token_mark)) {
    request.server = token_link->server;
    request.sign_in.set_token(token_link->secret);
  } else if (parse_link(text, invite_mark)) {
    throw UsageError("This is an invitation. Take it up with `cotile join LINK NAME`.");
  } else {
    throw UsageError(
        "This is not a sign-in link. Copy the whole link, which ends in #signin= and a code. To sign in with "
        "a password, add --name.");
  }
  return request;
}

// Nothing if the server no longer accepts the token.
std::optional<v1::Member> member_of(const Endpoint& login) {
  try {
    return Api(login).me();
  } catch (const Refused& refused) {
    if (refused.code() != v1::Refusal::UNAUTHENTICATED) throw;
    return std::nullopt;
  }
}

void confirm_signing_out(const Arguments& arguments, const v1::Member& member) {
  if (member.has_password() || !must_ask(arguments)) return;
  const std::string question =
      fmt::format("This signs out {}, who has no password and will need a sign-in link to come back. Go on?",
                  quote(member.name()));
  confirm(question, "Nothing was changed.");
}

void report_member(const Arguments& arguments, const std::string& server, const v1::Member& member) {
  print_line(arguments.has(json_switch)
                 ? fmt::format(R"({{"server":{},"member":{}}})", json_string(server), to_json(member))
                 : fmt::format("Signed in to {} as {} ({}).", server, quote(member.name()),
                               role_text(member.role())));
}

void warn_of_variables(const std::string& server) {
  if (variable("COTILE_TOKEN")) note("COTILE_TOKEN is set, and wins over this login. Unset it.");
  if (normalized_url(variable("COTILE_SERVER").value_or(server)) != server) {
    note("COTILE_SERVER names another server, and wins over this login. Unset it.");
  }
}

void login(const Arguments& arguments) {
  const LoginRequest request = login_request(arguments);
  const Endpoint old_login{request.server, saved_token(request.server).value_or("")};
  const std::optional<v1::Member> replaced = old_login.token.empty() ? std::nullopt : member_of(old_login);
  if (replaced) confirm_signing_out(arguments, *replaced);

  // A link works only once, so check first that the logins file can be written.
  write_logins(read_logins());
  const v1::NewMember signed_in = Api({.url = request.server}).sign_in(request.sign_in);
  Logins logins = without_server(read_logins(), request.server);
  logins.insert(logins.begin(), Endpoint{request.server, signed_in.token()});
  write_logins(logins);

  report_member(arguments, request.server, signed_in.member());
  warn_of_variables(request.server);
  if (!replaced) return;
  Api(old_login).sign_out();
  if (replaced->id() != signed_in.member().id()) note(fmt::format("Signed out {}.", quote(replaced->name())));
}

void revoke_login(const Arguments& arguments, const Endpoint& saved) {
  try {
    if (const auto member = member_of(saved)) {
      confirm_signing_out(arguments, *member);
      Api(saved).sign_out();
    }
  } catch (const ConnectionError& error) {
    if (!arguments.has(yes_switch)) {
      throw ConnectionError(fmt::format("{} To forget the token all the same, add --yes.", error.what()));
    }
    note("The server cannot be reached, so the token is forgotten here but not revoked there.");
  }
}

void logout(const Arguments& arguments) {
  const std::string server = normalized_url(arguments.server());
  const std::optional<std::string> token = saved_token(server);
  if (!token) throw std::runtime_error("No login is saved for this server.");
  revoke_login(arguments, {server, *token});
  write_logins(without_server(read_logins(), server));
  print_line(arguments.has(json_switch) ? fmt::format(R"({{"server":{}}})", json_string(server))
                                        : fmt::format("Signed out of {}.", server));
}

void whoami(const Arguments& arguments) {
  const Endpoint endpoint = arguments.endpoint();
  report_member(arguments, normalized_url(endpoint.url), Api(endpoint).me());
}

void set_password(const Arguments& arguments) {
  Api api(arguments.endpoint());
  const bool had_password = api.me().has_password();
  const v1::Member member = api.set_password(ask_new_password());
  print_result(arguments, member,
               fmt::format("Set the password of {}.{}", quote(member.name()),
                           had_password ? " Their browsers are signed out." : ""));
}

}  // namespace account_topic

Commands account_commands() {
  using namespace account_topic;
  return {
      {.name = "login",
       .summary = "Sign this computer in, for all later commands",
       .required = {link_argument},
       .optional = {name_option},
       .switches = {yes_switch, json_switch},
       .details = "It saves the server and a new token in $XDG_CONFIG_HOME/cotile/logins, by default under\n"
                  "~/.config. Flags and variables still win. A saved token goes to its own server alone.\n"
                  "With --name it asks for the password, or reads it from standard input.",
       .examples = {"cotile login 'https://maps.example.com/#signin=CODE'",
                    "cotile login https://maps.example.com --name mapper"},
       .run = login},
      {.name = "logout",
       .summary = "Revoke and forget the token that `cotile login` saved",
       .switches = {yes_switch, json_switch},
       .details = "On a terminal it asks first if you have no password to come back with.\n"
                  "With --yes it forgets the token even if the server cannot be reached.",
       .examples = {"cotile logout", "cotile logout --server https://maps.example.com"},
       .run = logout},
      {.name = "whoami",
       .summary = "Show which server and member the commands use",
       .switches = {json_switch},
       .examples = {"cotile whoami"},
       .run = whoami},
      {.name = "password set",
       .summary = "Set or replace your password",
       .switches = {json_switch},
       .details =
           "It asks for the password, or reads it from standard input. It takes 8 characters or more.\n"
           "Replacing a password signs your browsers out. Your tokens keep working.",
       .examples = {"cotile password set"},
       .run = set_password},
  };
}

}  // namespace cotile::cli
