import type { EditInit } from "@cotile/sdk";
import { clamp, overlaps, type Point, plus, type Rect } from "@cotile/sdk/geometry";
import type { MapObject } from "@cotile/sdk/messages";
import type { MapSession } from "../engine/session";
import { changeEdit } from "./edits";

export function isOnMap(session: MapSession, box: Rect): boolean {
  const bounds = session.outline.value?.bounds;
  const solid = { ...box, width: Math.max(box.width, 1), height: Math.max(box.height, 1) };
  return !!bounds && overlaps(solid, session.map.pixelsOf(bounds));
}

/** As much of `offset` as leaves a tile's worth of every object on the map. */
export function offsetWithinMap(session: MapSession, objects: readonly MapObject[], offset: Point): Point {
  const { bounds, tile } = session.outline.value ?? {};
  if (!bounds || !tile) return offset;
  const map = session.map.pixelsOf(bounds);
  let { x, y } = offset;
  for (const object of objects) {
    const extent = session.map.extentOf(object);
    x = limitedOffset(x, extent.x - map.x, extent.width, map.width, tile.width);
    y = limitedOffset(y, extent.y - map.y, extent.height, map.height, tile.height);
  }
  return { x, y };
}

export function moveEdits(objects: readonly MapObject[], offset: Point): EditInit[] {
  return objects.map((object) => changeEdit(object.id, plus(object, offset)));
}

function limitedOffset(
  offset: number,
  start: number,
  length: number,
  mapLength: number,
  tileLength: number,
): number {
  const kept = Math.min(length, tileLength);
  const least = Math.min(kept - length - start, 0);
  const most = Math.max(mapLength - kept - start, 0);
  return clamp(offset, least, most);
}
