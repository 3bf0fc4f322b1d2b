// The map as square bitmaps of all its visible layers, so that a frame is a few dozen copies.
// At level n a bitmap has one pixel for every 2^n of the map's, so zooming reuses them too.

import {
  areaOf,
  emptyRect,
  enclosing,
  grown,
  intersection,
  isEmpty,
  moved,
  overlaps,
  type Point,
  pointsIn,
  type Rect,
  scaled,
  union,
} from "@cotile/sdk/geometry";
import type { Outline } from "@cotile/sdk/messages";
import type { Draw } from "../engine/draws";
import type { MapSession } from "../engine/session";
import { Art } from "./art";
import { clear, layOnGrid, newBitmap, stretch, withClip } from "./canvas";
import { paintDraws } from "./paint_draws";
import { colourPicture } from "./terrain_colours";

export interface Block {
  readonly pixels: Rect;
  readonly level: number;
  /** Absent while the block has never shown anything. */
  bitmap?: OffscreenCanvasRenderingContext2D;
  /** The map pixels that are out of date. */
  stale: Rect;
  /** The map pixels that show animated tiles, and when the first of them changes. */
  animated?: { readonly pixels: Rect; readonly untilMs: number };
}

const bitmapSideMax = 256;
const blockCellsMax = 32;
const cellPixelsMin = 2;
/** At most 96 MB. A screen that needs more keeps just what it shows. */
const blocksKeptMax = 384;
/** A 1920 x 1080 screen of 32-pixel tiles is repainted in one frame; more is spread over several. */
const cellsPerFrame = 4_096;
const shrunkenCellsPerFrame = 1_536;

export class BlockCache {
  readonly #session: MapSession;
  readonly #art: Art;
  /** The least recently shown comes first. */
  readonly #blocks = new Map<string, Block>();
  lastShown: readonly Block[] = [];

  constructor(session: MapSession) {
    this.#session = session;
    this.#art = Art.of(session);
  }

  invalidate(areas: readonly Rect[]): void {
    for (const block of this.#blocks.values()) {
      for (const area of areas) block.stale = union(block.stale, intersection(area, block.pixels));
    }
  }

