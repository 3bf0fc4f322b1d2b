import { WebSocket } from "ws";
import type { Socket } from "../session/connection.js";

export const environment: Record<string, string | undefined> = process.env;

// By default, closing a socket on a dead link keeps the process alive for half a minute.
const options = { perMessageDeflate: false, closeTimeout: 1_000 };

export function openSocket(url: URL): Socket {
  const socket = new WebSocket(url, options);
  socket.on("error", () => {}); // The socket closes next, which the session handles.
  return socket;
}
