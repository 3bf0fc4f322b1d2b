// Plays the suite's commands on the TypeScript SDK. README.md describes them.

import { createInterface } from "node:readline";
import {
  connect,
  type EditOutcome,
  noTile,
  type OpenMap,
  RefusalCode,
  RefusalError,
  UnreachableError,
  type Watch,
} from "@cotile/sdk";
import { emptyRect, pointsIn, type Rect } from "@cotile/sdk/geometry";
import type { EditJson } from "@cotile/sdk/messages";

type Command =
  | { do: "open"; map: string }
  | { do: "submit"; edits: EditJson[] }
  | { do: "flush" }
  | { do: "apply"; edit: EditJson }
  | { do: "subscribe"; cells: Partial<Rect> }
  | { do: "read"; layer: number; cells: Partial<Rect> };

let map: OpenMap | undefined;
let watch: Watch | undefined;
const outcomes: EditOutcome[] = [];

function nameOf(code: RefusalCode): string {
  return RefusalCode[code] ?? "UNKNOWN";
}

function describe({ refusal, object }: EditOutcome): object {
  if (refusal) return { refusal: nameOf(refusal.code) };
  return object ? { object: String(object) } : {};
}

function read(layer: string, cells: Rect): object {
  if (!watch) throw new Error("Subscribe before reading.");
  const area = watch.read();
  const [corners, cellTerrains, tiles] = [area.corners(layer), area.cellTerrains(layer), area.tiles(layer)];
  const cornerRect = { ...cells, width: cells.width + 1, height: cells.height + 1 };
  return {
    corners: Array.from(pointsIn(cornerRect), ({ x, y }) => corners.at(x, y)),
    cellTerrains: Array.from(pointsIn(cells), ({ x, y }) => cellTerrains.at(x, y)),
    tiles: Array.from(pointsIn(cells), ({ x, y }) => (tiles.at(x, y) === noTile ? null : tiles.at(x, y))),
    objects: area.objects.map(({ id, x, y }) => ({ id: String(id), x, y })),
    terrains: area.outline.terrains.map(({ name }) => name),
  };
}

async function obey(command: Command): Promise<object> {
  if (command.do === "open") {
    map = await connect(command.map);
    return {};
  }
  if (!map) throw new Error("Open a map first.");
  switch (command.do) {
    case "submit":
      for (const edit of command.edits) await map.submit(edit, (outcome) => outcomes.push(outcome));
      return {};
    case "flush":
      await map.flush();
      return { outcomes: outcomes.splice(0).map(describe) };
    case "apply":
      return describe(await map.apply(command.edit));
    case "subscribe":
      watch?.stop();
      watch = await map.watch({ ...emptyRect, ...command.cells });
      return {};
    case "read":
      return read(`#${command.layer}`, { ...emptyRect, ...command.cells });
  }
}

function describeRefusal(error: unknown): object {
  if (!(error instanceof RefusalError) || error instanceof UnreachableError) throw error;
  return { error: nameOf(error.code), message: error.message };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await obey(JSON.parse(line)).catch(describeRefusal)));
}
await map?.close().catch(describeRefusal);
