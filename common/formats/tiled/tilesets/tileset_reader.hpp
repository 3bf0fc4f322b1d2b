#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "common/formats/tiled/objects.hpp"
#include "common/formats/tiled/sources.hpp"
#include "common/formats/tiled/stack.hpp"
#include "common/formats/tiled/tiled.hpp"
#include "common/map/map.hpp"

namespace cotile::tiled {

// Reads an outline's tilesets, terrains and sprites. Call the functions in the order in which they are
// declared.
class TilesetReader {
 public:
  TilesetReader(Sources& sources, Outline& outline, Reading reading)
      : sources_(sources), outline_(outline), reading_(reading) {}

  // Takes the <tileset>s out of the map.
  void read(Node map, const Path& file);

  // The tile, with its flips, for one of the map's gids. If there is none, it warns and returns no_tile.
  Tile use(std::uint32_t gid);

  // Resolves the object's template first, which may add a tileset.
  std::optional<ObjectArt> use_object_art(Node object, const Path& file);

  SheetNumbers add_terrains();

  // Drops the tilesets that an export added only to hold sheets and sprites.
  void finish(const Map& map);
  [[nodiscard]] std::map<TilesetId, TilesetOrigin> origins() const;

 private:
  // One for each of the outline's tilesets.
  struct Entry {
    Document rest;
    Path file;
    bool is_external = false;
    TilesetOrigin origin;
    std::optional<Path> missing;  // Its own file, or an image. That is an error only if a tile needs it.
    std::optional<std::string> sheet_of;
    std::map<std::uint32_t, SpriteId> sprites;  // By tile id.
    std::set<std::uint32_t> used;               // Tile ids.

    [[nodiscard]] Node node() const { return rest.document_element(); }
  };

  std::size_t add(Node reference, const Path& file, std::uint32_t first_gid);
  Node load(Entry& entry, Node reference);
  std::optional<KeptImage> take_image(Node owner, Entry& entry);
  void read_tile(Tileset& tileset, Entry& entry, Node tile);
  void resolve_shape_templates(const Entry& entry);
  Tile use(std::size_t index, std::uint32_t id);
  Tile use_in_template(Node root, const Path& file, std::uint32_t gid);
  [[nodiscard]] std::size_t tileset_index(Tile tile) const;
  std::set<Node> sets_that_fit(std::size_t room);
  void warn_of_unpaintable(Node set, std::string_view cause);
  void add_wang_terrains(Node node, const Tileset& tileset);

  Sources& sources_;
  Outline& outline_;
  Reading reading_;
  Path map_folder_;
  std::deque<Entry> entries_;
  std::map<std::uint32_t, std::size_t> by_first_gid_;
  Names terrain_names_;
  Names sprite_names_;
};

}  // namespace cotile::tiled
