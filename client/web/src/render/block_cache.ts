// The map as a grid of blocks, painted at the screen's own scale. So a frame is some dozens of plain copies,
// however many layers there are, and only what is new in view, edited or animated has to be painted.

import {
  areaOf,
  bottomOf,
  clamp,
  emptyRect,
  enclosing,
  intersection,
  isEmpty,
  moved,
  overlaps,
  pointsIn,
  type Rect,
  rectBetween,
  rightOf,
  type Size,
  union,
} from "@cotile/sdk/geometry";
import { Layer_Kind, type Outline } from "@cotile/sdk/messages";
import type { MapSession } from "../engine/session";
import { Block, paintScale } from "./block";

interface Grid {
  readonly scale: number;
  /** Of a block, in map pixels. */
  readonly size: Size;
}

const blockSideMax = 256;
/** Along a side. Isometric and staggered tiles overlap, and so take several times as long to paint. */
const blockCellsMax = { square: 32, overlapping: 16 };
/** With 4 bytes a pixel in the image and 4 in the compositor, that is 96 MB. A larger screen keeps what it shows. */
const pixelsKeptMax = 192 * blockSideMax ** 2;
/** Painting that takes longer is spread over several frames. A moving view leaves time to decode new chunks. */
const paintMsPerFrame = { resting: 3.5, moving: 1.8 };
/** So many stale tiles in view are painted however long that takes, so that an edit shows whole in the next frame. */
const tilesPerFrameMin = 8_192;
/** While the zoom is changing, the blocks are stretched by up to this much before they are painted anew. */
const stretchMax = 1.5;
const zoomRestMs = 120;

export class BlockCache {
  readonly #session: MapSession;
  /** The least recently wanted comes first. */
  readonly #blocks = new Map<string, Block>();
  #grid?: Grid;
  #view?: Rect;
  #wanted = { scale: 0, sinceMs: 0 };

  /** Those in view at the last update. */
  shown: readonly Block[] = [];

  constructor(session: MapSession) {
    this.#session = session;
  }

  /** Whether the shown blocks are up to date, but for animation, and at the right scale. */
  get isComplete(): boolean {
    return this.#grid?.scale === this.#wanted.scale && this.shown.every(({ stale }) => isEmpty(stale));
  }

  invalidate(areas: readonly Rect[]): void {
    const all = areas.reduce(union, emptyRect);
    for (const block of this.#blocks.values()) {
      if (!overlaps(all, block.pixels)) continue;
      for (const area of areas) block.stale = union(block.stale, intersection(area, block.pixels));
    }
  }

  invalidateAll(): void {
    for (const block of this.#blocks.values()) block.stale = block.pixels;
  }

  /** Does one frame's share of the painting. `scale` counts device pixels to a map pixel. */
  update(outline: Outline, view: Rect, scale: number, animates = false): void {
    const startMs = performance.now();
    const grid = this.#chooseGrid(outline, paintScale(outline, scale), startMs);
    const replaced = grid === this.#grid ? [] : [...this.#blocks.values()];
    if (grid !== this.#grid) this.#blocks.clear();
    this.#grid = grid;

    // The blocks that a pan is about to reach are painted early, a few in each frame.
    const { x, y } = this.#view ?? view;
    const coming = moved(
      view,
      Math.sign(view.x - x) * grid.size.width,
      Math.sign(view.y - y) * grid.size.height,
    );
    const ahead = this.#blocksIn(grid, coming);
    const shownBefore = this.shown;
    this.shown = this.#blocksIn(grid, view);
    this.#view = view;

    const budgetMs = view.x === x && view.y === y ? paintMsPerFrame.resting : paintMsPerFrame.moving;
    this.#paint(outline, ahead, animates ? Math.floor(startMs) : undefined, startMs + budgetMs);
    const waiting = replaced.length > 0 ? this.shown.filter(({ isPainted }) => !isPainted) : [];
    for (const block of waiting) block.sketch(shownBefore);
    for (const block of replaced) block.free();

    const blockPixels = Math.max(areaOf(grid.size) * grid.scale ** 2, blockSideMax ** 2);
    this.#keepNewest(Math.max(pixelsKeptMax / blockPixels, new Set([...this.shown, ...ahead]).size));
  }

  clear(): void {
    this.#keepNewest(0);
    this.shown = [];
  }

  #paint(
    { tile, layers }: Outline,
    ahead: readonly Block[],
    timeMs: number | undefined,
    deadlineMs: number,
  ): void {
    const isStale = ({ stale }: Block) => !isEmpty(stale);
    const tileLayerCount = Math.max(1, layers.filter(({ kind }) => kind === Layer_Kind.TILES).length);
    let pixelsOwed = (tilesPerFrameMin / tileLayerCount) * areaOf(tile ?? emptyRect);
    const hasTime = () => performance.now() < deadlineMs;

    // The smallest changes come first, so that a stroke never waits for a screenful.
    for (const block of this.shown.filter(isStale).sort((a, b) => areaOf(a.stale) - areaOf(b.stale))) {
      if (pixelsOwed <= 0 && !hasTime()) return;
      pixelsOwed -= areaOf(block.stale);
      block.paint({ timeMs });
    }
    if (!hasTime()) return;

    // Animation comes last, since a late frame of it shows less than a gap.
    const due = this.shown.filter(({ untilMs }) => timeMs !== undefined && untilMs <= timeMs);
    for (const block of [...ahead.filter(isStale), ...due.sort((a, b) => a.untilMs - b.untilMs)]) {
      block.paint({ timeMs });
      if (!hasTime()) return;
    }
  }

  #chooseGrid(outline: Outline, scale: number, nowMs: number): Grid {
    if (scale !== this.#wanted.scale) this.#wanted = { scale, sinceMs: nowMs };
    const grid = this.#grid;
    if (!grid) return gridFor(outline, scale);
    const stretching = Math.max(scale / grid.scale, grid.scale / scale);
    const waits = nowMs - this.#wanted.sinceMs < zoomRestMs && stretching < stretchMax;
    const next = gridFor(outline, waits ? grid.scale : scale);
    const isSame =
      next.scale === grid.scale &&
      next.size.width === grid.size.width &&
      next.size.height === grid.size.height;
    return isSame ? grid : next;
  }

  #blocksIn({ scale, size }: Grid, area: Rect): Block[] {
    const { width, height } = size;
    const positions = rectBetween(
      area.x / width,
      area.y / height,
      rightOf(area) / width,
      bottomOf(area) / height,
    );
    return Array.from(pointsIn(enclosing(positions)), ({ x, y }) => {
      const key = `${x},${y}`;
      const block =
        this.#blocks.get(key) ??
        new Block(this.#session, { x: x * width, y: y * height, width, height }, scale);
      this.#blocks.delete(key);
      this.#blocks.set(key, block);
      return block;
    });
  }

  #keepNewest(count: number): void {
    for (const [key, block] of this.#blocks) {
      if (this.#blocks.size <= count) return;
      block.free();
      this.#blocks.delete(key);
    }
  }
}

/** A block holds whole tiles, and few enough that it is soon painted. */
function gridFor({ tile, isometricOrigin, stagger }: Outline, scale: number): Grid {
  const cellsMax = isometricOrigin || stagger ? blockCellsMax.overlapping : blockCellsMax.square;
  const side = (tileSide = 1) => tileSide * clamp(Math.floor(blockSideMax / (tileSide * scale)), 1, cellsMax);
  return { scale, size: { width: side(tile?.width), height: side(tile?.height) } };
}
