#include "common/formats/csv/csv.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <map>
#include <string>

#include <csv.h>
#include <fmt/core.h>

#include "common/base/text.hpp"
#include "common/edits/edits.hpp"
#include "common/formats/core/paths.hpp"

namespace cotile {
namespace {

bool looks_like_a_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" '");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

std::string field_of(const std::string& name) {
  std::string field = looks_like_a_formula(name) ? "'" + name : name;
  // Many spreadsheets split at semicolons too, and readers trim spaces.
  if (field.find_first_of(",;\"") == std::string::npos && !field.starts_with(' ') && !field.ends_with(' '))
    return field;
  std::string in_quotes(csv_write(nullptr, 0, field.data(), field.size()), '\0');
  csv_write(in_quotes.data(), in_quotes.size(), field.data(), field.size());
  return in_quotes;
}

// Every row has at least two corners, so the first separator outside quotes is the file's.
char separator_of(std::string_view text) {
  bool in_quotes = false;
  for (const char letter : text) {
    if (letter == '"') in_quotes = !in_quotes;
    if (!in_quotes && (letter == ',' || letter == ';' || letter == '\t')) return letter;
  }
  return ',';
}

// Gathers what libcsv reports. Its callbacks must not throw through C.
class Rows {
 public:
  static void on_field(void* bytes, std::size_t size, void* self) {
    static_cast<Rows*>(self)->guarded(&Rows::add_field,
                                      std::string_view(static_cast<const char*>(bytes), size));
  }

  static void on_row(int /*terminator*/, void* self) { static_cast<Rows*>(self)->guarded(&Rows::end_row); }

  [[nodiscard]] int row() const { return rows_ + 1; }

  CornerGrid finish() {
    if (failure_) std::rethrow_exception(failure_);
    check_no_heading();
    return std::move(grid_);
  }

 private:
  void guarded(auto step, auto... arguments) {
    try {
      if (!failure_) (this->*step)(arguments...);
    } catch (const FormatError&) {
      failure_ = std::current_exception();
    }
  }

  void add_field(std::string_view field) {
    if (!is_printable(field)) {
      throw FormatError(
          fmt::format("Row {} holds {}, which is not plain UTF-8 text. Save the file as \"CSV UTF-8\".",
                      row(), quote(field)));
    }
    if (field.starts_with('\'') && looks_like_a_formula(field)) field.remove_prefix(1);
    note_name(field);
    grid_.add(field);
    ++fields_;
  }

  void note_name(std::string_view field) {
    if (rows_ == 0) first_row_.emplace_back(field);
    if (field.empty()) return;
    if (const auto known = counts_.find(field); known != counts_.end()) {
      ++known->second;
      return;
    }
    counts_.emplace(field, 1);
    const auto [other, is_new] = spellings_.emplace(folded_path(field), field);
    if (is_new) return;
    throw FormatError(
        fmt::format("Row {} has {}, and an earlier field has {}. Use the same letter case in both.", row(),
                    quote(field), quote(other->second)));
  }

  // A title or a header has only words that occur nowhere else, in a file whose other rows repeat theirs.
  void check_no_heading() const {
    const auto is_empty_or_unique = [&](const std::string& name) {
      return name.empty() || counts_.at(name) == 1;
    };
    const auto is_repeated = [](const auto& name) { return name.second > 1; };
    const auto title = std::ranges::find_if_not(first_row_, &std::string::empty);
    if (title == first_row_.end() || !std::ranges::all_of(first_row_, is_empty_or_unique) ||
        std::ranges::none_of(counts_, is_repeated) || rows_ < 3) {
      return;
    }
    throw FormatError(
        fmt::format("The first row looks like a title or a header: its words, such as {}, occur nowhere "
                    "else. Remove it. If "
                    "it is terrain, leave its fields empty and paint them afterwards.",
                    quote(*title)));
  }

  void end_row() {
    if (grid_.width == 0) grid_.width = fields_;
    if (fields_ != grid_.width) {
      throw FormatError(fmt::format(
          "Row {} has {} fields, and the first has {}. Give every row as many, with no title or header.",
          row(), fields_, grid_.width));
    }
    fields_ = 0;
    ++rows_;
  }

  CornerGrid grid_;
  std::vector<std::string> first_row_;
  std::map<std::string, std::int64_t, std::less<>> counts_;
  std::map<std::string, std::string> spellings_;  // By their folded forms.
  std::int32_t fields_ = 0;
  int rows_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void write_csv(const Map& map, LayerId layer, CellRect cells,
               const std::function<void(std::string_view line)>& write) {
  std::array<std::string, 256> fields;  // By terrain id.
  for (const Terrain& terrain : map.outline.terrains) fields.at(raw(terrain.id)) = field_of(terrain.name);
  const TileLayer& tiles = map.tiles.at(layer);
  const CornerRect corners = points_of(layer, cells);
  std::string line;
  for (std::int32_t y = corners.y; y < corners.bottom(); ++y) {
    line.clear();
    for (std::int32_t x = corners.x; x < corners.right(); ++x) {
      if (x != corners.x) line += ',';
      line += fields.at(raw(tiles.at(Corner{x, y})));
    }
    write(line);
  }
}

CornerGrid read_csv(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  constexpr std::string_view excel_hint = "sep=";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const char separator = separator_of(text);
  if (text.starts_with(excel_hint)) text.remove_prefix(std::min(text.find('\n'), text.size()));

  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  Rows rows;
  const bool well_quoted =
      csv_parse(&parser, text.data(), text.size(), Rows::on_field, Rows::on_row, &rows) == text.size() &&
      csv_fini(&parser, Rows::on_field, Rows::on_row, &rows) == 0;
  csv_free(&parser);
  const int last_row = rows.row();
  CornerGrid grid = rows.finish();
  if (!well_quoted)
    throw FormatError(
        fmt::format("Row {} has a stray or unclosed quote. Remove it, or double it.", last_row));
  return grid;
}

}  // namespace cotile
