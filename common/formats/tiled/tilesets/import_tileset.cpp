#include <sstream>
#include <string>

#include "common/formats/tiled/sources.hpp"
#include "common/formats/tiled/tiled.hpp"

namespace cotile::tiled {

Import import_tileset(const std::filesystem::path& file, const ReadFile& read, const KeepImage& keep) {
  ImageCache images;
  // A map may do without an image that it does not use, but a tileset on its own needs all of its images.
  const Path normal = file.lexically_normal();
  in_file(normal, [&] {
    Sources sources(read, keep, images);
    const Node tileset = sources.open(normal, "tileset");
    if (sources.take_image(tileset, normal)) return;
    for (const Node tile : tileset.children("tile")) sources.take_image(tile, normal);
  });
  TracedImport traced = read_tileset(file, read, keep, images, Reading::with_tags);
  return {std::move(traced.map), std::move(traced.warnings)};
}

TracedImport read_tileset(const std::filesystem::path& file, const ReadFile& read, const KeepImage& keep,
                          ImageCache& images, Reading reading) {
  constexpr int side_cells = 64;
  const Path normal = file.lexically_normal();
  Sources sources(read, keep, images);
  const Node tileset = in_file(normal, [&] { return sources.open(normal, "tileset"); });

  Document document;
  Node map = document.append_child("map");
  set_text(map, "orientation", tileset.child("grid").attribute("orientation").as_string("orthogonal"));
  for (const char* side : {"width", "height"}) {
    const std::string tile_side = std::string("tile") + side;
    set_text(map, side, std::to_string(side_cells));
    set_text(
        map, tile_side.c_str(),
        tileset.child("grid").attribute(side).as_string(tileset.attribute(tile_side.c_str()).as_string("1")));
  }
  const Node reference = map.append_child("tileset");
  set_text(reference, "firstgid", "1");
  set_text(reference, "source", normal.filename().string());
  set_text(map.append_child("layer"), "name", "ground");
  set_text(map.append_child("objectgroup"), "name", "scenery");
  std::ostringstream text;
  document.save(text);

  const Path blank = Path(normal) += ".tmx";
  return read_map(
      blank, [&](const Path& path) { return path == blank ? text.str() : read(path); }, keep, images,
      reading);
}

}  // namespace cotile::tiled
