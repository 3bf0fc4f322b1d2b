import type { Span } from "@cotile/sdk";
import { clampedTo, type Point, type Rect } from "@cotile/sdk/geometry";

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
