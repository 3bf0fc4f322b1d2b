import { create } from "@bufbuild/protobuf";
import {
  Tileset_PictureSchema,
  TilesetSchema,
  type TilesetSource,
  TilesetSourceSchema,
} from "@cotile/sdk/messages";
import type { MapSession } from "../engine/session";

/** A collection of images with these pictures added. One that has an index replaces the picture there. */
export function collectionWith(
  { outline }: MapSession,
  id: number | undefined,
  pictures: readonly { index?: number; image: string }[],
): TilesetSource {
  const collection =
    outline.value?.tilesets.find((tileset) => tileset.id === id) ?? create(TilesetSchema, { first: 1 });
  const kept = collection.pictures.filter(({ index }) => !pictures.some((added) => added.index === index));
  const added = pictures.map((picture, position) =>
    create(Tileset_PictureSchema, { index: collection.count + position, ...picture }),
  );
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
