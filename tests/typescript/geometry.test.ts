import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { coveredSpans } from "@cotile/sdk";
import {
  cellsBetween,
  contains,
  emptyRect,
  enclosing,
  intersection,
  snapped,
  union,
} from "@cotile/sdk/geometry";
import { LimitsSchema, StaggerSchema, Touched_CornersSchema } from "@cotile/sdk/messages";
import { expandRuns } from "../../client/typescript/src/runs.ts";
import {
  flipped,
  restaggered,
  skippedTile,
  stampEdits,
  stepsBetween,
  turned,
} from "../../client/web/src/editing/tile_block.ts";
import { edgesOf } from "../../client/web/src/render/overlays/paths.ts";

const rect = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });

test("Rectangles that only touch share nothing, and an empty one adds nothing", () => {
  assert.deepEqual(intersection(rect(-2, 0, 2, 2), rect(0, 0, 2, 2)), emptyRect);
  assert.deepEqual(intersection(rect(-2, 0, 3, 2), rect(0, 1, 2, 2)), rect(0, 1, 1, 1));
  assert.deepEqual(union(emptyRect, rect(5, 5, 1, 1)), rect(5, 5, 1, 1));
  assert.ok(contains(rect(5, 5, 1, 1), emptyRect));
});

test("Snapped neighbours still meet, and an enclosing rectangle only grows", () => {
  assert.deepEqual([rect(0.4, 0, 1.2, 1), rect(1.6, 0, 1.2, 1)].map(snapped), [
    rect(0, 0, 2, 1),
    rect(2, 0, 1, 1),
  ]);
  assert.deepEqual(enclosing(rect(-0.5, 0.5, 1, 1)), rect(-1, 0, 2, 2));
});

test("A drag in any direction covers both of its end cells", () => {
  assert.deepEqual(cellsBetween({ x: 3, y: -1 }, { x: 1, y: 2 }), rect(1, -1, 3, 4));
});

test("A stamp's drag leaves no gap", () => {
  const steps = stepsBetween({ x: 1, y: 1 }, { x: -2, y: 2 });
  assert.deepEqual(
    steps.map(({ x, y }) => `${x},${y}`),
    ["0,1", "-1,2", "-2,2"],
  );
});

test("Turning and flipping a block moves its tiles, and flips each but the skipped ones", () => {
  const block = { width: 3, height: 1, tiles: [1, 2, skippedTile] };
  assert.deepEqual(flipped(block, "x").tiles, [skippedTile, 0x8000_0002, 0x8000_0001]);
  assert.deepEqual(turned(block), { width: 1, height: 3, tiles: [0xa000_0001, 0xa000_0002, skippedTile] });
  assert.deepEqual(turned(turned(block)), flipped(flipped(block, "x"), "y"));
  assert.deepEqual(turned(turned(turned(turned(block)))), block);
});

test("A block that is past the server's limit is stamped in whole rows", () => {
  const block = { width: 2, height: 3, tiles: [1, 2, 3, 4, 5, 6] };
  const edits = stampEdits({ id: 4 }, { x: 7, y: 8 }, block, create(LimitsSchema, { stampCells: 5 }));
  assert.deepEqual(
    edits.map(({ action }) => action?.value),
    [
      { layer: "#4", cell: { x: 7, y: 8 }, width: 2, tiles: [1, 2, 3, 4] },
      { layer: "#4", cell: { x: 7, y: 10 }, width: 2, tiles: [5, 6] },
    ],
  );
});

test("The border of two rows leaves out the stretch that they share", () => {
  const edges = [
    ...edgesOf([
      { y: 0, begin: 0, end: 3 },
      { y: 1, begin: 0, end: 1 },
    ]),
  ];
  const horizontal = edges.filter(([a, b]) => a?.y === b?.y).map(([a, b]) => `${a?.y}: ${a?.x}-${b?.x}`);
  assert.deepEqual(horizontal, ["0: 0-3", "1: 1-3", "2: 0-1"]);
});

test("Runs expand to exactly the length that is asked for", () => {
  assert.deepEqual([...expandRuns(Uint8Array.of(2, 200, 1, 5), 4)], [200, 200, 5, 0]);
  assert.deepEqual([...expandRuns(Uint8Array.of(0xff, 0x7f, 9), 2)], [9, 9]);
});

test("Covered corners join across the border of two chunks", () => {
  const chunk = (x: number, ...runs: number[]) =>
    create(Touched_CornersSchema, { chunk: { x }, covered: Uint8Array.from(runs) });
  assert.deepEqual(coveredSpans([chunk(0, 3, 1), chunk(-1, 60, 0, 5, 1)]), [{ y: 0, begin: -4, end: 3 }]);
});

test("Where a map shifts its other columns, a stamp's shifted columns move down", () => {
  const block = { width: 2, height: 1, tiles: [1, 2] };
  const stagger = create(StaggerSchema, { columns: true });
  assert.deepEqual(restaggered(block, stagger).tiles, [1, skippedTile, skippedTile, 2]);
  assert.deepEqual(restaggered({ ...block, startsShifted: true }, stagger).tiles, [
    skippedTile,
    2,
    1,
    skippedTile,
  ]);
});
