#include <cstddef>
#include <deque>
#include <iostream>
#include <iterator>
#include <memory>
#include <mutex>

#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/editing/edit_reader.hpp"
#include "client/cli/files.hpp"
#include "client/cli/progress.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"

namespace cotile::cli {
namespace send_topic {

constexpr Parameter file_argument{"FILE", "", "JSON Lines, or - for standard input", read_path};
constexpr Parameter run_option{"--run", "NAME", "Names the gesture, for `cotile revert --run`", read_text};
constexpr Switch spare_switch{"--spare", "Leave alone what people painted or placed by hand"};

constexpr std::size_t waiting_lines_max = 100'000;

// Adds a line of JSON. The last line has no line feed.
void append_answer(std::string& lines, std::uint64_t line, const Answer& answer) {
  if (!lines.empty()) lines += '\n';
  const auto out = std::back_inserter(lines);
  if (answer.refusal) {
    // Empty for a code from a newer server.
    const std::string& code = v1::Refusal::Code_Name(answer.refusal->code());
    fmt::format_to(out, R"({{"line":{},"error":{},"code":"{}"}})", line,
                   json_string(answer.refusal->message()),
                   code.empty() ? std::to_string(answer.refusal->code()) : code);
    return;
  }
  fmt::format_to(out, R"({{"line":{},"revision":{})", line, answer.revision);
  if (answer.object != ObjectId{}) fmt::format_to(out, R"(,"object":"{}")", raw(answer.object));
  if (answer.lock != LockId{}) fmt::format_to(out, R"(,"lock":"{}")", raw(answer.lock));
  if (!answer.notice.empty()) lines += R"(,"notice":)" + json_string(answer.notice);
  lines += '}';
}

// Prints one answer for each input line, in order, whether the server or this command produced it.
class Report {
 public:
  static constexpr std::uint64_t no_line = 0;  // For the edits that this command adds.

  // Call it before submitting the edit, because the answer may arrive at once.
  void expect(std::uint64_t line) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back({line});
  }

  // Answers the line last passed to expect(), which was not sent to the server.
  void refuse_newest(const v1::Refusal& refusal) {
    const std::scoped_lock lock(mutex_);
    waiting_.back().refusal = std::make_unique<v1::Refusal>(refusal);
    note_refused_lines();
    print();
  }

  void answer_oldest(const Answer& answer) {
    const std::scoped_lock lock(mutex_);
    note_oldest(answer);
    note_refused_lines();
    if (!answer.more_follow)
      print();  // One acknowledgement answers thousands of lines, which are written together.
  }

  [[nodiscard]] bool backed_up() {
    const std::scoped_lock lock(mutex_);
    return waiting_.size() > waiting_lines_max;
  }

  // Throws if any line was refused.
  void conclude() {
    const std::scoped_lock lock(mutex_);
    if (printed_ == 0) note("The input holds no edits, so nothing has changed.");
    if (noticed_ > 0) {
      note(fmt::format("{} of {} edits got a notice. The first was on line {}", noticed_, printed_,
                       first_notice_));
    }
    if (refused_ == 0) return;
    throw std::runtime_error(
        fmt::format("{} of {} edits failed. The first was on line {}", refused_, printed_, first_refusal_));
  }

 private:
  struct Entry {
    std::uint64_t line;
    std::unique_ptr<v1::Refusal> refusal;  // Set if the line was not sent.
  };

  void note_oldest(const Answer& answer) {
    const std::uint64_t line = waiting_.front().line;
    waiting_.pop_front();
    if (line == no_line) return;
    append_answer(unprinted_, line, answer);
    ++printed_;
    if (answer.refusal && ++refused_ == 1)
      first_refusal_ = fmt::format("{}: {}", line, answer.refusal->message());
    if (!answer.notice.empty() && ++noticed_ == 1) first_notice_ = fmt::format("{}: {}", line, answer.notice);
  }

  void note_refused_lines() {
    while (!waiting_.empty() && waiting_.front().refusal) note_oldest({.refusal = *waiting_.front().refusal});
  }

  void print() {
    if (unprinted_.empty()) return;
    print_line(unprinted_);
    flush_output();
    unprinted_.clear();
    progress_.show_beside_output(printed_);
  }

  std::mutex mutex_;
  std::deque<Entry> waiting_;  // The front entry is always waiting for the server.
  std::string unprinted_;
  Progress progress_{"edits answered"};
  std::int64_t printed_ = 0;
  std::int64_t refused_ = 0;
  std::string first_refusal_;
  std::int64_t noticed_ = 0;
  std::string first_notice_;
};

// Follows the input's own Begin and End lines.
class Nesting {
 public:
  explicit Nesting(bool spares) : spares_(spares) {}

