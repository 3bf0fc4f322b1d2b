#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cotile/v1/access.pb.h"
#include "cotile/v1/edit.pb.h"

namespace cotile::cli {

struct EditLine {
  std::uint64_t number = 0;  // From 1.
  v1::Edit edit;
  std::optional<v1::Refusal> refusal;  // Why the line holds no edit.
  bool looks_like_begin = false;       // It holds no edit, but was probably meant as a Begin.
};

// Reads edits from JSON Lines.
class EditReader {
 public:
  EditReader(std::istream& in, std::size_t message_bytes_max);

  // Returns the complete lines that have arrived, without blank ones. It blocks only until there is one, and
  // returns none at the end of input.
  std::vector<EditLine> next();

 private:
  struct Line {
    std::uint64_t number = 0;
    std::string text;
    bool too_long = false;
  };

  std::vector<EditLine> parse(std::vector<Line>& lines) const;
  static std::optional<std::vector<EditLine>> parse_together(const std::vector<Line>& lines);
  [[nodiscard]] EditLine parse_alone(const Line& line) const;

  void extend_line(std::string_view text);
  void end_line(std::vector<Line>& lines);

  std::istream& in_;
  std::size_t line_bytes_max_;
  Line line_{.number = 1};  // The line being read.
};

}  // namespace cotile::cli
