#include "server/history/log/image_uses.hpp"

#include <algorithm>
#include <variant>

#include "common/edits/entities/entity.hpp"
#include "common/edits/entities/entity_type.hpp"
#include "common/edits/entities/log.hpp"
#include "common/edits/entities/outline_record.hpp"
#include "common/edits/entities/stored.hpp"

namespace cotile {
namespace {

void collect_images(const v1::Tileset& tileset, std::set<ImageId>& images) {
  images.insert(tileset.image());
  for (const v1::Tileset::Picture& picture : tileset.pictures()) images.insert(picture.image());
}

}  // namespace

void collect_images(const stored::OutlineRecord::Entry& entry, std::set<ImageId>& images) {
  images.insert({entry.style().image(), entry.style_change().image(), entry.sheet().image(), entry.image()});
  collect_images(entry.tileset(), images);
  images.erase("");
}

void collect_images(const google::protobuf::RepeatedPtrField<stored::SubjectBytes>& records,
                    std::set<ImageId>& images) {
  const auto outline = std::ranges::find(records, key_of(OutlineEntity{}), &stored::SubjectBytes::subject);
  if (outline == records.end()) return;
  for_each_entry(outline->data(), [&](const LogEntry& entry) {
    const auto record = parse_record<stored::OutlineRecord>(entry.payload);
    for (const OutlineEntry& layer : record.layers()) collect_images(layer, images);
    for (const ArtKind kind : art_kinds) {
      for (const OutlineEntry& art : entries_of(record, kind)) collect_images(art, images);
    }
    // `--verify` reads a store of release 0.1 without upgrading its records.
    for (const v1::Tileset& tileset : record.imported().tilesets()) collect_images(tileset, images);
  });
  images.erase("");
}

std::set<ImageId> images_in(const Commit& commit) {
  std::set<ImageId> images;
  if (const auto* batch = std::get_if<stored::Batch>(&commit.content)) {
    collect_images(batch->logs(), images);
  } else {
    const auto& checkpoint = std::get<stored::Checkpoint>(commit.content);
    collect_images(checkpoint.logs(), images);
    collect_images(checkpoint.carried().logs(), images);
  }
  return images;
}

}  // namespace cotile
