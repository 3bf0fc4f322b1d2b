// Joins with Colyseus's own client. Usage: node colyseus_join.mjs PORT

import { Client } from "colyseus.js";
import { chunkNumber, type MapState, placeInChunk } from "./colyseus_state.ts";
import { reportJoin } from "./common.ts";

const start = performance.now();
const room = await new Client(`ws://127.0.0.1:${process.argv[2]}`).join<MapState>("bench");
room.onStateChange.once(({ chunks }) => {
  const ms = performance.now() - start;
  reportJoin(ms, (x, y) => chunks.get(String(chunkNumber(x, y)))?.corners.at(placeInChunk(x, y)));
});
