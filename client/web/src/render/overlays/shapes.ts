// The outlines of objects, in their own pixels: 0,0 is an object's top left before it is turned.

import { type Point, plus, type Rect } from "@cotile/sdk/geometry";
import { Object_Shape } from "@cotile/sdk/messages";
import type { MapQueries } from "../../engine/map_queries";
import type { Camera } from "../camera";

/** In map pixels, turned about its centre. */
export interface Box extends Rect {
  rotation?: number;
  /** With one, the box is moved by that layer's offset. */
  layer?: number;
  shape?: Object_Shape;
  points?: readonly Point[];
}

/** From the box's own pixels to its layer's. */
export function placementOf({ x, y, width, height, rotation = 0 }: Box): DOMMatrix {
  return new DOMMatrix()
    .translate(x + width / 2, y + height / 2)
    .rotate(rotation)
    .translate(-width / 2, -height / 2);
}

/** From the box's own pixels to the screen. */
export function screenMatrixOf(box: Box, map: MapQueries, camera: Camera): DOMMatrix {
  const origin = camera.toScreen({ x: 0, y: 0 });
  const view = new DOMMatrix().translate(origin.x, origin.y).scale(camera.zoom.value);
  return view.multiply(placementOf({ ...box, ...plus(box, map.offsetOf(box.layer)) }));
}

/** As SVG path data. A point becomes a circle of the given radius. */
export function outlineOf({ shape, width, height, points = [] }: Box, pointRadius: number): string {
  if (points.length > 0) {
    const line = `M${points.map(({ x, y }) => `${x},${y}`).join("L")}`;
    return shape === Object_Shape.POLYGON ? `${line}Z` : line;
  }
  const centre = { x: width / 2, y: height / 2 };
  if (shape === Object_Shape.POINT || width + height === 0) return ellipse(centre, pointRadius, pointRadius);
  if (shape === Object_Shape.ELLIPSE) return ellipse(centre, width / 2, height / 2);
  return `M0,0H${width}V${height}H0Z`;
}

export function transformed(path: Path2D, matrix: DOMMatrix): Path2D {
  const result = new Path2D();
  result.addPath(path, matrix);
  return result;
}

function ellipse({ x, y }: Point, across: number, down: number): string {
  const arcTo = (end: number) => `A${across},${down} 0 0 0 ${end},${y}`;
  return `M${x - across},${y}${arcTo(x + across)}${arcTo(x - across)}Z`;
}
