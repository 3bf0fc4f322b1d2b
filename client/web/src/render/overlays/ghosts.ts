// A preview of the tiles that edits would leave. The context counts screen pixels.

import type { EditInit } from "@cotile/sdk";
import {
  areaOf,
  emptyRect,
  enclosing,
  intersection,
  isEmpty,
  moved,
  type Point,
  type Rect,
  scaled,
  union,
} from "@cotile/sdk/geometry";
import type { MapSession } from "../../engine/session";
import type { Footprint } from "../../gen/bridge_pb";
import { Art } from "../art";
import type { Camera } from "../camera";
import { newBitmap, stretch, withClip } from "../canvas";
import { paintDraws } from "../paint_draws";

/** A ghost is drawn tile by tile at each move of the pointer. */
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

  // The tiles are stacked out of sight first: drawn translucent, the lower ones would show through.
  const scale = Math.min(1, 2 ** Math.ceil(Math.log2(camera.zoom.value * camera.pixelRatio.value)));
  const tiles = newBitmap(enclosing(scaled(moved(viewport, -viewport.x, -viewport.y), scale)));
  paintDraws(tiles, Art.of(session), map.drawList(viewport, { edits }), { x: 0, y: 0 }, scale);

  const onScreen = (area: Rect) => camera.rectToScreen(map.pixelsShowing(area));
  withClip(context, touched.map(onScreen), () => {
    context.imageSmoothingEnabled = camera.zoom.value * camera.pixelRatio.value < scale;
    stretch(context, tiles.canvas, camera.rectToScreen(viewport));
  });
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
