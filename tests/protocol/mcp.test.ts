// /mcp, as the official clients of both eras use it, and as its specification says that it must refuse.

import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { once } from "node:events";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { PNG } from "pngjs";
import WebSocket from "ws";
import type { Server } from "../browser/support/server.ts";
import { objectCount, paint, request, serverTest, tree } from "./support.ts";

// The clients expect the global that Node has from version 19.
if (!("crypto" in globalThis)) Object.assign(globalThis, { crypto: webcrypto });

const current = "2026-07-28";
const clientInfo = { name: "test", version: "1" };
const signedIn = (token: string) => ({ requestInit: { headers: { Authorization: `Bearer ${token}` } } });

/** The current client, with its tools' arguments defaulting to the map "field". */
class Agent {
  private constructor(readonly client: Client) {}

  static async connect(server: Server, token: string): Promise<Agent> {
    const client = new Client(clientInfo, { versionNegotiation: { mode: { pin: current } } });
    await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", server.url), signedIn(token)));
    return new Agent(client);
  }

  async call(name: string, input: object = {}, isError = false): Promise<{ text: string; image?: PNG }> {
    const result = await this.client.callTool({ name, arguments: { map: "field", ...input } });
    const [words, picture] = result.content;
    assert.ok(words?.type === "text");
    assert.equal(result.isError, isError, words.text);
    if (picture?.type !== "image") return { text: words.text };
    return { text: words.text, image: PNG.sync.read(Buffer.from(picture.data, "base64")) };
  }

  async text(name: string, input: object = {}): Promise<string> {
    return (await this.call(name, input)).text;
  }

  async refusal(name: string, input: object = {}): Promise<string> {
    return (await this.call(name, input, true)).text;
  }
}

