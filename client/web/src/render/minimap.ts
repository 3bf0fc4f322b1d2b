import {
  areaOf,
  centreOf,
  emptyRect,
  intersection,
  isEmpty,
  moved,
  type Point,
  type Rect,
  type Size,
  scaled,
  snapped,
} from "@cotile/sdk/geometry";
import type { Outline } from "@cotile/sdk/messages";
import { computed, signal } from "@preact/signals";
import type { MapSession } from "../engine/session";
import { Art } from "./art";
import { BlockCache } from "./block_cache";
import type { Camera } from "./camera";
import { contextOf, FrameRequest, layOnGrid, observeSize, resetCanvas, stretch, withClip } from "./canvas";
import { OverviewPicture } from "./overview";

const samplesPerSide = 257;
/** An overview tells only of terrain, so a map with tilesets is drawn from its tiles, up to this size. */
const tiledCellsMax = 256 * 256;
/** In CSS pixels. On the largest map, the view itself would be far smaller than a pixel. */
const markerSideMin = 6;

/** The whole map, with the view marked on it. A click or a drag moves the camera. Size the canvas by CSS. */
export class Minimap {
  readonly #screen = signal({ size: { width: 0, height: 0 } as Size, pixelRatio: 1 });
  readonly #context: CanvasRenderingContext2D;
  readonly #session: MapSession;
  readonly #camera: Camera;
  readonly #overview: OverviewPicture;
  readonly #blocks: BlockCache;
  readonly #frame = new FrameRequest(() => this.#draw());
  readonly #stops: (() => void)[];

  /** The cells to draw from their tiles: all or none. */
  readonly #tiled = computed(() => {
    const { bounds = emptyRect, tilesets = [] } = this.#session.outline.value ?? {};
    return tilesets.length > 0 && areaOf(bounds) <= tiledCellsMax && this.#session.canLoad(bounds)
      ? bounds
      : emptyRect;
  });

  constructor(canvas: HTMLCanvasElement, session: MapSession, camera: Camera) {
    const poller = session.overviews.minimap;
    this.#context = contextOf(canvas);
    this.#session = session;
    this.#camera = camera;
    this.#overview = new OverviewPicture(session, poller);
    this.#blocks = new BlockCache(session);
    this.#stops = [
      observeSize(canvas, (size, pixelRatio) => {
        this.#screen.value = { size, pixelRatio };
      }),
      this.#frame.follow(this.#screen, camera.view, ...this.#overview.inputs),
      session.outline.subscribe(
        (outline) => outline?.bounds && poller.lookAt(outline.bounds, samplesPerSide),
      ),
      this.#tiled.subscribe((cells) => session.keepLoaded(cells)),
      Art.of(session).version.subscribe(() => this.#blocks.invalidateAll()),
      session.replica.changedPixels.on((areas) => {
        this.#blocks.invalidate(areas);
        if (!isEmpty(this.#tiled.peek())) this.#frame.request();
      }),
      session.replica.predictedWrites.on((write) => session.isOffline && this.#overview.predict(write)),
      this.#followPointer(canvas),
      () => poller.stop(),
    ];
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    this.#session.keepLoaded(emptyRect);
    this.#blocks.clear();
  }

  #followPointer(canvas: HTMLCanvasElement): () => void {
    const stopped = new AbortController();
    const steer = (event: PointerEvent) => {
      if (event.type === "pointerdown" && event.button === 0) canvas.setPointerCapture(event.pointerId);
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const { scale, origin } = this.#placement();
      this.#camera.centreOn({ x: origin.x + event.offsetX / scale, y: origin.y + event.offsetY / scale });
    };
    canvas.style.touchAction = "none";
    canvas.addEventListener("pointerdown", steer, { signal: stopped.signal });
    canvas.addEventListener("pointermove", steer, { signal: stopped.signal });
    return () => stopped.abort();
  }

  /** CSS pixels to a map pixel, and the map pixel at the canvas's top left. */
  #placement(): { scale: number; origin: Point } {
    const map = this.#camera.mapPixels.value;
    const { width, height } = this.#screen.value.size;
    const scale = Math.min(width / map.width, height / map.height);
    const centre = centreOf(map);
    return { scale, origin: { x: centre.x - width / 2 / scale, y: centre.y - height / 2 / scale } };
  }

  #draw(): void {
    const context = this.#context;
    const { size, pixelRatio } = this.#screen.value;
    const map = this.#camera.mapPixels.value;
    resetCanvas(context, size, pixelRatio);
    const outline = this.#session.outline.value;
    if (!outline?.bounds || isEmpty(size)) return;

    const { scale, origin } = this.#placement();
    const onCanvas = (pixels: Rect) =>
      snapped(scaled(moved(pixels, -origin.x, -origin.y), scale * pixelRatio));
    if (isEmpty(this.#tiled.value)) this.#drawOverview(outline.bounds, onCanvas);
    else this.#drawTiles(outline, scale * pixelRatio, onCanvas);
    this.#drawMarker(onCanvas(intersection(this.#camera.view.value, map)), pixelRatio);
  }

  #drawOverview(bounds: Rect, onCanvas: (pixels: Rect) => Rect): void {
    const picture = this.#overview.picture.value;
    const project = (spot: Point) => onCanvas({ ...emptyRect, ...this.#session.map.pixelOf(spot) });
    if (picture) layOnGrid(this.#context, picture.image, picture.area, bounds, project);
  }

  #drawTiles(outline: Outline, scale: number, onCanvas: (pixels: Rect) => Rect): void {
    const map = this.#camera.mapPixels.value;
    this.#blocks.update(outline, map, scale);
    withClip(this.#context, [onCanvas(map)], () => {
      for (const { image, pixels } of this.#blocks.shown) {
        if (image) stretch(this.#context, image, onCanvas(pixels));
      }
    });
    if (!this.#blocks.isComplete) this.#frame.request();
  }

  /** White on black, so that it shows on any terrain. */
  #drawMarker(view: Rect, pixelRatio: number): void {
    const line = Math.max(1, Math.round(pixelRatio));
    const width = Math.max(view.width, markerSideMin * line) - 3 * line;
    const height = Math.max(view.height, markerSideMin * line) - 3 * line;
    const { x, y } = centreOf(view);
    const stroke = (colour: string, lineWidth: number) => {
      this.#context.strokeStyle = colour;
      this.#context.lineWidth = lineWidth;
      this.#context.strokeRect(x - width / 2, y - height / 2, width, height);
    };
    stroke("rgb(0 0 0 / 55%)", 3 * line);
    stroke("white", line);
  }
}
