import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { canvasOf, landscape, openRig, pictureIn } from "../support/rig.ts";
import { browserTest, eventually, type Stage } from "../support/stage.ts";

/** The view of a rig on a map of 20 x 15 cells is the whole map. */
async function createPond({ server }: Stage): Promise<void> {
  await server.cotile(["create", "pond", "--size", "20x15", "--fill", "water"]);
}

async function untilConnectionIs(page: Page, kind: string): Promise<void> {
  await eventually(async () =>
    assert.equal(await page.evaluate(() => rig.session.connection.value.kind), kind),
  );
}

async function untilSaved(page: Page): Promise<void> {
  await eventually(async () => assert.equal(await page.evaluate(() => rig.session.unsent.value), 0));
}

async function untilCanvasEqualsServer({ server }: Stage, page: Page, map = "pond"): Promise<void> {
  const { x, y, width, height } = await page.evaluate(() => rig.camera.view.value);
  const rendered = await server.render(map, `--view=${x},${y},${width},${height}`);
  await eventually(async () => assert.equal((await canvasOf(page)).differences(rendered, 2), 0));
}

browserTest("Edits show in the next frame, as the server is going to make them", async (stage) => {
  await createPond(stage);
  await stage.server.send("pond", [
    { place: { id: 1, sprite: "tree", x: 10, y: 300 } },
    { place: { id: 2, sprite: "rock", x: 90, y: 300 } },
  ]);
  const relay = await stage.relay();
  const page = await openRig(stage, "pond", { via: relay.url });
  relay.blackHole();

  const predicted = await page.evaluate(async () => {
    const { session } = rig;
    const rect = { case: "rect", value: { x: 10, y: 2, width: 6, height: 5 } } as const;
    const fill = { case: "fill", value: { x: 11, y: 3 } } as const;
    const corner = { case: "corner", value: { x: 3, y: 3 } } as const;
    const block = { corner: { x: 17, y: 12 }, width: 2, terrains: ["stone", ""], corners: [1, 0, 2, 1] };
    session.submit({ action: { case: "begin", value: {} } });
    session.submit(rig.stroke("grass", 3, 3, 4));
    session.submit({ action: { case: "erase", value: { place: corner, to: { x: 9, y: 5 } } } });
    session.submit({ action: { case: "paint", value: { terrain: "sand", place: rect } } });
    session.submit({ action: { case: "paint", value: { terrain: "dirt", place: fill } } });
    session.submit({ action: { case: "block", value: block } });
    const look = { case: "sprite", value: "house" } as const;
    session.submit({ action: { case: "place", value: { id: 3n, look, x: 250, y: 250 } } });
    session.submit({ action: { case: "changeObject", value: { id: 1n, x: 420, flipX: true } } });
    session.submit({ action: { case: "removeObject", value: { id: 2n } } });
    session.submit({ action: { case: "end", value: {} } });
    await rig.frame();
    return { picture: rig.canvas.toDataURL(), unsent: session.unsent.value };
  });
  assert.equal(predicted.unsent, 8);
  assert.ok(pictureIn(predicted.picture).differences(await stage.server.render("pond"), 2) > 0);

  relay.restore();
  await untilSaved(page);
  assert.equal(pictureIn(predicted.picture).differences(await stage.server.render("pond"), 2), 0);
  await untilCanvasEqualsServer(stage, page);
});

browserTest("A refused edit rolls back and says why", async (stage) => {
  await createPond(stage);
  const page = await openRig(stage, "pond", { token: await stage.server.member("guest", "viewer") });
  const seen = await page.evaluate(async () => {
    const terrain = () =>
      rig.session.map.terrainAt(rig.session.outline.value?.layers[0]?.id ?? 0, { x: 4, y: 4 });
    const before = terrain();
    const outcome = rig.session.submit(rig.stroke("grass", 4, 4));
    const meanwhile = terrain();
    const reason = (await outcome).refusal?.message;
    return { before, meanwhile, after: terrain(), reason, told: rig.notices.map(({ message }) => message) };
  });
  assert.notEqual(seen.meanwhile, seen.before);
  assert.equal(seen.after, seen.before);
  assert.match(seen.reason ?? "", /viewer/);
  assert.deepEqual(seen.told, [seen.reason]);
  await untilCanvasEqualsServer(stage, page);
});

