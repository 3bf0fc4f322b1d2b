#include "tests/support/server_process.hpp"

#include <array>
#include <csignal>
#include <stdexcept>
#include <string_view>
#include <utility>

#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/loopback.hpp"
#include "tests/support/postgres_server.hpp"

namespace cotile {
namespace {

bool healthy(std::uint16_t port) {
  constexpr std::string_view request =
      "GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n";
  constexpr std::string_view expected = "HTTP/1.1 200";
  const int link = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  std::array<char, expected.size()> answer{};
  if (connect_to_port(link, port)) {
    send(link, request.data(), request.size(), MSG_NOSIGNAL);
    recv(link, answer.data(), answer.size(), MSG_WAITALL);
  }
  close(link);
  return std::string_view(answer.data(), answer.size()) == expected;
}

}  // namespace

ServerProcess::ServerProcess(Words flags, std::string program, std::uint16_t port)
    : program_(std::move(program)), flags_(std::move(flags)), port_(port) {
  if (const auto url = database_in_place_of_sqlite())
    flags_.insert(flags_.end(), {"--database", *url, "--lease-seconds", "2"});
  restart();
}

std::string ServerProcess::url() const {
  return "http://127.0.0.1:" + std::to_string(port_);
}

std::filesystem::path ServerProcess::data() const {
  return folder_.path() / "data";
}

std::string ServerProcess::log() const {
  return process_->out() + process_->err();
}

void ServerProcess::kill() {
  process_->signal(SIGKILL);
  process_->finish();
}

void ServerProcess::signal(int number) {
  process_->signal(number);
}

int ServerProcess::terminate() {
  process_->signal(SIGTERM);
  return process_->finish().status;
}

void ServerProcess::restart() {
  Words words{program_, "--listen", "127.0.0.1:" + std::to_string(port_)};
  words.insert(words.end(), flags_.begin(), flags_.end());
  process_.reset();
  process_ =
      std::make_unique<Process>(words, Environment{{"COTILE_ADMIN_TOKEN", token_}, {"COTILE_DATA", data()}});
  if (!eventually([&] { return !process_->running() || healthy(port_); }) || !process_->running()) {
    throw std::runtime_error("The server did not start:\n" + log());
  }
}

}  // namespace cotile
