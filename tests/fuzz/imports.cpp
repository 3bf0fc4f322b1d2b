#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "common/formats/registry.hpp"
#include "common/formats/tiled/tiled.hpp"
#include "common/formats/zip/zip.hpp"
#include "common/image/png.hpp"
#include "common/image/render.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/log/pending_state.hpp"
#include "tests/fuzz/mutate.hpp"
#include "tests/fuzz/target.hpp"

namespace cotile::fuzz {
namespace {

using namespace std::string_literals;

const std::string tiled_xml =
    R"(<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<properties><property name="p" type="int" value="1"/></properties>
<tileset firstgid="1" name="land" tilewidth="8" tileheight="8" tilecount="4" columns="2" margin="0" spacing="0">
<tileoffset x="0" y="1"/><image source="land.png" width="16" height="16"/>
<tile id="1" probability="3" type="torch"><objectgroup><object id="1" width="4" height="2"/></objectgroup>
<animation><frame tileid="2" duration="90"/></animation></tile>
<wangsets><wangset name="shore" type="corner"><wangcolor name="grass" probability="1"/><wangcolor name="water"/>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,1,0,1"/></wangset></wangsets>
</tileset>
<layer name="a" width="3" height="2"><data encoding="csv">1,2,3,0,2147483650,4</data></layer>
<group name="g" offsetx="2" opacity="0.5" tintcolor="#ff8040"><objectgroup name="things">
<object id="1" gid="2" x="4" y="9" width="8" height="8" rotation="30"/>
<object id="3" width="9"><properties><property name="c" type="class" propertytype="stats"><properties>
<property name="next" type="object" value="2"/></properties></property></properties><text pixelsize="9">Hi</text></object>
<object id="2" x="1" y="1"><polygon points="0,0 4,0 2,3"/></object></objectgroup>
<imagelayer name="sky" repeatx="1" parallaxx="2"><image source="land.png"/></imagelayer></group></map>)";

const std::string endless_xml = R"(<map orientation="isometric" infinite="1" tilewidth="8" tileheight="4">
<tileset firstgid="1" name="loose" tilewidth="16" tileheight="16"><terraintypes><terrain name="t"/></terraintypes>
<tile id="2" terrain="0,,0,0"><image source="land.png" trans="ff00ff"/></tile></tileset>
<layer><data encoding="base64"><chunk x="-2" y="1" width="2" height="1">AwAAAAAAAAA=</chunk></data></layer></map>)";

const std::string tiled_json = R"({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8,
"tileheight": 8, "properties": [{"name": "p", "type": "bool", "value": true}],
"tilesets": [{"firstgid": 1, "name": "land", "tilewidth": 8, "tileheight": 8, "image": "land.png", "margin": 0,
"tiles": [{"id": 1, "probability": 2, "animation": [{"tileid": 2, "duration": 90}]}],
"wangsets": [{"type": "corner", "colors": [{"name": "grass"}],
"wangtiles": [{"tileid": 0, "wangid": [0,1,0,1,0,1,0,1]}]}]}],
"layers": [{"type": "tilelayer", "width": 3, "height": 2, "data": [1, 2, 3, 0, 2147483650, 4]},
{"type": "tilelayer", "width": 3, "height": 2, "encoding": "base64", "compression": "zlib",
"data": "eJxjZGBgYAJiZgYIALIbWIA0AAMoAI0="},
{"type": "group", "offsetx": 2, "layers": [{"type": "objectgroup", "objects": [
{"id": 1, "gid": 2, "x": 4, "y": 9, "width": 8, "height": 8, "rotation": 30},
{"id": 2, "polyline": [{"x": 0, "y": 0}, {"x": 3, "y": 1}]}]}]}]})";

const std::string tiled_project = R"({"propertyTypes": [
{"id": 1, "name": "team", "type": "enum", "storageType": "int", "values": ["red"], "valuesAsFlags": true},
{"id": 2, "name": "door", "type": "class", "color": "#ffa0a0a4", "useAs": ["object"], "members": [
{"name": "owner", "type": "int", "propertyType": "team", "value": 1}, {"name": "keys", "type": "list", "value": []},
{"name": "stats", "type": "class", "propertyType": "stats", "value": {"speed": 1.5, "inner": {"on": true}}}]}]})";

