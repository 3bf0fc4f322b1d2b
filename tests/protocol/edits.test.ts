// Editing and drawing a map over HTTP.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { freePort } from "../browser/support/ports.ts";
import { Server } from "../browser/support/server.ts";
import { assertRefused, objectCount, paint, request, serverTest, temporaryFolder, tree } from "./support.ts";

const edits = "POST maps/field/edits";
const keyed = (key: string) => ({ headers: { "Idempotency-Key": key } });

/** Runs SQL on the store of a server that is stopped, and returns the first value of its result. */
function sql(folder: string, statement: string): string {
  const program = `
import sqlite3, sys
with sqlite3.connect(sys.argv[1]) as store:
    print(*store.execute(sys.argv[2]).fetchone() or [])`;
  return execFileSync("python3", ["-c", program, join(folder, "cotile.db"), statement], {
    encoding: "utf8",
  }).trim();
}

serverTest("a batch is one gesture, which one undo takes back", async (server) => {
  const answer = await request(server, edits, { edits: [paint("grass", 3, 3), tree], run: "grove" });
  assert.equal(answer.status, 200);
  const { revision, outcomes } = JSON.parse(answer.text);
  assert.deepEqual([revision, outcomes.length, outcomes[0].number], ["2", 1, "2"]);
  assert.match(await server.cotile(["object", "list", "field"]), new RegExp(outcomes[0].object));
  const { gestures } = JSON.parse((await request(server, "GET maps/field/history")).text);
  assert.deepEqual([gestures.length, gestures[0].run], [1, "grove"]);

  const mixed = [{ erase: { cell: {} } }, { undo: {} }];
  assert.equal((await request(server, edits, { edits: mixed })).status, 400);
  assert.equal((await request(server, edits, { edits: [{ undo: {} }] })).status, 200);
  assert.equal(await objectCount(server), 0);
  assert.match((await server.masks("field", "grass")).join(""), /^0+$/);
});

serverTest("locks, sparing and conditions apply, and the other edits go ahead", async (server) => {
  const token = await server.member("script", "bot");
  await server.send("field", [
    paint("sand", 1, 1),
    { lock: { cells: { x: 10, y: 10, width: 4, height: 4 } } },
  ]);
  const stale = { ...paint("dirt", 6, 6), unlessChanged: { cells: { width: 4, height: 4 }, since: 0 } };
  const batch = { edits: [paint("grass", 0, 0, 4, 4), paint("grass", 11, 11), stale], run: "r", spare: true };
  const answer = await request(server, edits, batch, { token });

  assertRefused(answer, 422, /^Edit 2 was refused: .* Edits applied: 1 of 3\.$/);
  const codes = JSON.parse(answer.text).outcomes.map(
    (next: { refusal?: { code: string } }) => next.refusal?.code,
  );
  assert.deepEqual(codes.slice(-2), ["LOCKED", "CHANGED"]);
  assert.equal((await server.masks("field", "sand"))[1]?.[1], "F");
  assert.equal((await server.masks("field", "grass"))[3]?.[3], "F");
});

serverTest("a bad batch is refused whole, with its cause", async (server) => {
  const token = await server.member("reader", "viewer");
  assertRefused(await request(server, edits, { edits: [tree] }, { token }), 403, /may not edit/);
  assertRefused(await request(server, "POST maps/none/edits", { edits: [tree] }), 404, /no map/);
  assertRefused(await request(server, edits, {}), 400, /no edits/);
  assertRefused(await request(server, edits, { edits: [tree, { pain: {} }] }), 400, /pain/);
  assertRefused(await request(server, edits, { edits: [tree, { end: {} }] }), 400, /one gesture/);
  assertRefused(await request(server, edits, { edits: [tree], spare: true }), 400, /Give it a name/);
  assertRefused(await request(server, edits, { edits: Array(10_001).fill(tree) }), 413, /10000/);
  assertRefused(await request(server, edits, " ".repeat(2 ** 20 + 1)), 413, /1 MB/);
  assert.equal(await objectCount(server), 0);
});

