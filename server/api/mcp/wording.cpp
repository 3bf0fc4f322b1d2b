#include "server/api/mcp/wording.hpp"

#include <algorithm>

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "common/base/text.hpp"
#include "common/map/projection.hpp"
#include "cotile/v1/map.pb.h"

namespace cotile::api::mcp {
namespace {

std::string look_of(const Object& object, const Outline& outline) {
  if (const Sprite* sprite = outline.find(object.sprite)) return "sprite " + literal(sprite->name);
  if (object.tile != no_tile) return fmt::format("tile {}", raw(object.tile));
  return v1::Object::Shape_Name(static_cast<v1::Object::Shape>(object.shape));
}

std::string_view remedy_for(v1::Refusal::Code code) {
  switch (code) {
    case v1::Refusal::NOT_FOUND:
      return " list_maps, describe_map and find_objects show what there is.";
    case v1::Refusal::FORBIDDEN:
      return " Trying again will not help, so tell the user.";
    case v1::Refusal::OUT_OF_BOUNDS:
      return " describe_map gives the bounds. Terrain is placed in cells, and objects in pixels.";
    case v1::Refusal::LOCKED:
      return " Work outside the lock, or ask its owner in a comment.";
    case v1::Refusal::IN_USE:
      return " Tell the user, who can decide about the other work.";
    case v1::Refusal::CHANGED:
      return " Call look, and decide again.";
    case v1::Refusal::UNAVAILABLE:
      return " Wait a moment, and look at the map before you repeat an edit.";
    default:
      return "";
  }
}

}  // namespace

std::string literal(std::string_view text) {
  constexpr std::size_t text_bytes_max = 500;
  std::string kept;
  while (!text.empty() && kept.size() < text_bytes_max) kept += take_character(text).bytes;
  return boost::json::serialize(boost::json::string_view(kept)) + (text.empty() ? "" : " (cut short)");
}

std::string section(std::string_view heading, const std::vector<std::string>& items, std::size_t count_max) {
  if (items.empty()) return "";
  std::string text = fmt::format("{}:\n", heading);
  const std::size_t shown = std::min(items.size(), count_max);
  for (const std::string& item : std::span(items).first(shown)) text += fmt::format("- {}\n", item);
  if (shown < items.size()) text += fmt::format("- and {} more\n", items.size() - shown);
  return text;
}

std::string object_line(const Object& object, const Outline& outline) {
  constexpr std::size_t line_bytes_max = 1'000;
  const CellRect cells = cells_touching(object, outline);
  std::string line =
      fmt::format("id {}: {} at pixel {},{} (cell {},{}), {}x{}", raw(object.id), look_of(object, outline),
                  object.x, object.y, cells.x, cells.y, object.width, object.height);
  if (const Layer* layer = outline.find(object.layer)) line += ", layer " + literal(layer->name);
  if (object.hidden) line += ", hidden";
  if (!object.name.empty()) line += ", name " + literal(object.name);
  if (!object.class_name.empty()) line += ", class " + literal(object.class_name);
  for (const ObjectText& text : object.text) line += ", text " + literal(text.text);
  for (const auto& [key, value] : object.properties) {
    if (line.size() > line_bytes_max) return line + ", and more properties";
    line += fmt::format(", {}={}", literal(key), literal(value));
  }
  return line;
}

std::string advice_for(const v1::Refusal& refusal) {
  // The full message may name a command or a flag, which a model cannot use.
  const std::string& message = refusal.plain_message().empty() ? refusal.message() : refusal.plain_message();
  return fmt::format("{}: {}{}", v1::Refusal::Code_Name(refusal.code()), message, remedy_for(refusal.code()));
}

}  // namespace cotile::api::mcp
