// Joins with Yjs's own client. Usage: node yjs_join.mjs PORT

import { WebSocket } from "ws";
import { WebsocketProvider } from "y-websocket";
import { Doc } from "yjs";
import { mapCorners, reportJoin } from "./common.ts";

const start = performance.now();
const doc = new Doc();
const provider = new WebsocketProvider(`ws://127.0.0.1:${process.argv[2]}`, "bench", doc, {
  WebSocketPolyfill: WebSocket as unknown as typeof globalThis.WebSocket,
});
provider.once("sync", () => {
  const ms = performance.now() - start;
  const corners = doc.getMap<number>("m");
  reportJoin(ms, (x, y) => corners.get(String(y * mapCorners + x)));
});
