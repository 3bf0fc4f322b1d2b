import { RefusalError } from "../errors.js";
import {
  bottomOf,
  chunkCells,
  containsPoint,
  emptyRect,
  intersection,
  type Point,
  pointsIn,
  type Rect,
} from "../geometry.js";
import { Layer_Kind, type MapObject, type Outline, Refusal_Code } from "../messages.js";
import { type Chunk, chunkCorners, noTile } from "./chunk.js";
import { type Contents, cellLayerOffset, cellsOfChunk, chunksUnder } from "./contents.js";

/** Values for a rectangle of the map, row by row. */
export class Grid<Values extends Uint8Array | Uint32Array> {
  constructor(
    readonly rect: Rect,
    readonly values: Values,
  ) {}

  /** By the map's coordinates. Undefined outside the rectangle. */
  at(x: number, y: number): number | undefined {
    return containsPoint(this.rect, { x, y }) ? this.values[indexIn(this.rect, x, y)] : undefined;
  }
}

/** Part of a map at one revision. It never changes. A layer is a name or "#ID", and by default the lowest. */
export class Area {
  readonly #contents: Contents;

  /** What was asked for, less whatever lies outside the map. */
  readonly cells: Rect;
  readonly outline: Outline;
  readonly revision: bigint;
  /** Those that touch the cells, on any layer. */
  readonly objects: readonly MapObject[];

  constructor(contents: Contents, cells: Rect) {
    this.cells = intersection(cells, contents.outline.bounds ?? emptyRect);
    this.#contents = contents.copy(this.cells);
    this.outline = contents.outline;
    this.revision = contents.revision;
    this.objects = this.#contents.objects();
  }

  /** A terrain's id, or 0, for each corner. There is one more row and column than of cells. */
  corners(layer?: string): Grid<Uint8Array> {
    return this.#terrains(this.#layerId(layer), 1);
  }

  /** A cell terrain's id, or 0, for each cell. */
  cellTerrains(layer?: string): Grid<Uint8Array> {
    return this.#terrains(this.#layerId(layer) + cellLayerOffset, 0);
  }

  /** A plain tile's number, or `noTile`, for each cell. */
  tiles(layer?: string): Grid<Uint32Array> {
    const { cells } = this;
    const values = new Uint32Array(cells.width * cells.height).fill(noTile);
    for (const [origin, chunk] of this.#chunks(this.#layerId(layer))) {
      for (const [index, tile] of chunk.tiles) {
        const cell = { x: origin.x + (index % chunkCells), y: origin.y + Math.floor(index / chunkCells) };
        if (containsPoint(cells, cell)) values[indexIn(cells, cell.x, cell.y)] = tile;
      }
    }
    return new Grid(cells, values);
  }

  /** The value that stands for this terrain in `corners` and `cellTerrains`. */
  terrainId(name: string): number {
    return named(this.outline.terrains, name, "terrain");
  }

  #layerId(name?: string): number {
    return named(
      this.outline.layers.filter(({ kind }) => kind === Layer_Kind.TILES),
      name,
      "tile layer",
    );
  }

  /** With a border of 1 it takes in the corners on the right and bottom edges. */
  #terrains(layer: number, border: number): Grid<Uint8Array> {
    const rect = { ...this.cells, width: this.cells.width + border, height: this.cells.height + border };
    const values = new Uint8Array(rect.width * rect.height).fill(this.#contents.baseTerrain(layer));
    for (const [origin, chunk] of this.#chunks(layer)) {
      const shared = intersection(rect, {
        ...origin,
        width: chunkCells + border,
        height: chunkCells + border,
      });
      for (let y = shared.y; y < bottomOf(shared); y++) {
        const start = (y - origin.y) * chunkCorners + shared.x - origin.x;
        values.set(chunk.corners.subarray(start, start + shared.width), indexIn(rect, shared.x, y));
      }
    }
    return new Grid(rect, values);
  }

  /** Each with its top left cell. */
  *#chunks(layer: number): Generator<[Point, Chunk]> {
    for (const position of pointsIn(chunksUnder(this.cells))) {
      const chunk = this.#contents.chunk(layer, position);
      if (chunk) yield [cellsOfChunk(position), chunk];
    }
  }
}

function indexIn(rect: Rect, x: number, y: number): number {
  return (y - rect.y) * rect.width + x - rect.x;
}

function named(
  entries: readonly { id: number; name: string }[],
  name: string | undefined,
  kind: string,
): number {
  const entry = name ? entries.find((each) => each.name === name || `#${each.id}` === name) : entries[0];
  if (entry) return entry.id;
  const known = entries.map((each) => each.name).join(", ") || "none";
  const message = `There is no ${kind} "${name ?? ""}". The map has: ${known}.`;
  throw new RefusalError({ code: Refusal_Code.NOT_FOUND, message });
}
