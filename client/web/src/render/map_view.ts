import {
  bottomOf,
  contains,
  emptyRect,
  grown,
  intersection,
  isEmpty,
  type Rect,
  rectBetween,
  rightOf,
  scaled,
} from "@cotile/sdk/geometry";
import type { Outline } from "@cotile/sdk/messages";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { MapSession } from "../engine/session";
import { Art } from "./art";
import { BlockCache } from "./block_cache";
import type { Camera } from "./camera";
import { contextOf, FrameRequest, layOnGrid, observeSize, resetCanvas, stretch } from "./canvas";
import { cellsInView, isFarOut } from "./detail";
import { OverviewPicture } from "./overview";
import { coverUnloaded } from "./unloaded";

/** The margin round the view that an overview covers, as a share of the view's longer side. */
const overviewMarginShare = 0.1;

/** Draws a session through a camera, whenever either has changed. Size the canvas by CSS. */
export class MapView {
  readonly #settled = signal(false);
  readonly #context: CanvasRenderingContext2D;
  readonly #session: MapSession;
  readonly #camera: Camera;
  readonly #animates: ReadonlySignal<boolean>;
  readonly #art: Art;
  readonly #blocks: BlockCache;
  readonly #overview: OverviewPicture;
  readonly #frame = new FrameRequest(() => this.#draw());
  readonly #stops: (() => void)[];
  #showing: "nothing" | "tiles" | "overview" = "nothing";
  #polledCells = emptyRect;
  #animationTimer?: ReturnType<typeof setTimeout>;

  readonly #cells = computed(() => cellsInView(this.#session, this.#camera));
  readonly #isLoaded = computed(() => this.#session.isLoaded(this.#cells.value));

  /** Whether the last frame showed all that there is to show. The canvas's aria-busy says the opposite. */
  readonly settled: ReadonlySignal<boolean> = this.#settled;

