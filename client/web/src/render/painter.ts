import type { EditInit } from "@cotile/sdk";
import { centreOf, emptyRect, minus, moved, type Point, plus, type Rect } from "@cotile/sdk/geometry";
import { type MapObject, Object_Shape } from "@cotile/sdk/messages";
import type { MapSession } from "../engine/session";
import type { Footprint } from "../gen/bridge_pb";
import { Art } from "./art";
import type { Camera } from "./camera";
import { copy } from "./canvas";
import { cellsAround, drawEditGhost } from "./overlays/ghosts";
import { borderOf } from "./overlays/grid";
import { type Marks, marksRoundUnion } from "./overlays/marks";
import { cellsWithin, edgesOf, trace, traceBorder } from "./overlays/paths";
import { type Box, outlineOf, screenMatrixOf, transformed } from "./overlays/shapes";

export const colours = {
  hover: "#ffffff",
  selection: "#7fe2bb",
  selectionWash: "#5ed3a62b",
  shape: "#ffd479",
  collision: "#ff8a80",
  lockedWash: "#0e0f1247",
  shadow: "#00000066",
  label: "#e9eaee",
  labelText: "#14151a",
};

const ghostAlpha = 0.8;
const washAlpha = "1f";
const pointRadiusPixels = 5;
const labelStyle = { font: "600 11px system-ui, sans-serif", height: 18, padding: 6, widthMax: 180, gap: 14 };

