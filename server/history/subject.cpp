#include "cotile/history/subject.hpp"

#include "cotile/history/damaged.hpp"
#include "cotile/map/bytes.hpp"

namespace cotile {
namespace {

constexpr char outline_tag = 'm';
constexpr char chunk_tag = 'c';
constexpr char object_tag = 'o';

Subject read_subject(ByteReader& reader) {
  switch (reader.byte()) {
    case outline_tag:
      return OutlineSubject{};
    case chunk_tag:
      return ChunkSubject{static_cast<LayerId>(reader.varint()), {reader.zigzag(), reader.zigzag()}};
    case object_tag:
      return ObjectId{reader.varint()};
    default:
      throw DamagedRecord("key");
  }
}

}  // namespace

std::string key_of(const Subject& subject) {
  std::string key;
  std::visit(Overloaded{[&](OutlineSubject) { key.push_back(outline_tag); },
                        [&](ChunkSubject chunk) {
                          key.push_back(chunk_tag);
                          put_varint(key, raw(chunk.layer));
                          put_zigzag(key, chunk.position.x);
                          put_zigzag(key, chunk.position.y);
                        },
                        [&](ObjectId id) {
                          key.push_back(object_tag);
                          put_varint(key, raw(id));
                        }},
             subject);
  return key;
}

Subject subject_of(std::string_view key) {
  ByteReader reader(key);
  const Subject subject = read_subject(reader);
  if (reader.failed() || !reader.done()) throw DamagedRecord("key");
  return subject;
}

}  // namespace cotile
