import type { Socket } from "../session/connection.js";

declare const WebSocket: new (url: URL) => Socket;

export const environment: Record<string, string | undefined> = {};

export function openSocket(url: URL): Socket {
  return new WebSocket(url);
}
