// y-websocket's own server, on a free port. Clients paint, and it merges and relays their updates.

import { createServer } from "node:http";
import { createRequire } from "node:module";
import { type WebSocket, WebSocketServer } from "ws";
import { announce } from "./common.ts";

// The package exports this module without types.
const { setupWSConnection }: { setupWSConnection: (socket: WebSocket, request: unknown) => void } =
  createRequire(import.meta.url)("y-websocket/bin/utils");

const http = createServer();
new WebSocketServer({ server: http }).on("connection", (socket, request) =>
  setupWSConnection(socket, request),
);
http.listen(0, "127.0.0.1", () => announce(http));
