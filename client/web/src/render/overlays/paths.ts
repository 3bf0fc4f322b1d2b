import { joinedSpans, type Span } from "@cotile/sdk";
import { clampedTo, type Point, type Rect, samePoint } from "@cotile/sdk/geometry";

export function trace(path: Path2D, points: readonly Point[]) {
  points.forEach(({ x, y }, index) => {
    if (index === 0) path.moveTo(x, y);
    else path.lineTo(x, y);
  });
}

/** Adds the border of what these corners' terrain covers, in cells. */
export function traceBorder(path: Path2D, spans: readonly Span[], bounds: Rect) {
  for (const edge of edgesOf(spans)) trace(path, aroundCorners(edge, bounds));
}

/** From the squares of `edgesOf` to cells: a corner's terrain reaches half a cell each way, within the bounds. */
export function aroundCorners(points: readonly Point[], bounds: Rect): Point[] {
  return points.map(({ x, y }) => clampedTo(bounds, { x: x - 0.5, y: y - 0.5 }));
}

/** The cells that have all four of their corners in the spans. */
export function cellsWithin(corners: readonly Span[]): Rect[] {
  const spans = joinedSpans(corners);
  const rows = Map.groupBy(spans, ({ y }) => y);
  return spans.flatMap(({ y, begin, end }) =>
    (rows.get(y + 1) ?? []).flatMap((below) => {
      const x = Math.max(begin, below.begin);
      const width = Math.min(end, below.end) - 1 - x;
      return width > 0 ? { x, y, width, height: 1 } : [];
    }),
  );
}

/** The sides that only one of the polygons has. They must not overlap, and all run the same way round. */
export function outerSidesOf(polygons: readonly Point[][]): Iterable<Point[]> {
  const sides = new Map<string, Point[]>();
  const keyOf = (from: Point, to: Point) => `${from.x},${from.y} ${to.x},${to.y}`;
  for (const polygon of polygons) {
    polygon.forEach((to, index) => {
      const from = polygon.at(index - 1) ?? to;
      if (!samePoint(from, to) && !sides.delete(keyOf(to, from))) sides.set(keyOf(from, to), [from, to]);
    });
  }
  return sides.values();
}

/** The border of the spans, each corner taken as a unit square to its lower right. */
export function* edgesOf(spans: readonly Span[]): Generator<Point[]> {
  // A horizontal edge lies where exactly one of two neighbouring rows is covered: between their ends, in pairs.
  const ends = new Map<number, number[]>();
  for (const { y, begin, end } of spans) {
    for (const x of [begin, end]) yield [y, y + 1].map((level) => ({ x, y: level }));
    for (const level of [y, y + 1]) {
      const xs = ends.get(level) ?? [];
      xs.push(begin, end);
      ends.set(level, xs);
    }
  }
  for (const [y, xs] of ends) {
    xs.sort((a, b) => a - b);
    for (let index = 0; index < xs.length; index += 2) {
      if (xs[index] !== xs[index + 1]) yield xs.slice(index, index + 2).map((x) => ({ x, y }));
    }
  }
}
