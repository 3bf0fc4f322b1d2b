#include "client/cli/values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sstream>
#include <vector>

#include <fmt/format.h>

#include "common/base/text.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"
#include "common/wire/refused.hpp"

namespace cotile::cli {
namespace {

// The sum of two such numbers fits 32 bits.
constexpr std::int32_t magnitude_max = 1'000'000'000;

[[noreturn]] void misspelled(std::string_view text, std::string_view form) {
  throw UsageError(fmt::format("{} is not {}.", quote(text), form));
}

// Empty unless every part is a whole number.
std::vector<std::int32_t> split_numbers(std::string_view text, std::string_view separators) {
  std::vector<std::int32_t> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    const std::string_view part = trimmed(text.substr(start, end - start));
    std::int32_t number = 0;
    const auto [stop, error] = std::from_chars(part.begin(), part.end(), number);
    if (error == std::errc::invalid_argument || stop != part.end()) return {};
    if (error == std::errc::result_out_of_range || number < -magnitude_max || number > magnitude_max) {
      throw UsageError(
          fmt::format("{} is out of range: keep within {} of zero.", quote(part), magnitude_max));
    }
    numbers.push_back(number);
    start = end + 1;
  }
  return numbers;
}

}  // namespace

std::string read_path(std::string_view text) {
  if (text.empty()) throw UsageError("The file's name is empty.");
  return std::string(text);
}

std::string read_text(std::string_view text) {
  if (!is_utf8(text)) throw UsageError("The text is not UTF-8. Check the terminal's encoding.");
  return std::string(text);
}

std::string read_name(std::string_view text) {
  if (text.empty()) throw UsageError("The name is empty.");
  return read_text(text);
}

std::int32_t read_integer(std::string_view text) {
  const std::vector<std::int32_t> numbers = split_numbers(text, "");
  if (numbers.size() != 1) misspelled(text, "a whole number");
  return numbers[0];
}

double read_number(std::string_view text) {
  const std::optional<double> number = parsed<double>(trimmed(text));
  if (!number) misspelled(text, "a number");
  return *number;
}

ExactPoint read_exact_point(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) misspelled(text, "X,Y");
  return {read_number(text.substr(0, comma)), read_number(text.substr(comma + 1))};
}

std::vector<ExactPoint> read_points(std::string_view text) {
  std::vector<ExactPoint> points;
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) points.push_back(read_exact_point(word));
  if (points.size() < 2) misspelled(text, R"(two or more points, such as "0,0 32,0 16,24")");
  return points;
}

std::uint32_t read_position(std::string_view text) {
  const std::int32_t position = read_integer(text);
  if (position < 0) misspelled(text, "a whole number from 0");
  return static_cast<std::uint32_t>(position);
}

std::uint64_t read_id(std::string_view text) {
  if (const auto id = parsed<std::uint64_t>(trimmed(text))) return *id;
  misspelled(text, "an id, which is a whole number");
}

v1::Point read_point(std::string_view text) {
  const std::vector<std::int32_t> numbers = split_numbers(text, ",");
  if (numbers.size() != 2) misspelled(text, "X,Y in whole numbers, such as 3,-4");
  return to_message(Cell{numbers[0], numbers[1]});
}

v1::Size read_size(std::string_view text) {
  const std::vector<std::int32_t> numbers = split_numbers(text, "xX");
  if (numbers.empty() || numbers.size() > 2 || std::ranges::min(numbers) < 1) {
    misspelled(text, "WxH in whole numbers from 1, such as 64x48");
  }
  return to_message(PixelSize{numbers.front(), numbers.back()});
}

v1::Rect read_rect(std::string_view text) {
  const std::vector<std::int32_t> numbers = split_numbers(text, ",");
  if (numbers.size() != 4 || numbers[2] < 1 || numbers[3] < 1) {
    misspelled(text, "X,Y,W,H in whole numbers, with W and H from 1, such as 0,-8,40,30");
  }
  return to_message(CellRect{numbers[0], numbers[1], numbers[2], numbers[3]});
}

std::string spelled(std::string_view value_name) {
  std::string word;
  for (const unsigned char letter : value_name)
    word += letter == '_' ? '-' : static_cast<char>(std::tolower(letter));
  return word;
}

std::string role_text(v1::Member::Role role) {
  return spelled(v1::Member::Role_Name(role));
}

std::string rect_text(CellRect cells) {
  return fmt::format("{},{},{},{}", cells.x, cells.y, cells.width, cells.height);
}

int read_enum_number(const google::protobuf::EnumDescriptor& type, std::string_view text) {
  std::vector<std::string> choices;
  for (int index = 0; index < type.value_count(); ++index) {
    const google::protobuf::EnumValueDescriptor& value = *type.value(index);
    if (value.name().ends_with("_UNSPECIFIED")) continue;
    choices.push_back(spelled(value.name()));
    if (choices.back() == spelled(text)) return value.number();
  }
  misspelled(text, fmt::format("one of {}", fmt::join(choices, ", ")));
}

CellRect cells_on_map(const std::optional<v1::Rect>& rect, CellRect bounds) {
  if (!rect) return bounds;
  const auto wanted = rect_from<CellRect>(*rect);
  const CellRect cells = intersection(wanted, bounds);
  if (cells.empty()) {
    throw Refused(v1::Refusal::OUT_OF_BOUNDS, "--rect lies outside the map, whose cells are {}.",
                  rect_text(bounds));
  }
  if (cells != wanted) note(fmt::format("--rect is cut to {} at the map's edge.", rect_text(cells)));
  return cells;
}

void print_result(const Arguments& arguments, const google::protobuf::Message& result,
                  std::string_view text) {
  print_line(arguments.has(json_switch) ? to_json(result) : text);
}

void print_result(const Arguments& arguments, const google::protobuf::Message& result, Table table) {
  if (arguments.has(json_switch)) return print_line(to_json(result));
  print_table(std::move(table));
}

void require_a_change(const google::protobuf::Message& change) {
  if (change.ByteSizeLong() == 0) throw UsageError("There is nothing to change. Give at least one option.");
}

}  // namespace cotile::cli
