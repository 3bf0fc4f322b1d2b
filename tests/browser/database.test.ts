import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cell, createTwins, Desk, paintCell } from "./support/desk.ts";
import { browserTest, eventually } from "./support/stage.ts";

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

const folder = mkdtempSync(join(tmpdir(), "cotile-"));
const port = await freePort();

async function startPostgres(): Promise<ChildProcess> {
  const child = spawn("../support/postgres", [folder, `${port}`]);
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  await eventually(() => assert.match(log, /ready to accept connections/));
  return child;
}

async function stop(child: ChildProcess): Promise<void> {
  if (child.kill("SIGINT")) await once(child, "exit");
}

let postgres = await startPostgres();

browserTest(
  "While PostgreSQL is away the page says so, and keeps the stroke for later",
  async (stage) => {
    try {
      await createTwins(stage);
      const desk = await Desk.open(stage);
      const warning = desk.page.getByRole("alert").filter({ hasText: "cannot reach its database" });
      await stop(postgres);
      await desk.click(cell(8, 8));
      await warning.waitFor();

      postgres = await startPostgres();
      await warning.waitFor({ state: "detached" });
      await desk.expectEdits(paintCell(8, 8));
    } finally {
      await stop(postgres);
      rmSync(folder, { recursive: true });
    }
  },
  ["--database", `postgresql://cotile@127.0.0.1:${port}/postgres`],
);
