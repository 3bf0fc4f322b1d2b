import { newObjectId, reference } from "@cotile/sdk";
import { distance, minus, type Point, plus, samePoint } from "@cotile/sdk/geometry";
import { Layer_Kind, Object_Shape } from "@cotile/sdk/messages";
import { signal } from "@preact/signals";
import type { Painter } from "../../render/painter";
import { type Pointer, sceneryPixelAt, snappedPixel, type Tool, type ToolContext } from "../tool";
import { handleRadiusPixels } from "./path_handles";

/** Draws a polygon or a polyline, a point for each click. */
export class PathTool implements Tool {
  readonly layerKind = Layer_Kind.SCENERY;
  readonly writes = true;
  readonly hint =
    "Click for each point. A double click, a right click or Enter finishes, and Escape gives up.";
  /** In the pixels of the scenery layer. */
  readonly points = signal<readonly Point[]>([]);

  constructor(private readonly context: ToolContext) {}

  press(pointer: Pointer): undefined {
    const points = this.points.value;
    const point = this.pointAt(pointer);
    const isOn = (other: Point | undefined) =>
      !!other &&
      (samePoint(other, point) || distance(this.onScreen(other), pointer.screen) <= handleRadiusPixels);
    if (pointer.erases || isOn(points.at(-1)) || (this.isPolygon && isOn(points[0]))) this.finish();
    else this.points.value = [...points, point];
  }

  preview(painter: Painter, pointer: Pointer) {
    const { shape, sceneryLayer } = this.context.choices;
    const points = [...this.points.value, this.pointAt(pointer)];
    painter.shape({
      x: 0,
      y: 0,
      width: 0,
      height: 0,
      layer: sceneryLayer.value?.id,
      shape: shape.value,
      points,
    });
    for (const point of points) painter.handle(this.onScreen(point), handleRadiusPixels);
  }

  /** Does nothing while there are too few points. */
  finish() {
    const { session, choices, selection } = this.context;
    const [origin] = this.points.value;
    if (!origin || this.points.value.length < (this.isPolygon ? 3 : 2)) return;
    const value = {
      id: newObjectId(),
      x: origin.x,
      y: origin.y,
      layer: reference(choices.sceneryLayer.value),
      look: { case: "shape", value: this.isPolygon ? Object_Shape.POLYGON : Object_Shape.POLYLINE } as const,
      points: this.points.value.map((point) => minus(point, origin)),
    };
    session.submit({ action: { case: "place", value } });
    this.context.chooseTool("select");
    selection.selectObjects([value.id]);
  }

  private get isPolygon(): boolean {
    return this.context.choices.shape.value === Object_Shape.POLYGON;
  }

  private pointAt(pointer: Pointer): Point {
    return snappedPixel(this.context, sceneryPixelAt(this.context, pointer), pointer);
  }

  private onScreen(point: Point): Point {
    const { camera, session, choices } = this.context;
    return camera.toScreen(plus(point, session.map.offsetOf(choices.sceneryLayer.value?.id)));
  }
}
