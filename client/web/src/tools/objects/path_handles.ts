// Editing the selected polygon or polyline point by point.

import { centreOf, distance, minus, type Point, rectSpanning, samePoint } from "@cotile/sdk/geometry";
import { type MapObject, Object_Shape } from "@cotile/sdk/messages";
import { changeEdit } from "../../editing/edits";
import { Gesture } from "../../editing/gesture";
import { placementOf, screenMatrixOf } from "../../render/overlays/shapes";
import type { Painter } from "../../render/painter";
import { clickSlackPixels, type Drag, isClick, type Pointer, snappedPixel, type ToolContext } from "../tool";

export const handleRadiusPixels = 4;
const middleRadiusPixels = 2;

/** One of the object's points, or the middle of an edge, which becomes a point when it is dragged. */
interface Handle {
  readonly object: MapObject;
  readonly index: number;
  readonly isMiddle: boolean;
  readonly screen: Point;
}

/** The points come before the middles. */
function handlesOf({ selection, session, camera }: ToolContext): Handle[] {
  const object = selection.path.value;
  if (!object) return [];
  const matrix = screenMatrixOf(object, session.map, camera);
  const places = object.points.map(({ x, y }) => matrix.transformPoint({ x, y }));
  const line = object.shape === Object_Shape.POLYGON ? [...places, ...places.slice(0, 1)] : places;
  const middles = line.slice(1).map((to, index) => centreOf(rectSpanning(line[index] ?? to, to)));
  return [
    ...places.map((screen, index) => ({ object, index, isMiddle: false, screen })),
    ...middles.map((screen, index) => ({ object, index: index + 1, isMiddle: true, screen })),
  ];
}

export function drawHandles(context: ToolContext, painter: Painter) {
  for (const { screen, isMiddle } of handlesOf(context))
    painter.handle(screen, isMiddle ? middleRadiusPixels : handleRadiusPixels);
}

export function handleUnder(context: ToolContext, screen: Point): Handle | undefined {
  const reach = handleRadiusPixels + clickSlackPixels;
  return handlesOf(context).find((handle) => distance(handle.screen, screen) <= reach);
}

export function removePoint(context: ToolContext, { object, index, isMiddle }: Handle) {
  if (isMiddle) return;
  const points = object.points.filter((_, other) => other !== index);
  const least = object.shape === Object_Shape.POLYGON ? 3 : 2;
  if (points.length < least)
    context.notify(`This shape needs ${least} points. Press Delete to remove all of it.`);
  else context.session.submit(changeEdit(object.id, { points: { points } }));
}

export function dragHandle(
  context: ToolContext,
  { object, index, isMiddle }: Handle,
  pressed: Pointer,
): Drag {
  const { session, camera } = context;
  const gesture = new Gesture(session);
  const send = (points: Point[]) => gesture.add([changeEdit(object.id, { points: { points } })]);
  const original = object.points.map(({ x, y }) => ({ x, y }));
  let sent: Point | undefined;
  return {
    move(pointer) {
      if (!sent && isClick(pressed, pointer)) return;
      const onLayer = minus(camera.toPixel(pointer.screen), session.map.offsetOf(object.layer));
      const snapped = snappedPixel(context, onLayer, pointer);
      if (sent && samePoint(sent, snapped)) return;
      sent = snapped;
      const { x, y } = placementOf(object).inverse().transformPoint({ x: snapped.x, y: snapped.y });
      send([...original.slice(0, index), { x, y }, ...original.slice(isMiddle ? index : index + 1)]);
    },
    finish: () => gesture.end(),
    cancel() {
      if (sent) send(original);
      gesture.end();
    },
  };
}
