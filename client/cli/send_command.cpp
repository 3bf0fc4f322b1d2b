#include <array>
#include <deque>
#include <iostream>
#include <limits>
#include <memory>
#include <mutex>

#include "cotile/cli/commands.hpp"
#include "cotile/cli/connection.hpp"
#include "cotile/cli/files.hpp"
#include "cotile/cli/progress.hpp"
#include "cotile/proto/json.hpp"
#include "cotile/sdk/edit.hpp"

namespace cotile::cli {
namespace {

constexpr Parameter file_argument{"FILE", "", "JSON Lines, or - for standard input", read_path};
constexpr Parameter run_option{"--run", "NAME", "Names the gesture, for `cotile revert --run`", read_text};
constexpr Switch spare_switch{"--spare", "Leave alone what people painted or placed by hand"};

constexpr std::streamsize line_bytes_max = 32 << 20;
constexpr std::size_t waiting_lines_max = 100'000;

// Returns each line as soon as it is complete, without waiting for more input.
class EditReader {
 public:
  explicit EditReader(std::istream& in) : in_(in) { in_.exceptions(std::ios::badbit); }

  // Moves to the next line that is not blank. False at the end.
  bool next() {
    while (read_line()) {
      if (too_long_ || text_.find_first_not_of(" \t\r") != std::string_view::npos) return true;
    }
    return false;
  }

  [[nodiscard]] std::uint64_t line() const { return line_; }

  // Throws Refused.
  [[nodiscard]] v1::Edit edit() const {
    if (too_long_) {
      throw Refused(v1::Refusal::TOO_LARGE,
                    "The line is longer than {} bytes. Put each edit on a line of its own.", line_bytes_max);
    }
    if (!is_utf8(text_) || text_.find('\0') != std::string_view::npos) {
      throw Refused(v1::Refusal::MALFORMED,
                    "The line is not UTF-8 text. Save the file with the encoding UTF-8.");
    }
    v1::Edit edit;
    parse_json(text_, edit);
    return edit;
  }

 private:
  bool read_line() {
    in_.getline(buffer_->data(), line_bytes_max + 1);
    if (in_.gcount() == 0) return false;
    ++line_;
    const bool ended = in_.good();
    text_ = {buffer_->data(), static_cast<std::size_t>(in_.gcount()) - (ended ? 1 : 0)};

    // On any line, because files get joined with `cat`.
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text_.starts_with(byte_order_mark)) text_.remove_prefix(byte_order_mark.size());

    too_long_ = in_.fail();
    if (too_long_) {
      in_.clear();
      in_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    }
    return true;
  }

  using Buffer = std::array<char, line_bytes_max + 1>;

  std::istream& in_;
  std::unique_ptr<Buffer> buffer_ =
      std::make_unique_for_overwrite<Buffer>();  // Untouched pages cost nothing.
  std::string_view text_;
  std::uint64_t line_ = 0;
  bool too_long_ = false;
};

std::string answer_json(std::uint64_t line, const Answer& answer) {
  if (answer.refusal) {
    return fmt::format(R"({{"line":{},"error":{},"code":"{}"}})", line,
                       json_string(answer.refusal->message()),
                       v1::Refusal::Code_Name(answer.refusal->code()));
  }
  std::string json = fmt::format(R"({{"line":{},"revision":{})", line, answer.revision);
  if (answer.object != ObjectId{}) json += fmt::format(R"(,"object":"{}")", raw(answer.object));
  if (answer.lock != LockId{}) json += fmt::format(R"(,"lock":"{}")", raw(answer.lock));
  if (!answer.notice.empty()) json += R"(,"notice":)" + json_string(answer.notice);
  return json + '}';
}

// Prints one answer for each line, in the lines' order, whether it comes from the server or from here.
class Report {
 public:
  static constexpr std::uint64_t no_line = 0;  // For the edits that this command adds.

  // Comes before the edit is submitted, because its answer may arrive at once.
  void expect(std::uint64_t line) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back({line});
  }

  // The line expected last never went to the server.
  void refuse_newest(const Refused& refused) {
    const std::scoped_lock lock(mutex_);
    waiting_.back().answer = Answer{.refusal = refused.refusal()};
    print_answered();
  }

  void answer_oldest(const Answer& answer) {
    const std::scoped_lock lock(mutex_);
    waiting_.front().answer = answer;
    print_answered();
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
    std::optional<Answer> answer;
  };

  void print_answered() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const auto& [line, answer] = waiting_.front();
      if (!answer) break;
      if (line == no_line) continue;
      print_line(answer_json(line, *answer));
      progress_.show_beside_output(++printed_);
      if (answer->refusal && ++refused_ == 1)
        first_refusal_ = fmt::format("{}: {}", line, answer->refusal->message());
      if (!answer->notice.empty() && ++noticed_ == 1)
        first_notice_ = fmt::format("{}: {}", line, answer->notice);
    }
    flush_output();
  }

  std::mutex mutex_;
  std::deque<Entry> waiting_;  // The first, if any, waits for the server.
  Progress progress_{"edits answered"};
  std::int64_t printed_ = 0;
  std::int64_t refused_ = 0;
  std::string first_refusal_;
  std::int64_t noticed_ = 0;
  std::string first_notice_;
};

void send_line(const EditReader& reader, Bot& bot, Report& report) {
  report.expect(reader.line());
  try {
    bot.submit(reader.edit());
  } catch (const Refused& refused) {
    // Any other refusal is the server's last word to the bot, not a verdict on this line.
    if (refused.code() != v1::Refusal::MALFORMED && refused.code() != v1::Refusal::TOO_LARGE) throw;
    report.refuse_newest(refused);
  }
  if (report.backed_up()) bot.flush();
}

void send_edits(const Arguments& arguments) {
  const std::string path = arguments[file_argument];
  std::ifstream file = path == "-" ? std::ifstream() : open_file(path);
  EditReader reader(path == "-" ? std::cin : file);

  Report report;
  Bot bot = connect(arguments, {.on_answer = [&](const Answer& answer) { report.answer_oldest(answer); }});

  // Waited for: were it refused, the edits must not go in as loose gestures that no run holds.
  report.expect(Report::no_line);
  const std::string run = arguments.find(run_option).value_or("");
  bot.apply(arguments.has(spare_switch) ? edit::begin_sparing(run) : edit::begin(run));
  while (reader.next()) send_line(reader, bot, report);
  report.expect(Report::no_line);
  bot.apply(edit::end());
  report.conclude();
}

}  // namespace

Commands send_commands() {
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
