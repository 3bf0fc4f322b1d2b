import { coveredSpans, type Work } from "@cotile/sdk";
import { grown, type Rect, verticesOf } from "@cotile/sdk/geometry";
import type { Touched } from "@cotile/sdk/messages";
import { batch, signal } from "@preact/signals";
import type { MapSession } from "../engine/session";
import type { Camera } from "../render/camera";
import { aroundCorners, trace, traceBorder } from "../render/overlays/paths";
import type { Painter } from "../render/painter";

const colour = "#ff8ad8";
const wash = "#ffd6f247";
// The overlay is drawn again at each move of the pointer. Past this many shapes, only their extent is.
const shapesMax = 20_000;
const jumpMarginCells = 2;

/** Paths in cells, made once and projected for each frame. */
interface Marks {
  readonly extent: Rect | undefined;
  /** There was too much to outline, so only the extent is. */
  readonly rough: boolean;
  readonly area: Path2D;
  readonly border: Path2D;
}

/** Shows on the map what some past work touched. */
export class Highlight {
  readonly work = signal<Work | undefined>(undefined);
  /** Absent until the server has answered. */
  readonly marks = signal<Marks | undefined>(undefined);

  constructor(
    private readonly session: MapSession,
    private readonly notify: (message: string) => void,
  ) {}

  async show(work: Work) {
    this.choose(work);
    try {
      const touched = await this.session.history.touched(work);
      if (this.work.peek() === work) this.marks.value = this.marksOf(touched);
    } catch (error) {
      if (this.work.peek() === work) this.notify((error as Error).message);
    }
  }

  clear() {
    this.choose(undefined);
  }

  /** It zooms in no further than 100%. */
  bringIntoView(camera: Camera) {
    const extent = this.marks.peek()?.extent;
    if (!extent) return;
    camera.fit(this.session.map.pixelsOf(grown(extent, jumpMarginCells)));
    camera.setZoom(Math.min(camera.zoom.peek(), 1));
  }

  draw(painter: Painter) {
    const marks = this.marks.value;
    if (!marks) return;
    painter.context.fillStyle = wash;
    painter.context.fill(painter.projected(marks.area));
    painter.outline(painter.projected(marks.border), colour);
  }

  private choose(work: Work | undefined) {
    batch(() => {
      this.work.value = work;
      this.marks.value = undefined;
    });
  }

  private marksOf({ extent, corners, objects, abridged }: Touched): Marks {
    const spans = abridged || !extent ? [] : coveredSpans(corners);
    const rough = abridged || spans.length + objects.length > shapesMax;
    const marks = { extent, rough, area: new Path2D(), border: new Path2D() };
    if (!extent) return marks;
    for (const { y, begin, end } of rough ? [] : spans) {
      trace(marks.area, aroundCorners(verticesOf({ x: begin, y, width: end - begin, height: 1 }), extent));
    }
    if (!rough) traceBorder(marks.border, spans, extent);
    for (const cells of rough ? [extent] : objects) {
      trace(marks.area, verticesOf(cells));
      trace(marks.border, [...verticesOf(cells), cells]);
    }
    return marks;
  }
}
