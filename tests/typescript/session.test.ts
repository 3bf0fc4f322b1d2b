// The SDK's session, with the editor's replica in WebAssembly, against a scripted socket and a fake clock.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { Api, type EditInit, type Notice, Session, type Socket } from "@cotile/sdk";
import {
  type ClientMessage,
  ClientMessageSchema,
  Layer_Kind,
  MapInfoSchema,
  ObjectSchema,
  type OutlineSchema,
  Refusal_Code,
  ServerMessageSchema,
} from "@cotile/sdk/messages";
import { Bridge } from "../../client/web/src/engine/bridge.ts";
import { MapQueries } from "../../client/web/src/engine/map_queries.ts";
import { WasmReplica } from "../../client/web/src/engine/replica.ts";

const module = new WebAssembly.Module(readFileSync(process.env.COTILE_WASM ?? ""));

const [ground, things, grass] = [1, 2, 7];
const outline = {
  bounds: { width: 20, height: 20 },
  tile: { width: 32, height: 32 },
  layers: [
    { id: ground, name: "ground" },
    { id: things, name: "things", kind: Layer_Kind.SCENERY },
  ],
  terrains: [{ id: grass, name: "grass" }],
  locks: [{ id: 1n, owner: 99, cells: { x: 10, y: 10, width: 5, height: 5 } }],
} satisfies MessageInitShape<typeof OutlineSchema>;

function paint(x: number, y: number, terrain = "grass"): EditInit {
  return { action: { case: "paint", value: { terrain, place: { case: "cell", value: { x, y } } } } };
}

class ScriptedSocket implements Socket {
  binaryType = "";
  onopen: (() => void) | null = null;
  onmessage: ((event: { data: ArrayBuffer }) => void) | null = null;
  onclose: (() => void) | null = null;
  readonly sent: ClientMessage["kind"][] = [];

  send(frame: Uint8Array): void {
    this.sent.push(fromBinary(ClientMessageSchema, frame).kind);
  }

  close(): void {}

  deliver(kind: MessageInitShape<typeof ServerMessageSchema>["kind"]): void {
    this.onmessage?.({
      data: toBinary(ServerMessageSchema, create(ServerMessageSchema, { kind })).slice().buffer,
    });
  }

  welcome(through = 0n, member = 1): void {
    const limits = { messageBytes: 65_536, unacknowledgedEdits: 100, subscribedChunks: 16 };
    this.onopen?.();
    this.deliver({
      case: "welcome",
      value: { member: { id: member }, map: "pond", epoch: "one", outline, ack: { through }, limits },
    });
    this.deliver({ case: "update", value: { area: { width: 1, height: 1 } } });
  }

  /** The wire numbers of the edits that were sent. */
  get numbers(): number[] {
    return this.sent.flatMap(({ case: kind, value }) =>
      kind === "edits" ? value.edits.map((_, index) => Number(value.first) + index) : [],
    );
  }
}

async function open(context: TestContext) {
  context.mock.timers.enable();
  const api = new Api("http://127.0.0.1/");
  const info = create(MapInfoSchema, { id: 1n, name: "pond" });
  api.map = async () => info;
  api.projectsAndMaps = async () => [info];

  const sockets: ScriptedSocket[] = [];
  const openSocket = () => sockets[sockets.push(new ScriptedSocket()) - 1] as Socket;
  const bridge = new Bridge(new WebAssembly.Instance(module));
  const replica = new WasmReplica(bridge);
  const session = new Session({ api, name: "pond", replica, openSocket });
  const notices: Notice[] = [];
  session.notices.on((notice) => notices.push(notice));

  /** Moves the clock on, and lets the session's promises settle. */
  async function wait(ms = 0) {
    context.mock.timers.tick(ms);
    for (let turn = 0; turn < 20; turn++) await Promise.resolve();
  }
  const socket = () => sockets.at(-1) as ScriptedSocket;
  await wait();
  socket().welcome();
  return { session, map: new MapQueries(bridge, replica.outline), notices, sockets, socket, wait };
}

