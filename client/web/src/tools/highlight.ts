import { batch, signal } from "@preact/signals";
import { coveredSpans } from "../engine/coverage";
import { bottomOf, grown, type Point, type Rect, rightOf, verticesOf } from "../engine/geometry";
import type { Work } from "../engine/history_api";
import type { Span } from "../engine/session";
import type { Touched } from "../gen/cotile/v1/history_pb";
import type { Editor } from "./editor";
import { edgesOf, type Painter, trace } from "./painter";

const colour = "#ff8ad8";
const wash = "#ffd6f247";
// The overlay is drawn again at each move of the pointer. Past this many shapes, only their extent is.
const shapesMax = 20_000;
const jumpMarginCells = 2;

/** Paths in cells, made once and projected for each frame. */
interface Marks {
  readonly extent: Rect | undefined;
  readonly rough: boolean;
  readonly area: Path2D;
  readonly border: Path2D;
}

/** Shows on the map what some past work touched. */
export class Highlight {
  readonly work = signal<Work | undefined>(undefined);
  /** Absent until the server has answered. */
  readonly marks = signal<Marks | undefined>(undefined);

  constructor(private readonly editor: Editor) {}

  async show(work: Work) {
    this.choose(work);
    try {
      const touched = await this.editor.session.history.touched(work);
      if (this.work.peek() === work) this.marks.value = this.marksOf(touched);
    } catch (error) {
      if (this.work.peek() === work) this.editor.host.notify((error as Error).message);
    }
  }

  clear() {
    this.choose(undefined);
  }

  /** Brings all of it into view, at no more than 100%. */
  jump() {
    const { camera, session } = this.editor;
    const extent = this.marks.peek()?.extent;
    if (!extent) return;
    this.editor.follow(undefined);
    camera.fit(session.map.pixelsOf(grown(extent, jumpMarginCells)));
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
    const spans = abridged || !extent ? [] : coveredSpans(this.editor.session.map, corners);
    const rough = abridged || spans.length + objects.length > shapesMax;
    const marks = { extent, rough, area: new Path2D(), border: new Path2D() };
    if (!extent) return marks;
    if (!rough) markCorners(marks, spans, extent);
    for (const cells of rough ? [extent] : objects) {
      trace(marks.area, verticesOf(cells));
      trace(marks.border, [...verticesOf(cells), cells]);
    }
    return marks;
  }
}

// A corner's terrain reaches half a cell each way, but not past the cells that were touched.
function markCorners({ area, border }: Marks, spans: readonly Span[], extent: Rect) {
  const spotOf = ({ x, y }: Point) => ({
    x: Math.min(Math.max(x - 0.5, extent.x), rightOf(extent)),
    y: Math.min(Math.max(y - 0.5, extent.y), bottomOf(extent)),
  });
  for (const { y, begin, end } of spans) {
    trace(area, verticesOf({ x: begin, y, width: end - begin, height: 1 }).map(spotOf));
  }
  for (const edge of edgesOf(spans)) trace(border, edge.map(spotOf));
}
