import { create } from "@bufbuild/protobuf";
import {
  type Tileset,
  Tileset_PictureSchema,
  TilesetSchema,
  type TilesetSource,
  TilesetSourceSchema,
} from "@cotile/sdk/messages";
import type { MapSession } from "../engine/session";

/** A collection of images with these pictures added, or put in the place of those with their indexes. */
export function collectionWith(
  { outline }: MapSession,
  collection: Tileset = create(TilesetSchema, { first: 1 }),
  pictures: readonly { index: number; image: string }[],
): TilesetSource {
  const kept = collection.pictures.filter(({ index }) => !pictures.some((added) => added.index === index));
  const added = pictures.map((picture) => create(Tileset_PictureSchema, picture));
  const cornerSets = outline.value?.cornerSets.filter(({ tileset }) => tileset === collection.id);
  const terrains = outline.value?.terrains.filter(({ id }) =>
    cornerSets?.some((set) => set.terrains.includes(id)),
  );
  return create(TilesetSourceSchema, {
    tileset: { ...collection, pictures: [...kept, ...added] },
    cornerSets,
    terrains,
  });
}