serverTest("a key gives one answer and one change, to concurrent and late retries", async (server) => {
  const batch = { edits: [tree, paint("lava", 1, 1), tree] };
  const send = () => request(server, edits, batch, keyed("once"));
  const answers = await Promise.all(Array.from({ length: 8 }, send));
  await server.send("field", [paint("sand", 1, 1)]);
  await server.restart();
  answers.push(await send());
  assert.equal(new Set(answers.map(({ status, text }) => `${status} ${text}`)).size, 1);
  assert.equal(answers[0]?.status, 422);
  assertRefused(await request(server, edits, { edits: [tree] }, keyed("once")), 409, /another body/);
  assert.equal(await objectCount(server), 2);

  const token = await server.member("other", "bot");
  await request(server, edits, batch, { ...keyed("once"), token });
  assert.equal(await objectCount(server), 4, "a key belongs to one member");
});

serverTest("a retry changes nothing even if the answer was never stored", async (server, folder) => {
  const send = () => request(server, edits, { edits: [tree] }, keyed("once"));
  const first = await send();
  for (const loss of ["UPDATE idempotency_keys SET record = x''", "DELETE FROM idempotency_keys"]) {
    await server.stop("SIGTERM");
    sql(folder, loss);
    await server.start();
    assert.equal((await send()).text, first.text);
    assert.equal(await objectCount(server), 1);
  }
});

serverTest("stored answers are bounded, and go with a purge", async (server, folder) => {
  const refused = { edits: Array(10_000).fill(paint("lava", 1, 1)) };
  const sent = 10;
  for (let key = 0; key < sent; key++) await request(server, edits, refused, keyed(`${key}`));
  await server.stop("SIGTERM");
  const kept = Number(sql(folder, "SELECT COUNT(*) FROM idempotency_keys"));
  assert.ok(kept > 1 && kept < sent, `${kept} answers of over 1 MB are kept`);

  await server.start();
  const { id } = JSON.parse((await request(server, "DELETE maps/field")).text);
  await request(server, `DELETE trash/${id}`);
  await server.stop("SIGTERM");
  assert.equal(sql(folder, "SELECT COUNT(*) FROM idempotency_keys"), "0");
});

test("any node of a cluster takes edits, and knows the others' keys", async () => {
  const port = await freePort();
  const postgres = spawn("../support/postgres", [temporaryFolder(), `${port}`]);
  const flags = ["--database", `postgresql://cotile@127.0.0.1:${port}/postgres`];
  const [owner, other] = [new Server("", flags), new Server("", flags)];
  try {
    await new Promise((ready, failed) => {
      postgres.on("close", () => failed(new Error("PostgreSQL did not start")));
      postgres.stderr.on("data", (text) => /ready to accept/.test(text) && ready(undefined));
    });
    await owner.start();
    await other.start();
    await owner.cotile(["create", "field", "--size", "20x20"]);
    await owner.send("field", [tree]);

    assert.equal((await request(other, edits, { edits: [tree] })).status, 200);
    const send = (node: Server) => request(node, edits, { edits: [tree] }, keyed("once"));
    const answers = await Promise.all([other, owner, other, owner].map(send));
    assert.deepEqual(new Set(answers.map(({ status }) => status)), new Set([200]));
    assert.equal(new Set(answers.map(({ text }) => text)).size, 1);
    assert.equal(await objectCount(other), 3);
  } finally {
    await Promise.all([owner.stop(), other.stop()]);
    if (postgres.kill("SIGINT")) await once(postgres, "exit");
  }
});

serverTest("the route draws what the command draws", async (server) => {
  await server.send("field", [paint("grass", 0, 0, 9, 9), paint("stone-wall", 2, 2, 4, 1), tree]);
  await request(server, "POST maps/field/versions", { name: "then" });
  await server.send("field", [paint("water", 1, 1, 3, 3)]);
  const cases = {
    "": [],
    "view=-5,7,200,150": ["--view", "-5,7,200,150"],
    "version=then": ["--version", "then"],
  };
  for (const [query, flags] of Object.entries(cases)) {
    const file = join(temporaryFolder(), "drawn.png");
    await server.cotile(["render", "field", "-o", file, ...flags]);
    assert.ok(
      (await request(server, `GET maps/field/render?${query}`)).bytes.equals(readFileSync(file)),
      query,
    );
  }
  assertRefused(await request(server, "GET maps/field/render?view=1,2,3"), 400, /X,Y,W,H/);
  assertRefused(await request(server, "GET maps/field/render?view=0,0,0,5"), 400, /at least 1/);
  assertRefused(await request(server, "GET maps/field/render?view=0,0,9000,9000"), 413, /9000x9000/);
});
