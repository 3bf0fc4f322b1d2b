// The editor page's panels. What one page changes is read from another, so it has been through the server.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  answer,
  button,
  chooseFromMenu,
  complains,
  dialog,
  field,
  markup,
  panel,
  saveStateIs,
  shows,
} from "../support/controls.ts";
import { browserTest, eventually, type PageOptions, type Stage } from "../support/stage.ts";

async function join(stage: Stage, options: PageOptions = {}): Promise<Page> {
  const page = await stage.open("/maps/coast", options);
  await saveStateIs(page, "Saved");
  return page;
}

async function openNewMap(stage: Stage, options: PageOptions = {}): Promise<Page> {
  await stage.server.cotile(["create", "coast", "--size", "40x30", "--fill", "water"]);
  return join(stage, options);
}

function lists(page: Page, title: string, names: string[]): Promise<void> {
  return shows(panel(page, title).locator(".row-name .truncate"), names);
}

browserTest("Layers are added, renamed, reordered, hidden and removed, for everyone", async (stage) => {
  const page = await openNewMap(stage);
  const other = await join(stage);

  await button(page, "Add layer").click();
  await answer(page, "Add layer", { Name: "ground" });
  await dialog(page).getByRole("alert").filter({ hasText: "ground" }).waitFor();
  assert.equal(await page.getByRole("alert").count(), 1, "the refusal is shown once");
  await answer(page, "Add layer", { Name: "roads" });
  await lists(other, "Layers", ["scenery", "roads", "ground"]);
  await page.locator("[aria-current=true]", { hasText: "roads" }).waitFor();
  await button(page, "Undo").click();
  await lists(other, "Layers", ["scenery", "ground"]);
  await button(page, "Redo").click();
  await chooseFromMenu(page, "Actions for roads", "Move up");
  await lists(other, "Layers", ["roads", "scenery", "ground"]);

  await chooseFromMenu(page, "Actions for roads", "Rename");
  await answer(page, "Rename", { Name: markup });
  await chooseFromMenu(page, `Actions for ${markup}`, "Move down");
  await lists(other, "Layers", ["scenery", markup, "ground"]);

  await chooseFromMenu(page, "Actions for ground", "Properties");
  await page.getByLabel("Hidden in the game").click();
  await button(other, "Show ground").waitFor();
  assert.equal((await stage.server.render("coast", "--view", "0,0,1,1")).at(0, 0)[3], 0);

  await chooseFromMenu(page, `Actions for ${markup}`, "Remove");
  await answer(page, "Remove");
  await lists(other, "Layers", ["scenery", "ground"]);
  await button(page, "Undo").click();
  await lists(other, "Layers", ["scenery", markup, "ground"]);
  await button(page, "Redo").click();
  await lists(other, "Layers", ["scenery", "ground"]);
});

browserTest(
  "Terrains are reordered by dragging, and reordered and renamed from the keyboard",
  async (stage) => {
    const page = await openNewMap(stage);
    const onCells = ["stone-wall", "wood-fence"];
    await button(page, "sand").dragTo(button(page, "stone"));
    await lists(page, "Terrains", [...onCells, "sand", "stone", "dirt", "grass", "water"]);

    await button(page, "sand").press("Alt+ArrowDown");
    await lists(page, "Terrains", [...onCells, "stone", "sand", "dirt", "grass", "water"]);
    await page.keyboard.press("Alt+ArrowDown");
    await lists(page, "Terrains", [...onCells, "stone", "dirt", "sand", "grass", "water"]);

    await page.keyboard.press("F2");
    await dialog(page).waitFor();
    await page.keyboard.type("beach");
    await page.keyboard.press("Enter");
    await lists(page, "Terrains", [...onCells, "stone", "dirt", "beach", "grass", "water"]);
    await shows(page.locator("button:focus"), ["beach"]);
    assert.equal(await button(page, "Brush").getAttribute("aria-pressed"), "true", "typing chose no tool");
  },
);

browserTest("The palette and the brush options decide what a click paints", async (stage) => {
  const page = await openNewMap(stage);
  await button(page, "stone").click();
  await button(page, "Corner").click();
  await button(page, "Diamond brush").click();
  await field(page, "Brush size").fill("3");
  await page.keyboard.press("Enter");
  await field(page, "Map").click({ force: true });
  await eventually(async () =>
    assert.deepEqual(await stage.server.masks("coast", "stone", "--rect", "18,13,4,4"), [
      "0840",
      "8ED4",
      "2B71",
      "0210",
    ]),
  );
});

