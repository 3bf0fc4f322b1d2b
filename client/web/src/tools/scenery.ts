import { intersection, isEmpty, type Point, type Rect } from "../engine/geometry";
import type { EditInit, MapObject, MapSession } from "../engine/session";
import type { Editor } from "./editor";
import { changeEdit } from "./edits";
import { plus } from "./points";
import { clickSlackPixels, type Pointer } from "./tool";

export function objectUnder({ session, camera }: Editor, screen: Point): MapObject | undefined {
  return session.map.objectAt(camera.toPixel(screen), clickSlackPixels / camera.zoom.value);
}

/** The nearest corner while snapping, which Ctrl inverts, and otherwise the nearest whole pixel. */
export function snappedPixel({ session, snap }: Editor, pixel: Point, pointer: Pointer): Point {
  if (snap.value === pointer.mod) return rounded(pixel);
  return session.map.pixelOf(rounded(session.map.spotOf(pixel)));
}

/** Scenery stands on its bottom edge, so that is what snaps. */
export function bottomLeftOf(box: Rect): Point {
  return { x: box.x, y: box.y + box.height };
}

export function isOnMap(session: MapSession, box: Rect): boolean {
  const bounds = session.outline.value?.bounds;
  const solid = { ...box, width: Math.max(box.width, 1), height: Math.max(box.height, 1) };
  return !!bounds && !isEmpty(intersection(solid, session.map.pixelsOf(bounds)));
}

/** As much of `offset` as leaves a tile's worth of every object on the map. */
export function offsetWithinMap(session: MapSession, objects: readonly MapObject[], offset: Point): Point {
  const { bounds, tile } = session.outline.value ?? {};
  if (!bounds || !tile) return offset;
  const map = session.map.pixelsOf(bounds);
  let { x, y } = offset;
  for (const object of objects) {
    const extent = session.map.extentOf(object);
    x = limited(x, extent.x - map.x, extent.width, map.width, tile.width);
    y = limited(y, extent.y - map.y, extent.height, map.height, tile.height);
  }
  return { x, y };
}

export function moveEdits(objects: readonly MapObject[], offset: Point): EditInit[] {
  return objects.map((object) => changeEdit(object.id, plus(object, offset)));
}

function limited(
  offset: number,
  start: number,
  length: number,
  mapLength: number,
  tileLength: number,
): number {
  const kept = Math.min(length, tileLength);
  const least = Math.min(kept - length - start, 0);
  const most = Math.max(mapLength - kept - start, 0);
  return Math.min(Math.max(offset, least), most);
}

function rounded({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}
