// Adding tilesets, the tools for plain tiles, and what a tile can have.

import assert from "node:assert/strict";
import { answer, button, complains, dialog, field, panel } from "../support/controls.ts";
import { cell, Desk } from "../support/desk.ts";
import { drop, plainTiles, tileColour } from "../support/files.ts";
import type { Rgba } from "../support/picture.ts";
import { browserTest, eventually, type Stage } from "../support/stage.ts";

const clear: Rgba = [0, 0, 0, 0];

async function openBlank(stage: Stage, size = "16x12"): Promise<Desk> {
  await stage.server.cotile(["create", "coast", "--size", size]);
  return Desk.open(stage, { at: [8, 6] });
}

async function openWithTiles(stage: Stage, size?: string): Promise<Desk> {
  const desk = await openBlank(stage, size);
  await drop(desk.page.locator("#map"), { "bricks.png": plainTiles(4, 2) });
  await answer(desk.page, "Use as a tileset instead");
  await dialog(desk.page)
    .getByText(/hold 4.×.2 tiles/)
    .waitFor();
  await answer(desk.page, "Add tileset");
  await dialog(desk.page).waitFor({ state: "detached" });
  return desk;
}

/** Drags over the first row of a palette of four columns. */
async function takeTiles({ page }: Desk, from: number, to = from) {
  const palette = field(page, "Tiles of bricks");
  await palette.scrollIntoViewIfNeeded();
  const box = await palette.boundingBox();
  assert.ok(box);
  const point = (column: number) => page.mouse.move(box.x + ((column + 0.5) * box.width) / 4, box.y + 10);
  await point(from);
  await page.mouse.down();
  await point(to);
  await page.mouse.up();
}

/** For each cell of a row, as the server draws it: its tile's column, or a dot. */
async function rowOf({ server }: Stage, y: number, left = 0): Promise<string> {
  const picture = await server.render("coast", "--view", `${left * 32},${y * 32},512,32`);
  const reds = Array.from({ length: 16 }, (_, x) => picture.at(x * 32 + 16, 16)[0]);
  return reds.map((red) => (red ? (red - 40) / 50 : ".")).join("");
}

function expectRow(stage: Stage, y: number, expected: string, left = 0) {
  return eventually(async () => assert.equal(await rowOf(stage, y, left), expected));
}

browserTest("Rectangle, line, fill and capture work with the tiles in hand", async (stage) => {
  const desk = await openWithTiles(stage);
  await desk.keys("p");
  await takeTiles(desk, 1, 2);
  await desk.drag([cell(1, 1), cell(5, 2)]);
  await expectRow(stage, 2, ".12121..........");

  await takeTiles(desk, 3);
  await desk.keys("m");
  await desk.click(cell(0, 5));
  await desk.holding("Shift", () => desk.click(cell(15, 5)));
  await expectRow(stage, 5, "3333333333333333");
  await takeTiles(desk, 0);
  await desk.keys("f");
  await desk.click(cell(9, 0));
  await expectRow(stage, 2, "0121210000000000");
  await expectRow(stage, 6, "................");
  await desk.keys("Control+z");
  await expectRow(stage, 2, ".12121..........");

  await desk.keys("m");
  await desk.holding("Alt", () => desk.drag([cell(4, 2), cell(6, 2)]));
  await desk.click(cell(10, 5));
  await expectRow(stage, 5, "3333333332133333");

  await takeTiles(desk, 0, 2);
  await desk.keys("p", "d");
  await desk.drag([cell(0, 7), cell(15, 10)]);
  await eventually(async () => {
    const rows = await Promise.all([7, 8, 9, 10].map((y) => rowOf(stage, y)));
    assert.deepEqual([...new Set(rows.join(""))].sort(), ["0", "1", "2"]);
    assert.equal(new Set(rows).size, 4);
  });
});

browserTest("A fill of tiles goes on beyond what is loaded", async (stage) => {
  const desk = await openWithTiles(stage, "400x12");
  await takeTiles(desk, 2);
  await desk.keys("f");
  await desk.click(cell(3, 3));
  await expectRow(stage, 11, "2222222222222222", 384);
});

browserTest("A palette tile is placed as an object", async (stage) => {
  const desk = await openWithTiles(stage);
  await desk.choose("Place the tile as an object");
  await takeTiles(desk, 2);
  await desk.click(cell(3, 3));
  await desk.expectObjects(({ x, tile }) => [x, tile], [[96, 3]]);
  await desk.expectColour(3, 3, tileColour(2, 0));
});

browserTest(
  "A tile gets collision shapes, which show on the map, and an animation, which plays",
  async (stage) => {
    const desk = await openWithTiles(stage);
    const { page } = desk;
    await takeTiles(desk, 1);
    await desk.click(cell(3, 3));
    await desk.keys("x");
    await desk.click(cell(6, 3));
    await desk.choose("Collision, animation and properties");
    await desk.choose("Draw a collision rectangle");
    const shapes = field(page, "Collision shapes").and(page.locator("svg"));
    await shapes.scrollIntoViewIfNeeded();
    const box = await shapes.boundingBox();
    assert.ok(box);
    await page.mouse.move(box.x + 1, box.y + 1);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width / 4, box.y + box.height - 1);
    await page.mouse.up();
    assert.equal(await shapes.locator("path").getAttribute("d"), "M0,0H8V32H0Z");

    await desk.keys("k");
    await desk.expectOverlay(true, [3.1, 3.4], [3.2, 3.6]);
    await desk.expectOverlay(false, [3.5, 3.4], [6.5, 3.6]);
    await desk.expectOverlay(true, [6.8, 3.4], [6.9, 3.6]);

    await button(page, "Animation").click();
    await desk.choose("Add frame");
    await field(page, "Tile of frame 1").waitFor();
    await desk.choose("Add frame");
    await desk.expectColour(3, 3, tileColour(2, 0));
    await desk.expectColour(3, 3, tileColour(1, 0));
    await desk.enter("Tile of frame 1", "3");
    await desk.expectColour(3, 3, tileColour(3, 0));
    await button(page, "Animation").click();
    // Standing still, it shows its first frame.
    await desk.expectColour(3, 3, tileColour(3, 0));
  },
);

browserTest("A .tsx with its image, and several images, are dropped as tilesets", async (stage) => {
  const desk = await openBlank(stage);
  const { page } = desk;
  const tsx = `<tileset name="bricks" tilewidth="32" tileheight="32" tilecount="8" columns="4">
    <image source="../art/bricks.png" width="128" height="64"/>
    <tile id="0"><properties><property name="slow" type="bool" value="true"/></properties></tile></tileset>`;
  await drop(page.locator("#map"), { "bricks.tsx": tsx });
  await complains(page, /bricks\.png/);
  const files = { "bricks.tsx": tsx, "bricks.png": plainTiles(4, 2) };
  await drop(page.locator("#map"), files);
  await answer(page, "Add tileset");
  await desk.choose("Collision, animation and properties");
  assert.ok(await field(panel(page, "Tile"), "Value of slow").isChecked());

  await drop(page.locator("#map"), { "10.png": plainTiles(1, 1, 200), "9.png": plainTiles(1, 1, 100) });
  await answer(page, "Add tileset", { Name: "props" });
  await field(page, "Tiles of props").waitFor();
  await desk.keys("m");
  await desk.click(cell(2, 2));
  await desk.expectColour(2, 2, tileColour(0, 0, 100));
  await desk.expectColour(3, 2, clear);

  const home = await stage.open("/");
  await drop(home.getByRole("heading", { name: "Maps" }), files);
  await answer(home, "Import");
  await complains(home, "a tileset, but no map");
});
