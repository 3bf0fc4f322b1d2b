// An action hits what its user meant, whatever teammates do meanwhile.

import assert from "node:assert/strict";
import {
  answer,
  button,
  chooseFromMenu,
  complains,
  dialog,
  field,
  panel,
  saveStateIs,
  shows,
} from "../support/controls.ts";
import { cell, createTwins, Desk, paintCell } from "../support/desk.ts";
import { browserTest, eventually } from "../support/stage.ts";

const inn = { place: { id: 7, sprite: "house", name: "inn", x: 64, y: 64, properties: { door: "east" } } };

browserTest("What is in hand stays there, and says so when it goes", async (stage) => {
  await createTwins(stage, [{ addLayer: { name: "roads" } }]);
  const desk = await Desk.open(stage);
  const chosen = (title: string) => panel(desk.page, title).locator("[aria-current=true]");
  await stage.server.send("coast", [
    { changeLayer: { layer: "roads", position: 0 } },
    { changeTerrain: { terrain: "grass", name: "meadow" } },
  ]);
  await shows(chosen("Terrains"), ["meadow"]);
  await shows(chosen("Layers"), ["ground"]);
  await stage.server.send("coast", [{ removeLayer: { layer: "ground" } }]);
  await desk.expectToast(/“ground” has been removed. You now have “roads”/);

  await desk.choose("Hide roads");
  await desk.click(cell(5, 5));
  await desk.choose("Show it");
  await button(desk.page, "Hide roads").waitFor();
});

browserTest("An undo that a teammate's work blocks says why, and can be gone past", async (stage) => {
  await createTwins(stage, [paintCell(9, 9)]);
  await stage.server.send("coast", [inn]);
  await stage.server.send("coast", [{ changeObject: { id: 7, x: 96 } }], await stage.server.member("mapper"));
  const desk = await Desk.open(stage);
  await desk.keys("Control+z");
  await desk.expectToast(/take away the house "inn", which someone else has changed/);
  await desk.choose("Skip that step");
  await eventually(async () => assert.doesNotMatch((await stage.server.masks("coast", "grass")).join(), /F/));
  await desk.expectObjects(({ name }) => name, ["inn"]);
});

browserTest("Keys go where they were meant to, and there is a button to paste", async (stage) => {
  await createTwins(stage, [inn]);
  const desk = await Desk.open(stage);
  const { page } = desk;
  await desk.keys("s");
  await desk.click(cell(3, 3));
  await field(page, "Name of door").fill("gate");
  await desk.keys("Enter", "Backspace", "Escape");
  await field(page, "Value of gate").focus();
  await stage.server.send("coast", [{ changeObject: { id: 7, removeProperties: ["gate"] } }]);
  await field(page, "Value of gate").waitFor({ state: "detached" });
  await desk.keys("Backspace");

  await desk.choose("Copy");
  await desk.choose("Paste");
  await desk.click(cell(10, 6));
  await desk.expectObjects(({ name }) => name, ["inn", "inn"]);

  await desk.keys("b");
  await panel(page, "Brush").getByRole("spinbutton").focus();
  await desk.hover(cell(8, 9));
  await desk.holding("Space", () => desk.drag([cell(8, 9), cell(10, 9)]));
  await desk.expectPointerOn(8, 9);
  await saveStateIs(page, "Saved");
  assert.doesNotMatch((await stage.server.masks("coast", "grass")).join(), /F/);
});

browserTest("A double click acts once, and a link stands only under its own terms", async (stage) => {
  await createTwins(stage, [
    paintCell(1, 1),
    { lock: { cells: { width: 2, height: 2 } } },
    { lock: { cells: { x: 4, width: 2, height: 2 } } },
  ]);
  const { page } = await Desk.open(stage);
  const slowly = { delay: 120 };
  await page.getByRole("button", { name: /^Lift/ }).first().dblclick(slowly);
  await button(page, "History").click();
  await button(page, "Map").click();
  assert.equal(await page.getByRole("button", { name: /^Lift/ }).count(), 1);
  await button(page, "History").click();
  await page.getByRole("button", { name: /Painted grass, 4 corners/ }).click();
  await button(page, "Revert").dblclick({ delay: 700 });
  await button(page, "Bring back").waitFor();

  await button(page, "Share").click();
  await button(page, "Invite people").click();
  await field(page, "Role").selectOption("Admin");
  await button(page, "Create link").dblclick(slowly);
  await field(page, "Invitation link").waitFor();
  await field(page, "Role").selectOption("Viewer");
  await field(page, "Invitation link").waitFor({ state: "detached" });
  await button(page, "Create link").click();
  await eventually(async () => assert.equal(await button(page, "Withdraw").count(), 2));
  await button(page, "Withdraw").first().dblclick(slowly);
  await eventually(async () => assert.equal(await button(page, "Withdraw").count(), 1));
  assert.equal(JSON.parse(await stage.server.cotile(["invite", "list", "--json"])).invitations.length, 1);
});

