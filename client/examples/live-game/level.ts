// The server's export has the tiles worked out, so the game needs no autotiling of its own.

import type { OpenMap } from "@cotile/sdk";
import { strFromU8, unzipSync } from "fflate";

interface TiledTileset {
  readonly name: string;
  readonly image?: string;
  readonly tiles?: readonly { image?: string }[];
}

export interface Level {
  /** The map in Tiled's JSON, which Phaser reads. */
  readonly tiled: { readonly tilesets: readonly TiledTileset[] };
  /** By the key under which Phaser looks for each: a sheet's name, or a sprite's path. */
  readonly images: ReadonlyMap<string, HTMLImageElement>;
}

export async function fetchLevel(map: OpenMap): Promise<Level> {
  const zip = await map.api.exportMap(map.name, { format: "tmj" });
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  const [, json] = Object.entries(files).find(([path]) => path.endsWith(".tmj")) ?? [];
  if (!json) throw new Error("The export holds no map.");
  const tiled: Level["tiled"] = JSON.parse(strFromU8(json));

  const images = new Map<string, HTMLImageElement>();
  for (const { name, image, tiles = [] } of tiled.tilesets) {
    if (image) images.set(name, await decode(files[image]));
    for (const tile of tiles) if (tile.image) images.set(tile.image, await decode(files[tile.image]));
  }
  return { tiled, images };
}

async function decode(png: Uint8Array | undefined): Promise<HTMLImageElement> {
  if (!png) throw new Error("The export lacks one of its images.");
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([png.slice()], { type: "image/png" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}
