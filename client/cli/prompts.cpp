#include "client/cli/prompts.hpp"

#include <array>
#include <cstddef>
#include <iostream>
#include <stdexcept>

#include <termios.h>
#include <unistd.h>

#include "client/cli/values.hpp"

namespace cotile::cli {
namespace {

constexpr std::size_t terminal_line_bytes_max = 4'096;

bool input_is_terminal() {
  return isatty(STDIN_FILENO) == 1;
}

// Ctrl-C is made to end the line, not the program, which would leave the terminal without echo.
std::string read_without_echo(std::string_view prompt) {
  termios normal{};
  tcgetattr(STDIN_FILENO, &normal);
  termios silent = normal;
  silent.c_lflag &= ~static_cast<tcflag_t>(ECHO | ISIG);
  silent.c_cc[VEOL] = normal.c_cc[VINTR];
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &silent);
  std::cerr << prompt;
  std::array<char, terminal_line_bytes_max> line{};
  const ssize_t count = read(STDIN_FILENO, line.data(), line.size());
  tcsetattr(STDIN_FILENO, TCSANOW, &normal);
  std::cerr << '\n';

  std::string typed(line.data(), count > 0 ? static_cast<std::size_t>(count) : 0);
  if (!typed.ends_with('\n')) throw std::runtime_error("Cancelled.");
  typed.pop_back();
  return typed;
}

std::string read_password(std::string_view prompt) {
  std::string password;
  if (input_is_terminal()) {
    password = read_without_echo(prompt);
  } else {
    std::getline(std::cin, password);
    if (password.ends_with('\r')) password.pop_back();
  }
  if (password.empty()) throw std::runtime_error("No password was given. Type it, or pipe it in.");
  return read_text(password);
}

}  // namespace

bool must_ask(const Arguments& arguments) {
  return !arguments.has(yes_switch) && input_is_terminal();
}

void confirm(std::string_view question, const char* otherwise) {
  std::cerr << question << " [y/N] ";
  std::string answer;
  std::getline(std::cin, answer);
  if (spelled(answer) != "y" && spelled(answer) != "yes") throw std::runtime_error(otherwise);
}

std::string ask_password() {
  return read_password("Password: ");
}

std::string ask_new_password() {
  std::string password = read_password("New password: ");
  if (input_is_terminal() && read_password("Once more: ") != password) {
    throw std::runtime_error("The two passwords differ. Nothing was changed.");
  }
  return password;
}

}  // namespace cotile::cli