// Version 11, with two ground tiles and 2 x 2 corners.
const std::string warcraft =
    "W3E!\x0B\0\0\0L\0\0\0\0\x02\0\0\0LdrtLgrs\0\0\0\0\x02\0\0\0\x02\0\0\0\0\0\0\0\0\0\0\0"
    "hhww\x01v\x02hhww\x40v\x02hhww\x21v\x03hhww\0v\x02"s;

// What is accepted must also be stored, opened and drawn.
void import_as(const std::filesystem::path& file, std::string_view input) {
  static const std::string png = encode_png(Image({16, 16}));
  const ReadFile read = [&](const std::filesystem::path& path) -> std::optional<std::string> {
    if (path == file) return std::string(input);
    return path.extension() == ".png" ? std::optional(png) : std::nullopt;
  };
  std::map<ImageId, PixelSize> images;
  const KeepImage keep = [&](const std::string& /*png*/, PixelSize size) {
    return images.emplace(std::to_string(images.size()), size).first->first;
  };
  try {
    const Commit commit = first_commit(import_map(file, read, keep).map, 0);
    const auto& states = std::get<stored::Checkpoint>(commit.content).states();
    const PendingState opened(StoredMap{.states = {states.begin(), states.end()}});
    render(opened.contents().map(), {0, 0, 12, 12}, [&](const ImageId& id) { return Image(images.at(id)); });
  } catch (const FormatError&) {
    return;
  }
}

// Puts a number at the edge of some type in place of another, which keeps the text well formed.
std::string mutate_number(std::string_view input, std::uint32_t seed) {
  constexpr std::array edges{"0",     "-1",     "2",         "65",         "255",         "1025",
                             "16385", "500001", "268435455", "2147483647", "-2147483648", "4294967295",
                             "1e300", "1e-300", "nan",       "0.5"};
  constexpr std::string_view digits = "0123456789";
  std::minstd_rand random(seed);
  std::string text(input);
  const std::size_t start = text.find_first_of(digits, random() % (text.size() + 1));
  if (start == std::string::npos || random() % 4 == 0) return mutate_bytes(text);
  return text.replace(start, text.find_first_not_of(digits, start) - start,
                      edges.at(random() % edges.size()));
}

Target importing(std::string_view name, const char* file, Inputs seeds) {
  return {name, [file](std::string_view input) { import_as(file, input); },
          [seeds = std::move(seeds)] { return seeds; }, mutate_number};
}

void read_types(std::string_view input) {
  std::vector<TypeDefinition> types;
  try {
    types = tiled::read_project_file("game.tiled-project", input);
  } catch (const FormatError&) {
    return;
  }
  require(
      tiled::read_project_file("game.tiled-project", tiled::write_project_file(types)).size() == types.size(),
      "A project file is read back as it was written.");
}

void unzip(std::string_view input) {
  try {
    for (const auto& [name, bytes] : read_zip(input)) {
      const std::filesystem::path path(name);
      require(path.is_relative() && std::find(path.begin(), path.end(), "..") == path.end(),
              "No path leads out of a zip.");
    }
  } catch (const FormatError&) {
    return;
  }
}

Inputs zip_seeds() {
  std::ostringstream zip;
  write_zip(zip, {{"maps/a.csv", "grass,sand\n"}, {"a/.x/.y/land.png", ""}});
  return {zip.str()};
}

}  // namespace

std::vector<Target> import_targets() {
  return {importing("tiled-xml", "map.tmx", {tiled_xml, endless_xml}),
          importing("tiled-json", "map.tmj", {tiled_json}),
          {"tiled-project", read_types, [] { return Inputs{tiled_project}; }, mutate_number},
          importing("warcraft", "map.w3e", {warcraft}),
          importing("csv", "map.csv", {"a,\n,a\n", "\xEF\xBB\xBF\"a \"\"b\"\"\";'=c\r\n\r\na;\r\n"}),
          {"zip", unzip, zip_seeds}};
}

}  // namespace cotile::fuzz
