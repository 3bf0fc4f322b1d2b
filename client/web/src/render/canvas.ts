// What every canvas here needs.

import { type ReadonlySignal, untracked } from "@preact/signals";
import type { Rect, Size } from "../engine/geometry";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return granted(canvas.getContext("2d"));
}

export function newBitmap({ width, height }: Size): OffscreenCanvasRenderingContext2D {
  return granted(new OffscreenCanvas(width, height).getContext("2d"));
}

function granted<Granted>(context: Granted | null): Granted {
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
