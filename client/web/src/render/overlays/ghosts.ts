// A preview of the tiles that edits would leave. The context counts screen pixels.

import type { EditInit } from "@cotile/sdk";
import {
  areaOf,
  emptyRect,
  enclosing,
  intersection,
  isEmpty,
  type Point,
  type Rect,
  union,
} from "@cotile/sdk/geometry";
import type { MapSession } from "../../engine/session";
import type { Footprint } from "../../gen/bridge_pb";
import { withPreview } from "../block";
import type { Camera } from "../camera";
import { stretch, withClip } from "../canvas";

/** A ghost is painted anew at each move of the pointer. */
export const ghostCellsMax = 2_500;

/** The map as the edits, whose footprints these are, would leave it. It draws nothing if they reach too far. */
export function drawEditGhost(
  context: CanvasRenderingContext2D,
  session: MapSession,
  camera: Camera,
  edits: EditInit[],
  footprints: readonly Footprint[],
): void {
  const { map } = session;
  if (footprints.length === 0) return;

  const inView = map.cellsShowingIn(camera.view.value);
  const touched = footprints
    .flatMap(cellsChangedBy)
    .map((cells) => intersection(inView, cells))
    .filter((cells) => areaOf(cells) > 0);
  const cells = touched.reduce(union, emptyRect);
  if (areaOf(cells) > ghostCellsMax || !session.isLoaded(cells)) return;
  const viewport = intersection(map.pixelsShowing(cells), enclosing(camera.view.value));
  if (isEmpty(cells) || isEmpty(viewport)) return;

  const scale = camera.zoom.value * camera.pixelRatio.value;
  const onScreen = (area: Rect) => camera.rectToScreen(map.pixelsShowing(area));
  withPreview(session, { edits }, { pixels: viewport, scale }, (tiles) =>
    withClip(context, touched.map(onScreen), () => {
      context.imageSmoothingEnabled = false;
      stretch(context, tiles, camera.rectToScreen(viewport));
    }),
  );
}

export function cellsAround(cells: readonly Point[]): Rect {
  return cells.map(({ x, y }) => ({ x, y, width: 1, height: 1 })).reduce(union, emptyRect);
}

function cellsChangedBy({ spans, overrides, onCells }: Footprint): Rect[] {
  const reach = onCells ? 2 : 1;
  return [
    cellsAround(overrides),
    ...spans.map(({ y, begin, end }) => ({
      x: begin - 1,
      y: y - 1,
      width: end - begin + reach,
      height: 1 + reach,
    })),
  ];
}
