#include "server/folder/worlds.hpp"

#include <unicode/regex.h>

#include "common/base/text.hpp"
#include "common/formats/tiled/sources.hpp"
#include "common/map/projection.hpp"
#include "common/wire/convert.hpp"
#include "server/history/queries/history_reader.hpp"

namespace cotile::folder {
namespace {

using Places = std::map<std::string, std::pair<std::int64_t, std::int64_t>>;  // By path.

// A pattern's two groups give the place of each map beside the world whose name matches.
void add_by_pattern(Places& places, const Folder& folder, const std::string& world,
                    const tiled::TextNode& pattern) {
  UErrorCode status = U_ZERO_ERROR;
  icu::RegexMatcher matcher(icu::UnicodeString::fromUTF8(pattern.text_of("regexp")), 0, status);
  matcher.setTimeLimit(1, status);
  for (const std::string& path : folder.paths_of(ProjectFile::MAP)) {
    const std::string beside = relative_path(world, path);
    const icu::UnicodeString name = icu::UnicodeString::fromUTF8(beside);
    if (U_FAILURE(status) != 0) return;
    if (beside.find('/') != std::string::npos || matcher.reset(name).find(status) == 0) continue;
    const auto along = [&](int group, const char* multiplier, const char* offset) {
      std::string digits;
      matcher.group(group, status).toUTF8String(digits);
      const auto factor = static_cast<std::int32_t>(pattern.number_of(multiplier));
      return (std::int64_t{parsed<std::int32_t>(digits).value_or(0)} * factor) + pattern.number_of(offset);
    };
    places[path] = {along(1, "multiplierX", "offsetX"), along(2, "multiplierY", "offsetY")};
  }
}

Places places_in(const Folder& folder, const std::string& world) {
  Places places;
  tiled::TextFile text(folder.read(world)->data());
  for (const tiled::TextNode* pattern : items_of(text.root, "", "patterns"))
    add_by_pattern(places, folder, world, *pattern);
  for (const tiled::TextNode* map : items_of(text.root, "", "maps")) {
    if (const auto path = folder.find(tiled::resolve(world, map->text_of("fileName")).generic_string()))
      places[*path] = {map->number_of("x"), map->number_of("y")};
  }
  return places;
}

PixelRect pixels_of_map(Database& reader, MapId map) {
  const Outline outline = HistoryReader(reader, map).outline().map().outline;
  return pixels_of(outline.bounds, outline);
}

}  // namespace

std::vector<std::pair<MapEntry, PixelRect>> neighbours_of(const Folder& folder, const MapEntry& map) {
  const PixelRect own = pixels_of_map(folder.reader, map.id);
  const PixelRect near = grown(own, std::max(own.width, own.height));
  std::vector<std::pair<MapEntry, PixelRect>> neighbours;
  std::set<MapId> listed{map.id};
  for (const std::string& world : folder.paths_of(ProjectFile::WORLD)) {
    const Places places = places_in(folder, world);
    const auto map_at = [&](const auto& place) { return MapId{folder.files().at(place.first)->map()}; };
    const auto origin = std::ranges::find(places, map.id, map_at);
    if (origin == places.end()) continue;
    for (const auto& place : places) {
      const std::optional<MapEntry> other = find_map(folder.reader, map_at(place));
      const auto distance = [](std::int64_t to, std::int64_t from) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(to - from, -500'000'000, 500'000'000));
      };
      if (!other || !listed.insert(other->id).second) continue;
      PixelRect pixels = pixels_of(rect_from<CellRect>(other->shape.bounds), from_message(other->shape.tile));
      pixels.x = own.x + distance(place.second.first, origin->second.first);
      pixels.y = own.y + distance(place.second.second, origin->second.second);
      if (!overlaps(pixels, near)) continue;
      const PixelRect exact = pixels_of_map(folder.reader, other->id);
      neighbours.emplace_back(*other, PixelRect{pixels.x, pixels.y, exact.width, exact.height});
    }
  }
  return neighbours;
}

}  // namespace cotile::folder
