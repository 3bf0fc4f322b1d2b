#include "client/cli/editing/dab_reader.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <boost/json.hpp>

namespace cotile::cli {
namespace {

namespace json = boost::json;

// Gives each member of an object to `read`, and counts them.
bool read_members(const json::value& value, std::size_t& count, const auto& read) {
  if (!value.is_object()) return false;
  count += value.get_object().size();
  return std::ranges::all_of(value.get_object(),
                             [&](const auto& member) { return read(member.key(), member.value()); });
}

bool is_int32(const json::value& value) {
  return value.is_int64() && std::in_range<std::int32_t>(value.get_int64());
}

bool read_dab_point(const json::value& object, std::size_t& keys, v1::Point& point) {
  return read_members(object, keys, [&](std::string_view key, const json::value& value) {
    if ((key != "x" && key != "y") || !is_int32(value)) return false;
    const auto number = static_cast<std::int32_t>(value.get_int64());
    key == "x" ? point.set_x(number) : point.set_y(number);
    return true;
  });
}

bool read_dab_shape(std::string_view name, v1::Stroke& stroke) {
  for (const v1::Stroke::Shape shape : {v1::Stroke::SQUARE, v1::Stroke::CIRCLE, v1::Stroke::DIAMOND}) {
    const auto same_letter = [](char given, char capital) {
      return given == capital || given == capital - 'A' + 'a';
    };
    if (!std::ranges::equal(name, v1::Stroke::Shape_Name(shape), same_letter)) continue;
    stroke.set_shape(shape);
    return true;
  }
  return false;
}

bool read_dab(const json::value& object, std::size_t& keys, v1::Stroke& stroke) {
  return read_members(object, keys, [&](std::string_view key, const json::value& value) {
    const bool has_place = stroke.place_case() != v1::Stroke::PLACE_NOT_SET;
    if (key == "cell" && !has_place) return read_dab_point(value, keys, *stroke.mutable_cell());
    if (key == "corner" && !has_place) return read_dab_point(value, keys, *stroke.mutable_corner());
    if (key == "shape" && value.is_string()) return read_dab_shape(value.get_string(), stroke);
    if (key == "terrain" && value.is_string()) {
      stroke.set_terrain(std::string(value.get_string()));
    } else if (key == "layer" && value.is_string()) {
      stroke.set_layer(std::string(value.get_string()));
    } else if (key == "size" && is_int32(value)) {
      stroke.set_size(static_cast<std::int32_t>(value.get_int64()));
    } else {
      return false;
    }
    return true;
  });
}

}  // namespace

bool read_plain_dab(std::string_view line, v1::Edit& edit) {
  constexpr std::size_t dab_bytes_max = 512;
  if (line.size() > dab_bytes_max) return false;
  std::array<unsigned char, 2'048> buffer;  // So that parsing allocates nothing.
  json::monotonic_resource memory(buffer.data(), buffer.size());
  json::error_code error;
  const json::value parsed = json::parse(line, error, &memory);

  std::size_t keys = 0;
  const auto read_action = [&](std::string_view key, const json::value& value) {
    if (edit.action_case() != v1::Edit::ACTION_NOT_SET || (key != "paint" && key != "erase")) return false;
    return read_dab(value, keys, key == "paint" ? *edit.mutable_paint() : *edit.mutable_erase());
  };
  // Boost drops a repeated key, which shows as a colon too many.
  return !error && read_members(parsed, keys, read_action) &&
         std::cmp_equal(keys, std::ranges::count(line, ':'));
}

}  // namespace cotile::cli
