// The lines between cells and round them, as paths on the screen.

import {
  bottomOf,
  grown,
  intersection,
  isEmpty,
  minus,
  type Point,
  plus,
  pointsIn,
  type Rect,
  rightOf,
  verticesOf,
} from "@cotile/sdk/geometry";
import type { MapSession } from "../../engine/session";
import type { Camera } from "../camera";
import { trace } from "./paths";

interface View {
  readonly session: MapSession;
  readonly camera: Camera;
}

// Lines any closer would hide the map, so the grid then shows only every eighth.
const gapPixelsMin = 6;
const coarsening = 8;
// Staggered cells have no straight lines to thin out, and each costs six strokes.
const staggeredGapPixelsMin = 16;

/** The vertices round these cells of a layer with this offset. */
export function borderOf({ session, camera }: View, cells: Rect, offset: Point = { x: 0, y: 0 }): Point[] {
  const { map, outline } = session;
  // A staggered border has vertices for each cell along it, so it is cut off just out of sight.
  const pixels = outline.value?.stagger
    ? map.staggeredBorder(intersection(cells, grown(map.cellsShowingIn(camera.view.value), 2)))
    : verticesOf(cells).map((spot) => map.pixelOf(spot));
  return pixels.map((pixel) => camera.toScreen(plus(pixel, offset)));
}

/** Lines through points of the screen, placed to be one sharp device pixel wide. */
export function hairlines(camera: Camera, lines: readonly Point[][]): Path2D {
  const ratio = camera.pixelRatio.value;
  const sharp = (value: number) => (Math.round(value * ratio) + 0.5) / ratio;
  const path = new Path2D();
  for (const line of lines) {
    const points = line.map(({ x, y }) => ({ x: sharp(x), y: sharp(y) }));
    trace(path, points);
  }
  return path;
}

export function gridOf(view: View, bounds: Rect): Path2D {
  const { session, camera } = view;
  const cells = intersection(session.map.cellsShowingIn(camera.view.value), bounds);
  const { tile, stagger } = session.outline.value ?? {};
  if (!tile || isEmpty(cells)) return new Path2D();
  const gapPixels = Math.min(tile.width, tile.height) * camera.zoom.value;
  if (stagger) return gapPixels < staggeredGapPixelsMin ? new Path2D() : staggeredGrid(view, cells);

  let step = 1;
  while (step * gapPixels < gapPixelsMin) step *= coarsening;
  const [right, bottom] = [rightOf(cells), bottomOf(cells)];
  const lines: Point[][] = [];
  for (let x = Math.ceil(cells.x / step) * step; x <= right; x += step) {
    lines.push([cells.y, bottom].map((y) => ({ x, y })));
  }
  for (let y = Math.ceil(cells.y / step) * step; y <= bottom; y += step) {
    lines.push([cells.x, right].map((x) => ({ x, y })));
  }
  const onScreen = lines.map((line) => line.map((spot) => camera.gridToScreen(spot)));
  return hairlines(camera, onScreen);
}

/** The pattern repeats every two cells, so only the first four are asked for. */
function staggeredGrid({ session, camera }: View, cells: Rect): Path2D {
  const period = minus(camera.gridToScreen({ x: 2, y: 2 }), camera.gridToScreen({ x: 0, y: 0 }));
  const grid = new Path2D();
  for (const first of pointsIn(intersection(cells, { ...cells, width: 2, height: 2 }))) {
    const border = session.map.staggeredBorder({ ...first, width: 1, height: 1 });
    const cell = new Path2D();
    trace(
      cell,
      border.map((pixel) => camera.toScreen(plus(pixel, camera.gridOffset.value))),
    );
    const row = repeated(cell, (rightOf(cells) - first.x) / 2, { x: period.x, y: 0 });
    grid.addPath(repeated(row, (bottomOf(cells) - first.y) / 2, { x: 0, y: period.y }));
  }
  return grid;
}

function repeated(path: Path2D, count: number, step: Point): Path2D {
  const all = new Path2D();
  for (let index = 0; index < count; index++) all.addPath(path, { e: index * step.x, f: index * step.y });
  return all;
}