  // Returns why the line must not be sent, if there is a reason.
  std::optional<v1::Refusal> check(const EditLine& line) {
    if (unsent_depth_ > 0) {
      if (line.edit.has_begin() || line.looks_like_begin) ++unsent_depth_;
      if (!line.refusal && line.edit.has_end()) --unsent_depth_;
      return invalid(R"(The "begin" before this line was refused, so nothing is sent up to its "end".)");
    }
    // An extra End would end the run that --spare began.
    if (!line.refusal && line.edit.has_end() && depth_ == 0 && spares_)
      return invalid(R"(The "end" has no "begin" before it. Remove it.)");
    return line.refusal;
  }

  void note_sent(const EditLine& line) {
    if (line.edit.has_begin()) ++depth_;
    if (line.edit.has_end() && depth_ > 0) --depth_;
  }

  // The server never hears of such a Begin, and would apply the edits after it unspared and outside its run.
  void note_unsent(const EditLine& line) {
    if (unsent_depth_ == 0 && (line.edit.has_begin() || line.looks_like_begin)) unsent_depth_ = 1;
  }

  [[nodiscard]] std::size_t depth() const { return depth_; }

 private:
  static v1::Refusal invalid(std::string_view message) {
    return Refused(v1::Refusal::INVALID, "{}", message).refusal();
  }

  bool spares_;
  std::size_t depth_ = 0;
  std::size_t unsent_depth_ = 0;
};

// Returns the refusal if the library would not send the edit.
std::optional<v1::Refusal> submit(Bot& bot, const v1::Edit& edit) {
  try {
    bot.submit(edit);
    return std::nullopt;
  } catch (const Refused& refused) {
    // Any other refusal is the server's goodbye, and is not about this edit.
    if (refused.code() != v1::Refusal::MALFORMED && refused.code() != v1::Refusal::TOO_LARGE) throw;
    return refused.refusal();
  }
}

void send_line(const EditLine& line, Nesting& nesting, Bot& bot, Report& report) {
  report.expect(line.number);
  std::optional<v1::Refusal> refusal = nesting.check(line);
  if (!refusal) refusal = submit(bot, line.edit);
  if (refusal) {
    nesting.note_unsent(line);
    report.refuse_newest(*refusal);
  } else {
    nesting.note_sent(line);
  }
}

void send_edits(const Arguments& arguments) {
  const std::string path = arguments[file_argument];
  std::ifstream file = path == "-" ? std::ifstream() : open_file(path);

  Report report;
  Bot bot = connect(arguments, {.on_answer = [&](const Answer& answer) { report.answer_oldest(answer); }});
  EditReader reader(path == "-" ? std::cin : file, bot.limits().message_bytes());

  // Wait for the Begin: if it is refused, the edits must not be applied outside a run.
  report.expect(Report::no_line);
  const std::string run = arguments.find(run_option).value_or("");
  bot.apply(arguments.has(spare_switch) ? edit::begin_sparing(run) : edit::begin(run));
  Nesting nesting(arguments.has(spare_switch));
  for (auto lines = reader.next(); !lines.empty(); lines = reader.next()) {
    for (const EditLine& line : lines) send_line(line, nesting, bot, report);
    if (report.backed_up()) bot.flush();
  }
  for (std::size_t open = 0; open <= nesting.depth(); ++open) {
    report.expect(Report::no_line);
    bot.submit(edit::end());
  }
  bot.flush();
  report.conclude();
}

}  // namespace send_topic

Commands send_commands() {
  using namespace send_topic;
  return {
      {.name = "send",
       .summary = "Stream edits from JSON Lines, as one gesture",
       .required = {map_argument, file_argument},
       .optional = {run_option},
       .switches = {spare_switch},
       .details = R"(Each line is one Edit of the protocol:
  {"paint": {"terrain": "grass", "cell": {"x": 3, "y": 4}}}
  {"paint": {"terrain": "sand", "corner": {"x": 0, "y": 9}, "size": 5}}
  {"erase": {"cell": {"x": 3, "y": 4}}}
Prints one JSON line for each edit, in order, as soon as it is on the server's disk. A refused or
unreadable line gets "line" and "error"; the rest go on, and the exit status is 1.)",
       .examples = {"cotile send coast edits.jsonl", "./make-rivers | cotile send coast - --run rivers",
                    "cotile send coast forest.jsonl --run forest --spare"},
       .run = send_edits},
  };
}

}  // namespace cotile::cli
