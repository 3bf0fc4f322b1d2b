// What is on the screen is what will be saved, whatever becomes of the link or the tab.

import assert from "node:assert/strict";
import { answer, button, chooseFromMenu, complains, panel, saveStateIs, shows } from "../support/controls.ts";
import { cell, createTwins, Desk, type DeskOptions, paintCell } from "../support/desk.ts";
import { browserTest, eventually, type Stage } from "../support/stage.ts";

async function openBehindRelay(stage: Stage, options: DeskOptions = {}) {
  const relay = await stage.relay();
  const desk = await Desk.open(stage, { ...options, via: relay.url });
  const goOffline = async () => {
    relay.cut();
    await saveStateIs(desk.page, /^Offline/);
  };
  return { relay, desk, page: desk.page, goOffline };
}

async function summaries({ server }: Stage): Promise<string[]> {
  const { gestures = [] } = JSON.parse(await server.cotile(["history", "coast", "--json"]));
  return gestures.map(({ summary, state = "LIVE" }: Record<string, string>) => `${summary} ${state}`);
}

browserTest("Offline, undo takes back what is unsent at once, and nothing older", async (stage) => {
  await createTwins(stage, [paintCell(1, 1)]);
  const { relay, desk, page, goOffline } = await openBehindRelay(stage);
  const look = () => desk.picture("#map", [4, 4], [9, 7]);
  const before = await look();
  await goOffline();
  await desk.click(cell(5, 5));
  await eventually(async () => assert.ok((await look()).differences(before) > 0));
  await desk.keys("Control+z", "Control+z", "Control+z");
  await eventually(async () => assert.equal((await look()).differences(before), 0));
  await desk.expectToast(/You are offline/);
  assert.ok(await button(page, "Undo").isDisabled());

  await desk.keys("Control+y");
  relay.restore();
  await desk.expectEdits(paintCell(5, 5));
});

browserTest("An undo that is lost with a link that has silently died is not sent again", async (stage) => {
  await createTwins(stage, [paintCell(1, 1)]);
  const { relay, desk, page } = await openBehindRelay(stage);
  relay.blackHole();
  await desk.click(cell(5, 5));
  await desk.keys("Control+z", "Control+z", "Control+z");
  relay.restore();
  await desk.expectToast(/your last undo may not have happened/);
  await saveStateIs(page, "Saved");
  assert.deepEqual(await summaries(stage), [
    "Painted grass, 4 corners LIVE",
    "Painted grass, 4 corners LIVE",
  ]);
});

browserTest("Offline, new layers and a new size show, and what cannot show is refused", async (stage) => {
  await createTwins(stage);
  const { relay, desk, page, goOffline } = await openBehindRelay(stage, { at: [8, 6] });
  await goOffline();
  await desk.choose("Add layer");
  await answer(page, "Add layer", { Name: "roads" });
  await shows(panel(page, "Layers").locator("[aria-current=true]"), ["roads"]);
  await desk.choose("Resize map");
  await answer(page, "Resize", { Right: "2" });
  await panel(page, "Overview").getByText("18 × 12").waitFor();
  await desk.click(cell(17, 5));
  await chooseFromMenu(page, "Actions for roads", "Lock");
  await complains(page, "needs the server");
  await stage.server.send("coast", [{ addLayer: { name: "roads" } }]);

  relay.restore();
  await saveStateIs(page, "Saved");
  assert.equal((await stage.server.masks("coast", "grass", "--layer", "roads 2"))[5], `${"0".repeat(16)}AF`);
  assert.doesNotMatch((await stage.server.masks("coast", "grass", "--layer", "roads")).join(), /F/);
  await shows(panel(page, "Layers").locator("[aria-current=true]"), ["roads 2"]);
  assert.doesNotMatch((await desk.toasts()).join(), /removed/);
});

