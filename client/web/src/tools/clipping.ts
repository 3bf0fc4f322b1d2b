import { centreOf, type Rect, type Size, union } from "../engine/geometry";
import type { MapObject, MapSession } from "../engine/session";
import { type Layer, Layer_Kind, type Outline } from "../gen/cotile/v1/map_pb";
import { holds } from "./points";

/** A piece of a map as plain JSON. It goes by names, since ids mean nothing on another map. */
export interface Clipping {
  /** In cells. */
  size: Size;
  tile: Size;
  /** Tiles go by their numbers, which hold only on a map with the same tilesets. */
  tilesets: string;
  layers: ClippedLayer[];
  objects: ClippedObject[];
}

export interface ClippedLayer {
  name: string;
  /** The corners, row by row. An empty name is no terrain. */
  runs: [terrain: string, count: number][];
  /** Cells count from the clipping's top left. */
  overrides: [x: number, y: number, tile: number][];
}

/** Its position counts from the clipping's top left. */
export interface ClippedObject
  extends Omit<MapObject, "$typeName" | "id" | "layer" | "sprite" | "hidden" | "order" | "extras"> {
  layer: string;
  /** Empty for a tile or a plain shape. */
  sprite: string;
}

/** What a selection stands for. */
export interface Contents {
  cells: Rect;
  tileLayers: readonly Layer[];
  objects: readonly MapObject[];
}

/** Every visible tile layer, and the visible scenery whose middle is in the area. The area must be loaded. */
export function contentsOfArea({ map }: MapSession, cells: Rect): Contents {
  const tileLayers = map.shownLayers().filter(({ kind }) => kind === Layer_Kind.TILES);
  const objects = map.objectsIn(map.pixelsOf(cells));
  return {
    cells,
    tileLayers,
    objects: objects.filter((object) => holds(cells, map.spotOf(centreOf(object)))),
  };
}

export function contentsOfObjects({ map }: MapSession, objects: readonly MapObject[]): Contents {
  const pixels = objects.map((object) => map.extentOf(object)).reduce((all, extent) => union(all, extent));
  return { cells: map.cellsTouching(pixels), tileLayers: [], objects };
}

export function clippingOf({ map, outline }: MapSession, { cells, tileLayers, objects }: Contents): Clipping {
  const { layers = [], terrains = [], sprites = [], tile } = outline.value ?? {};
  const corners = { ...cells, width: cells.width + 1, height: cells.height + 1 };
  const origin = map.pixelOf(cells);
  return {
    size: { width: cells.width, height: cells.height },
    tile: { width: tile?.width ?? 1, height: tile?.height ?? 1 },
    tilesets: tilesetsKey(outline.value),
    layers: tileLayers.map(({ id, name }) => ({
      name,
      runs: runsOf(map.corners(id, corners)).map(([terrain, count]) => [nameOf(terrains, terrain), count]),
      overrides: map.overrides(id, cells).map(({ x, y, tile }) => [x - cells.x, y - cells.y, tile]),
    })),
    objects: objects.map(({ $typeName, id, hidden, order, extras, ...object }) => ({
      ...object,
      layer: nameOf(layers, object.layer),
      sprite: nameOf(sprites, object.sprite),
      x: object.x - origin.x,
      y: object.y - origin.y,
    })),
  };
}

export function tilesetsKey(outline: Outline | undefined): string {
  return JSON.stringify(
    outline?.tilesets.map(({ name, first, count, image }) => [name, first, count, image]),
  );
}

function nameOf(entries: readonly { id: number; name: string }[], id: number): string {
  return entries.find((entry) => entry.id === id)?.name ?? "";
}

function runsOf(values: Uint8Array): [value: number, count: number][] {
  const runs: [number, number][] = [];
  for (const value of values) {
    const last = runs.at(-1);
    if (last?.[0] === value) last[1]++;
    else runs.push([value, 1]);
  }
  return runs;
}
