import {
  chunkCells,
  contains,
  emptyRect,
  enclosing,
  overlaps,
  type Point,
  pointsIn,
  type Rect,
  scaled,
} from "../geometry.js";
import type { MapObject, Outline } from "../messages.js";
import { type Chunk, filledChunk } from "./chunk.js";

/** A layer's cell terrains travel as a second layer, with this added to its id. */
export const cellLayerOffset = 2 ** 31;

interface HeldChunk {
  readonly position: Point;
  readonly layers: Map<number, Chunk>;
}

/** Part of a map, as the server sent it. */
export class Contents {
  readonly #chunks = new Map<string, HeldChunk>();
  readonly #objects = new Map<bigint, MapObject>();
  revision = 0n;

  constructor(public outline: Outline) {}

  baseTerrain(layer: number): number {
    return this.outline.layers.find(({ id }) => id === layer)?.baseTerrain ?? 0;
  }

  /** Undefined if it holds only the base terrain. */
  chunk(layer: number, position: Point): Chunk | undefined {
    return this.#chunks.get(keyOf(position))?.layers.get(layer);
  }

  chunkToChange(layer: number, position: Point): Chunk {
    return (
      this.chunk(layer, position) ?? this.putChunk(layer, position, filledChunk(this.baseTerrain(layer)))
    );
  }

  putChunk(layer: number, position: Point, chunk: Chunk): Chunk {
    const held = this.#chunks.get(keyOf(position)) ?? { position, layers: new Map() };
    this.#chunks.set(keyOf(position), held);
    held.layers.set(layer, chunk);
    return chunk;
  }

  object(id: bigint): MapObject | undefined {
    return this.#objects.get(id);
  }

  objects(): MapObject[] {
    return [...this.#objects.values()];
  }

  /** Returns the cells that it lies on. */
  putObject(object: MapObject): Rect {
    this.#objects.set(object.id, object);
    return object.cells ?? emptyRect;
  }

  /** Returns the cells that it lay on. */
  removeObject(id: bigint): Rect {
    const cells = this.#objects.get(id)?.cells ?? emptyRect;
    this.#objects.delete(id);
    return cells;
  }

  /** Forgets the corners, tiles and objects of these chunks. */
  clear(positions: readonly Point[]): void {
    if (positions.length === 0) return;
    for (const position of positions) this.#chunks.delete(keyOf(position));
    const cleared = positions.map(cellsOfChunk);
    for (const [id, { cells = emptyRect }] of this.#objects) {
      if (cleared.some((chunk) => overlaps(chunk, cells))) this.#objects.delete(id);
    }
  }

  keepOnly(area: Rect): void {
    for (const [key, { position }] of this.#chunks) {
      if (!contains(area, cellsOfChunk(position))) this.#chunks.delete(key);
    }
    for (const [id, { cells = emptyRect }] of this.#objects) {
      if (!overlaps(area, cells)) this.#objects.delete(id);
    }
  }

  /** Later changes do not reach the copy. */
  copy(area: Rect): Contents {
    const copy = new Contents(this.outline);
    copy.revision = this.revision;
    for (const position of pointsIn(chunksUnder(area))) {
      for (const [layer, { corners, tiles }] of this.#chunks.get(keyOf(position))?.layers ?? []) {
        copy.putChunk(layer, position, { corners: corners.slice(), tiles: new Map(tiles) });
      }
    }
    for (const object of this.#objects.values()) {
      if (overlaps(area, object.cells ?? emptyRect)) copy.putObject(object);
    }
    return copy;
  }
}

export function chunksUnder(cells: Rect): Rect {
  return enclosing(scaled(cells, 1 / chunkCells));
}

export function cellsOfChunk({ x, y }: Point): Rect {
  return scaled({ x, y, width: 1, height: 1 }, chunkCells);
}

export function keyOf({ x, y }: Point): string {
  return `${x},${y}`;
}
