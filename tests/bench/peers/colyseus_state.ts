// The map as Colyseus state: chunks of 16 x 16 corners, each made when it is first painted.

import { schema } from "@colyseus/schema";
import { mapCorners } from "./common.ts";

export const chunkSide = 16;
const chunksAcross = Math.ceil(mapCorners / chunkSide);

export const Chunk = schema({ corners: ["uint8"] });
export const MapState = schema({ chunks: { map: Chunk } });
export type MapState = InstanceType<typeof MapState>;

/** As a string, it is the chunk's key in the state. */
export function chunkNumber(x: number, y: number): number {
  return Math.floor(y / chunkSide) * chunksAcross + Math.floor(x / chunkSide);
}

export function placeInChunk(x: number, y: number): number {
  return (y % chunkSide) * chunkSide + (x % chunkSide);
}
