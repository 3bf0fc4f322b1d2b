// The home page's projects, and their library.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  answer,
  button,
  chooseFromMenu,
  complains,
  dialog,
  field,
  heading,
  panel,
  saveStateIs,
  shows,
} from "../support/controls.ts";
import { Desk } from "../support/desk.ts";
import { drop, plainTiles, tileColour } from "../support/files.ts";
import { browserTest, eventually, type Stage } from "../support/stage.ts";

/** Two maps, each with the second tile of the second row at 2,2. */
async function createGame({ server, folder }: Stage) {
  await writeFile(join(folder, "bricks.png"), plainTiles(2, 2));
  await server.cotile(["project", "create", "game", "--empty"]);
  await server.cotile(["tileset", "add", "game/", "bricks", "--image", join(folder, "bricks.png")]);
  for (const map of ["game/town", "game/caves/löwe 1"]) {
    await server.cotile(["create", map, "--size", "16x12"]);
    await server.cotile(["stamp", map, "--tileset", "bricks", "--tile", "3", "--cell", "2,2"]);
  }
}

browserTest("The home page shows projects, folders and activity, and follows changes", async (stage) => {
  const page = await stage.open("/");
  await button(page, "New project").click();
  await answer(page, "Create", { Name: "game", "Tile size in pixels": "16" });
  await button(page, "New map in game/").click();
  await field(dialog(page), "Fill with").selectOption("sand");
  await answer(page, "Create", { Name: "caves/löwe 1" });
  await saveStateIs(page, "Saved");
  assert.equal((await stage.server.render("game/caves/löwe 1")).width, 64 * 16);

  await page.getByRole("link", { name: "Maps" }).click();
  const game = panel(page, "game/");
  await shows(game.locator("details :is(summary, h2)"), ["caves", "löwe 1"]);
  await stage.server.cotile(["create", "game/town", "--size", "8x8"]);
  await stage.server.send(
    "game/town",
    [{ paint: { terrain: "grass", cell: {} } }],
    await stage.server.member("ann"),
  );
  await shows(game.locator("li h2"), ["town", "löwe 1"]);
  await page.getByRole("link", { name: /Painted.*game\/town.*ann/ }).waitFor();

  await chooseFromMenu(page, "Actions for island", "Move to a project");
  await field(dialog(page), "Project").selectOption("game");
  await answer(page, "Move");
  await dialog(page).waitFor({ state: "detached" });
  await field(page, "Search maps").fill("ISL");
  await shows(game.locator("li h2"), ["island"]);
  await game.getByRole("link", { name: /island/ }).click();
  await panel(page, "Maps").getByRole("link", { name: "town" }).click();
  await heading(page, "game/town");
});

browserTest("New art dropped on an entry shows in every map, and can be undone", async (stage) => {
  await createGame(stage);
  const desks = [
    await Desk.open(stage, { map: "game/town" }),
    await Desk.open(stage, { map: "game/caves/löwe 1" }),
  ];
  const page = await stage.open("/");
  await page.getByRole("link", { name: "Library" }).click();
  const bricks = page.getByRole("listitem", { name: "bricks" });
  await bricks.getByRole("button", { name: /^In \d+ map/ }).click();
  await shows(page.getByRole("menuitem"), ["game/caves/löwe 1", "game/town"]);
  await page.keyboard.press("Escape");

  await drop(bricks, { "narrow.png": plainTiles(1, 2) });
  await answer(page, "Change tileset");
  await complains(page, /lose its tile 3, which is shown in the map "game\//);
  await drop(bricks, { "wider.png": plainTiles(3, 2, 200) });
  await dialog(page)
    .getByText(/hold 3.×.2 tiles/)
    .waitFor();
  await answer(page, "Change tileset");
  for (const desk of desks) await desk.expectColour(2, 2, tileColour(1, 1, 200));
  await dialog(page).waitFor({ state: "detached" });
  await page.keyboard.press("Control+z");
  for (const desk of desks) await desk.expectColour(2, 2, tileColour(1, 1));

  await chooseFromMenu(page, "Actions for bricks", "Remove");
  await answer(page, "Remove");
  await complains(page, /in use in the map "game\//);
  await answer(page, "Cancel");
  await chooseFromMenu(page, "Actions for bricks", "Rename");
  await answer(page, "Rename", { Name: "walls" });
  for (const desk of desks) await field(desk.page, "Tiles of walls").waitFor();

  await drop(panel(page, "Sprites"), { "crate.png": plainTiles(1, 1) });
  await answer(page, "Add sprite");
  for (const desk of desks) await button(desk.page, "crate").waitFor();
  await chooseFromMenu(page, "Actions for crate", "Remove");
  await answer(page, "Remove");
  for (const desk of desks) await button(desk.page, "crate").waitFor({ state: "detached" });
});

browserTest("An invitation to a project opens all of its maps, and no other", async (stage) => {
  await createGame(stage);
  const page = await stage.open("/");
  await chooseFromMenu(page, "Actions for game/", "Invite people");
  await eventually(async () => assert.equal(await field(dialog(page), "Maps").inputValue(), "Only game/"));
  await answer(page, "Create link");
  const link = new URL(await field(page, "Invitation link").inputValue());

  const guest = await stage.open(`/${link.hash}`, { token: null });
  await field(guest, "Your name").fill("ann");
  await button(guest, "Join").click();
  await shows(guest.locator("li h2"), ["town", "löwe 1"]);
  await button(guest, "New map in game/").click();
  await answer(guest, "Create", { Name: "harbour" });
  await heading(guest, "game/harbour");
});
