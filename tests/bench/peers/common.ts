import type { Server } from "node:http";
import type { AddressInfo } from "node:net";

export const mapCorners = 1025;

/** Tells scripts/bench the port, in the words of cotile's log. */
export function announce(server: Server): void {
  console.log(`listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
}

/** Prints how long a join took and the checksum of the map that it gave, and ends the process. */
export function reportJoin(ms: number, terrainAt: (x: number, y: number) => number | undefined): never {
  let checksum = 2166136261;
  for (let y = 0; y < mapCorners; y++) {
    for (let x = 0; x < mapCorners; x++) {
      checksum = Math.imul(checksum ^ (terrainAt(x, y) ?? 0), 16777619) >>> 0;
    }
  }
  console.log(JSON.stringify({ ms, checksum }));
  process.exit(0);
}
