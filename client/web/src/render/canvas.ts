// Small helpers for drawing on a canvas, sizing it and scheduling its frames.

import { bottomOf, type Point, type Rect, rightOf, type Size, verticesOf } from "@cotile/sdk/geometry";
import { type ReadonlySignal, signal, untracked } from "@preact/signals";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Grows when the browser has given back a canvas that it took, as after a reset of the GPU. All are then blank. */
export const restorations = signal(0);
const noteRestoration = () => restorations.value++;

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  canvas.addEventListener("contextrestored", noteRestoration);
  return required(canvas.getContext("2d"));
}

export function newBitmap(
  { width, height }: Size,
  settings?: CanvasRenderingContext2DSettings,
): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height);
  canvas.addEventListener("contextrestored", noteRestoration);
  return required(canvas.getContext("2d", settings));
}

let scratch: OffscreenCanvasRenderingContext2D | undefined;

/** Makes an image by drawing on a blank canvas. That one is shared, since making a canvas takes a while. */
export function drawnImage({ width, height }: Size, draw: (context: Context) => void): ImageBitmap {
  // Not every browser has this method.
  if (!scratch || scratch.isContextLost?.()) scratch = newBitmap({ width, height });
  const { canvas } = scratch;
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  draw(scratch);
  return canvas.transferToImageBitmap();
}

function required<Value>(context: Value | null): Value {
  if (!context) throw new Error("The browser has no memory left for a canvas. Close some tabs, then reload.");
  return context;
}

export function copy(context: Context, image: CanvasImageSource, source: Rect, target: Rect): void {
  const { x, y, width, height } = target;
  context.drawImage(image, source.x, source.y, source.width, source.height, x, y, width, height);
}

export function stretch(context: Context, image: CanvasImageSource, { x, y, width, height }: Rect): void {
  context.drawImage(image, x, y, width, height);
}

export function clear(context: Context, { x, y, width, height }: Rect): void {
  context.clearRect(x, y, width, height);
}

export function withClip(context: Context, rects: readonly Rect[], draw: () => void): void {
  context.save();
  context.beginPath();
  for (const { x, y, width, height } of rects) context.rect(x, y, width, height);
  context.clip();
  draw();
  context.restore();
}

/** From a spot on the map's grid, which may be isometric, to a place on a canvas. */
export type Projection = (spot: Point) => Point;

/** Lays a picture over an area of the grid, as far as that is within the bounds. */
export function layOnGrid(
  context: Context,
  image: CanvasImageSource,
  area: Rect,
  bounds: Rect,
  project: Projection,
): void {
  const whole = (spot: Point) => {
    const { x, y } = project(spot);
    return { x: Math.round(x), y: Math.round(y) };
  };
  context.save();
  context.beginPath();
  for (const { x, y } of verticesOf(bounds).map(whole)) context.lineTo(x, y);
  context.clip();

  const origin = whole(area);
  const across = whole({ x: rightOf(area), y: area.y });
  const down = whole({ x: area.x, y: bottomOf(area) });
  context.transform(
    across.x - origin.x,
    across.y - origin.y,
    down.x - origin.x,
    down.y - origin.y,
    origin.x,
    origin.y,
  );
  context.drawImage(image, 0, 0, 1, 1);
  context.restore();
}

/** Leaves the canvas blank, with one pixel for each of the device's. */
export function resetCanvas(context: CanvasRenderingContext2D, size: Size, pixelRatio: number): void {
  const { canvas } = context;
  const width = Math.round(size.width * pixelRatio);
  const height = Math.round(size.height * pixelRatio);
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  context.clearRect(0, 0, width, height);
}

/** Reports the size in CSS pixels, at once and whenever it or the pixel ratio changes. */
export function observeSize(element: Element, report: (size: Size, pixelRatio: number) => void): () => void {
  const stopped = new AbortController();
  const measure = () => {
    const { width, height } = element.getBoundingClientRect();
    report({ width, height }, devicePixelRatio);
  };
  const followRatio = () => {
    measure();
    const present = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    present.addEventListener("change", followRatio, { once: true, signal: stopped.signal });
  };
  const observer = new ResizeObserver(measure);
  observer.observe(element);
  untracked(followRatio);
  return () => {
    observer.disconnect();
    stopped.abort();
  };
}

/** Draws in the next frame, once, however often it is asked to. */
export class FrameRequest {
  readonly #draw: () => void;
  #handle?: number;

  constructor(draw: () => void) {
    this.#draw = draw;
  }

  request(): void {
    this.#handle ??= requestAnimationFrame(() => {
      this.#handle = undefined;
      this.#draw();
    });
  }

  /** Requests a frame whenever one of the signals changes. Returns the function that stops it. */
  follow(...signals: ReadonlySignal<unknown>[]): () => void {
    const stops = signals.map((watched) => watched.subscribe(() => this.request()));
    return () => {
      for (const stop of stops) stop();
      if (this.#handle !== undefined) cancelAnimationFrame(this.#handle);
    };
  }
}
