import type { Touched_Corners } from "../gen/cotile/v1/history_pb";
import { emptyRect } from "./geometry";
import type { MapQueries } from "./map_queries";
import type { Span } from "./records";

const chunkCells = 64;
const chunkCorners = chunkCells + 1;

/** The covered corners, joined up across the chunks' shared borders. */
export function coveredSpans(map: MapQueries, chunks: readonly Touched_Corners[]): Span[] {
  const pieces = chunks.flatMap((chunk) => [...spansIn(map, chunk)]);
  const spans: Span[] = [];
  for (const piece of pieces.sort((a, b) => a.y - b.y || a.begin - b.begin)) {
    const last = spans.at(-1);
    if (last?.y !== piece.y || last.end < piece.begin) spans.push(piece);
    else spans[spans.length - 1] = { ...last, end: Math.max(last.end, piece.end) };
  }
  return spans;
}

function* spansIn(map: MapQueries, { chunk, covered }: Touched_Corners): Generator<Span> {
  const { x, y } = chunk ?? emptyRect;
  const [left, top] = [x * chunkCells, y * chunkCells];
  const flags = map.expandRuns(covered, chunkCorners ** 2);
  for (let row = 0; row < chunkCorners; row++) {
    const line = flags.subarray(row * chunkCorners, (row + 1) * chunkCorners);
    for (let begin = line.indexOf(1); begin >= 0; ) {
      const gap = line.indexOf(0, begin);
      const end = gap < 0 ? chunkCorners : gap;
      yield { y: top + row, begin: left + begin, end: left + end, terrain: 1 };
      begin = line.indexOf(1, end);
    }
  }
}
