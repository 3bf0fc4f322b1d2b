import { type EditInit, reference } from "@cotile/sdk";
import { minus, type Point, type Rect, type Size } from "@cotile/sdk/geometry";
import type { Limits, Stagger } from "@cotile/sdk/messages";

/** A rectangle of tiles, row by row, each with its flips as a Stamp spells them. */
export interface TileBlock extends Size {
  readonly tiles: readonly number[];
  /** On a staggered map: its first row, or column, is a shifted one. */
  readonly startsShifted?: boolean;
}

export const noTile = 0;
/** Leaves the cell as it is. */
export const skippedTile = 0xffff_fffe;

const flips = { x: 0x8000_0000, y: 0x4000_0000, diagonal: 0x2000_0000 };
const numberBits = 0x0fff_ffff;

export function numberOf(tile: number): number {
  return tile & numberBits;
}

export function blockOf({ width, height }: Size, tileAt: (x: number, y: number) => number): TileBlock {
  const tiles = Array.from({ length: width * height }, (_, i) => tileAt(i % width, Math.floor(i / width)));
  return { width, height, tiles };
}

export function repeated({ width, height, tiles }: TileBlock, size: Size): TileBlock {
  return blockOf(size, (x, y) => tiles[(y % height) * width + (x % width)] ?? skippedTile);
}

/** One of the block's tiles for each cell. The same cell and seed, from 0 to 1, give the same tile. */
export function scattered(block: TileBlock, cells: Rect, seed: number): TileBlock {
  const tiles = block.tiles.filter((tile) => tile !== skippedTile);
  const mixed = (value: number) => Math.imul(value ^ (value >>> 15), 0x2c1b_3c6d) >>> 0;
  return blockOf(cells, (x, y) => {
    const hash = mixed(mixed(mixed(seed * 2 ** 32 + cells.x + x) + cells.y + y));
    return tiles[Math.floor((hash / 2 ** 32) * tiles.length)] ?? skippedTile;
  });
}

/**
 * The block in the same shape, for a place where a staggered map shifts its other rows, or columns.
 * Those lie half a cell further on there, so the ones that were shifted move on by a whole cell.
 */
export function restaggered(block: TileBlock, { columns }: Stagger): TileBlock {
  const { width, height, tiles, startsShifted = false } = block;
  if ((columns ? width : height) === 1) return block;
  const step = (line: number) => Number((line % 2 === 0) === startsShifted);
  return blockOf(columns ? { width, height: height + 1 } : { width: width + 1, height }, (x, y) => {
    const from = columns ? { x, y: y - step(x) } : { x: x - step(y), y };
    return from.x >= 0 && from.x < width ? (tiles[from.y * width + from.x] ?? skippedTile) : skippedTile;
  });
}

export function flipped(block: TileBlock, axis: "x" | "y", stagger?: Stagger): TileBlock {
  const mirrored = blockOf(block, (x, y) => {
    const from = axis === "x" ? { x: block.width - 1 - x, y } : { x, y: block.height - 1 - y };
    return changed(block, from, (tile) => tile ^ flips[axis]);
  });
  if (!stagger) return mirrored;
  // Mirroring reverses the shift, unless it only swaps the first of an odd number of lines with the last.
  const keepsShift =
    stagger.columns === (axis === "x") && (stagger.columns ? block.width : block.height) % 2 === 1;
  return { ...mirrored, startsShifted: keepsShift ? block.startsShifted : !block.startsShifted };
}

/** Clockwise by a quarter: x and y are swapped, and the result is mirrored. */
export function turned(block: TileBlock): TileBlock {
  const transposed = blockOf({ width: block.height, height: block.width }, (x, y) =>
    changed(block, { x: y, y: x }, (tile) => {
      const mirrors = (tile & flips.x ? flips.y : 0) | (tile & flips.y ? flips.x : 0);
      return numberOf(tile) | mirrors | (~tile & flips.diagonal);
    }),
  );
  return flipped(transposed, "x");
}

/** With its top left at this cell, in as many edits as it takes. Some may miss the map. */
export function stampEdits(
  layer: { id: number } | undefined,
  cell: Point,
  block: TileBlock,
  limits: Limits,
): EditInit[] {
  const { width, height } = block;
  const rowsPerEdit = Math.max(1, Math.floor(limits.stampCells / width));
  const edits: EditInit[] = [];
  for (let row = 0; row < height; row += rowsPerEdit) {
    const tiles = block.tiles.slice(row * width, (row + rowsPerEdit) * width);
    const value = { layer: reference(layer), cell: { x: cell.x, y: cell.y + row }, width, tiles };
    edits.push({ action: { case: "stamp", value } });
  }
  return edits;
}

function changed({ width, tiles }: TileBlock, { x, y }: Point, change: (tile: number) => number): number {
  const tile = tiles[y * width + x] ?? skippedTile;
  return tile === skippedTile ? tile : change(tile) >>> 0;
}

/** An unbroken line, without its first point. */
export function stepsBetween(from: Point, to: Point): Point[] {
  const { x, y } = minus(to, from);
  const length = Math.max(Math.abs(x), Math.abs(y));
  return Array.from({ length }, (_, index) => ({
    x: from.x + Math.round((x * (index + 1)) / length),
    y: from.y + Math.round((y * (index + 1)) / length),
  }));
}
