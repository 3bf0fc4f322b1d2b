// Takes the docs' screenshots from a real server and browser. tests/docs/make_pictures.py runs it.

import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { answer, button, dialog, field, panel, saveStateIs } from "../browser/support/controls.ts";
import { cell, Desk } from "../browser/support/desk.ts";
import { browserTest, type Stage } from "../browser/support/stage.ts";
import { docsFolder, openGame, runCommands } from "./tutorial.ts";

const viewport = { width: 1280, height: 928 };
const top = { x: 0, y: 0, width: 1280, height: 600 };
const topRight = { ...top, x: 440, width: 840 };

function to(name: string) {
  return { path: join(docsFolder, "images", `${name}.png`), animations: "disabled" } as const;
}

async function openIsland(stage: Stage, member?: string): Promise<Desk> {
  const token = member && (await stage.server.member(member));
  return Desk.open(stage, { map: "island", at: [48, 30], viewport, token });
}

/** Cursors, highlights and thumbnails arrive a moment after the edit that causes them. */
async function settle({ page }: Desk): Promise<void> {
  await saveStateIs(page, "Saved");
  await page.waitForTimeout(1000);
}

/** A sheet of the starter art in the dual-grid layout, which is a small map of that shape. */
async function drawSheet({ server, folder }: Stage): Promise<string> {
  const rows = ["00100", "10111", "01110", "00010", "00100"];
  const corners = [...rows.join("")].map(Number);
  await server.cotile(["create", "sheet", "--size", "4x4"]);
  await server.send("sheet", [{ block: { corner: {}, width: 5, terrains: ["stone"], corners } }]);
  await server.cotile(["render", "sheet", "-o", join(folder, "paving.png")]);
  return join(folder, "paving.png");
}

browserTest("The tutorial", async (stage) => {
  const desk = await openIsland(stage);
  await desk.choose("water");
  await desk.drag([cell(55, 31), cell(58, 31)]);
  await desk.page.mouse.move(0, 0);
  await settle(desk);
  await desk.page.screenshot({ ...to("painting"), clip: top });
  await desk.page.close();

  await runCommands(stage);
  for (const name of ["cove", "cove-forest", "cove-reverted"]) {
    await copyFile(join(stage.folder, `${name}.png`), to(name).path);
  }
  const page = await openGame(stage);
  await page.locator("canvas").screenshot(to("game"));
});

browserTest("The editor", async (stage) => {
  const { server } = stage;
  const [desk, teammate] = [await openIsland(stage), await openIsland(stage, "designer")];
  const { page } = desk;

  await teammate.hover(cell(49, 31));
  await desk.choose("dirt");
  await desk.keys("s");
  await desk.click(cell(56, 26));
  await settle(desk);
  await page.screenshot(to("editor"));
  await desk.keys("Escape", "b");
  await page.mouse.move(0, 0);

  await server.cotile(["version", "create", "island", "first draft"]);
  await teammate.choose("sand");
  await teammate.drag([cell(54, 30), cell(58, 30)]);
  const bushes = [52, 53.5, 55, 56.5].map((x) => ({ place: { sprite: "bush", x: 32 * x, y: 690 } }));
  const bot = await server.member("gardener", "bot");
  await server.send("island", [{ begin: { run: "hedge" } }, ...bushes, { end: {} }], bot);
  await teammate.keys("l");
  await teammate.drag([cell(45, 21), cell(50, 25)]);
  await settle(desk);
  await page.screenshot({ ...to("lock"), clip: topRight });
  await teammate.page.close();

  await desk.choose("History");
  await field(page, "Timeline").getByText("Painted").click();
  await settle(desk);
  await page.screenshot({ ...to("history"), clip: topRight });

  await desk.choose("Versions");
  await desk.choose("Name this version");
  await answer(page, "Save version", { Name: "playtest" });
  await settle(desk);
  await panel(page, "Versions").screenshot(to("versions"));

  await desk.choose("Export");
  await dialog(page).screenshot(to("export"));
  await desk.keys("Escape");

  const sheet = await drawSheet(stage);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), desk.choose("Add terrain")]);
  await chooser.setFiles(sheet);
  await settle(desk);
  await dialog(page).screenshot(to("sheet"));
  await desk.keys("Escape");

  await desk.choose("Share");
  await button(page, "Invite people").click();
  await desk.choose("Create link");
  await settle(desk);
  await dialog(page).screenshot(to("invite"));
});

