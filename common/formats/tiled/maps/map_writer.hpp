#pragma once

#include <map>
#include <vector>

#include "common/formats/tiled/objects.hpp"
#include "common/formats/tiled/tiled.hpp"

namespace cotile::tiled {

// What every Tiled map that cotile writes has in common. A subclass decides where the art and the cells go.
class MapWriter {
 public:
  // The map must outlive this.
  explicit MapWriter(const Map& map) : map_(map), outline_(map.outline) {}
  MapWriter(const MapWriter&) = delete;
  MapWriter& operator=(const MapWriter&) = delete;
  virtual ~MapWriter() = default;

 protected:
  void write_header(Node root);
  void write_layers(Node parent, LayerId group);
  Node add_layer(Node parent, const char* element, const Layer& layer) const;
  // Gives each object that has no id in the file the next one, oldest first. Returns the id after those.
  std::uint32_t number_objects(std::uint32_t next);

  virtual void write_tiles(Node parent, const Layer& layer) = 0;
  virtual void write_image(Node node, const Layer& layer) = 0;
  // Nothing for a plain shape.
  [[nodiscard]] virtual std::optional<ObjectArt> art_of(const Object& object) const = 0;
  [[nodiscard]] virtual std::uint32_t id_of(const Layer& layer) const = 0;

  const Map& map_;
  const Outline& outline_;
  std::map<ObjectId, std::uint32_t> object_ids_;  // In the file.
  bool is_infinite_ = false;

 private:
  void write_image_layer(Node parent, Layer layer);
  void write_objects(Node node, const Layer& layer);
  template <typename Holder>
  [[nodiscard]] Holder with_file_references(Holder holder) const;

  FileCoordinates coordinates_;
};

// The layer's objects as a file lists them.
std::vector<const Object*> listed_objects(const Map& map, const Layer& layer);

// The text of a file with this root element. It removes the element's notes.
std::string text_of_file(Document& document, Syntax syntax);

}  // namespace cotile::tiled
