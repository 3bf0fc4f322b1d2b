// What `connect` returns, against a real server. tests/conformance has the broken links.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import {
  connect,
  createApi,
  noTile,
  type OpenMap,
  propertiesOf,
  RefusalCode,
  UnreachableError,
} from "@cotile/sdk";
import { pointsIn } from "@cotile/sdk/geometry";
import type { PlaceJson } from "@cotile/sdk/messages";
import { checksumOf, decodeChunk } from "../../client/typescript/src/bot/chunk.ts";
import { Picture } from "../browser/support/picture.ts";
import type { Server } from "../browser/support/server.ts";
import { serverTest } from "./support.ts";

interface Scene {
  readonly server: Server;
  /** The admin's. */
  readonly map: OpenMap;
  open(name: string, options?: Parameters<typeof connect>[1]): Promise<OpenMap>;
}

function mapTest(name: string, body: (scene: Scene) => Promise<void>): void {
  serverTest(name, async (server) => {
    const admin = { server: server.url, token: server.adminToken };
    const opened: OpenMap[] = [];
    const open: Scene["open"] = async (name, options) => {
      const map = await connect(name, { ...admin, ...options });
      opened.push(map);
      return map;
    };
    const api = createApi(admin);
    await api.createProject({ name: "game" });
    await api.createMap({ name: "game/bay", size: { width: 500, height: 400 } });
    try {
      await body({ server, open, map: await open("game/bay") });
    } finally {
      await Promise.allSettled(opened.map((map) => map.close()));
    }
  });
}

async function until(condition: () => boolean): Promise<void> {
  while (!condition()) await sleep(10);
}

mapTest("An array past the server's limit is one gesture, and reads back as it was", async ({ map }) => {
  await map.paint("dirt", { rect: map.bounds });
  const terrains = ["grass", "sand", "", null];
  const values = Uint8Array.from({ length: 501 * 401 }, (_, index) => ((index * index) % 7) % 4);
  assert.ok(values.length > map.limits.blockCorners);
  await map.paintArray(values, { width: 501, terrains });

  const area = await map.read();
  const ids = [area.terrainId("grass"), area.terrainId("sand"), 0, area.terrainId("dirt")];
  assert.deepEqual(
    area.corners().values,
    values.map((value) => ids[value] ?? 0),
  );
  assert.equal((await map.history.timeline({ limit: 10 })).gestures.length, 2);
});

mapTest(
  "Each kind of stroke does what its JSON does, and a watch follows the deltas",
  async ({ map, open }) => {
    const strokes = [
      { cell: { x: 63, y: 63 }, size: 5, shape: "CIRCLE" },
      { corner: { x: -2, y: 9 }, to: { x: 70, y: 30 }, size: 3, shape: "DIAMOND", layer: "ground" },
      { rect: { x: 20, y: 60, width: 9, height: 8 } },
      { fill: { x: 21, y: 61 } },
    ] as const;
    const cells = { x: 0, y: 0, width: 100, height: 100 };
    await map.api.createMap({ name: "game/twin", size: cells });
    const twin = await open("game/twin");
    let changes = 0;
    const watch = await map.watch(cells, () => changes++);
    for (const [index, stroke] of strokes.entries()) {
      const terrain = index % 2 ? "sand" : "grass";
      await map.paint(terrain, stroke);
      await twin.submit({ paint: { terrain, ...stroke } });
    }
    await map.erase({ cell: { x: 64, y: 64 } });
    await twin.submit({ erase: { cell: { x: 64, y: 64 } } });
    await map.flush();

    const area = watch.read();
    assert.deepEqual(area.corners().values, (await twin.read()).corners().values);
    assert.equal(area.corners().at(22, 62), area.terrainId("sand"));
    assert.ok(changes > 0);
  },
);

mapTest("Plain tiles and cell terrains read back, below the origin too", async ({ map }) => {
  const image = await map.api.uploadImage(await map.api.image(map.outline.sprites[0]?.image ?? ""));
  await map.apply({ addTileset: { name: "props", grid: { image: image.id } } });
  await map.apply({ resize: { bounds: { x: -70, y: -70, width: 400, height: 400 } } });
  const tile = map.outline.tilesets[0]?.first ?? 0;
  await map.stamp([tile, tile | (1 << 31), 0, noTile], { at: { x: -65, y: -1 }, width: 2 });
  await map.paintArray([0, 1], {
    at: { x: -1, y: -1 },
    width: 2,
    terrains: ["stone-wall", null],
    cells: true,
  });
  await map.flush();

  const area = await map.read({ x: -65, y: -1, width: 2, height: 2 });
  assert.deepEqual([...area.tiles().values], [tile, tile + 2 ** 31, 0, noTile]);
  const walls = (await map.read({ x: -1, y: -1, width: 2, height: 1 })).cellTerrains();
  assert.deepEqual([...walls.values], [area.terrainId("stone-wall"), 0]);
  assert.throws(() => area.corners("sky"), { code: RefusalCode.NOT_FOUND, message: /ground/ });
  assert.equal(checksumOf(decodeChunk(Buffer.from("hwIAAgM/AAIDtx4A", "base64"))), 1826361642);
});

