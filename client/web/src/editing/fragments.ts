// What the clipboard holds. Where a fragment lands is the server's to decide: see Paste in edit.proto.

import { create } from "@bufbuild/protobuf";
import { type Rect, union } from "@cotile/sdk/geometry";
import { type Fragment, FragmentSchema, type MapObject, OutlineSchema } from "@cotile/sdk/messages";
import type { MapSession } from "../engine/session";

/** What a selection covers. */
export interface Contents extends Pick<Fragment, "tiles" | "objects"> {
  readonly cells: Rect;
}

export function contentsOfObjects({ map }: MapSession, objects: readonly MapObject[]): Contents {
  const pixels = objects.map((object) => map.extentOf(object)).reduce((all, extent) => union(all, extent));
  const byId = [...objects].sort((a, b) => (a.id < b.id ? -1 : 1));
  return { cells: map.cellsTouching(pixels), tiles: [], objects: byId };
}

export function fragmentOf(session: MapSession, contents: Contents, cut = false): Fragment {
  const outline = session.outline.value ?? create(OutlineSchema);
  const named = ({ id, name }: { id: number; name: string }) => ({ id, name });
  return create(FragmentSchema, {
    ...contents,
    epoch: session.epoch,
    cut,
    outline: {
      tile: outline.tile,
      isometricOrigin: outline.isometricOrigin,
      stagger: outline.stagger,
      layers: outline.layers.map(named),
      terrains: outline.terrains.map(named),
      sprites: outline.sprites.map(named),
      tilesets: outline.tilesets.map(({ name, first, count, columns, former, image }) => ({
        name,
        first,
        count,
        columns,
        former,
        image,
      })),
    },
  });
}