browserTest(
  "An edit whose answer was lost, and those made offline, each count exactly once",
  async (stage) => {
    await createPond(stage);
    const relay = await stage.relay();
    const page = await openRig(stage, "pond", { via: relay.url });
    const grassy = async () =>
      (await stage.server.masks("pond", "grass")).join("").replace(/[^f]/gi, "").length;

    // The page sends this stroke, and hangs up before it can hear the answer.
    await page.evaluate(() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (frame) {
        WebSocket.prototype.send = send;
        this.onmessage = null;
        this.send(frame);
      };
      rig.session.submit(rig.stroke("grass", 2, 2));
    });
    await eventually(async () => assert.equal(await grassy(), 1));
    relay.cut();
    await untilConnectionIs(page, "offline");
    await page.evaluate(() => {
      for (const x of [6, 10]) rig.session.submit(rig.stroke("grass", x, 2));
    });
    assert.equal(await page.evaluate(() => rig.session.unsent.value), 3);

    await stage.server.restart();
    relay.restore();
    await untilSaved(page);
    await untilCanvasEqualsServer(stage, page);
    for (const left of [3, 2, 1]) {
      assert.equal(await grassy(), left);
      await stage.server.cotile(["undo", "pond"]);
    }
    assert.equal(await grassy(), 0);
  },
);

browserTest("A late copy of the page's own hello does not end its session", async (stage) => {
  await createPond(stage);
  const relay = await stage.relay();
  const page = await openRig(stage, "pond", { via: relay.url });
  const opened = page.waitForEvent("websocket").then(async (socket) => {
    const { payload } = await socket.waitForEvent("framesent");
    return { url: socket.url(), hello: [...Buffer.from(payload)] };
  });
  relay.cut();
  relay.restore();
  const late = await opened;
  await untilConnectionIs(page, "online");

  // It takes the page's place, and is closed when the page takes that back.
  await page.evaluate(async ({ url, hello }) => {
    const socket = new WebSocket(url);
    socket.onopen = () => socket.send(new Uint8Array(hello));
    await new Promise((closed) => socket.addEventListener("close", closed));
  }, late);
  await untilConnectionIs(page, "online");
});

browserTest(
  "A connection that has silently died is noticed within 10 seconds of the page's clock",
  async (stage) => {
    await createPond(stage);
    const relay = await stage.relay();
    const page = await openRig(stage, "pond", { via: relay.url });
    await page.clock.install();
    // The answer makes the connection set its timer again, now by this clock.
    await page.evaluate(() => rig.session.submit(rig.stroke("grass", 2, 2)).then(() => undefined));

    relay.blackHole();
    await page.clock.runFor(10_000);
    assert.equal(await page.evaluate(() => rig.session.connection.value.kind), "offline");
    relay.restore();
    await untilConnectionIs(page, "online");
  },
);

browserTest("A replica that has gone wrong finds out by checksum, and repairs itself", async (stage) => {
  await createPond(stage);
  const page = await openRig(stage, "pond");
  await page.evaluate(async () => {
    // Takes the next message, the delta of this stroke, away from the page.
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (frame) {
      WebSocket.prototype.send = send;
      const { onmessage } = this;
      this.onmessage = () => {
        this.onmessage = onmessage;
      };
      this.send(frame);
    };
    await rig.session.submit(rig.stroke("grass", 2, 2));
  });
  assert.ok((await canvasOf(page)).differences(await stage.server.render("pond"), 2) > 0);
  const sockets = stage.requests.filter((url) => url.startsWith("ws")).length;

  await untilCanvasEqualsServer(stage, page);
  assert.equal(
    stage.requests.filter((url) => url.startsWith("ws")).length,
    sockets,
    "no reconnection did it",
  );
});

browserTest("Two pages and a bot that paint over each other end with the server's map", async (stage) => {
  const { server } = stage;
  await server.cotile(["create", "pond", "--size", "128x128", "--fill", "water"]);
  const pages = [
    await openRig(stage, "pond", { token: await server.member("first") }),
    await openRig(stage, "pond", { token: await server.member("second") }),
  ];
  const bot = server.send("pond", landscape(50, 50, 30, 30), await server.member("rivers", "bot"));
  const painters = pages.map((page, index) =>
    page.evaluate(async (terrain) => {
      for (let step = 0; step < 60; step++) {
        rig.session.submit(rig.stroke(terrain, 55 + ((step * 7) % 19), 58 + (step % 13), 2));
        if (step % 10 === 9) rig.session.submit({ action: { case: "undo", value: {} } });
        await rig.frame();
      }
    }, ["grass", "stone"][index] ?? ""),
  );
  await Promise.all([bot, ...painters]);

  for (const page of pages) await untilSaved(page);
  for (const page of pages) await untilCanvasEqualsServer(stage, page);
});

