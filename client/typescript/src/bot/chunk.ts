// One layer of one chunk, in the encodings of docs/protocol.md.

import { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";
import { chunkCells, emptyRect, type Rect, union } from "../geometry.js";

export const chunkCorners = chunkCells + 1;

/** As a tile, it means that the cell has no plain tile, and so shows its terrain. */
export const noTile = 0xffff_ffff;

export interface Chunk {
  /** Terrain ids, row by row. */
  readonly corners: Uint8Array;
  /** Plain tiles, by y * 64 + x. */
  readonly tiles: Map<number, number>;
}

export interface Delta {
  readonly layer: number;
  readonly terrain: number;
  readonly cells: Rect;
  readonly masks: Uint8Array;
}

export function filledChunk(terrain: number): Chunk {
  return { corners: new Uint8Array(chunkCorners ** 2).fill(terrain), tiles: new Map() };
}

/** Throws if the bytes are malformed. */
export function decodeChunk(bytes: Uint8Array): Chunk {
  const corners = new Uint8Array(chunkCorners ** 2);
  const tiles = new Map<number, number>();
  const reader = new BinaryReader(bytes);
  for (let start = 0; start < corners.length; ) {
    const end = start + reader.uint32();
    const terrain = bytes[reader.pos++];
    if (terrain === undefined || end > corners.length) throw new RangeError("A chunk's runs do not fit it.");
    corners.fill(terrain, start, end);
    start = end;
  }
  reader.pos++; // The zero byte before the tiles.
  while (reader.pos < reader.len) tiles.set(reader.uint32(), reader.uint32());
  return { corners, tiles };
}

/** Throws if the bytes are malformed. */
export function* decodeDeltas(bytes: Uint8Array): Generator<Delta> {
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [layer, terrain] = [reader.uint32(), reader.uint32()];
    const cells = { x: reader.sint32(), y: reader.sint32(), width: reader.uint32(), height: reader.uint32() };
    const start = reader.pos;
    reader.pos += Math.ceil((cells.width * cells.height) / 2);
    if (reader.pos > reader.len) throw new RangeError("A delta is cut short.");
    yield { layer, terrain, cells, masks: bytes.subarray(start, reader.pos) };
  }
}

export function applyDelta({ corners }: Chunk, { terrain, cells, masks }: Delta): void {
  const first = (cells.y & (chunkCells - 1)) * chunkCorners + (cells.x & (chunkCells - 1));
  for (let index = 0; index < cells.width * cells.height; index++) {
    const mask = (masks[index >> 1] ?? 0) >> (4 * (index % 2));
    const topLeft = first + Math.floor(index / cells.width) * chunkCorners + (index % cells.width);
    if (mask & 1) corners[topLeft] = terrain;
    if (mask & 2) corners[topLeft + 1] = terrain;
    if (mask & 4) corners[topLeft + chunkCorners] = terrain;
    if (mask & 8) corners[topLeft + chunkCorners + 1] = terrain;
  }
}

/** Returns a rectangle round the cells, counted from the chunk's top left. */
export function applyTileDelta({ tiles }: Chunk, numbers: readonly number[]): Rect {
  let changed = emptyRect;
  for (let at = 0; at < numbers.length; at += 2) {
    const [cell = 0, tile = noTile] = numbers.slice(at, at + 2);
    if (tile === noTile) tiles.delete(cell);
    else tiles.set(cell, tile);
    changed = union(changed, { x: cell % chunkCells, y: Math.floor(cell / chunkCells), width: 1, height: 1 });
  }
  return changed;
}

/** FNV-1a of the chunk as the server encodes it. */
export function checksumOf({ corners, tiles }: Chunk): number {
  const writer = new BinaryWriter();
  for (let start = 0, end = 1; start < corners.length; end++) {
    if (corners[end] === corners[start]) continue;
    writer.uint32(end - start).raw(corners.subarray(start, start + 1));
    start = end;
  }
  if (tiles.size > 0) writer.uint32(0);
  for (const [cell, tile] of [...tiles].sort(([one], [other]) => one - other))
    writer.uint32(cell).uint32(tile);
  return writer.finish().reduce((hash, byte) => Math.imul(hash ^ byte, 16_777_619) >>> 0, 2_166_136_261);
}