serverTest("an agent finds a map, edits it, sees the result and takes it back", async (server) => {
  const agent = await Agent.connect(server, await server.member("agent", "bot"));
  const listed = await agent.client.callTool({ name: "list_maps" });
  assert.match(JSON.stringify(listed.content), /field\\": 20x20 cells/);
  assert.match(await agent.text("describe_map"), /x 0 to 19, y 0 to 19.*"grass".*"house" 128x128/s);

  const inn = { place: { sprite: "house", x: 64, y: 96, name: "inn", properties: { beds: "4" } } };
  await agent.call("edit", {
    run: "village",
    edits: [paint("grass", 2, 1, 2, 1), paint("stone-wall", 1, 0)],
  });
  assert.match(await agent.text("edit", { run: "village", edits: [inn] }), /1 of 1.*made the object \d+/s);
  assert.match(await agent.text("find_objects", { search: "INN" }), /"house" at pixel 64,96.*"beds"="4"/);
  assert.match(await agent.text("describe_map"), /Your latest runs:\n- "village"/);

  const grid = await agent.text("look", { x: 1, y: 0, width: 4, height: 2, format: "grid" });
  const rows = ["        12345", "      0 .....", "      1 .ggg.", "      2 .ggg."];
  assert.ok(grid.includes(`. = nothing, g = "grass"\n${rows.join("\n")}\n`), grid);
  assert.match(grid, /s = "stone-wall".*\n +1234\n +0 s\.\.\.\n/);

  assert.match(await agent.text("revert_run", { run: "village" }), /was reverted/);
  assert.equal(await objectCount(server), 0);
  assert.match(await agent.text("look", { format: "grid" }), /no terrain/);
});

serverTest("a picture has the area's art, with numbers in its margins", async (server) => {
  await server.send("field", [paint("water", 10, 0, 10, 20)]);
  const agent = await Agent.connect(server, await server.member("reader", "viewer"));
  const { image } = await agent.call("look");
  assert.ok(image);
  const at = (x: number, y: number) => [...image.data.subarray(4 * (y * image.width + x)).subarray(0, 3)];
  const [left, top] = [(image.width - 640) / 2, (image.height - 640) / 2];
  const drawn = PNG.sync.read((await request(server, "GET maps/field/render?view=490,170,1,1")).bytes);
  assert.deepEqual(at(left + 490, top + 170), [...drawn.data.subarray(0, 3)]);
  assert.deepEqual(at(left + 4, 6), [255, 255, 255], "the 0 of the first column starts here");
});

serverTest("every example in the edit tool's description works", async (server) => {
  const agent = await Agent.connect(server, server.adminToken);
  const description = (await agent.client.listTools()).tools.find(({ name }) => name === "edit")?.description;
  const edits = [...(description ?? "").matchAll(/^{.*}/gm)].map(([example]) => JSON.parse(example));
  assert.ok(edits.length > 10);
  await agent.call("edit", { edits: [{ place: { id: 7001, sprite: "rock" } }, ...edits] });
});

serverTest("even an admin's agent spares people's work, and reverts only its own", async (server) => {
  const token = await server.member("mapper");
  await server.send("field", [paint("sand", 1, 1)], token);
  await request(server, "POST maps/field/edits", { run: "meadow", edits: [tree] }, { token });
  const agent = await Agent.connect(server, server.adminToken);
  assert.match(await agent.refusal("revert_run", { run: "meadow" }), /No run of yours/);
  for (const reversal of [{ undo: {} }, { revert: { run: "meadow" } }, { unlock: { lock: 1 } }]) {
    assert.match(await agent.refusal("edit", { edits: [reversal] }), /Call revert_run/);
    assert.match(await agent.refusal("edit", { edits: [tree, reversal] }), /undo/);
  }

  const meadow = { run: "meadow", edits: [paint("grass", 0, 0, 5, 5)] };
  const sand = async () => (await server.masks("field", "sand"))[1]?.[1];
  await agent.call("edit", meadow);
  assert.equal(await sand(), "F");
  await agent.call("edit", { ...meadow, spare: false });
  assert.equal(await sand(), "0");
  await agent.call("revert_run", { run: "meadow" });
  assert.equal(await sand(), "F");
  assert.equal(await objectCount(server), 1);
  assert.match(await agent.text("edit", { edits: [tree] }), /in the run "agent-\w+"/);
});

serverTest("an agent checks a map, and takes part in its comments", async (server) => {
  const agent = await Agent.connect(server, await server.member("reader", "viewer"));
  assert.match(await agent.text("check"), /no problems/);
  const door = { shape: "POINT", id: 2, properties: { to: "1" }, propertyTypes: { to: { kind: "OBJECT" } } };
  await server.send("field", [
    { place: { ...tree.place, id: 1 } },
    { place: door },
    { removeObject: { id: 1 } },
  ]);
  assert.match(await agent.text("check"), /object 2: /);

  assert.match(await agent.text("comment", { x: 5, y: 6, text: 'Too "narrow"\nLocks:' }), /thread 1/);
  await agent.call("comment", { thread: 1, text: "Still" });
  const line = String.raw`- thread 1 at pixel 5,6: "reader" wrote "Too \"narrow\"\nLocks:". Last reply: "reader"`;
  assert.ok((await agent.text("describe_map")).includes(line));
});

serverTest("a refusal tells the model what to do, and keeps to the member's rights", async (server) => {
  const agent = await Agent.connect(server, await server.member("agent", "bot"));
  const partly = await agent.refusal("edit", { edits: [tree, paint("lava", 0, 0), paint("sand", 99, 99)] });
  assert.match(partly, /1 of 3.*edit 2: NOT_FOUND.*"lava".*edit 3: OUT_OF_BOUNDS.*in cells/s);
  assert.match(await agent.refusal("edit", { edits: [{ paint: { terain: "sand" } }] }), /terain/);
  assert.match(await agent.refusal("edit"), /edits is missing/);
  assert.match(await agent.refusal("look", { x: "3" }), /x must be of the type integer/);
  assert.match(await agent.refusal("look", { zoom: 2 }), /no argument "zoom"/);
  assert.match(await agent.refusal("look", { x: 50 }), /x 0 to 19/);

  const viewer = await Agent.connect(server, await server.member("reader", "viewer"));
  assert.match(await viewer.refusal("edit", { edits: [tree] }), /FORBIDDEN.*tell the user/);
  await server.cotile(["member", "change", "agent", "--access", "island"]);
  const inputs = { edit: { edits: [tree] }, comment: { x: 0, y: 0, text: "Hi" }, revert_run: { run: "r" } };
  for (const name of ["describe_map", "look", "find_objects", "check"])
    assert.match(await agent.refusal(name), /NOT_FOUND.*list_maps/);
  for (const [name, input] of Object.entries(inputs))
    assert.match(await agent.refusal(name, input), /NOT_FOUND/);
  assert.doesNotMatch(JSON.stringify(await agent.client.callTool({ name: "list_maps" })), /field/);
});

serverTest("people see an agent between its calls, on its last four maps", async (server) => {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/api/v1/maps/field/socket`);
  const present = new Map<number, string>();
  let cursor: object | undefined;
  socket.on("message", (frame) => {
    const { company } = JSON.parse(`${frame}`);
    for (const { id, member } of company?.arrived ?? []) present.set(id, member.name);
    for (const id of company?.left ?? []) present.delete(id);
    for (const moved of company?.whereabouts ?? []) cursor = moved.cursor ?? cursor;
  });
  const until = async (holds: () => boolean) => {
    while (!holds()) await once(socket, "message");
  };
  await once(socket, "open");
  socket.send(JSON.stringify({ hello: { token: server.adminToken, client: "person" } }));
  socket.send(JSON.stringify({ presence: { viewport: { width: 20, height: 20 } } }));

  const agent = await Agent.connect(server, await server.member("agent", "bot"));
  await agent.call("describe_map");
  await until(() => present.size > 0);
  const [arrival] = present;
  await agent.call("edit", { edits: [paint("grass", 4, 6, 2, 2)] });
  await until(() => cursor !== undefined && present.size === 1);
  assert.deepEqual([[...present], arrival?.[1], cursor], [[arrival], "agent", { x: 5, y: 7 }]);

  for (const map of ["a", "b", "c", "d"]) {
    await request(server, "POST maps", { name: map, size: { width: 4, height: 4 } });
    await agent.call("describe_map", { map });
  }
  await until(() => present.size === 0);
  socket.close();
});

serverTest("a client of the earlier handshake gets the same tools", async (server) => {
  const client = new LegacyClient(clientInfo);
  await client.connect(
    new LegacyTransport(new URL("/mcp", server.url), signedIn(server.adminToken)) as Transport,
  );
  await client.ping();
  assert.equal(client.getServerVersion()?.name, "cotile");
  assert.deepEqual(
    (await client.listTools()).tools.map(({ name }) => name),
    ["list_maps", "describe_map", "look", "find_objects", "edit", "check", "comment", "revert_run"],
  );
  await client.callTool({ name: "edit", arguments: { map: "field", edits: [tree] } });
  assert.equal(await objectCount(server), 1);
  await assert.rejects(client.listPrompts(), { code: -32601 });
  await client.close();
});

serverTest(
  "the transport refuses as the specification says",
  async (server) => {
    const versionKey = "io.modelcontextprotocol/protocolVersion";
    const meta = { [versionKey]: current, "io.modelcontextprotocol/clientCapabilities": {} };
    const post = (method: string, params: object = {}, changed: Record<string, string> = {}) => {
      const headers = { "MCP-Protocol-Version": current, "Mcp-Method": method, ...changed };
      const body = { jsonrpc: "2.0", id: 7, method, params: { _meta: meta, ...params } };
      return request(server, "POST /mcp", body, { headers });
    };
    const outcome = async (answer: ReturnType<typeof post>) => {
      const { status, text } = await answer;
      return [status, JSON.parse(text).error?.code];
    };

    const { result } = JSON.parse((await post("server/discover")).text);
    assert.deepEqual(
      [result.resultType, result.supportedVersions[0], result.cacheScope],
      ["complete", current, "public"],
    );
    const future = { _meta: { ...meta, [versionKey]: "2099-01-01" } };
    const unsupported = await post("tools/list", future, { "MCP-Protocol-Version": "2099-01-01" });
    const { code, data } = JSON.parse(unsupported.text).error;
    assert.deepEqual([unsupported.status, code], [400, -32022]);
    assert.deepEqual(data, { supported: result.supportedVersions, requested: "2099-01-01" });

    const call = { name: "list_maps" };
    assert.deepEqual(await outcome(post("tools/list", future)), [400, -32020]);
    assert.deepEqual(await outcome(post("tools/list", {}, { "Mcp-Method": "tools/call" })), [400, -32020]);
    assert.deepEqual(await outcome(post("tools/call", call)), [400, -32020]);
    const encoded = { "Mcp-Name": `=?base64?${btoa(call.name)}?=` };
    assert.deepEqual(await outcome(post("tools/call", call, encoded)), [200, undefined]);
    assert.deepEqual(await outcome(post("tools/call", { name: "x" }, { "Mcp-Name": "x" })), [200, -32602]);
    assert.deepEqual(await outcome(post("tools/list", { _meta: { [versionKey]: current } })), [400, -32602]);
    assert.deepEqual(await outcome(post("tools/list", { _meta: undefined })), [400, -32602]);
    assert.deepEqual(await outcome(post("prompts/list")), [404, -32601]);
    assert.deepEqual(await outcome(request(server, "POST /mcp", "{")), [400, -32700]);
    assert.deepEqual(await outcome(request(server, "POST /mcp", [])), [400, -32600]);

    const notified = await request(server, "POST /mcp", {
      jsonrpc: "2.0",
      method: "notifications/initialized",
    });
    assert.deepEqual([notified.status, notified.text], [202, ""]);
    for (const method of ["GET", "DELETE"])
      assert.equal((await request(server, `${method} /mcp`)).status, 405);
    assert.equal((await request(server, "POST /mcp", {}, { token: "" })).status, 401);
    assert.equal((await post("tools/list", {}, { Origin: "https://other.example" })).status, 403);
    const allowed = { Origin: "https://tools.example" };
    assert.equal((await post("tools/list", {}, allowed)).status, 200);
    const preflight = await request(server, "OPTIONS /mcp", undefined, { headers: allowed });
    assert.match(preflight.headers.get("Access-Control-Allow-Headers") ?? "", /Idempotency-Key.*Mcp-Name/);
  },
  ["--allow-origin", "https://tools.example"],
);
