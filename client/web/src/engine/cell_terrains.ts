import { Sheet_Kind, type Terrain } from "@cotile/sdk/messages";

/** Of a tile in the middle of a large patch. */
export const fullMasks = { [Sheet_Kind.CORNER]: 15, [Sheet_Kind.BLOB]: 255, [Sheet_Kind.EDGE]: 85 };

export function kindOfTerrain({ sheet }: Terrain): Sheet_Kind {
  return sheet?.kind ?? Sheet_Kind.CORNER;
}

export function isOnCells(terrain: Terrain): boolean {
  return kindOfTerrain(terrain) !== Sheet_Kind.CORNER;
}

/** The id of the grid whose corner x,y holds the cell terrain of the layer's cell x,y. */
export function cellGridOf(layer: number): number {
  return layer + 2 ** 31;
}
