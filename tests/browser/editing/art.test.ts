// Bringing in sheets and sprites.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import {
  answer,
  button,
  chooseFromMenu,
  complains,
  dialog,
  field,
  markup,
  saveStateIs,
  shows,
} from "../support/controls.ts";
import { drop as dropFiles } from "../support/files.ts";
import { drawPng, Picture, type Rgba } from "../support/picture.ts";
import { browserTest, eventually, type Stage } from "../support/stage.ts";

const red: Rgba = [200, 30, 30, 255];
const blue: Rgba = [30, 30, 200, 255];
const clear: Rgba = [0, 0, 0, 0];

// Which mask lies where: a hex digit for each tile, and a string for each row.
const strip = ["0123456789ABCDEF"];
const grid = ["0123", "4567", "89AB", "CDEF"];
const dualGrid = ["4ADC", "9EF7", "23B5", "0861"];
const warcraft = ["F84C", "2A6E", "195D", "3B7F"];

/** Each tile is red in the quarters that its mask names. */
function sheet(rows: string[], { tile = 32, margin = 0, spacing = 0, ground = clear } = {}): Buffer {
  const pitch = tile + spacing;
  const length = (tiles: number) => 2 * margin + tiles * pitch - spacing;
  return drawPng(length(rows[0]?.length ?? 0), length(rows.length), (left, top) => {
    const [x, y] = [left - margin, top - margin];
    const digit = rows[Math.floor(y / pitch)]?.[Math.floor(x / pitch)];
    if (!digit || x % pitch >= tile || y % pitch >= tile) return clear;
    const corner = (x % pitch < tile / 2 ? 0 : 1) + (y % pitch < tile / 2 ? 0 : 2);
    return Number.parseInt(digit, 16) & (1 << corner) ? red : ground;
  });
}

async function openNewMap(stage: Stage): Promise<Page> {
  await stage.server.cotile(["create", "coast", "--size", "8x8"]);
  const page = await stage.open("/maps/coast");
  await saveStateIs(page, "Saved");
  return page;
}

function drop(page: Page, name: string, bytes: Buffer): Promise<void> {
  return dropFiles(page.locator("footer").first(), { [name]: bytes });
}

async function pick(page: Page, buffer: Buffer, ask: () => Promise<void>): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ask()]);
  await chooser.setFiles({ name: "picked.png", mimeType: "image/png", buffer });
}

function layoutIs(page: Page, layout: string): Promise<void> {
  return shows(dialog(page).getByLabel("Layout").locator("option:checked"), [layout]);
}

/** The mask that each of the previewed cases shows, read from its pixels. */
async function previewedCases(page: Page): Promise<string> {
  const cases = field(page, "The 16 cases").locator("canvas");
  const masks = await cases.evaluateAll((canvases: HTMLCanvasElement[]) =>
    canvases.map((canvas) => {
      let mask = 0;
      for (const corner of [0, 1, 2, 3]) {
        const [x, y] = [corner & 1 ? canvas.width - 1 : 0, corner & 2 ? canvas.height - 1 : 0];
        if (canvas.getContext("2d")?.getImageData(x, y, 1, 1).data[0] === 200) mask |= 1 << corner;
      }
      return mask.toString(16).toUpperCase();
    }),
  );
  return masks.join("");
}

function showsAllCases(page: Page): Promise<void> {
  return eventually(async () => assert.equal(await previewedCases(page), strip[0]));
}

browserTest(
  "A dropped sheet's layout is suggested from its pixels, and all 16 cases are shown",
  async (stage) => {
    const page = await openNewMap(stage);
    const sheets: [string, Buffer][] = [
      ["Strip, 16 × 1", sheet(strip, { ground: blue })],
      ["Grid, 4 × 4", sheet(grid)],
      ["Dual grid, 4 × 4", sheet(dualGrid, { tile: 16, ground: blue })],
      ["Warcraft III", sheet(warcraft, { tile: 64 })],
      ["Warcraft III", sheet(warcraft.map((row) => `${row}FFFF`))],
      ["Strip, 16 × 1", sheet([...strip, ...strip, ...strip, ...strip])],
      ["Dual grid, 4 × 4", sheet([...dualGrid, ...dualGrid])],
    ];
    for (const [layout, png] of sheets) {
      await drop(page, "lava.png", png);
      await layoutIs(page, `${layout} (suggested)`);
      await showsAllCases(page);
      await answer(page, "Cancel");
      await dialog(page).waitFor({ state: "detached" });
    }
  },
);

