import assert from "node:assert/strict";
import {
  answer,
  button,
  chooseFromMenu,
  complains,
  field,
  markup,
  panel,
  shows,
} from "../support/controls.ts";
import { cell, createTwins, Desk, paintCell } from "../support/desk.ts";
import { browserTest, eventually, type Stage } from "../support/stage.ts";

const forest = [
  { paint: { terrain: "dirt", rect: { x: 2, y: 2, width: 5, height: 3 } } },
  { place: { sprite: "tree", x: 320, y: 96 } },
];

function sendRun(stage: Stage, run: string, edits: object[], token: string) {
  const input = edits.map((edit) => JSON.stringify(edit)).join("\n");
  return stage.server.cotile(["send", "coast", "-", "--run", run], { token, input });
}

function entry({ page }: Desk, words: string) {
  return field(page, "Timeline").getByRole("button").filter({ hasText: words });
}

function titlesAre({ page }: Desk, titles: string[]) {
  return shows(field(page, "Timeline").locator(".entry-title"), titles);
}

browserTest("Undo takes back one's own stroke from under a teammate's", async (stage) => {
  await createTwins(stage);
  const first = await Desk.open(stage, { token: await stage.server.member("first") });
  const second = await Desk.open(stage, { token: await stage.server.member("second") });
  await first.drag([cell(3, 3), cell(8, 3)]);
  await first.expectEdits(paintCell(3, 3, { to: { x: 8, y: 3 } }));
  await second.drag([cell(5, 1), cell(5, 6)]);
  const crossing = paintCell(5, 1, { to: { x: 5, y: 6 } });
  await second.expectEdits(crossing);

  await first.keys("Control+z");
  await stage.server.send("twin", [{ erase: { rect: { width: 16, height: 12 } } }, crossing]);
  await first.expectTwin();
  await second.choose("History");
  await shows(field(second.page, "Timeline").locator(".badge"), ["undone"]);
  await entry(second, "first").click();
  await button(second.page, "Jump there").waitFor();
  assert.equal(await button(second.page, "Bring back").count(), 0, "it is not the second's to bring back");
});

browserTest("A run is highlighted, reverted from under later work and brought back", async (stage) => {
  await createTwins(stage);
  const desk = await Desk.open(stage);
  await desk.choose("History");
  await sendRun(stage, markup, forest, await stage.server.member("planter", "bot"));
  await stage.server.send("coast", [paintCell(3, 3)]);
  await titlesAre(desk, ["Painted grass, 4 corners", markup]);
  await field(desk.page, "Runs only").check();
  await titlesAre(desk, [markup]);
  assert.match(await entry(desk, "planter").innerText(), /just now\s+Painted \w+, 24 corners, 1 object/);

  await desk.expectOverlay(false, [1, 1], [15, 11]);
  await entry(desk, "planter").click();
  await desk.expectOverlay(true, [4, 3], [5, 4]);
  await desk.expectOverlay(true, [10.2, 3.2], [10.8, 3.8]);
  await desk.expectOverlay(false, [1, 7], [9, 11]);

  await desk.choose("Revert");
  await desk.expectEdits(paintCell(3, 3));
  await desk.choose("Bring back");
  await desk.expectEdits(...forest, paintCell(3, 3));
  await desk.keys("Escape");
  await desk.expectOverlay(false, [1, 1], [15, 11]);
});

