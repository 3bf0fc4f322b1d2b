// A map as a real game has it: many layers, each full of stamped tiles, of which some are animated.

import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { drawPng, type Rgba } from "./picture.ts";
import type { Stage } from "./stage.ts";

export const layerCount = 30;
export const animationFrameMs = 150;

const tile = 32;
const columns = 16;
const tileCount = columns * columns;
const tilesetCount = 4;
/** The first tiles of each tileset are the frames of its tile 0. */
const frameCount = 4;
const flippedInX = 0x8000_0000;

/** The same for the same numbers, and otherwise as if random. */
function noise(...numbers: number[]): number {
  let hash = 0;
  for (const number of numbers) {
    hash = Math.imul(hash ^ (number + 1), 0x9e37_79b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

/** Tileset 0 is opaque water and grass. A tile of any other is a spot with a soft edge, which hides little. */
function colourAt(tileset: number, x: number, y: number): Rgba {
  const index = Math.floor(y / tile) * columns + Math.floor(x / tile);
  if (tileset === 0) {
    const grain = noise(x, y) % 24;
    return index < frameCount ? [20, 60 + 20 * index, 200 + grain, 255] : [50, 130 + grain, 40, 255];
  }
  const trait = (which: number, range: number) => noise(tileset, index, which) % range;
  const distance = Math.hypot((x % tile) - 4 - trait(0, 24), (y % tile) - 4 - trait(1, 24));
  const alpha = Math.min(Math.max(100 * (4 - distance), 0), 255);
  return [trait(2, 256), trait(3, 256), trait(4, 256), alpha];
}

/** Animated water covers an eighth of the ground. Of the tiles above it, one in 500 is animated. */
function tileAt(layer: number, x: number, y: number): number {
  const chance = noise(layer, x, y);
  const isAnimated = layer === 0 ? (Math.floor(x / 8) + 3 * Math.floor(y / 8)) % 8 === 0 : chance % 500 === 0;
  const tileset = layer === 0 ? 0 : 1 + (layer % (tilesetCount - 1));
  const index = isAnimated ? 0 : frameCount + ((chance >>> 8) % (tileCount - frameCount));
  return 1 + tileset * tileCount + index + (chance % 8 === 1 ? flippedInX : 0);
}

/** `changes` replaces fields of Tiled's JSON for the map, and `layerChanges` those for each layer. */
export async function importLayeredMap(
  stage: Stage,
  name: string,
  { width, height }: { width: number; height: number },
  changes: object = {},
  layerChanges: Record<number, object> = {},
): Promise<void> {
  const folder = await mkdtemp(join(stage.folder, "layered-"));
  const side = columns * tile;
  const animation = Array.from({ length: frameCount }, (_, tileid) => ({
    tileid,
    duration: animationFrameMs,
  }));
  const tilesets = [];
  for (let index = 0; index < tilesetCount; index++) {
    const image = `art-${index}.png`;
    await writeFile(
      join(folder, image),
      drawPng(side, side, (x, y) => colourAt(index, x, y)),
    );
    tilesets.push({
      name: `art-${index}`,
      firstgid: 1 + index * tileCount,
      image,
      imagewidth: side,
      imageheight: side,
      tilewidth: tile,
      tileheight: tile,
      columns,
      tilecount: tileCount,
      tiles: [{ id: 0, animation }],
    });
  }

  const layers = Array.from({ length: layerCount }, (_, layer) => {
    const tiles = new Uint32Array(width * height).map((_, i) =>
      tileAt(layer, i % width, Math.floor(i / width)),
    );
    return {
      type: "tilelayer",
      id: layer + 1,
      name: `layer-${layer}`,
      width,
      height,
      opacity: layer % 10 === 5 ? 0.5 : 1,
      encoding: "base64",
      compression: "zlib",
      data: deflateSync(tiles, { level: 1 }).toString("base64"),
      ...layerChanges[layer],
    };
  });
  const map = { type: "map", orientation: "orthogonal", width, height, tilewidth: tile, tileheight: tile };
  await writeFile(join(folder, "map.tmj"), JSON.stringify({ ...map, tilesets, layers, ...changes }));
  await stage.server.cotile(["import", name, join(folder, "map.tmj")]);
}