browserTest(
  "A misfit says why; with its margin and spacing it becomes a terrain to paint with",
  async (stage) => {
    const page = await openNewMap(stage);
    await drop(page, `${markup}.png`, sheet(dualGrid, { margin: 3, spacing: 5 }));
    await dialog(page).getByLabel("Layout").selectOption("Dual grid, 4 × 4");
    await complains(page, "The image is 149x149 pixels");
    assert.ok(await button(dialog(page), "Add terrain").isDisabled());

    await field(page, "Margin").fill("3");
    await field(page, "Spacing").fill("5");
    await layoutIs(page, "Dual grid, 4 × 4 (suggested)");
    await showsAllCases(page);
    await dialog(page).getByLabel("Layout").selectOption("Grid, 4 × 4");
    await complains(page, "do not look as this layout expects");
    await dialog(page).getByLabel("Layout").selectOption("Dual grid, 4 × 4 (suggested)");
    await answer(page, "Add terrain");

    await page.locator("[aria-current=true]", { hasText: markup }).waitFor();
    await stage.server.cotile(["paint", "coast", "--terrain", markup, "--corner", "1,1"]);
    const picture = await stage.server.render("coast");
    assert.deepEqual([picture.at(16, 16), picture.at(47, 47), picture.at(15, 15)], [red, red, clear]);
  },
);

browserTest("Variants are counted from the image's size, unless their number is typed", async (stage) => {
  const page = await openNewMap(stage);
  await drop(page, "lava.png", sheet([...strip, ...strip, ...strip]));
  await dialog(page).getByText("3 variants of each").waitFor();
  await dialog(page).getByLabel("Layout").selectOption({ index: 0 });
  await field(page, "Variants").fill("2");
  await complains(page, "needs 512x64");
  await field(page, "Variants").fill("");
  await dialog(page).getByText("3 variants of each").waitFor();
});

browserTest("Replacing a terrain's art shows for everyone and leaves the corners alone", async (stage) => {
  const page = await openNewMap(stage);
  await stage.server.cotile(["paint", "coast", "--terrain", "grass", "--cell", "4,4", "--size", "3"]);
  const corners = await stage.server.cotile(["corners", "coast"]);
  const other = await stage.open("/maps/coast");
  await saveStateIs(other, "Saved");

  await pick(page, sheet(grid), () => chooseFromMenu(page, "Actions for grass", "Replace art"));
  await answer(page, "Replace art");
  for (const canvas of [field(other, "Map"), button(other, "grass").locator("canvas")]) {
    await eventually(async () => {
      const picture = new Picture(await canvas.screenshot());
      assert.deepEqual(picture.at(picture.width >> 1, picture.height >> 1), red);
    });
  }
  assert.equal(await stage.server.cotile(["corners", "coast"]), corners);
});

browserTest(
  "A file that is no PNG, a damaged one, a huge one and a plain picture each get a reason",
  async (stage) => {
    const page = await openNewMap(stage);
    await drop(page, "photo.png", Buffer.from("\xff\xd8\xff\xe0 a JPEG that was renamed", "latin1"));
    await complains(page, "“photo.png” is not a PNG image");
    await drop(page, markup, Buffer.alloc(0));
    await complains(page, `“${markup}” is not a PNG image`);
    await drop(page, "cut.png", sheet(grid).subarray(0, 30));
    await complains(page, "“cut.png” is damaged");

    const huge = sheet(grid);
    huge.writeUInt32BE(1_000_000, 16);
    await drop(page, "huge.png", huge);
    await complains(page, "1000000 × 128 pixels");

    await drop(
      page,
      "plain.png",
      drawPng(128, 128, () => blue),
    );
    await complains(page, "do not look as this layout expects");
  },
);

