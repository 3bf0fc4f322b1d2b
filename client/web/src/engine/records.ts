// The map's types in requests and replies. wasm/records.cpp is the other side.

import { create } from "@bufbuild/protobuf";
import type { ChangeObject } from "../gen/cotile/v1/edit_pb";
import { type Object$, ObjectSchema, type Outline, type Sheet, SheetSchema } from "../gen/cotile/v1/map_pb";
import type { Reply, Request } from "./bridge";
import type { Rect } from "./geometry";

export type MapObject = Object$;

/** The corners from `begin` up to, but without, `end` in row `y`, and what they become. */
export interface Span {
  readonly y: number;
  readonly begin: number;
  readonly end: number;
  readonly terrain: number;
}

export interface Footprint {
  readonly layer: number;
  readonly spans: readonly Span[];
}

/** Flip `source`, stretch it over `target`, then rotate it. One of `terrain` and `sprite` is 0. */
export interface Draw {
  readonly terrain: number;
  readonly sprite: number;
  readonly source: Rect;
  /** In map pixels from the viewport's top left. */
  readonly target: Rect;
  readonly rotation: number;
  readonly flipX: boolean;
  readonly flipY: boolean;
}

export function writeOutline(request: Request, outline: Outline): Request {
  request.rect(outline.bounds).size(outline.tile);
  request.list(outline.layers, (layer) => {
    request.numbers(layer.id).text(layer.name);
    request.numbers(layer.kind, layer.hidden, layer.baseTerrain, layer.backgroundTerrain);
  });
  request.list(outline.terrains, ({ id, name, sheet = create(SheetSchema) }) => {
    request.numbers(id).text(name).text(sheet.image).size(sheet.tile);
    request.list(sheet.tiles, (tile) => request.numbers(tile.mask, tile.x, tile.y, tile.weight));
  });
  request.list(outline.sprites, ({ id, name, image, source }) => {
    request.numbers(id).text(name).text(image).rect(source);
  });
  return request.list(outline.locks, ({ id, owner, layer, cells }) => {
    request.id(id).numbers(owner);
    request.optional(layer || undefined, () => request.numbers(layer));
    request.optional(cells, () => request.rect(cells));
  });
}

export function writeObject(request: Request, object: MapObject): Request {
  request.id(object.id).numbers(object.layer, object.sprite, object.shape).rect(object);
  request.numbers(object.rotation, object.flipX, object.flipY).text(object.name);
  return writeProperties(request, object.properties);
}

export function writeObjectChange(request: Request, change: ChangeObject): Request {
  const { x, y, width, height, rotation, flipX, flipY } = change;
  request.id(change.id);
  for (const field of [x, y, width, height, rotation, flipX, flipY]) {
    request.optional(field, (value) => request.numbers(value));
  }
  request.optional(change.name, (name) => request.text(name));
  return writeProperties(request, change.setProperties).list(change.removeProperties, (key) =>
    request.text(key),
  );
}

export function writeFootprint(request: Request, { layer, spans }: Footprint): Request {
  return request
    .numbers(layer)
    .list(spans, (span) => request.numbers(span.y, span.begin, span.end, span.terrain));
}

function writeProperties(request: Request, properties: Record<string, string>): Request {
  return request.list(Object.entries(properties), ([key, value]) => request.text(key).text(value));
}

export function readObject(reply: Reply): MapObject {
  return create(ObjectSchema, {
    id: reply.id(),
    layer: reply.number(),
    sprite: reply.number(),
    shape: reply.number(),
    ...reply.rect(),
    rotation: reply.number(),
    flipX: reply.flag(),
    flipY: reply.flag(),
    name: reply.text(),
    properties: Object.fromEntries(reply.list(() => [reply.text(), reply.text()])),
  });
}

export function readSpan(reply: Reply): Span {
  return { y: reply.number(), begin: reply.number(), end: reply.number(), terrain: reply.number() };
}

export function readSheet(reply: Reply): Sheet {
  return create(SheetSchema, {
    image: reply.text(),
    tile: { width: reply.number(), height: reply.number() },
    tiles: reply.list(() => ({ mask: reply.number(), ...reply.point(), weight: reply.number() })),
  });
}

export function readDraw(reply: Reply): Draw {
  return {
    terrain: reply.number(),
    sprite: reply.number(),
    source: reply.rect(),
    target: reply.rect(),
    rotation: reply.number(),
    flipX: reply.flag(),
    flipY: reply.flag(),
  };
}