browserTest("Scattering", async (stage) => {
  await stage.server.cotile(["create", "heath", "--size", "40x30", "--fill", "grass"]);
  await stage.server.send("heath", [
    { paint: { terrain: "dirt", corner: { x: 8, y: 16 }, to: { x: 32, y: 9 }, size: 2 } },
    { paint: { terrain: "wood-fence", cell: { x: 10, y: 18 }, to: { x: 18, y: 18 } } },
  ]);
  const desk = await Desk.open(stage, { map: "heath", at: [20, 15], viewport });
  await desk.keys("u");
  for (const sprite of ["tree", "pine", "bush"]) await button(panel(desk.page, "Sprites"), sprite).click();
  await desk.enter("Weight of tree", "2");
  await desk.enter("Size", "7");
  await desk.enter("Density %", "50");
  await desk.enter("Spacing", "48");
  await field(panel(desk.page, "Scatter"), "grass").check();
  await desk.drag([cell(12, 10), cell(22, 9), cell(26, 14)]);
  await desk.hover(cell(22, 15));
  await settle(desk);
  await desk.page.screenshot({ ...to("scatter"), clip: { ...top, width: 1008 } });
});

browserTest("A project", async (stage) => {
  const { server } = stage;
  const run = (command: string) => server.cotile(command.split(" "));
  await run("project create game");
  await run("rename island game/island");
  await run("enum add game/ Facing north east south west");
  await run(
    "class add game/ Door --color #ff8a80 --field locked:bool --field facing:Facing --field to:object",
  );
  await run("class add game/ Patrol --color #8ab4ff --field speed:float=1.5");
  for (const [name, fill] of [
    ["meadow", "grass"],
    ["caves/hall", "stone"],
    ["caves/pit", "dirt"],
  ]) {
    await run(`create game/${name} --size 12x9 --fill ${fill}`);
    await run(`paint game/${name} --terrain water --cell 4,4 --to 7,3 --size 3 --shape circle`);
  }
  const points = [{}, { x: 160 }, { x: 224, y: 96 }, { x: 64, y: 128 }];
  await server.send("game/island", [
    { place: { id: 901, shape: "POINT", x: 1696, y: 896, name: "landing" } },
    { place: { shape: "POLYLINE", x: 1440, y: 736, points, name: "watch", className: "Patrol" } },
    {
      place: {
        shape: "RECTANGLE",
        x: 1440,
        y: 928,
        name: "gate",
        className: "Door",
        properties: { to: "901" },
      },
    },
  ]);

  const desk = await Desk.open(stage, { map: "game/island", at: [48, 30], viewport });
  const { page } = desk;
  await desk.keys("s");
  await desk.click(cell(45, 29));
  await panel(page, "Selection").getByText("locked").scrollIntoViewIfNeeded();
  await settle(desk);
  await page.screenshot(to("inspector"));

  await page.goto(`${server.url}/maps/game%2F`);
  await desk.choose("Door");
  await settle(desk);
  await page.screenshot(to("library"));
  await page.goto(server.url);
  await page.waitForTimeout(2000);
  await page.screenshot({ ...to("home"), clip: { ...top, height: 720 } });
});

browserTest("Reviewing", async (stage) => {
  const { server } = stage;
  const [mira, jon] = [await server.member("mira"), await server.member("jon")];
  const paint = (terrain: string, x: number, y: number, size: number) => ({
    paint: { terrain, cell: { x, y }, size, shape: "CIRCLE" },
  });
  await server.cotile(["version", "create", "island", "playtest"]);
  await server.cotile(["version", "fork", "island", "playtest", "harbour"]);
  await server.send(
    "island",
    [paint("water", 39, 32, 2), { place: { sprite: "pine", x: 1700, y: 925 } }],
    mira,
  );
  await server.send("harbour", [paint("stone", 39, 32, 2), paint("dirt", 44, 39, 1)], jon);
  await server.cotile(
    ["comment", "add", "island", "--at", "1300,1030", "Can the player walk round this pond?"],
    { token: jon },
  );
  await server.cotile(["comment", "reply", "island", "1", "Yes, on both sides."], { token: mira });

  const desk = await Desk.open(stage, { map: "island", at: [46, 34] });
  const clip = { x: 236, y: 0, width: 1044, height: 768 };
  for (const [name, buttons] of Object.entries({
    comments: ["Comments", "Thread by jon"],
    compare: ["Thread by jon", "Changes", "Compare"],
    merge: ["Merge"],
  })) {
    for (const label of buttons) await desk.choose(label);
    await settle(desk);
    await desk.page.screenshot({ ...to(name), clip });
  }
});

browserTest("A phone", async (stage) => {
  const phone = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
  const desk = await Desk.open(stage, { map: "island", at: [54, 28], ...phone });
  await desk.choose("Paint");
  await settle(desk);
  await desk.page.screenshot(to("phone"));
});