  invalidateAll(): void {
    for (const block of this.#blocks.values()) block.stale = block.pixels;
  }

  /**
   * Does one frame's share of the painting. `scale` counts device pixels to a map pixel.
   * Tiles are animated only if there is a time, and the map is not shrunk by half or more.
   */
  blocksFor(outline: Outline, view: Rect, scale: number, timeMs?: number): Block[] {
    const { level, side } = gridFor(outline, scale);
    const fresh: Block[] = [];
    const blocks = Array.from(pointsIn(enclosing(scaled(view, 1 / side))), ({ x, y }) => {
      const key = `${level},${x},${y}`;
      const pixels = { x: x * side, y: y * side, width: side, height: side };
      const block = this.#blocks.get(key) ?? { pixels, level, stale: pixels };
      if (!this.#blocks.delete(key)) fresh.push(block);
      this.#blocks.set(key, block);
      if (block.animated && block.animated.untilMs <= (timeMs ?? Number.POSITIVE_INFINITY)) {
        block.stale = union(block.stale, block.animated.pixels);
        block.animated = undefined;
      }
      return block;
    });

    // The smallest first, so that a stroke never waits for a screenful of new chunks.
    const stale = blocks.filter((block) => !isEmpty(block.stale));
    stale.sort((a, b) => areaOf(a.stale) - areaOf(b.stale));
    let cellsLeft = level === 0 ? cellsPerFrame : shrunkenCellsPerFrame;
    for (const block of stale) {
      if (cellsLeft > 0) cellsLeft -= this.#repaint(block, outline, level === 0 ? timeMs : undefined);
    }
    const unpainted = fresh.filter((block) => !isEmpty(block.stale));
    this.#sketch(unpainted, outline);
    this.#keepNewest(Math.max(blocksKeptMax, blocks.length));
    this.lastShown = blocks;
    return blocks;
  }

  clear(): void {
    this.#keepNewest(0);
  }

  /** Returns how many of the map's cells that took. */
  #repaint(block: Block, outline: Outline, timeMs?: number): number {
    const { map } = this.#session;
    const scale = 2 ** -block.level;
    const target = enclosing(inBitmap(block, block.stale));
    // Whole cells, and when shrinking a little more, so that no cut edge is smoothed into sight.
    const wanted = grown(block.stale, block.level > 0 ? 2 / scale : 0);
    const cells = map.cellsTouching(wanted);
    const viewport = outline.isometricOrigin || outline.stagger ? wanted : map.pixelsOf(cells);
    const draws = map.drawList(viewport, { timeMs });
    noteAnimated(block, draws, viewport, timeMs ?? 0);
    block.stale = emptyRect;
    if (draws.length === 0 && !block.bitmap) return 0;

    const bitmap = bitmapOf(block);
    withClip(bitmap, [target], () => {
      clear(bitmap, target);
      paintDraws(bitmap, this.#art, draws, moved(viewport, -block.pixels.x, -block.pixels.y), scale);
    });
    return areaOf(intersection(cells, outline.bounds ?? emptyRect));
  }

  /** A placeholder for blocks that wait to be painted: flat colours, under what the last frame showed of them. */
  #sketch(blocks: Block[], outline: Outline): void {
    const { map } = this.#session;
    const bounds = outline.bounds ?? emptyRect;
    const mapPixels = map.pixelsOf(bounds);
    const onMap = blocks.filter((block) => overlaps(block.pixels, mapPixels));
    if (onMap.length === 0) return;
    const cells = map.cellsTouching(intersection(onMap.map(({ pixels }) => pixels).reduce(union), mapPixels));
    const colours = colourPicture(this.#session, cells, (layer) => map.corners(layer, cells));
    const painted = this.lastShown.filter((block) => block.bitmap && isEmpty(block.stale));

    for (const block of onMap) {
      const bitmap = bitmapOf(block);
      bitmap.imageSmoothingEnabled = false;
      const project = (spot: Point) => inBitmap(block, { ...emptyRect, ...map.pixelOf(spot) });
      layOnGrid(bitmap, colours, cells, bounds, project);
      for (const other of painted.filter(({ pixels }) => overlaps(pixels, block.pixels))) {
        clear(bitmap, inBitmap(block, other.pixels));
        stretch(bitmap, bitmapOf(other).canvas, inBitmap(block, other.pixels));
      }
    }
  }

  #keepNewest(count: number): void {
    for (const [key, block] of this.#blocks) {
      if (this.#blocks.size <= count) return;
      // The garbage collector does not count a canvas's memory, so it is released by hand.
      if (block.bitmap) block.bitmap.canvas.width = 0;
      this.#blocks.delete(key);
    }
  }
}

function noteAnimated(block: Block, draws: readonly Draw[], viewport: Rect, timeMs: number): void {
  for (const { target, rotation, remainingMs } of draws) {
    if (remainingMs === 0) continue;
    const pixels = rotation === 0 ? enclosing(moved(target, viewport.x, viewport.y)) : block.pixels;
    block.animated = {
      pixels: union(block.animated?.pixels ?? emptyRect, intersection(pixels, block.pixels)),
      untilMs: Math.min(block.animated?.untilMs ?? Number.POSITIVE_INFINITY, timeMs + remainingMs),
    };
  }
}

/** The coarsest level that still has a pixel for each of the device's, and its blocks' side in map pixels. */
function gridFor({ tile }: Outline, scale: number): { level: number; side: number } {
  const tileSide = Math.min(tile?.width ?? 1, tile?.height ?? 1);
  const level = Math.max(0, Math.floor(Math.log2(Math.min(1 / scale, tileSide / cellPixelsMin))));
  const sideMax = Math.min(bitmapSideMax * 2 ** level, blockCellsMax * tileSide);
  return { level, side: 2 ** Math.floor(Math.log2(sideMax)) };
}

function inBitmap({ pixels, level }: Block, area: Rect): Rect {
  return scaled(moved(area, -pixels.x, -pixels.y), 2 ** -level);
}

function bitmapOf(block: Block): OffscreenCanvasRenderingContext2D {
  block.bitmap ??= newBitmap(inBitmap(block, block.pixels));
  return block.bitmap;
}
