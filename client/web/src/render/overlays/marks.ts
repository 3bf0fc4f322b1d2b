// Areas of the map that are pointed out: what some work touched, or what differs between two states.

import { coveredSpans, joinedSpans } from "@cotile/sdk";
import { emptyRect, isEmpty, type Rect, union, verticesOf } from "@cotile/sdk/geometry";
import type { Touched } from "@cotile/sdk/messages";
import type { Painter } from "../painter";
import { aroundCorners, edgesOf, trace, traceBorder } from "./paths";

// The overlay is drawn again at each move of the pointer. Past this many shapes, only their extent is.
const shapesMax = 20_000;

/** Paths in cells, made once and projected for each frame. */
export interface Marks {
  readonly extent: Rect | undefined;
  /** There was too much to outline, so only the extent is. */
  readonly rough: boolean;
  readonly area: Path2D;
  readonly border: Path2D;
}

export function marksOf({ extent, corners, objects, abridged }: Touched): Marks {
  const spans = abridged || !extent ? [] : coveredSpans(corners);
  const rough = abridged || spans.length + objects.length > shapesMax;
  if (!extent) return { ...marksRound([]), rough };
  if (rough) return { ...marksRound([extent]), rough };
  const { area, border } = marksRound(objects);
  for (const { y, begin, end } of spans) {
    trace(area, aroundCorners(verticesOf({ x: begin, y, width: end - begin, height: 1 }), extent));
  }
  traceBorder(border, spans, extent);
  return { extent, rough, area, border };
}

export function marksRound(areas: readonly Rect[]): Marks {
  const extent = areas.reduce(union, emptyRect);
  const rough = areas.length > shapesMax;
  const [area, border] = [new Path2D(), new Path2D()];
  for (const cells of rough ? [extent] : areas) {
    trace(area, verticesOf(cells));
    trace(border, [...verticesOf(cells), cells]);
  }
  return { extent: isEmpty(extent) ? undefined : extent, rough, area, border };
}

/** With one border round the areas that meet or overlap. */
export function marksRoundUnion(areas: readonly Rect[]): Marks {
  const marks = marksRound(areas);
  if (areas.reduce((rows, { height }) => rows + height, 0) > shapesMax) return marks;
  const rows = areas.flatMap(({ x, y, width, height }) =>
    Array.from({ length: height }, (_, row) => ({ y: y + row, begin: x, end: x + width })),
  );
  const border = new Path2D();
  for (const edge of edgesOf(joinedSpans(rows))) trace(border, edge);
  return { ...marks, border };
}

export function drawMarks(painter: Painter, { area, border }: Marks, colour: string, wash?: string) {
  if (wash) {
    painter.context.fillStyle = wash;
    painter.context.fill(painter.projected(area));
  }
  painter.outline(painter.projected(border), colour);
}