  constructor(canvas: HTMLCanvasElement, session: MapSession, camera: Camera, animates = signal(false)) {
    this.#context = contextOf(canvas);
    this.#session = session;
    this.#camera = camera;
    this.#animates = animates;
    this.#art = Art.of(session);
    this.#blocks = new BlockCache(session);
    this.#overview = new OverviewPicture(session, session.overviews.view);
    this.#stops = [
      observeSize(canvas, (size, pixelRatio) => camera.resize(size, pixelRatio)),
      this.#frame.follow(
        camera.view,
        animates,
        this.#isLoaded,
        session.connection,
        session.replica.version,
        session.replica.held,
        ...this.#overview.inputs,
      ),
      this.#art.version.subscribe(() => this.#blocks.invalidateAll()),
      animates.subscribe(() => this.#blocks.invalidateAll()),
      session.replica.changedPixels.on((areas) => this.#blocks.invalidate(areas)),
      session.replica.predictedWrites.on(
        (write) => this.#showing === "overview" && this.#overview.predict(write),
      ),
      this.#settled.subscribe((settled) => canvas.setAttribute("aria-busy", String(!settled))),
    ];
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    clearTimeout(this.#animationTimer);
    this.#stopPolling();
    this.#blocks.clear();
  }

  #draw(): void {
    const outline = this.#session.outline.value;
    resetCanvas(this.#context, this.#camera.size.value, this.#camera.pixelRatio.value);
    if (!outline || isEmpty(this.#camera.size.value)) return;

    const cells = this.#cells.value;
    const wanted = isFarOut(this.#session, this.#camera) ? "overview" : "tiles";
    const isReady = wanted === "overview" ? this.#pollOverview(cells, outline) : this.#subscribe(cells);
    // What was showing stays until the other kind is ready, so that zooming between tiles and overview never flashes.
    const cannotCome = wanted === "tiles" && this.#session.connection.value.kind !== "online";
    const mayShow = isReady || cannotCome;
    const paints = wanted === "tiles" && (mayShow || this.#showing === "tiles");
    if (paints) this.#paintBlocks(outline);
    const hasGaps =
      paints && this.#showing === "overview" && this.#blocks.shown.some(({ isPainted }) => !isPainted);
    if (mayShow && !hasGaps) this.#showing = wanted;
    if (wanted === "tiles" && this.#showing === "tiles") this.#stopPolling();

    if (this.#showing === "overview") this.#drawOverview(outline);
    if (this.#showing === "tiles") this.#drawBlocks();
    const isComplete = !paints || this.#blocks.isComplete;
    coverUnloaded(this.#context, this.#session, this.#camera, this.#shownCells);
    if (!isComplete) this.#frame.request();
    this.#settled.value = isReady && isComplete;
  }

  /** Returns whether the cells are ready to draw, as does `#pollOverview`. */
  #subscribe(cells: Rect): boolean {
    if (!isEmpty(cells)) this.#session.lookAt(cells);
    return this.#isLoaded.value && !this.#art.isLoading;
  }

  #pollOverview(cells: Rect, { bounds }: Outline): boolean {
    const margin = Math.ceil(Math.max(cells.width, cells.height) * overviewMarginShare);
    const within = (area: Rect) => intersection(area, bounds ?? emptyRect);
    const isOversized = !contains(within(grown(cells, 2 * margin)), this.#polledCells);
    if (isOversized || !contains(this.#polledCells, cells)) this.#polledCells = within(grown(cells, margin));

    const poller = this.#session.overviews.view;
    poller.lookAt(this.#polledCells, this.#session.limits.peek().surveySide);
    // During a zoom each answer is already out of date, and still better than none.
    if (poller.overview.value) this.#showing = "overview";
    return poller.isCurrent && !this.#art.isLoading;
  }

  #stopPolling(): void {
    this.#polledCells = emptyRect;
    this.#session.overviews.view.stop();
  }

  #drawOverview({ bounds }: Outline): void {
    const picture = this.#overview.picture.value;
    if (!picture) return;
    this.#context.imageSmoothingEnabled = false;
    layOnGrid(this.#context, picture.image, picture.area, bounds ?? emptyRect, (spot) =>
      this.#onCanvas({ ...emptyRect, ...this.#session.map.pixelOf(spot) }),
    );
  }

  #paintBlocks(outline: Outline): void {
    this.#blocks.update(outline, this.#camera.view.value, this.#scale, this.#animates.value);
    clearTimeout(this.#animationTimer);
    const untilMs = Math.min(...this.#blocks.shown.map((block) => block.untilMs));
    if (!Number.isFinite(untilMs)) return;
    this.#animationTimer = setTimeout(() => this.#frame.request(), untilMs - performance.now());
  }

  #drawBlocks(): void {
    // Blocks are shrunk only in passing, and without a GPU smoothing would double the cost of those frames.
    this.#context.imageSmoothingEnabled = false;
    for (const { image, pixels } of this.#blocks.shown) {
      if (image) stretch(this.#context, image, this.#onCanvas(pixels));
    }
  }

  get #shownCells(): Rect {
    if (this.#showing === "tiles") return this.#session.replica.held.value;
    const overview = this.#showing === "overview" ? this.#session.overviews.view.overview.value : undefined;
    return overview ? grown(scaled(overview.samples, overview.step), overview.step) : emptyRect;
  }

  /** Device pixels to a map pixel. */
  get #scale(): number {
    return this.#camera.zoom.value * this.#camera.pixelRatio.value;
  }

  /** Each edge falls on a whole device pixel, the same one for both neighbours: that is why there are no seams. */
  #onCanvas(pixels: Rect): Rect {
    const scale = this.#scale;
    const edge = (mapPixel: number, origin: number) =>
      Math.round(mapPixel * scale) - Math.round(origin * scale);
    const { x, y } = this.#camera.view.value;
    return rectBetween(
      edge(pixels.x, x),
      edge(pixels.y, y),
      edge(rightOf(pixels), x),
      edge(bottomOf(pixels), y),
    );
  }
}