mapTest("The bounds and a read of the whole map follow the bot's own resizing", async ({ map }) => {
  const wider = { x: -9, y: -9, width: 511, height: 255 };
  await map.apply({ resize: { bounds: wider } });
  assert.deepEqual(map.bounds, wider);
  const taller = { ...wider, height: 600 };
  await map.submit({ resize: { bounds: taller } });
  assert.deepEqual((await map.read()).cells, taller);
});

mapTest("Properties keep their types, and a class's fields keep theirs", async ({ map }) => {
  const fields = {
    properties: { speed: "1.5", awake: "true" },
    propertyTypes: { speed: { kind: "FLOAT" }, awake: { kind: "BOOL" } },
  } as const;
  await map.apply({ defineType: { type: { name: "team", values: ["red", "blue"] } } });
  await map.apply({ defineType: { type: { name: "guard", isClass: true, fields } } });
  const post = await map.place({ shape: "POINT", x: 900, y: 900 });
  const properties = { speed: 2, gold: 25, post, motto: "7", side: { type: "team", value: "red" } };
  const id = await map.place({ shape: "POINT", x: 5, y: 5, className: "guard", name: undefined, properties });
  await map.changeObject(id, { x: 9, properties: { side: "blue", speed: 3 } });
  await map.changeObject(id, { properties: { speed: 3.5 } });
  await map.flush();

  const { objects, outline } = await map.read({ x: 0, y: 0, width: 2, height: 2 });
  assert.deepEqual(
    objects.map(({ id, x }) => [id, x]),
    [[id, 9]],
  );
  assert.deepEqual(propertiesOf(objects[0], outline), {
    ...properties,
    speed: 3.5,
    awake: true,
    side: "blue",
  });
  assert.deepEqual((await map.api.problems("game/")).problems, []);
  await map.changeObject(id, { properties: { side: "green" } });
  await assert.rejects(map.flush(), { name: "RefusalError", code: RefusalCode.INVALID });
  await map.removeObject(id);
  assert.equal((await map.read()).objects.length, 1);
});

for (const grid of [
  { orientation: "orthogonal" },
  { orientation: "isometric" },
  { orientation: "staggered", staggeraxis: "y", staggerindex: "odd" },
  { orientation: "hexagonal", staggeraxis: "x", staggerindex: "even", hexsidelength: 15 },
]) {
  const name = `An object lies on the cells that the server says, on a map that is ${grid.orientation}`;
  mapTest(name, async ({ map: { api }, open }) => {
    const layers = [{ type: "objectgroup", name: "things", objects: [] }];
    const file = { type: "map", ...grid, width: 300, height: 300, tilewidth: 32, tileheight: 18, layers };
    await api.importMap("grid", "grid.tmj", new Blob([JSON.stringify({ ...file, tilesets: [] })]));
    const map = await open("grid");
    await map.history.nameVersion("empty");
    const points = [
      { x: 0, y: 0 },
      { x: -90, y: 33 },
      { x: 70, y: 200 },
    ];
    const looks: PlaceJson[] = [
      { shape: "RECTANGLE", width: 64, height: 80 },
      { shape: "POINT" },
      { shape: "POLYGON", points },
      { shape: "ELLIPSE", width: 96, height: 10 },
    ];
    for (const { x, y } of pointsIn({ x: 0, y: 0, width: 8, height: 4 })) {
      await map.submit({
        place: { ...looks[y], x: 4000 + 16 * x, y: 1600 + 7.5 * y, rotation: 45 * x - 90 },
      });
    }
    const { objects } = await map.read();
    const { items } = await map.review.diff({ version: "empty" }, {});
    assert.equal(objects.length, 32);
    for (const object of objects) {
      assert.deepEqual(object.cells, items.find(({ id }) => id === object.id)?.cells ?? assert.fail());
    }
  });
}

mapTest("A sparing run goes round a person's work, and can be reverted", async ({ map, server, open }) => {
  const bot = await open("game/bay", { token: await server.member("forester", "bot") });
  const row = { x: 0, y: 0, width: 3, height: 1 };
  const firstRow = async () => [...(await bot.read(row)).corners().values.slice(0, 4)];
  await map.apply({ paint: { terrain: "stone", corner: { x: 1, y: 0 } } });
  await bot.run("forest", () => bot.paint("grass", { rect: row }), { spare: true });
  const area = await bot.read(row);
  const [grass, stone] = [area.terrainId("grass"), area.terrainId("stone")];
  assert.deepEqual(await firstRow(), [grass, stone, grass, grass]);

  assert.deepEqual(
    [await bot.revert("forest"), await bot.revert("forest"), await bot.revert("none")],
    [true, false, false],
  );
  assert.deepEqual(await firstRow(), [0, stone, 0, 0]);
  await assert.rejects(
    bot.run("outer", () => bot.run("inner", () => {})),
    /inside another/,
  );
  await assert.rejects(
    bot.run("lava", () => bot.paint("lava", { rect: row })),
    { code: RefusalCode.NOT_FOUND },
  );
});

