#include "server/folder/reading/art_editor.hpp"

#include "common/edits/data/value_checks.hpp"
#include "common/edits/edits.hpp"
#include "common/edits/entities/outline_checks.hpp"
#include "common/edits/kinds/outline/entries.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/edits/library/linking.hpp"
#include "common/formats/tiled/document/tree.hpp"
#include "common/wire/convert.hpp"
#include "server/store/digest.hpp"

namespace cotile::folder {
namespace {

v1::TilesetSource source_of(const Outline& imported, TilesetId tileset) {
  v1::TilesetSource source;
  *source.mutable_tileset() = to_message(*imported.find(tileset));
  for (const CornerSet& set : imported.corner_sets) {
    if (set.tileset != tileset) continue;
    *source.add_corner_sets() = to_message(set);
    for (const TerrainId id : set.terrains) *source.add_terrains() = to_message(*imported.find(id));
  }
  return source;
}

}  // namespace

stored::LibraryEntry definition_of(const Outline& imported, TilesetId tileset) {
  Outline alone{.terrains = imported.terrains,
                .tilesets = {*imported.find(tileset)},
                .corner_sets = imported.corner_sets};
  const stored::OutlineRecord record = record_of(alone);
  return shared_form(record, stored::LibraryEntry::TILESET, record.tilesets(0));
}

ArtEditor::ArtEditor(Contents contents, const DecodedImages& images)
    : contents_(std::move(contents)), images_(&images), epoch_(random_hex(sizeof(Link))) {}

void ArtEditor::write(const stored::OutlineRecord& change) {
  stored::OutlineRecord after = contents_.outline_record();
  merge(after, change);
  if (changes_since(digests_of(library_of(contents_.outline_record())), library_of(after)).empty()) return;
  const Outline outline = outline_of(after);
  check_outline_change(contents_.map().outline, outline, /*member=*/0);
  for (const TypeDefinition& type : outline.types) check_not_in_itself(outline, type, "the project");
  contents_.write(OutlineEntity{}, {.payload = change.SerializeAsString()});
  change_.MergeFrom(change);
}

void ArtEditor::resolve(const v1::Edit& edit, stored::OutlineRecord (*resolver)(const Proposal&)) {
  ImageSizes sizes;
  for (const auto& [id, image] : *images_) sizes[id] = image.size;
  const EditSettings settings{
      .epoch = epoch_, .fault_in_extras = [](const std::string&) { return std::optional<std::string>(); }};
  write(resolver({.edit = edit,
                  .member = v1::Member::default_instance(),
                  .contents = contents_,
                  .settings = settings,
                  .images = sizes}));
}

TilesetId ArtEditor::add_tileset(const Outline& imported, TilesetId tileset, const std::set<Link>& except) {
  constexpr ArtKind kind = stored::LibraryEntry::TILESET;
  const stored::OutlineRecord& record = contents_.outline_record();
  const Tileset& wanted = *imported.find(tileset);
  const stored::LibraryEntry definition = definition_of(imported, tileset);
  for (const OutlineEntry* own : stacked(record.tilesets())) {
    if (own->tileset().image() != wanted.image || except.contains(own->link())) continue;
    if (can_stand_for(shared_form(record, kind, *own), definition)) return TilesetId{own->id()};
  }
  v1::Edit edit;
  const std::string name = tiled::Names().claim(wanted.name, "tileset");
  edit.mutable_add_tileset()->set_name(OutlineDraft(record, "", 0).unused_name(kind, name));
  *edit.mutable_add_tileset()->mutable_source() = source_of(imported, tileset);
  resolve(edit, cotile::add_tileset);
  return contents_.map().outline.tilesets.back().id;
}

void ArtEditor::change_tileset(TilesetId id, const Outline& imported, TilesetId tileset) {
  v1::Edit edit;
  edit.mutable_change_tileset()->set_tileset(fmt::format("#{}", raw(id)));
  *edit.mutable_change_tileset()->mutable_source() = source_of(imported, tileset);
  resolve(edit, cotile::change_tileset);
}

void ArtEditor::change_types(const std::vector<TypeDefinition>& before,
                             const std::vector<TypeDefinition>& after) {
  constexpr ArtKind kind = stored::LibraryEntry::TYPE;
  const Outline& outline = contents_.map().outline;
  OutlineDraft draft(contents_.outline_record(), epoch_, 0);
  for (const TypeDefinition& type : before) {
    const TypeDefinition* present = outline.find_type(type.name);
    if (present != nullptr && std::ranges::count(after, type.name, &TypeDefinition::name) == 0)
      draft.set_exists(kind, raw(present->id), false);
  }
  for (TypeDefinition type : after) {
    const auto earlier = std::ranges::find(before, type.name, &TypeDefinition::name);
    if (earlier != before.end()) type.id = earlier->id;
    const TypeDefinition* present = outline.find_type(type.name);
    if (earlier != before.end() && *earlier == type && present != nullptr) continue;
    OutlineEntry entry = present != nullptr ? OutlineEntry() : checked_new_entry(draft, kind, type.name);
    if (present != nullptr) entry.set_id(raw(present->id));
    put_type(entry, type, present);
    draft.write(kind, std::move(entry));
  }
  write(draft.change());
}

}  // namespace cotile::folder
