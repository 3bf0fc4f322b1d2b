// The protocol sends grids of bytes run-length encoded: a varint count, then the byte to repeat.

import { BinaryReader } from "@bufbuild/protobuf/wire";
import { chunkCells, emptyRect } from "./geometry.js";
import type { Touched_Corners } from "./messages.js";

/** The corners from `begin` up to, but without, `end` in row `y`. */
export interface Span {
  readonly y: number;
  readonly begin: number;
  readonly end: number;
}

const chunkCorners = chunkCells + 1;

/** Gives exactly `length` bytes. Those that the runs do not reach are 0. */
export function expandRuns(runs: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  const reader = new BinaryReader(runs);
  let start = 0;
  while (reader.pos < reader.len) {
    const end = start + reader.uint32();
    bytes.fill(runs[reader.pos++] ?? 0, start, end);
    start = end;
  }
  return bytes;
}

/** The covered corners in reading order, joined up across the borders that chunks share. */
export function coveredSpans(chunks: readonly Touched_Corners[]): Span[] {
  return joinedSpans(chunks.flatMap((chunk) => [...spansIn(chunk)]));
}

/** In reading order, with those that meet or overlap made one. */
export function joinedSpans(pieces: readonly Span[]): Span[] {
  const spans: Span[] = [];
  for (const piece of [...pieces].sort((a, b) => a.y - b.y || a.begin - b.begin)) {
    const last = spans.at(-1);
    if (last?.y !== piece.y || last.end < piece.begin) spans.push(piece);
    else spans[spans.length - 1] = { ...last, end: Math.max(last.end, piece.end) };
  }
  return spans;
}

function* spansIn({ chunk, covered }: Touched_Corners): Generator<Span> {
  const { x, y } = chunk ?? emptyRect;
  const [left, top] = [x * chunkCells, y * chunkCells];
  const flags = expandRuns(covered, chunkCorners ** 2);
  for (let row = 0; row < chunkCorners; row++) {
    const line = flags.subarray(row * chunkCorners, (row + 1) * chunkCorners);
    for (let begin = line.indexOf(1); begin >= 0; ) {
      const gap = line.indexOf(0, begin);
      const end = gap < 0 ? chunkCorners : gap;
      yield { y: top + row, begin: left + begin, end: left + end };
      begin = line.indexOf(1, end);
    }
  }
}
