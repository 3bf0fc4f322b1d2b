// A tile map on Colyseus. Usage: node colyseus_server.mjs PATCH_INTERVAL_MS

import { createServer } from "node:http";
import { Room, Server } from "@colyseus/core";
import { ArraySchema, Encoder } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Chunk, chunkNumber, chunkSide, MapState, placeInChunk } from "./colyseus_state.ts";
import { announce, mapCorners } from "./common.ts";

// Room for a whole painted map, which would otherwise be encoded twice.
Encoder.BUFFER_SIZE = 8 * 2 ** 20;

// Numbers, which are shorter on the wire than names.
const messageTypes = { paint: 0, paintAndAcknowledge: 1, acknowledgement: 2 };

// x and y as 16 bits each, then the terrain and the brush's size.
const strokeBytes = 6;

class MapRoom extends Room<MapState> {
  override state = new MapState();
  override autoDispose = false;

  // Reading the state goes through proxies, so plain copies answer the reads, and only changes reach it.
  readonly #terrains = new Uint8Array(mapCorners * mapCorners);
  readonly #chunks: (ArraySchema<number> | undefined)[] = new Array(chunkNumber(0, mapCorners + chunkSide));

  override onCreate(): void {
    this.patchRate = Number(process.argv[2]);
    this.onMessage(messageTypes.paint, (_, strokes: Buffer) => this.#paint(strokes));
    this.onMessage(messageTypes.paintAndAcknowledge, (client, strokes: Buffer) => {
      this.#paint(strokes);
      client.send(messageTypes.acknowledgement);
    });
  }

  #paint(strokes: Buffer): void {
    for (let at = 0; at + strokeBytes <= strokes.length; at += strokeBytes) {
      const radius = strokes.readUInt8(at + 5) >> 1;
      this.#diamond(
        strokes.readUInt16LE(at),
        strokes.readUInt16LE(at + 2),
        radius,
        strokes.readUInt8(at + 4),
      );
    }
  }

  #diamond(centreX: number, centreY: number, radius: number, terrain: number): void {
    const last = mapCorners - 1;
    for (let y = Math.max(centreY - radius, 0); y <= Math.min(centreY + radius, last); y++) {
      const reach = radius - Math.abs(y - centreY);
      for (let x = Math.max(centreX - reach, 0); x <= Math.min(centreX + reach, last); x++) {
        if (this.#terrains[y * mapCorners + x] === terrain) continue;
        this.#terrains[y * mapCorners + x] = terrain;
        const number = chunkNumber(x, y);
        const corners = this.#chunks[number] ?? this.#addChunk(number);
        corners[placeInChunk(x, y)] = terrain;
      }
    }
  }

  #addChunk(number: number): ArraySchema<number> {
    const corners = new ArraySchema(...new Array<number>(chunkSide * chunkSide).fill(0));
    this.state.chunks.set(String(number), new Chunk({ corners }));
    this.#chunks[number] = corners;
    return corners;
  }
}

const http = createServer();
const transport = new WebSocketTransport({ server: http, maxPayload: 2 ** 20 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("bench", MapRoom);
await server.listen(0, "127.0.0.1");
announce(http);