browserTest("The map is resized on any side, and its contents keep their coordinates", async (stage) => {
  const page = await openNewMap(stage);
  await stage.server.cotile(["paint", "coast", "--terrain", "sand", "--cell", "0,5"]);
  await button(page, "Resize map").click();
  await answer(page, "Resize", { Left: "-50" });
  await dialog(page).getByRole("alert").waitFor();

  await answer(page, "Resize", { Left: "2", Top: "-4", Right: "-38", Bottom: "-23" });
  await panel(page, "Overview").getByText("4 × 3").waitFor();
  assert.deepEqual(await stage.server.masks("coast", "sand"), ["08C4", "0AF5", "0231"]);
});

browserTest("The selection's position, flips, name and properties are edited as text", async (stage) => {
  const page = await openNewMap(stage);
  await stage.server.send("coast", [{ place: { sprite: "house", x: 600, y: 440 } }]);
  const other = await join(stage);
  for (const each of [page, other]) {
    await button(each, "Select scenery").click();
    await eventually(async () => {
      await field(each, "Map").click({ force: true });
      assert.ok(await panel(each, "Selection").isVisible());
    });
  }
  const type = async (label: string, text: string) => {
    await field(page, label).fill(text);
    await page.keyboard.press("Enter");
  };
  const otherSees = (label: string, text: string) =>
    eventually(async () => assert.equal(await field(other, label).inputValue(), text));

  await field(other, "Y").fill("45");
  await type("X", "610.5");
  await otherSees("X", "610.5");
  await otherSees("Y", "45");
  await other.keyboard.press("Escape");
  await otherSees("Y", "440");
  await type("Object name", markup);
  await otherSees("Object name", markup);

  for (const name of ["constructor", "door"]) {
    await button(page, "Add property").click();
    await answer(page, "Add property", { Name: name });
    await type(`Value of ${name}`, markup);
    await otherSees(`Value of ${name}`, markup);
  }
  await type("Name of door", "constructor");
  await complains(page, "already is a property");
  await type("Name of door", markup);
  await type(`Value of ${markup}`, "locked");
  await otherSees(`Value of ${markup}`, "locked");
  await button(page, "Remove constructor").click();
  await field(other, "Value of constructor").waitFor({ state: "detached" });

  const before = await stage.server.render("coast");
  await button(page, "Flip vertically").click();
  await eventually(async () => assert.ok(before.differences(await stage.server.render("coast")) > 0));
});

browserTest("People and bots are listed, and can be jumped to and followed", async (stage) => {
  const page = await openNewMap(stage);
  const other = await stage.open("/maps/coast#at=5,6,1", { token: await stage.server.member(markup) });
  await lists(page, "Who is here", [markup]);
  await button(page, `Jump to ${markup}`).click();
  await page.waitForURL(/#at=5,6,/);

  await button(page, `Follow ${markup}`).click();
  await page.getByText(`Following ${markup}`).waitFor();
  await other.keyboard.press("ArrowRight");
  await page.waitForURL(/#at=7,6,/);
  await button(page, "Stop").click();
  await page.getByText("Following").waitFor({ state: "detached" });

  await other.close();
  await join(stage, { token: await stage.server.member("rivers", "bot") });
  await shows(panel(page, "Who is here").getByRole("listitem"), ["riversbot"]);
});

browserTest("A refusal is a toast, and ? shows the keys", async (stage) => {
  const page = await openNewMap(stage);
  await button(page, "Redo").click();
  await page.locator(".toast", { hasText: /redo/i }).waitFor();
  await button(page, "Dismiss").click();
  await shows(page.locator(".toast"), []);

  await page.keyboard.press("?");
  await shows(dialog(page).getByRole("listitem").filter({ hasText: "Undo" }).locator("kbd"), ["Ctrl+Z"]);
  await page.keyboard.press("Escape");
  await dialog(page).waitFor({ state: "detached" });
});

browserTest(
  "On a tablet, with long names, every control is labelled and none is pushed aside",
  async (stage) => {
    const viewport = { width: 768, height: 1024 };
    const page = await openNewMap(stage, { viewport, hasTouch: true, isMobile: true });
    const name = "W".repeat(128);
    await stage.server.send("coast", [{ addLayer: { name } }, { changeTerrain: { terrain: "sand", name } }]);
    await button(page, `Hide ${name}`).waitFor();

    const faulty = await page.locator("button, input, select, a").evaluateAll((controls, width) => {
      const isFaulty = (control: Element) => {
        const { left, right } = control.getBoundingClientRect();
        return left < 0 || right > width || !(control.ariaLabel || control.textContent?.trim());
      };
      return controls.filter(isFaulty).map((control) => control.outerHTML);
    }, viewport.width);
    assert.deepEqual(faulty, []);

    const mapWidth = async () => (await field(page, "Map").boundingBox())?.width ?? 0;
    const toolbar = await page.getByRole("toolbar").boundingBox();
    assert.ok(toolbar && toolbar.width < (await mapWidth()));
    await button(page, "Hide panels").tap();
    await eventually(async () => assert.equal(await mapWidth(), viewport.width));
  },
);
