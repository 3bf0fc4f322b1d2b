// The page's calls to the compositor, and what it keeps between them.

#include "client/web/wasm/painting.hpp"

#include <bit>
#include <cstring>
#include <memory>
#include <optional>
#include <unordered_map>

#include "bridge.pb.h"
#include "client/web/wasm/client.hpp"
#include "client/web/wasm/compositor/block.hpp"
#include "client/web/wasm/effect.hpp"
#include "common/map/tools/area.hpp"
#include "common/wire/convert.hpp"

namespace cotile::web {
namespace {

// Beyond the size of the images themselves, so that even the largest picture fits.
constexpr std::size_t graphics_bytes_max = std::size_t{64} << 20U;

struct Compositor {
  Images images;
  std::size_t image_bytes = 0;
  std::optional<Graphics> graphics;
  std::unordered_map<std::uint32_t, Block> blocks;
};

Compositor compositor;

// It is empty if the fragment numbers its art differently.
Map map_of(const v1::Fragment& fragment) {
  if (!has_this_maps_art(fragment)) return {};
  Outline outline = shown_map().outline;
  const auto cells = rect_from<CellRect>(fragment.cells());
  outline.bounds = grown(cells, 1);  // Or its walls would run on past the edge.
  outline.layers = from_message(fragment.outline()).layers;
  Map map;
  map.set_outline(std::move(outline));
  const auto put = [&](LayerId grid, std::string_view bytes) {
    const std::optional<TileEdit> edit = decode_area(bytes, cells, /*skip_empty=*/true, grid);
    if (edit && map.tiles.contains(grid)) apply(*edit, map.tiles.at(grid));
  };
  for (const v1::Fragment::Tiles& tiles : fragment.tiles()) {
    put(LayerId{tiles.layer()}, tiles.corners());
    put(cell_grid_of(LayerId{tiles.layer()}), tiles.cells());
  }
  for (const v1::Object& object : fragment.objects())
    map.scenery.replace(ObjectId{object.id()}, std::make_shared<const Object>(from_message(object)));
  return map;
}

// Only the layers that the edits write to, as they would leave them.
Map layers_after(const std::vector<v1::Edit>& edits) {
  Map edited;
  edited.outline = shown_map().outline;
  for (const v1::Edit& edit : edits) {
    for (const LayerWrite& write : effect_of(edit).writes) {
      for (const LayerId grid : {owner_of(write.layer), cell_grid_of(write.layer)})
        edited.tiles.try_emplace(grid, shown_map().tiles.at(grid));
      TileLayer& layer = edited.tiles.at(write.layer);
      write.for_each_chunk([&](ChunkPosition position, Runs runs) { layer.edit(position).write(runs); });
    }
  }
  return edited;
}

bridge::Painted paint_from(const Scene& scene, const bridge::PaintRequest& request) {
  const auto area = rect_from<PixelRect>(request.pixels());
  Block& block = compositor.blocks.try_emplace(request.id(), area, shown_map().outline.tile, request.scale())
                     .first->second;

  block.paint(scene, rect_from<PixelRect>(request.stale()));

  bridge::Painted painted;
  if (const Image& image = block.image(); !image.rect().empty()) {
    painted.set_address(std::bit_cast<std::uint32_t>(image.row(0).data()));
    painted.set_size(to_message(image.size()));
  }
  if (block.until_ms() != never_ms) painted.set_until_ms(static_cast<double>(block.until_ms()));
  for (const ImageId& image : scene.graphics.take_missing_images()) painted.add_missing_images(image);
  return painted;
}

// A preview has an outline of its own, which the lasting graphics must not point into.
bridge::Painted paint_preview(const Map& map, const Map& edited, const bridge::PaintRequest& request) {
  Graphics graphics(map.outline, compositor.images);
  return paint_from({map, edited, graphics}, request);
}

}  // namespace

void forget_graphics() {
  for (auto& [id, block] : compositor.blocks) block.forget_graphics();
  compositor.graphics.reset();
}

bridge::Painted paint_block(const bridge::PaintRequest& request) {
  if (request.has_fragment()) return paint_preview(map_of(request.fragment()), {}, request);
  if (!request.edits().empty()) return paint_preview(shown_map(), layers_after(request.edits()), request);

  std::optional<Graphics>& graphics = compositor.graphics;
  if (graphics && graphics->bytes() > graphics_bytes_max + compositor.image_bytes) forget_graphics();
  if (!graphics) graphics.emplace(shown_map().outline, compositor.images);
  AnimationTime time;
  if (request.has_time_ms()) time = static_cast<std::uint64_t>(request.time_ms());
  return paint_from({shown_map(), shown_map(), *graphics, time}, request);
}

bridge::Nothing free_block(const bridge::Id& block) {
  compositor.blocks.erase(block.id());
  return {};
}

bridge::Nothing add_image_part(const bridge::ImagePixels& pixels) {
  Image& image = compositor.images[pixels.image()];
  if (image.rect().empty()) {
    image = Image({pixels.size().width(), pixels.size().height()});
    compositor.image_bytes += static_cast<std::size_t>(image.rect().area()) * sizeof(Rgba);
  }
  const auto part = rect_from<PixelRect>(pixels.part());
  const std::size_t row_bytes = static_cast<std::size_t>(part.width) * sizeof(Rgba);
  const char* row = pixels.rgba().data();
  for (std::int32_t y = part.y; y < part.bottom(); ++y, row += row_bytes)
    std::memcpy(&image.at({part.x, y}), row, row_bytes);
  return {};
}

}  // namespace cotile::web
