#pragma once

#include <set>

#include "common/edits/entities/contents.hpp"
#include "common/edits/kinds/resolution.hpp"
#include "common/edits/library/library.hpp"
#include "server/folder/reading/file_reader.hpp"

namespace cotile::folder {

// One tileset of an import, in a form that does not depend on the import's other tilesets.
stored::LibraryEntry definition_of(const Outline& imported, TilesetId tileset);

// Gathers the changes that pushed files make to a map's or a library's art and types. Each call throws
// Refused, and then changes nothing.
class ArtEditor {
 public:
  ArtEditor(Contents contents, const DecodedImages& images);

  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] const stored::OutlineRecord& change() const { return change_; }

  // Takes a tileset that is the same, unless its link is among `except`, and otherwise adds one.
  TilesetId add_tileset(const Outline& imported, TilesetId tileset, const std::set<Link>& except = {});
  void change_tileset(TilesetId id, const Outline& imported, TilesetId tileset);
  // Makes the changes that lead from one list to the other.
  void change_types(const std::vector<TypeDefinition>& before, const std::vector<TypeDefinition>& after);

 private:
  void resolve(const v1::Edit& edit, stored::OutlineRecord (*resolver)(const Proposal&));
  void write(const stored::OutlineRecord& change);

  Contents contents_;
  const DecodedImages* images_;
  std::string epoch_;
  stored::OutlineRecord change_;
};

}  // namespace cotile::folder