browserTest("The timeline follows edits out of view, turns pages and jumps to an entry", async (stage) => {
  await createTwins(stage, [], "1024x1024");
  const desk = await Desk.open(stage, { at: [20, 20] });
  await desk.choose("History");
  await desk.page.getByText("No edits yet.").waitFor();
  const far = await stage.server.member("far");
  await stage.server.send("coast", [paintCell(959, 895, { size: 3 })], far);
  await titlesAre(desk, ["Painted grass, 16 corners"]);

  const erasures = Array.from({ length: 30 }, (_, x) => [{ begin: {} }, { erase: { cell: { x, y: 0 } } }]);
  await stage.server.send("coast", erasures.flat());
  await titlesAre(desk, Array(30).fill("Erased, 4 corners"));
  await desk.choose("Older");
  await titlesAre(desk, ["Painted grass, 16 corners"]);
  await desk.choose("Newer");
  await desk.page.getByRole("combobox", { name: "Author" }).selectOption("far");
  await titlesAre(desk, ["Painted grass, 16 corners"]);

  await entry(desk, "far").click();
  await desk.choose("Jump there");
  await desk.page.waitForURL(/#at=959.5,895.5,1$/);
  desk.view.centre = cell(959, 895);
  await desk.expectOverlay(true, [960.1, 896.1], [960.9, 896.9]);
});

browserTest("An admin sees all that a member did since a time, then reverts it", async (stage) => {
  await createTwins(stage);
  const token = await stage.server.member("careless");
  await stage.server.send("coast", [paintCell(1, 9)], token);
  await stage.server.send("coast", [{ place: { sprite: "rock", x: 64, y: 64 } }], token);
  await stage.server.send("coast", [paintCell(12, 9)]);
  await stage.server.send("coast", [paintCell(8, 4, { size: 3 })], token);

  const desk = await Desk.open(stage);
  await desk.choose("History");
  await entry(desk, "Placed rock").click();
  await desk.choose("Revert all by careless since…");
  await desk.expectOverlay(true, [8, 4], [9, 5]);
  await desk.expectOverlay(false, [1, 8], [15, 11]);
  await desk.choose("Revert 2 steps");
  await desk.expectEdits(paintCell(1, 9), paintCell(12, 9));

  await field(desk.page, "Since").fill("2001-02-03T04:05:06");
  await desk.expectOverlay(true, [1, 9], [2, 10]);
  await desk.choose("Revert 1 step");
  await desk.expectEdits({ erase: { cell: { x: 1, y: 9 } } });
});

browserTest("Even a viewer can ask who last changed a spot", async (stage) => {
  await createTwins(stage);
  await sendRun(stage, "forest", forest, await stage.server.member("planter", "bot"));
  await stage.server.send("coast", [paintCell(3, 3)], await stage.server.member("painter"));
  const desk = await Desk.open(stage, { token: await stage.server.member("reader", "viewer") });
  const card = panel(desk.page, "Last changed");
  await desk.choose("History");
  await desk.choose("Who changed this?");

  await desk.click([3, 3]);
  await shows(card.locator("bdi"), ["painter"]);
  await desk.click([6, 3]);
  await shows(card.locator("bdi"), ["planter"]);
  await desk.click(cell(10, 3));
  await shows(card.locator("h3"), ["tree", "ground"]);
  await card.getByText("Unchanged as far back").waitFor();
  await card.getByText("forest").click();
  await desk.expectOverlay(true, [4, 3], [5, 4]);
  assert.equal(await button(desk.page, "Revert").count(), 0);
});

browserTest("A version is named, viewed, restored, forked and deleted", async (stage) => {
  const name = "first draft #1/2 & 100%+";
  await createTwins(stage, forest);
  const desk = await Desk.open(stage);
  const { page } = desk;
  await desk.choose("Versions");
  await desk.choose("Name this version");
  await answer(page, "Save version", { Name: name });
  const link = panel(page, "Versions").getByRole("link", { name });
  await link.waitFor();
  const then = await desk.picture("#map", [0, 0], [16, 12]);
  await stage.server.send("coast", [paintCell(8, 8, { size: 4 })]);
  await desk.choose("Name this version");
  await answer(page, "Save version", { Name: name });
  await complains(page, /already/);
  await answer(page, "Save version", { Name: "later" });

  await link.click();
  const banner = panel(page, "Version in view");
  await banner.getByText(name).waitFor();
  await page.waitForURL(/\?version=.*#at=/);
  await page.reload();
  await page.locator("#map[aria-busy=false]").waitFor();
  const viewer = await Desk.open(stage, { version: name });
  await eventually(async () =>
    assert.equal((await viewer.picture("#map", [0, 0], [16, 12])).differences(then), 0),
  );
  assert.equal(await page.getByRole("toolbar").count(), 0);

  await button(banner, "Restore").click();
  await answer(page, "Restore");
  await page.getByRole("toolbar").waitFor();
  await desk.expectTwin();
  await desk.choose("Versions");
  await chooseFromMenu(page, "Actions for later", "Restore");
  await answer(page, "Restore");
  await desk.expectEdits(paintCell(8, 8, { size: 4 }));
  await desk.expectUndo();

  await chooseFromMenu(page, `Actions for ${name}`, "Delete");
  await answer(page, "Delete");
  await shows(panel(page, "Versions").locator(".entry-title"), ["later"]);
  await viewer.page.getByText("This version is not here").waitFor();

  await chooseFromMenu(page, "Actions for later", "Fork");
  await answer(page, "Fork", { Name: "bay" });
  await page.waitForURL(/maps\/bay/);
  assert.deepEqual(await stage.server.masks("bay", "grass", "--rect", "8,8,1,1"), ["F"]);
});
