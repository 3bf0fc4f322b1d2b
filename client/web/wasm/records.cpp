#include "records.hpp"

#include <optional>
#include <string>
#include <utility>

// The members of a braced list are evaluated in order, which is what reads the fields in order here.

namespace cotile::web {
namespace {

Sheet read_sheet(Request& request) {
  Sheet sheet{.image = request.text(), .tile = request.size()};
  request.list([&] {
    sheet.tiles.push_back({.mask = request.value<Mask>(),
                           .source = request.point<unit::Pixels>(),
                           .weight = request.value<std::uint32_t>()});
  });
  return sheet;
}

Properties read_properties(Request& request) {
  Properties properties;
  request.list([&] { properties.insert({request.text(), request.text()}); });
  return properties;
}

template <typename Value>
std::optional<Value> read_optional(Request& request, Value (Request::*read)()) {
  if (!request.flag()) return std::nullopt;
  return (request.*read)();
}

}  // namespace

Outline read_outline(Request& request) {
  Outline outline{.bounds = request.rect<unit::Cells>(), .tile = request.size()};
  request.list([&] {
    outline.layers.push_back({.id = request.value<LayerId>(),
                              .name = request.text(),
                              .kind = request.value<LayerKind>(),
                              .hidden = request.flag(),
                              .base = request.value<TerrainId>(),
                              .background = request.value<TerrainId>()});
  });
  request.list([&] {
    outline.terrains.push_back(
        {.id = request.value<TerrainId>(), .name = request.text(), .sheet = read_sheet(request)});
  });
  request.list([&] {
    outline.sprites.push_back({.id = request.value<SpriteId>(),
                               .name = request.text(),
                               .image = request.text(),
                               .source = request.rect<unit::Pixels>()});
  });
  request.list([&] {
    Lock& lock =
        outline.locks.emplace_back(Lock{.id = LockId{request.id()}, .owner = request.value<MemberId>()});
    if (request.flag()) lock.layer = request.value<LayerId>();
    if (request.flag()) lock.cells = request.rect<unit::Cells>();
  });
  return outline;
}

Object read_object(Request& request) {
  return {.id = ObjectId{request.id()},
          .layer = request.value<LayerId>(),
          .sprite = request.value<SpriteId>(),
          .shape = request.value<ObjectShape>(),
          .x = request.number(),
          .y = request.number(),
          .width = request.number(),
          .height = request.number(),
          .rotation = request.number(),
          .flip_x = request.flag(),
          .flip_y = request.flag(),
          .name = request.text(),
          .properties = read_properties(request)};
}

ObjectChange read_object_change(Request& request) {
  ObjectChange change{.x = read_optional(request, &Request::number),
                      .y = read_optional(request, &Request::number),
                      .width = read_optional(request, &Request::number),
                      .height = read_optional(request, &Request::number),
                      .rotation = read_optional(request, &Request::number),
                      .flip_x = read_optional(request, &Request::flag),
                      .flip_y = read_optional(request, &Request::flag),
                      .name = read_optional(request, &Request::text),
                      .set_properties = read_properties(request)};
  request.list([&] { change.remove_properties.push_back(request.text()); });
  return change;
}

Footprint read_footprint(Request& request) {
  Footprint footprint;
  request.list([&] {
    footprint.push_back({.y = request.integer(),
                         .begin = request.integer(),
                         .end = request.integer(),
                         .terrain = request.value<TerrainId>()});
  });
  return footprint;
}

void write(Reply& reply, const Object& object) {
  reply.id(raw(object.id));
  reply.numbers(object.layer, object.sprite, object.shape, object.x, object.y, object.width, object.height,
                object.rotation, object.flip_x, object.flip_y);
  reply.bytes(object.name);
  reply.list(object.properties, [&](const auto& property) {
    reply.bytes(property.first);
    reply.bytes(property.second);
  });
}

void write(Reply& reply, const Footprint& footprint) {
  reply.list(footprint, [&](Span span) { reply.numbers(span.y, span.begin, span.end, span.terrain); });
}

void write(Reply& reply, const Sheet& sheet) {
  reply.bytes(sheet.image);
  reply.numbers(sheet.tile.width, sheet.tile.height);
  reply.list(sheet.tiles,
             [&](SheetTile tile) { reply.numbers(tile.mask, tile.source.x, tile.source.y, tile.weight); });
}

void write(Reply& reply, const DrawList& draws) {
  reply.list(draws, [&](const Draw& draw) {
    reply.numbers(draw.terrain, draw.sprite);
    reply.rect(draw.source);
    reply.numbers(draw.target.x, draw.target.y, draw.target.width, draw.target.height);
    reply.numbers(draw.rotation, draw.flips.x, draw.flips.y);
  });
}

}  // namespace cotile::web
