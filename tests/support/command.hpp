#pragma once

// Runs real programs for the system tests.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace cotile {

using Words = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;

struct Finished {
  int status = 0;  // As a shell gives it: 128 plus the number of a fatal signal.
  std::string out;
  std::string err;
};

// The path of one of the project's programs, such as "cotile".
std::string built_program(std::string_view name);

// Waits for something that another process does. False if it has not happened within a generous time.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

// A running program, whose environment is PATH and what it is given. It is killed with this object, or when
// the thread that started it ends, so not even a crashed test leaves it behind.
class Process {
 public:
  explicit Process(const Words& words, const Environment& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // To its standard input. False once it has stopped reading.
  bool write(std::string_view text) const;
  void close_input();

  // All that it has printed so far.
  [[nodiscard]] std::string out() const;
  [[nodiscard]] std::string err() const;

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] bool running();
  void signal(int number);

  // Closes its input and waits for its end.
  Finished finish();

 private:
  void reap(int wait_options);

  pid_t id_ = 0;
  int input_ = -1;
  // Files in memory rather than pipes, so that the program never waits for the test to read.
  int out_ = -1;
  int err_ = -1;
  std::optional<int> status_;
};

Finished run_program(const Words& words, const Environment& environment = {}, std::string_view input = {});

// The lines that a line feed has ended, without it.
std::vector<std::string> lines_of(std::string_view text);

}  // namespace cotile
