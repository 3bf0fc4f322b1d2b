#include "client/cli/editing/edit_reader.hpp"

#include <algorithm>
#include <array>
#include <istream>
#include <utility>

#include "client/cli/editing/dab_reader.hpp"
#include "common/base/text.hpp"
#include "common/wire/json.hpp"
#include "common/wire/refused.hpp"
#include "cotile/v1/socket.pb.h"

namespace cotile::cli {
namespace {

// Higher than the limit on messages, since JSON is larger than protobuf.
constexpr std::size_t long_line_bytes = std::size_t{32} << 20U;

bool is_text(std::string_view line) {
  return is_utf8(line) && line.find('\0') == std::string_view::npos;
}

// Goes by the first key, or by `spare` if that key is misspelt.
bool looks_like_begin(std::string_view line) {
  const std::size_t key = std::min(line.find_first_not_of(" \t{\"'"), line.size());
  return line.substr(key).starts_with("begin") || line.find(R"("spare":)") != std::string_view::npos;
}

}  // namespace

EditReader::EditReader(std::istream& in, std::size_t message_bytes_max)
    : in_(in), line_bytes_max_(std::max(long_line_bytes, 2 * message_bytes_max)) {
  in_.exceptions(std::ios::badbit);
}

std::vector<EditLine> EditReader::next() {
  std::vector<Line> lines;
  std::array<char, 65'536> buffer{};
  while (lines.empty() && in_.get(buffer[0])) {
    const std::streamsize waiting = in_.readsome(&buffer[1], std::ssize(buffer) - 1);
    std::string_view arrived(buffer.data(), static_cast<std::size_t>(waiting) + 1);
    for (std::size_t end = arrived.find('\n'); end != std::string_view::npos; end = arrived.find('\n')) {
      extend_line(arrived.substr(0, end));
      end_line(lines);
      arrived.remove_prefix(end + 1);
    }
    extend_line(arrived);
  }
  if (lines.empty()) end_line(lines);  // The last may lack its line feed.

  return parse(lines);
}

std::vector<EditLine> EditReader::parse(std::vector<Line>& lines) const {
  std::vector<EditLine> edits(lines.size());
  std::vector<Line> others;
  std::vector<EditLine*> places;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    edits[index].number = lines[index].number;
    if (!lines[index].too_long && read_plain_dab(lines[index].text, edits[index].edit)) continue;
    others.push_back(std::move(lines[index]));
    places.push_back(&edits[index]);
  }
  if (others.empty()) return edits;

  std::optional<std::vector<EditLine>> together = parse_together(others);
  for (std::size_t index = 0; index < others.size(); ++index)
    *places[index] = together ? std::move(together->at(index)) : parse_alone(others[index]);
  return edits;
}

void EditReader::extend_line(std::string_view text) {
  line_.too_long = line_.too_long || line_.text.size() + text.size() > line_bytes_max_;
  if (!line_.too_long) line_.text += text;
}

void EditReader::end_line(std::vector<Line>& lines) {
  Line line = std::exchange(line_, {.number = line_.number + 1});

  // Allowed on any line, because files get joined with `cat`.
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.text.starts_with(byte_order_mark)) line.text.erase(0, byte_order_mark.size());

  const bool blank = line.text.find_first_not_of(" \t\r") == std::string::npos;
  if (line.too_long || !blank) lines.push_back(std::move(line));
}

// Setting up protobuf's JSON parser takes seven times as long as parsing a stroke, so lines are parsed
// together. Returns nothing if any line is invalid; the caller then parses each alone.
std::optional<std::vector<EditLine>> EditReader::parse_together(const std::vector<Line>& lines) {
  std::string list;
  for (const Line& line : lines) {
    if (line.too_long || !is_text(line.text) || !is_one_object(line.text)) return std::nullopt;
    list.append(list.empty() ? "" : ",").append(line.text);
  }
  v1::Edits parsed;
  try {
    parse_json(R"({"edits":[)" + list + "]}", parsed);
  } catch (const Refused&) {
    return std::nullopt;
  }

  std::vector<EditLine> edits;
  edits.reserve(lines.size());
  for (v1::Edit& edit : *parsed.mutable_edits())
    edits.push_back({lines[edits.size()].number, std::move(edit)});
  return edits;
}

EditLine EditReader::parse_alone(const Line& line) const {
  EditLine parsed{.number = line.number};
  try {
    if (line.too_long) {
      throw Refused(v1::Refusal::TOO_LARGE,
                    "The line is longer than {} bytes. Put each edit on a line of its own.", line_bytes_max_);
    }
    if (!is_text(line.text)) {
      throw Refused(v1::Refusal::MALFORMED,
                    "The line is not UTF-8 text. Save the file with the encoding UTF-8.");
    }
    parse_json(line.text, parsed.edit);
  } catch (const Refused& refused) {
    parsed.refusal = refused.refusal();
    parsed.looks_like_begin = looks_like_begin(line.text);
  }
  return parsed;
}

}  // namespace cotile::cli
