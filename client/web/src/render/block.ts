import { emptyRect, moved, overlaps, type Rect, scaled, snapped } from "@cotile/sdk/geometry";
import type { Outline } from "@cotile/sdk/messages";
import type { Compositor, PaintRequest } from "../engine/compositor";
import type { MapSession } from "../engine/session";
import { Art } from "./art";
import { drawnImage, stretch } from "./canvas";

const cellPixelsMin = 2;

type Preview = Pick<PaintRequest, "edits" | "fragment">;

/** The scale at which to paint what is shown at this one. The canvas stretches the result by what is left. */
export function paintScale({ tile }: Outline, shownScale: number): number {
  const tileSide = Math.min(tile?.width ?? 1, tile?.height ?? 1);
  return Math.min(1, Math.max(shownScale, cellPixelsMin / tileSide));
}

/** A rectangle of the map as an image, which is a texture where there is a GPU. Call `free` after use. */
export class Block {
  readonly #compositor: Compositor;
  readonly #art: Art;
  readonly #id: number;
  #image?: ImageBitmap;

  /** The map pixels that are out of date. */
  stale: Rect;
  /** When the first of its animated tiles changes. */
  untilMs = Number.POSITIVE_INFINITY;
  /** Until then, it may show a placeholder. */
  isPainted = false;

  /** `pixels` are whole pixels of the map, and `scale` counts the image's pixels to one of those. */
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
  get image(): ImageBitmap | undefined {
    return this.#image;
  }

  /** Brings what is stale or animated up to date. Without a time, animated tiles stand still. */
  paint(options: Preview | { timeMs?: number }): void {
    const request = { id: this.#id, pixels: this.pixels, scale: this.scale, ...options };
    let painting = this.#compositor.paint({ ...request, stale: this.stale });
    if (this.#art.supply(painting.missingImages)) {
      painting = this.#compositor.paint({ ...request, stale: this.pixels });
    }
    const { pixels, untilMs = Number.POSITIVE_INFINITY } = painting;
    this.#show(pixels && drawnImage(pixels, (context) => context.putImageData(pixels, 0, 0)));
    this.stale = emptyRect;
    this.untilMs = untilMs;
    this.isPainted = true;
  }

  /** Shows what blocks of another scale show here, as a placeholder. */
  sketch(others: readonly Block[]): void {
    const sources = others.filter(({ image, pixels }) => image && overlaps(pixels, this.pixels));
    if (sources.length === 0) return;
    const onGrid = (pixels: Rect) => snapped(scaled(pixels, this.scale));
    const own = onGrid(this.pixels);
    const placeholder = drawnImage(own, (context) => {
      context.imageSmoothingEnabled = false;
      for (const { image, pixels } of sources) {
        if (image) stretch(context, image, moved(onGrid(pixels), -own.x, -own.y));
      }
    });
    this.#show(placeholder);
  }

  free(): void {
    this.#compositor.free(this.#id);
    this.#show(undefined);
  }

  #show(image: ImageBitmap | undefined): void {
    // The garbage collector does not count an image's memory, so it is released by hand.
    this.#image?.close();
    this.#image = image;
  }
}

/** Paints these map pixels as the preview has them, to be shown at that scale. `show` must not keep the image. */
export function withPreview(
  session: MapSession,
  preview: Preview,
  { pixels, scale }: { pixels: Rect; scale: number },
  show: (image: ImageBitmap) => void,
): void {
  const outline = session.outline.peek();
  if (!outline) return;
  const block = new Block(session, pixels, paintScale(outline, scale));
  block.paint(preview);
  if (block.image) show(block.image);
  block.free();
}