mapTest("Bad input is refused before anything is sent, and spoils no later edit", async ({ map }) => {
  await assert.rejects(map.paint("sand", { cell: { x: 1.5, y: 0 } }), /1\.5/);
  await assert.rejects(map.paintArray([0, 0, 0], { width: 2, terrains: ["sand"] }), /whole rows/);
  await assert.rejects(map.paintArray([0, 1], { width: 2, terrains: ["sand"] }), /holds 1/);
  await assert.rejects(map.read({ x: 600, y: 0, width: 5, height: 5 }), { code: RefusalCode.OUT_OF_BOUNDS });
  await assert.rejects(map.apply({ restore: { version: "x".repeat(2 ** 24) } }), {
    code: RefusalCode.TOO_LARGE,
  });
  await map.paint("sand", { cell: { x: 1, y: 0 } });
  await map.close();
  assert.equal((await map.api.map("game/bay")).revision, 1n);
  await assert.rejects(map.paint("sand", { cell: { x: 1, y: 0 } }), /closed/);
});

mapTest("Presence, comments and versions reach a teammate", async ({ map, open }) => {
  const teammate = await open("game/bay");
  let cursorX: number | undefined;
  let commented = false;
  teammate.setPresence({ viewport: map.bounds });
  teammate.watchPeers((peers) => {
    cursorX = peers[0]?.cursor?.x;
  });
  teammate.commentsChanged.on(() => {
    commented = true;
  });
  map.setPresence({ cursor: { x: 3.5, y: 4 } });
  await map.review.startThread({ x: 1, y: 2 }, "Too narrow");
  await until(() => cursorX === 3.5 && commented);
  assert.equal((await teammate.review.threads()).threads[0]?.comments[0]?.text, "Too narrow");

  await map.history.nameVersion("empty");
  await map.apply({ place: { sprite: "house" } });
  const version = await open("game/bay", { version: "empty" });
  assert.deepEqual([(await version.read()).objects.length, (await teammate.read()).objects.length], [0, 1]);
});

mapTest("A part of the map can be drawn", async ({ map, server }) => {
  const api = createApi({ server: server.url, token: server.adminToken });
  const png = await api.render(map.name, { x: 5, y: 7, width: 40, height: 30 });
  const drawn = new Picture(Buffer.from(await png.arrayBuffer()));
  assert.equal(drawn.differences(await server.render(map.name, "--view=5,7,40,30")), 0);
});

mapTest("It gives up with a typed error", async ({ map, server, open }) => {
  await assert.rejects(open("nowhere"), { code: RefusalCode.NOT_FOUND });
  await assert.rejects(open("game/bay", { token: "wrong" }), { code: RefusalCode.UNAUTHENTICATED });
  await map.close();
  await map.closed();
  const impatient = await open("game/bay", { patienceMs: 50 });
  await server.stop();
  await assert.rejects(impatient.apply({ undo: {} }), UnreachableError);
  await assert.rejects(impatient.closed(), /did not come back/);
  await assert.rejects(open("game/bay"), UnreachableError);
});

mapTest("A token reaches neither logs nor another server", async ({ map, server }) => {
  assert.ok(!inspect(map, { depth: null }).includes(server.adminToken));
  const hidesLink = (error: Error) => error instanceof TypeError && !error.message.includes("secret");
  await assert.rejects(connect("game/bay", { server: `${server.url}/#secret` }), hidesLink);

  Object.assign(process.env, { COTILE_SERVER: server.url, COTILE_TOKEN: server.adminToken });
  try {
    assert.equal(createApi({ server: `${server.url}/` }).token, server.adminToken);
    assert.equal(createApi({ server: `${server.url}/other` }).token, "");
  } finally {
    delete process.env.COTILE_SERVER;
    delete process.env.COTILE_TOKEN;
  }
});

serverTest(
  "Arrays start at the map's top left, and fit a server's small messages",
  async (server) => {
    const admin = { server: server.url, token: server.adminToken };
    await createApi(admin).createMap({ name: "bay", size: { width: 8, height: 8 } });
    const map = await connect("bay", admin);
    try {
      await map.apply({ resize: { bounds: { x: -9, y: -9, width: 511, height: 255 } } });
      await map.paintArray(new Uint8Array(512 * 256), { width: 512, terrains: ["sand"] });
      await map.stamp(new Uint32Array(511 * 255).fill(noTile), { width: 511 });
      await map.flush();
      const area = await map.read();
      assert.deepEqual(new Set(area.corners().values), new Set([area.terrainId("sand")]));
    } finally {
      await map.close();
    }
  },
  ["--message-bytes-max", "131072"],
);
