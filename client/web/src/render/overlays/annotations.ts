// What the editor draws over objects, and the game does not: shapes, class colours, names and references.

import { centreOf, distance, type Point } from "@cotile/sdk/geometry";
import { type MapObject, PropertyType_Kind } from "@cotile/sdk/messages";
import { opaqueColour } from "../colours";
import { colours, type Painter } from "../painter";
import { trace } from "./paths";
import { placementOf } from "./shapes";
import { drawText } from "./text";

const namesZoomMin = 0.5;
const arrowHeadPixels = 10;
const arrowHeadRadians = 0.45;

export function drawAnnotations(painter: Painter, withNames: boolean) {
  const { session, camera } = painter;
  const classColours = new Map(session.outline.value?.types.map(({ name, color }) => [name, color]));
  const objects = session.map.annotatedIn(camera.view.value);
  const colourOf = ({ className }: MapObject) => opaqueColour(classColours.get(className) || colours.shape);

  for (const object of objects) {
    if (object.text) drawText(painter, object, object.text);
    else if (!object.sprite && !object.tile) painter.shape(object, colourOf(object));
    else if (object.hidden) painter.ghost(object);
    else if (classColours.get(object.className)) painter.frame(object, colourOf(object));
  }
  if (!withNames || camera.zoom.value < namesZoomMin) return;
  for (const object of objects) {
    for (const target of targetsOf(painter, object))
      drawArrow(painter, middleOf(painter, object), middleOf(painter, target), colourOf(object));
  }
  for (const object of objects.filter(({ name }) => name)) {
    const extent = camera.rectToScreen(painter.shown({ ...object, ...session.map.extentOf(object) }));
    painter.tagAbove(object.name, extent, colourOf(object));
  }
}

/** The objects that its properties refer to, as far as they are loaded. */
function targetsOf({ session }: Painter, { properties, propertyTypes }: MapObject): MapObject[] {
  return Object.entries(propertyTypes)
    .filter(([, { kind }]) => kind === PropertyType_Kind.OBJECT)
    .flatMap(([key]) => session.map.referredTo(properties[key] ?? "") ?? []);
}

/** On the screen. A line's is its first point, since the middle of its extent may be nowhere near it. */
function middleOf(painter: Painter, object: MapObject): Point {
  const [first] = object.points;
  const shown = painter.shown(object);
  return painter.camera.toScreen(first ? placementOf(shown).transformPoint(first) : centreOf(shown));
}

function drawArrow(painter: Painter, from: Point, to: Point, colour: string) {
  if (distance(from, to) < arrowHeadPixels) return;
  const back = Math.atan2(from.y - to.y, from.x - to.x);
  const barb = (turn: number) => ({
    x: to.x + arrowHeadPixels * Math.cos(back + turn),
    y: to.y + arrowHeadPixels * Math.sin(back + turn),
  });
  const path = new Path2D();
  trace(path, [from, to]);
  trace(path, [barb(-arrowHeadRadians), to, barb(arrowHeadRadians)]);
  painter.outline(path, colour);
}
