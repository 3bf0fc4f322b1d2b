import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cell, createTwins, Desk, paintCell } from "../support/desk.ts";
import { freePort } from "../support/ports.ts";
import { browserTest, eventually } from "../support/stage.ts";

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

function warningAt({ page }: Desk) {
  return page.getByRole("alert").filter({ hasText: "cannot reach its database" });
}

let postgres = await startPostgres();

browserTest(
  "While PostgreSQL is away the page says so, and keeps the stroke for later",
  async (stage) => {
    try {
      await createTwins(stage);
      const desk = await Desk.open(stage);
      const balancer = await stage.relay();
      const balanced = await Desk.open(stage, { via: balancer.url });
      balancer.cut(); // As when it finds no node ready, so that no goodbye gets through.
      await stop(postgres);
      balancer.restore();
      for (const painter of [desk, balanced]) {
        await painter.click(cell(8, 8));
        await warningAt(painter).waitFor();
      }

      postgres = await startPostgres();
      for (const painter of [desk, balanced]) await warningAt(painter).waitFor({ state: "detached" });
      await desk.expectEdits(paintCell(8, 8));
    } finally {
      await stop(postgres);
      rmSync(folder, { recursive: true });
    }
  },
  ["--database", `postgresql://cotile@127.0.0.1:${port}/postgres`],
);
