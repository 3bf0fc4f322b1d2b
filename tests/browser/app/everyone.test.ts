// The editor on a phone, by keyboard, and for someone who is no operator.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { AxeResults } from "axe-core";
import type { Page } from "playwright-core";
import { answer, button, chooseFromMenu, complains, dialog, field, panel } from "../support/controls.ts";
import { cell, createTwins, Desk, paintCell } from "../support/desk.ts";
import { browserTest, eventually } from "../support/stage.ts";

const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

async function expectAccessible(page: Page, screen: string) {
  await page.evaluate(`globalThis.axe ?? (() => { ${axeSource} })()`);
  const { violations } = await page.evaluate<AxeResults>("axe.run()");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${screen}: ${id}: ${nodes.map(({ html }) => html)}`),
    [],
  );
}

async function find(page: Page, text: string, result = text) {
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: /^Find/ }).fill(text);
  await page.getByRole("option", { selected: true }).filter({ hasText: result }).waitFor();
  await page.keyboard.press("Enter");
}

browserTest("The palette finds actions, maps and far objects, and keys alone can paint", async (stage) => {
  await createTwins(stage, [{ place: { sprite: "house", name: "Far Inn", x: 12_800, y: 64 } }], "500x12");
  const desk = await Desk.open(stage, { at: [8.5, 6.5] });
  const { page } = desk;
  await find(page, "sand terrain", "sand");
  await desk.keys("Shift+Enter");
  await desk.expectEdits(paintCell(8, 6, { terrain: "sand" }));
  await desk.keys("p", "Control+Enter", "ArrowRight", "Control+Enter");
  await desk.expectEdits({ paint: { terrain: "sand", rect: { x: 8, y: 6, width: 3, height: 1 } } });
  await find(page, "resize", "Resize map");
  await answer(page, "Cancel");
  await find(page, "far inn", "Far Inn");
  await eventually(async () => assert.equal(await field(page, "Object name").inputValue(), "Far Inn"));
  await find(page, "twin");
  await page.getByRole("heading", { name: "twin" }).waitFor();
});

browserTest("An accessibility checker finds nothing serious", async (stage) => {
  const { server } = stage;
  await server.cotile(["project", "create", "game"]);
  await server.cotile(["create", "game/town", "--size", "16x12"]);
  await server.send("game/town", [
    { place: { sprite: "house", name: "inn", x: 64, y: 64, properties: { door: "east" } } },
  ]);
  await server.cotile(["version", "create", "game/town", "first"]);
  await server.cotile(["comment", "add", "game/town", "--at", "300,200", "Too bare"]);
  const desk = await Desk.open(stage, { map: "game/town", hints: true });
  const { page } = desk;
  await desk.keys("s");
  await desk.click(cell(3, 3));
  await expectAccessible(page, "the editor");
  for (const tab of ["History", "Versions", "Comments", "Changes"]) {
    await find(page, tab);
    await expectAccessible(page, tab);
  }
  for (const action of ["Invite people", "Export", "Keyboard shortcuts", "Password and devices"]) {
    await find(page, action);
    await dialog(page).waitFor();
    await expectAccessible(page, action);
    await desk.keys("Escape");
  }
  await desk.keys("Control+k");
  await expectAccessible(page, "the palette");
  await desk.keys("Escape");
  await desk.choose("Library");
  await expectAccessible(page, "the library");
  await find(page, "All maps");
  await page.getByRole("link", { name: /town/ }).first().waitFor();
  await button(page, "New project").waitFor();
  await expectAccessible(page, "the list of maps");
  const signIn = await stage.open("/", { token: null });
  await field(signIn, "Name").waitFor();
  await expectAccessible(signIn, "signing in");
});

browserTest(
  "On a phone one can paint and comment, and hints show until they are dismissed",
  async (stage) => {
    await createTwins(stage);
    const desk = await Desk.open(stage, { ...phone, hints: true, at: [8, 6] });
    const { page } = desk;
    await button(page, "Next").tap();
    await panel(page, "Hints").getByText("two fingers").waitFor();
    await button(page, "Dismiss the hints").tap();
    await button(page, "Paint").tap();
    await button(page, "sand").tap();
    await button(page, "Paint").tap();
    await page.locator(".side.left").waitFor({ state: "hidden" });
    const { x, y } = desk.screen(cell(8, 6));
    await page.touchscreen.tap(x, y);
    await desk.expectEdits(paintCell(8, 6, { terrain: "sand" }));

    await button(page, "Add a comment").tap();
    await page.touchscreen.tap(x, y);
    await page.getByRole("textbox").fill("More sand");
    await page.getByRole("textbox").press("Enter");
    await eventually(async () =>
      assert.match(await stage.server.cotile(["comment", "list", "coast"]), /More sand/),
    );
    await expectAccessible(page, "a phone");
    for (const address of [page.url(), stage.server.url]) {
      await page.goto("about:blank");
      await page.goto(address);
      await button(page, "Account").waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
      assert.equal(await panel(page, "Hints").count(), 0);
    }
  },
);

browserTest(
  "Messages name no flag, and a failed import says what to drop",
  async (stage) => {
    await createTwins(stage);
    const page = await stage.open("/");
    await button(page, "Import").click();
    const choosing = page.waitForEvent("filechooser");
    await button(page, "Choose files").click();
    const tmx = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="art/land.tsx"/><layer width="1" height="1"><data encoding="csv">1</data></layer></map>`;
    await (await choosing).setFiles({ name: "town.tmx", mimeType: "text/xml", buffer: Buffer.from(tmx) });
    await answer(page, "Import", { Name: "town" });
    await complains(page, "art/land.tsx");
    await button(dialog(page), "Choose a folder").waitFor();
    await answer(page, "Cancel");

    await chooseFromMenu(page, "Actions for coast", "Duplicate");
    await answer(page, "Duplicate");
    await chooseFromMenu(page, "Actions for coast", "Duplicate");
    await answer(page, "Duplicate");
    await complains(page, "limit");
    assert.doesNotMatch((await page.getByRole("alert").textContent()) ?? "", /--|`/);
  },
  ["--maps-max", "4"],
);