browserTest(
  "Land that has not loaded looks so and takes no edit, and a stroke shows from far away",
  async (stage) => {
    await createTwins(stage, [], "4000x4000");
    const { relay, desk, page, goOffline } = await openBehindRelay(stage, { at: [20, 20] });
    await goOffline();
    await page.evaluate(() => (location.hash = "#at=900,900,1"));
    desk.view.centre = [900, 900];
    await eventually(async () => {
      const [red, , blue] = (await desk.picture("#map", [900, 900], [901, 901])).at(3, 3);
      assert.ok(red > 0 && blue < 64);
    });
    await desk.keys("f");
    await desk.click(cell(900, 900));
    await desk.expectToast(/has not loaded/);
    await saveStateIs(page, "Offline");

    relay.restore();
    await saveStateIs(page, "Saved");
    desk.view.zoom = 0.01;
    await page.evaluate(() => (location.hash = "#at=900,900,0.01"));
    await page.getByText("1%", { exact: true }).waitFor();
    await desk.keys("b");
    relay.delayAnswers();
    await desk.drag([cell(801, 901), cell(1001, 901)]);
    await desk.hover([900, 400]);
    await desk.expectOverlay(true, [850, 880], [950, 920]);
  },
);

browserTest("Unsent edits outlast their tabs, and none is doubled", async (stage) => {
  await createTwins(stage);
  const { relay, desk, page, goOffline } = await openBehindRelay(stage);
  const other = await stage.newTab(page.context());
  await other.goto(page.url());
  await other.locator("#map[aria-busy=false]").waitFor();
  const { x, y } = desk.screen(cell(9, 9));

  // The server gets the first stroke, and the page never hears so.
  relay.delayAnswers();
  await desk.click(cell(1, 1));
  await eventually(async () => assert.equal((await summaries(stage)).length, 1));
  await goOffline();
  relay.deliverAnswers();
  await desk.click(cell(5, 5));
  await other.mouse.click(x, y);
  await saveStateIs(other, /1 unsent/);
  await saveStateIs(page, /2 unsent/);
  await page.close();

  relay.restore();
  await other.getByText("Saved 2 edits from your earlier work").waitFor();
  await desk.expectEdits(paintCell(1, 1), paintCell(5, 5), paintCell(9, 9));
  await other.reload();
  await saveStateIs(other, "Saved");
  assert.equal((await summaries(stage)).length, 3);
});

browserTest("A reload sends what was unsent", async (stage) => {
  await createTwins(stage);
  const { relay, desk, page } = await openBehindRelay(stage);
  relay.blackHole();
  await desk.click(cell(5, 5));
  await saveStateIs(page, /1 unsent/);
  await page.goto("about:blank");
  relay.restore();
  await page.goto(relay.url);
  await desk.expectEdits(paintCell(5, 5));
});

browserTest(
  "The editor works without storage, and after the browser has taken its canvases",
  async (stage) => {
    await createTwins(stage);
    const prepare = () => {
      for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
        const get = () => {
          throw new DOMException("Denied", "SecurityError");
        };
        Object.defineProperty(window, name, { get });
      }
    };
    const desk = await Desk.open(stage, { prepare, hints: true });
    await desk.choose("Dismiss the hints");
    await desk.choose("Hide scenery");
    await desk.click(cell(5, 5));
    await desk.expectEdits(paintCell(5, 5));

    const look = () => desk.picture("#map", [4, 4], [9, 7]);
    const before = await look();
    await desk.page.locator("#map").evaluate((canvas: HTMLCanvasElement) => {
      canvas.getContext("2d")?.reset();
      canvas.dispatchEvent(new Event("contextrestored"));
    });
    await eventually(async () => assert.equal((await look()).differences(before), 0));
  },
);

browserTest("A welcome that takes minutes to arrive still opens the map", async (stage) => {
  await createTwins(stage);
  const page = await stage.open("/");
  await page.clock.install();
  const arrived: (() => void)[] = [];
  let sockets = 0;
  let isSlow = true;
  await page.routeWebSocket(/socket/, (socket) => {
    sockets++;
    socket
      .connectToServer()
      .onMessage((frame) => (isSlow ? arrived.push(() => socket.send(frame)) : socket.send(frame)));
  });
  await page.getByRole("link", { name: "coast" }).first().click();
  await eventually(() => assert.ok(arrived.length > 0));
  await page.clock.fastForward(120_000);
  isSlow = false;
  for (const deliver of arrived) deliver();
  await saveStateIs(page, "Saved");
  assert.equal(sockets, 1);
});