test("An edit shows at once, and is taken back with one notice when a whole drag is refused", async (context) => {
  const { session, map, notices, socket, wait } = await open(context);
  const outcomes = [session.submit(paint(2, 2)), session.submit(paint(3, 2, `#${grass}`))];
  assert.deepEqual(
    [...map.corners(ground, { x: 1, y: 2, width: 5, height: 1 })],
    [0, grass, grass, grass, 0],
  );
  await wait();
  assert.equal(socket().sent.filter((kind) => kind.case === "edits").length, 1);

  const refusal = { code: Refusal_Code.FORBIDDEN, message: "No." };
  socket().deliver({
    case: "ack",
    value: { through: 2n, outcomes: [1n, 2n].map((number) => ({ number, refusal })) },
  });
  assert.equal(map.terrainAt(ground, { x: 3, y: 2 }), 0);
  assert.deepEqual(notices, [{ kind: "refusal", ...refusal }]);
  for (const outcome of outcomes) assert.equal((await outcome).refusal?.message, "No.");
});

test("A prediction leaves out what is locked, and an edit that makes no sense", async (context) => {
  const { map } = await open(context);
  const locked = map.preview(paint(11, 11));
  assert.deepEqual([locked.reachesMap, locked.footprints], [true, []]);
  for (const edit of [paint(-5, 0), paint(2, 2, "lava"), paint(2 ** 31 - 1, 0), {}]) {
    assert.equal(map.preview(edit).reachesMap, false);
  }
});

test("Every field of an object passes through WebAssembly", async (context) => {
  const { map, socket } = await open(context);
  const object = create(ObjectSchema, {
    ...{ id: 2n ** 63n + 5n, layer: things, sprite: 3, shape: 1, tile: 2 ** 31, order: 9 },
    ...{ x: -0.25, y: 7.5, width: 10, height: 20, rotation: 45, flipX: true, flipY: true, hidden: true },
    ...{ name: "Été", properties: { door: "open", empty: "" }, extras: "<object/>" },
  });
  socket().deliver({ case: "update", value: { objects: [object] } });
  assert.deepEqual(map.object(object.id), object);
});

test("After a broken socket it connects again, and resends what is unanswered", async (context) => {
  const { session, socket, wait } = await open(context);
  for (const x of [1, 2]) session.submit(paint(x, 1));
  await wait();
  socket().onclose?.();
  session.submit(paint(3, 1));
  assert.deepEqual([session.connection.value.kind, session.unsent.value], ["offline", 3]);

  await wait(250);
  socket().welcome(1n);
  assert.deepEqual(socket().numbers, [2, 3]);
  assert.deepEqual([session.connection.value.kind, session.unsent.value], ["online", 2]);
});

test("A silent socket is pinged, and given up if it does not answer", async (context) => {
  const { session, socket, wait } = await open(context);
  await wait(3_000);
  assert.equal(socket().sent.at(-1)?.case, "ping");
  assert.equal(session.connection.value.kind, "online");
  await wait(5_000);
  assert.equal(session.connection.value.kind, "offline");
});

test("A server that is unavailable is tried again, and its reason shows while edits wait", async (context) => {
  const { session, sockets, socket, wait } = await open(context);
  session.submit(paint(1, 1));
  socket().deliver({
    case: "goodbye",
    value: { code: Refusal_Code.UNAVAILABLE, message: "The disk is full." },
  });
  assert.equal(session.saveProblem.value, "The disk is full.");
  await wait(250);
  assert.equal(sockets.length, 2);
});

test("When the map is deleted, unsent edits are refused and taken back", async (context) => {
  const { session, map, notices, socket } = await open(context);
  const outcome = session.submit(paint(1, 1));
  socket().deliver({ case: "goodbye", value: { code: Refusal_Code.NOT_FOUND, message: "It is gone." } });
  assert.equal((await outcome).refusal?.code, Refusal_Code.NOT_FOUND);
  assert.equal(map.terrainAt(ground, { x: 1, y: 1 }), 0);
  assert.equal(notices[0]?.message, "1 edit was not saved. It is gone.");
});

test("Unsent edits wait for their own member, and never go in as another's", async (context) => {
  const { session, socket, wait } = await open(context);
  socket().deliver({ case: "goodbye", value: { code: Refusal_Code.UNAVAILABLE, message: "Restarting." } });
  session.submit(paint(1, 1));
  await wait(250);
  socket().welcome(0n, 2);
  assert.deepEqual([session.connection.value.kind, socket().numbers], ["ended", []]);

  session.resume();
  await wait();
  socket().welcome(0n, 1);
  assert.deepEqual(socket().numbers, [1]);
});