browserTest("A part of a picked image becomes a sprite, ready to place", async (stage) => {
  const page = await openNewMap(stage);
  const image = drawPng(64, 32, (x) => (x < 32 ? red : blue));
  await pick(page, image, () => button(page, "Add sprite").click());
  await field(page, "Left").fill("32");
  await complains(page, "past the image's edge");
  await answer(page, "Add sprite", { Name: markup, Width: "32" });
  await page.getByRole("button", { name: markup, pressed: true }).waitFor();

  await stage.server.cotile(["place", "coast", markup, "--at", "0,0"]);
  const picture = await stage.server.render("coast");
  assert.deepEqual([picture.at(0, 0), picture.at(31, 31), picture.at(32, 0)], [blue, blue, clear]);
});

/** Where a pixel of the dropped image is shown. */
async function spotIn(image: Locator, imageWidth: number, x: number, y: number) {
  const zoom = ((await image.boundingBox())?.width ?? 0) / imageWidth;
  return { position: { x: x * zoom, y: y * zoom } };
}

browserTest("A click picks a block out of a large sheet, whose tiles are then composed", async (stage) => {
  const page = await openNewMap(stage);
  // An RPG Maker block at tile 5,2: a red patch with a blue rim, and the inner corners above it.
  const image = drawPng(320, 192, (left, top) => {
    const [x, y] = [left - 160, top - 64];
    if (x < 0 || x >= 64 || y < 0 || y >= 96 || (x < 32 && y < 32)) return clear;
    const isOut = (along: number, length: number) => along < 8 || along >= length - 8;
    const isRim = y < 32 ? isOut(x - 32, 32) && isOut(y, 32) : isOut(x, 64) || isOut(y - 32, 64);
    return isRim ? blue : red;
  });
  await drop(page, "pond.png", image);
  const picker = field(page, "The image. Click a block to use it.");
  await picker.click(await spotIn(picker, 320, 200, 130));
  await layoutIs(page, "RPG Maker, 2 × 3 (suggested)");
  await answer(page, "Add terrain");

  await page.locator("[aria-current=true]", { hasText: "pond" }).waitFor();
  await stage.server.cotile(["paint", "coast", "--terrain", "pond", "--cell", "1,1"]);
  const picture = await stage.server.render("coast");
  assert.deepEqual([picture.at(48, 48), picture.at(33, 48), picture.at(62, 48)], [red, blue, blue]);
});

browserTest("An opaque sheet is offered as the layer's background", async (stage) => {
  const page = await openNewMap(stage);
  await drop(page, "lava.png", sheet(grid));
  await layoutIs(page, "Grid, 4 × 4 (suggested)");
  assert.equal(await field(page, "Background of ground").count(), 0);
  await answer(page, "Cancel");
  await dialog(page).waitFor({ state: "detached" });

  await drop(page, "lava.png", sheet(grid, { ground: blue }));
  await field(page, "Background of ground").check();
  await answer(page, "Add terrain");
  await eventually(async () => assert.deepEqual((await stage.server.render("coast")).at(5, 5), blue));
});

browserTest("Art in no known layout is marked up, and its missing shapes are shown", async (stage) => {
  const page = await openNewMap(stage);
  await drop(
    page,
    "pipe.png",
    drawPng(64, 32, (x) => (x < 32 ? red : blue)),
  );
  await dialog(page).getByLabel("Layout").selectOption("Mark it up by hand");
  await field(page, "Marks").selectOption("Sides, as for roads");
  await dialog(page).getByText("16 shapes missing").waitFor();
  const image = field(page, "The image to mark up");
  for (const x of [28, 36]) await image.click(await spotIn(image, 64, x, 16));
  await dialog(page).getByText("14 shapes missing").waitFor();
  await field(page, "Marks").selectOption({ index: 0 });
  await dialog(page).getByText("14 shapes missing").waitFor({ state: "hidden" });
  await field(page, "Marks").selectOption("Sides, as for roads");
  await dialog(page).getByText("14 shapes missing").waitFor();
  await answer(page, "Add terrain");

  await page.locator("[aria-current=true]", { hasText: "pipe" }).waitFor();
  await stage.server.cotile(["paint", "coast", "--terrain", "pipe", "--rect", "1,1,2,1"]);
  const picture = await stage.server.render("coast");
  assert.deepEqual([picture.at(48, 48), picture.at(80, 48)], [red, blue]);
});
