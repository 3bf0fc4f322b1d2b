#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "tests/support/command.hpp"
#include "tests/support/loopback.hpp"
#include "tests/support/temp_folder.hpp"

namespace cotile {

// The real cotile-server, on a free loopback port and with a data folder of its own.
class ServerProcess {
 public:
  // Returns once /healthz answers. Throws, with the server's log, if it never does.
  explicit ServerProcess(Words flags = {}, std::string program = built_program("cotile-server"),
                         std::uint16_t port = free_port());

  [[nodiscard]] std::uint16_t port() const { return port_; }
  [[nodiscard]] std::string url() const;
  [[nodiscard]] const std::string& token() const { return token_; }  // The admin's.
  [[nodiscard]] std::filesystem::path data() const;
  [[nodiscard]] pid_t id() const { return process_->id(); }

  // All that it has printed since it was last started.
  [[nodiscard]] std::string log() const;

  // SIGKILL, as in a crash.
  void kill();

  void signal(int number);

  // SIGTERM. Returns the exit status.
  int terminate();

  // On the same port and data. Kills the server first if it is still running.
  void restart();

 private:
  TempFolder folder_;
  std::string program_;
  Words flags_;
  std::uint16_t port_;
  std::string token_ = "admin-token-of-the-system-tests-0123456789abcdef";
  std::unique_ptr<Process> process_;
};

}  // namespace cotile