browserTest("Corners far from the view can be read, up to the map's last one", async (stage) => {
  await stage.server.cotile(["create", "wide", "--size", "1024x64", "--fill", "water"]);
  await stage.server.send("wide", [{ paint: { terrain: "grass", cell: { x: 1023, y: 63 } } }]);
  const page = await openRig(stage, "wide");
  const read = await page.evaluate(() =>
    rig.session.whenLoaded({ x: 1022, y: 63, width: 2, height: 1 }, () => {
      const { map, outline } = rig.session;
      const corners = map.corners(outline.value?.layers[0]?.id ?? 0, { x: 1022, y: 63, width: 3, height: 2 });
      const place = { case: "fill", value: { x: 1023, y: 63 } } as const;
      const fill = map.preview({ action: { case: "paint", value: { terrain: "sand", place } } })
        .footprints[0];
      return {
        names: Array.from(
          corners,
          (id) => outline.value?.terrains.find((terrain) => terrain.id === id)?.name,
        ),
        filled: fill?.spans.map(({ y, begin, end }) => `${y}: ${begin}-${end}`),
      };
    }),
  );
  assert.deepEqual(read.names, ["water", "grass", "grass", "water", "grass", "grass"]);
  assert.deepEqual(read.filled, ["63: 1023-1025", "64: 1023-1025"]);
});

browserTest("A point picks the topmost object whose own shape holds it", async (stage) => {
  await createPond(stage);
  const box = { shape: "RECTANGLE", x: 100, y: 100, width: 100, height: 100 };
  await stage.server.send("pond", [
    { place: { ...box, name: "lower" } },
    { place: { ...box, name: "round", shape: "ELLIPSE", y: 101 } },
    { place: { ...box, name: "turned", x: 300, height: 10, rotation: 90 } },
  ]);
  const page = await openRig(stage, "pond");
  const nameAt = (x: number, y: number) =>
    page.evaluate((at) => rig.session.map.objectAt(at)?.name, { x, y });
  assert.equal(await nameAt(150, 150), "round");
  assert.equal(await nameAt(105, 105), "lower");
  assert.equal(await nameAt(350, 145), "turned");
  assert.equal(await nameAt(310, 105), undefined);
});

browserTest("A page follows its map's new name, and is told when the map is deleted", async (stage) => {
  await createPond(stage);
  const page = await openRig(stage, "pond");
  await page.evaluate(() => rig.session.api.renameMap({ name: "pond" }, "lake").then(() => undefined));
  await eventually(async () => assert.equal(await page.evaluate(() => rig.session.name.value), "lake"));
  await stage.server.restart();
  assert.equal(
    await page.evaluate(async () => (await rig.session.submit(rig.stroke("sand", 1, 1))).refusal),
    undefined,
  );

  await page.evaluate(() => rig.session.api.deleteMap({ name: "lake" }).then(() => undefined));
  await untilConnectionIs(page, "ended");
  const refused = await page.evaluate(
    async () => (await rig.session.submit(rig.stroke("sand", 5, 5))).refusal?.message,
  );
  assert.match(refused ?? "", /deleted|no map/);
});

browserTest(
  "Edits made offline reach a map that was renamed, not the one that took its name",
  async (stage) => {
    await createPond(stage);
    const relay = await stage.relay();
    const page = await openRig(stage, "pond", { via: relay.url });
    relay.cut();
    await untilConnectionIs(page, "offline");
    await page.evaluate(() => void rig.session.submit(rig.stroke("grass", 2, 2)));
    await stage.server.cotile(["rename", "pond", "lake"]);
    await createPond(stage);

    relay.restore();
    await untilSaved(page);
    assert.equal(await page.evaluate(() => rig.session.name.value), "lake");
    assert.match((await stage.server.masks("lake", "grass")).join(""), /f/i);
    assert.match((await stage.server.masks("pond", "grass")).join(""), /^0+$/);
  },
);