browserTest(
  "Lists keep up, an action hits only what was shown, and none can be cancelled in vain",
  async (stage) => {
    const { server } = stage;
    await createTwins(stage);
    const relay = await stage.relay();
    const { page } = await Desk.open(stage, { via: relay.url });
    await button(page, "Versions").click();
    await server.cotile(["version", "create", "coast", "first"]);
    await chooseFromMenu(page, "Actions for first", "Delete");
    await server.cotile(["version", "delete", "coast", "first"]);
    await server.send("coast", [paintCell(1, 1)]);
    await server.cotile(["version", "create", "coast", "first"]);
    await server.send("coast", [paintCell(3, 3)]);
    await answer(page, "Delete");
    await complains(page, "Another version has taken the name");
    await answer(page, "Cancel");

    await page.reload();
    await button(page, "Versions").click();
    await chooseFromMenu(page, "Actions for first", "Restore");
    relay.delayAnswers();
    await answer(page, "Restore");
    await dialog(page).getByText("Working…").waitFor();
    assert.ok(await button(dialog(page), "Cancel").isDisabled());
    for (const _ of [1, 2]) await page.keyboard.press("Escape");
    assert.ok(await dialog(page).isVisible());
    relay.deliverAnswers();
    await dialog(page).waitFor({ state: "detached" });

    await page.goto(relay.url);
    await chooseFromMenu(page, "Actions for twin", "Delete");
    await server.cotile(["rename", "twin", "spare"]);
    await server.cotile(["rename", "coast", "twin"]);
    await answer(page, "Move to trash");
    await complains(page, "Another map has taken the name");
    assert.match(await server.cotile(["list"]), /twin/);
  },
);

browserTest("A merge takes no more than it has shown", async (stage) => {
  const { server } = stage;
  await createTwins(stage, [inn]);
  await server.cotile(["duplicate", "coast", "idea"]);
  await server.send("idea", [paintCell(9, 9)]);
  const desk = await Desk.open(stage);
  // The page is then taken for hidden, and does not poll.
  await desk.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await desk.choose("Changes");
  await desk.choose("Merge");
  await button(desk.page, "Merge the fork").waitFor();
  await server.send("idea", [{ removeObject: { id: 7 } }]);
  await desk.choose("Merge the fork");
  await complains(desk.page, "has just changed");
  await desk.expectTwin();
});

browserTest("History says who removed scenery, and reverts just what it shows", async (stage) => {
  const { server } = stage;
  await createTwins(stage, [inn]);
  const mapper = await server.member("mapper");
  await server.send("coast", [{ removeObject: { id: 7 } }], mapper);
  await server.send("coast", [paintCell(9, 9)], mapper);
  await server.cotile(["undo", "coast"], { token: mapper });
  const desk = await Desk.open(stage);
  const { page } = desk;
  await desk.keys("w");
  await desk.click(cell(3, 3));
  await panel(page, "Last changed")
    .getByRole("button", { name: /Removed house "inn".*mapper/ })
    .waitFor();
  await desk.keys("Escape");

  await desk.choose("History");
  await page.getByRole("button", { name: /Removed house/ }).click();
  await desk.choose("Revert all by mapper since…");
  await button(page, "Revert 1 step").waitFor();
  await server.send("coast", [{ addLayer: { name: "mine" } }], mapper);
  await page.getByText("It also changed layers").waitFor();
  await desk.choose("Revert 2 steps");
  await desk.expectTwin();
  await desk.choose("Reverted last");
  await desk.choose("Bring back 2 steps");
  await desk.expectToast(/Brought back 2 steps by mapper/);
  await desk.expectEdits({ removeObject: { id: 7 } });
});
