// Areas of the map that are pointed out: what some work touched, or what differs between two states.

import { coveredSpans, joinedSpans, type Span } from "@cotile/sdk";
import { areaOf, emptyRect, isEmpty, type Rect, union, verticesOf } from "@cotile/sdk/geometry";
import type { Touched } from "@cotile/sdk/messages";
import type { MapSession } from "../../engine/session";
import { aroundCorners, cellsWithin, edgesOf, outerSidesOf, trace, traceBorder } from "./paths";

// The overlay is drawn again at each move of the pointer. Past this many shapes, only their extent is.
const shapesMax = 20_000;

/** Paths made once and projected for each frame. They count cells, or pixels on a staggered map. */
export interface Marks {
  readonly extent: Rect | undefined;
  /** There was too much to outline, so only the extent is. */
  readonly rough: boolean;
  readonly area: Path2D;
  readonly border: Path2D;
}

export function marksOf(session: MapSession, { extent, corners, objects, abridged }: Touched): Marks {
  const spans = abridged || !extent ? [] : coveredSpans(corners);
  const rough = abridged || spans.length + objects.length > shapesMax;
  if (!extent) return { ...marksRound(session, []), rough };
  if (rough) return { ...marksRound(session, [extent]), rough };
  if (session.outline.peek()?.stagger) return staggeredMarks(session, [...cellsWithin(spans), ...objects]);
  const { area, border } = marksRound(session, objects);
  for (const { y, begin, end } of spans) {
    trace(area, aroundCorners(verticesOf({ x: begin, y, width: end - begin, height: 1 }), extent));
  }
  traceBorder(border, spans, extent);
  return { extent, rough, area, border };
}

export function marksRound(session: MapSession, areas: readonly Rect[]): Marks {
  if (session.outline.peek()?.stagger) return staggeredMarks(session, areas);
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
export function marksRoundUnion(session: MapSession, areas: readonly Rect[]): Marks {
  const marks = marksRound(session, areas);
  if (session.outline.peek()?.stagger) return marks;
  if (areas.reduce((rows, { height }) => rows + height, 0) > shapesMax) return marks;
  const border = new Path2D();
  for (const edge of edgesOf(rowsOf(areas))) trace(border, edge);
  return { ...marks, border };
}

/** Each cell has sides of its own, so each counts as a shape. */
function staggeredMarks({ map }: MapSession, areas: readonly Rect[]): Marks {
  const extent = areas.reduce(union, emptyRect);
  const rough = areas.reduce((cells, area) => cells + areaOf(area), 0) > shapesMax;
  const parts = rough
    ? [extent]
    : rowsOf(areas).map(({ y, begin, end }) => ({ x: begin, y, width: end - begin, height: 1 }));
  const polygons = parts.map((cells) => map.staggeredBorder(cells));
  const [area, border] = [new Path2D(), new Path2D()];
  for (const polygon of polygons) trace(area, polygon);
  for (const side of outerSidesOf(polygons)) trace(border, side);
  return { extent: isEmpty(extent) ? undefined : extent, rough, area, border };
}

function rowsOf(areas: readonly Rect[]): Span[] {
  return joinedSpans(
    areas.flatMap(({ x, y, width, height }) =>
      Array.from({ length: height }, (_, row) => ({ y: y + row, begin: x, end: x + width })),
    ),
  );
}
