import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Server } from "../browser/support/server.ts";

/** The test gets a real server and a folder of its own. */
export function serverTest(
  name: string,
  body: (server: Server, folder: string) => Promise<void>,
  flags: string[] = [],
): void {
  test(name, async () => {
    const folder = await mkdtemp(join(tmpdir(), "cotile-"));
    const server = new Server(join(folder, "data"), flags);
    try {
      await server.start();
      await body(server, folder);
    } finally {
      await server.stop();
      await rm(folder, { recursive: true });
    }
  });
}
