import { emptyRect, type Rect, scaled, snapped } from "@cotile/sdk/geometry";
import type { Outline } from "@cotile/sdk/messages";
import type { Compositor, PaintRequest } from "../engine/compositor";
import type { MapSession } from "../engine/session";
import { Art } from "./art";
import { newBitmap } from "./canvas";

const cellPixelsMin = 2;

type Preview = Pick<PaintRequest, "edits" | "fragment">;

/** The scale at which to paint what is shown at this one. The canvas stretches the result by what is left. */
export function paintScale({ tile }: Outline, shownScale: number): number {
  const tileSide = Math.min(tile?.width ?? 1, tile?.height ?? 1);
  return Math.min(1, Math.max(shownScale, cellPixelsMin / tileSide));
}

/** A rectangle of the map on a canvas of its own, which is a texture where there is a GPU. Call `free` after use. */
export class Block {
  readonly #compositor: Compositor;
  readonly #art: Art;
  readonly #id: number;
  #context?: OffscreenCanvasRenderingContext2D;

  /** The map pixels that are out of date. */
  stale: Rect;
  /** When the first of its animated tiles changes. */
  untilMs = Number.POSITIVE_INFINITY;
  /** Until then, it may show a placeholder. */
  isPainted = false;

  /** `pixels` are whole pixels of the map, and `scale` counts the canvas's pixels to one of those. */
  constructor(
    session: MapSession,
    readonly pixels: Rect,
    readonly scale: number,
  ) {
    this.#compositor = session.compositor;
    this.#art = Art.of(session);
    this.#id = session.compositor.newBlockId();
    this.stale = pixels;
  }

  /** Absent while the block shows nothing. */
  get canvas(): OffscreenCanvas | undefined {
    return this.#context?.canvas;
  }

  get context(): OffscreenCanvasRenderingContext2D {
    this.#context ??= newBitmap(snapped(scaled(this.pixels, this.scale)));
    return this.#context;
  }

  /** Brings what is stale or animated up to date. Without a time, animated tiles stand still. */
  paint(options: Preview | { timeMs?: number }): void {
    const request = { id: this.#id, pixels: this.pixels, scale: this.scale, ...options };
    let painting = this.#compositor.paint({ ...request, stale: this.stale });
    if (this.#art.supply(painting.missingImages)) {
      painting = this.#compositor.paint({ ...request, stale: this.pixels });
    }
    const { pixels, changed = emptyRect, untilMs = Number.POSITIVE_INFINITY } = painting;
    if (pixels) this.context.putImageData(pixels, 0, 0, changed.x, changed.y, changed.width, changed.height);
    else this.#dropCanvas();
    this.stale = emptyRect;
    this.untilMs = untilMs;
    this.isPainted = true;
  }

  free(): void {
    this.#compositor.free(this.#id);
    this.#dropCanvas();
  }

  #dropCanvas(): void {
    // The garbage collector does not count a canvas's memory, so it is released by hand.
    if (this.#context) this.#context.canvas.width = 0;
    this.#context = undefined;
  }
}

/** Paints these map pixels as the preview has them, to be shown at that scale. `show` must not keep the canvas. */
export function withPreview(
  session: MapSession,
  preview: Preview,
  { pixels, scale }: { pixels: Rect; scale: number },
  show: (canvas: OffscreenCanvas) => void,
): void {
  const outline = session.outline.peek();
  if (!outline) return;
  const block = new Block(session, pixels, paintScale(outline, scale));
  block.paint(preview);
  if (block.canvas) show(block.canvas);
  block.free();
}