/** Draws previews, frames and labels on the overlay. Its context counts screen pixels. */
export class Painter {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly session: MapSession,
    readonly camera: Camera,
  ) {}

  /** The tiles that these edits would leave, and a line round the corners that they cover. */
  edits(edits: EditInit[]) {
    this.borders(this.tiles(edits));
  }

  /** Draws the tiles that these edits would leave, and returns what they would write. */
  tiles(edits: EditInit[]): Footprint[] {
    const footprints = edits.flatMap((edit) => this.session.map.preview(edit).footprints);
    drawEditGhost(this.context, this.session, this.camera, edits, footprints);
    return footprints;
  }

  borders(footprints: readonly Footprint[]) {
    const path = new Path2D();
    for (const { spans, overrides, onCells } of footprints) {
      if (this.session.outline.value?.stagger) this.areas(cellsWithin(spans), colours.hover);
      else if (onCells) for (const edge of edgesOf(spans)) trace(path, edge);
      else traceBorder(path, spans, this.session.outline.value?.bounds ?? emptyRect);
      // An eraser that takes only plain tiles covers no corner.
      if (spans.length === 0) this.cells(cellsAround(overrides), colours.hover);
    }
    this.outline(this.projected(path), colours.hover);
  }

  cells(cells: Rect, colour: string, wash?: string) {
    const path = new Path2D();
    trace(path, borderOf(this, cells, this.camera.gridOffset.value));
    path.closePath();
    this.outline(path, colour, wash);
  }

  /** One line round all these cells. */
  areas(areas: readonly Rect[], colour: string) {
    this.marks(marksRoundUnion(this.session, areas), colour);
  }

  marks({ area, border }: Marks, colour: string, wash?: string) {
    const onScreen = (path: Path2D) =>
      this.session.outline.value?.stagger ? this.magnified(path) : this.projected(path);
    if (wash) {
      this.context.fillStyle = wash;
      this.context.fill(onScreen(area));
    }
    this.outline(onScreen(border), colour);
  }

  /** A path in cells, as it lies on the screen. On a staggered map it is exact only at the anchor. */
  projected(cells: Path2D, anchor: Point = { x: 0, y: 0 }): Path2D {
    const origin = this.camera.gridToScreen(anchor);
    // Steps of two cells, as a staggered grid is regular only at that distance.
    const across = minus(this.camera.gridToScreen(plus(anchor, { x: 2, y: 0 })), origin);
    const down = minus(this.camera.gridToScreen(plus(anchor, { x: 0, y: 2 })), origin);
    const matrix = new DOMMatrix([across.x, across.y, down.x, down.y, origin.x, origin.y]);
    return transformed(cells, matrix.scale(0.5).translate(-anchor.x, -anchor.y));
  }

  /** Round its box, or along its points. */
  frame(box: Box, colour: string, wash?: string) {
    this.outline(this.pathOf(box.points?.length ? box : { ...box, shape: undefined }), colour, wash);
  }

  /** `colour` is written as #rrggbb. */
  shape(box: Box, colour = colours.shape) {
    const isFilled = box.shape !== Object_Shape.POLYLINE && box.shape !== Object_Shape.TEXT;
    this.outline(this.pathOf(box), colour, isFilled ? `${colour}${washAlpha}` : undefined);
  }

  /** Something to drag. */
  handle({ x, y }: Point, radius: number) {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    this.outline(path, colours.selection, colours.labelText);
  }

  /** A translucent preview of an object that is about to be placed. */
  ghost(object: MapObject) {
    if (!object.sprite && !object.tile) return this.shape(object);
    const { context, session, camera } = this;
    const draw = session.map.drawOf(object);
    const image = draw && Art.of(session).image(draw.image);
    if (!image) return;
    const target = camera.rectToScreen(this.shown({ ...draw.target, layer: object.layer }));
    const centre = centreOf(target);
    context.save();
    context.globalAlpha = ghostAlpha * ((draw.tint >>> 24) / 255);
    context.imageSmoothingEnabled = camera.zoom.value * camera.pixelRatio.value < 1;
    context.translate(centre.x, centre.y);
    context.rotate((draw.rotation * Math.PI) / 180);
    context.scale(draw.flipX ? -1 : 1, draw.flipY ? -1 : 1);
    copy(context, image, draw.source, moved(target, -centre.x, -centre.y));
    context.restore();
  }

  /** Below and to the right of a pointer. */
  label(text: string, screen: Point, colour = colours.label) {
    this.tag(text, { x: screen.x + labelStyle.gap, y: screen.y + labelStyle.gap }, colour);
  }

  /** Over the top left of a rectangle of the screen. */
  tagAbove(text: string, { x, y }: Rect, colour: string) {
    this.tag(text, { x, y: y - labelStyle.height - labelStyle.padding }, colour);
  }

  /** Text on a coloured plate, with its top left here or as near as keeps it on the screen. */
  tag(text: string, screen: Point, colour: string) {
    const { context } = this;
    const { font, height, padding, widthMax } = labelStyle;
    context.save();
    context.font = font;
    context.textBaseline = "middle";
    const width = Math.min(context.measureText(text).width + 2 * padding, widthMax);
    const x = Math.round(Math.max(Math.min(screen.x, this.camera.size.value.width - width), 0));
    const y = Math.round(Math.max(Math.min(screen.y, this.camera.size.value.height - height), 0));
    const plate = new Path2D();
    plate.roundRect(x, y, width, height, 4);
    context.fillStyle = colour;
    context.fill(plate);
    context.clip(plate);
    context.fillStyle = isDark(colour) ? colours.label : colours.labelText;
    context.fillText(text, x + padding, y + height / 2 + 0.5);
    context.restore();
  }

  /** A dark line under the bright one keeps it visible on any art. */
  outline(path: Path2D, colour: string, wash?: string) {
    const { context } = this;
    if (wash) {
      context.fillStyle = wash;
      context.fill(path);
    }
    context.lineCap = "square";
    context.lineJoin = "round";
    context.strokeStyle = colours.shadow;
    context.lineWidth = 4;
    context.stroke(path);
    context.strokeStyle = colour;
    context.lineWidth = 2;
    context.stroke(path);
  }

  /** Where it is on the map, rather than on its layer. */
  shown<Shown extends Box>(box: Shown): Shown {
    return { ...box, ...plus(box, this.session.map.offsetOf(box.layer)) };
  }

  /** A path in the pixels of the grid's layer, as it lies on the screen. */
  private magnified(pixels: Path2D): Path2D {
    const { x, y } = this.camera.toScreen(this.camera.gridOffset.value);
    return transformed(pixels, new DOMMatrix().translate(x, y).scale(this.camera.zoom.value));
  }

  private pathOf(box: Box): Path2D {
    const outline = outlineOf(box, pointRadiusPixels / this.camera.zoom.value);
    return transformed(new Path2D(outline), screenMatrixOf(box, this.session.map, this.camera));
  }
}

function isDark(colour: string): boolean {
  const channel = (index: number) => Number.parseInt(colour.slice(1 + 2 * index, 3 + 2 * index), 16);
  return 0.3 * channel(0) + 0.59 * channel(1) + 0.11 * channel(2) < 110;
}
