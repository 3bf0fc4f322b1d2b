import { areaOf, emptyRect, intersection, type Rect } from "@cotile/sdk/geometry";
import type { MapSession } from "../engine/session";
import type { Camera } from "./camera";

const detailedCellsMax = 100_000;

export function cellsInView(session: MapSession, camera: Camera): Rect {
  const bounds = session.outline.value?.bounds ?? emptyRect;
  return intersection(session.map.cellsShowingIn(camera.view.value), bounds);
}

/** The map is then drawn from an overview, and no chunks are loaded. */
export function isFarOut(session: MapSession, camera: Camera): boolean {
  const cells = cellsInView(session, camera);
  return areaOf(cells) > detailedCellsMax || !session.canLoad(cells);
}
