import assert from "node:assert/strict";
import { join } from "node:path";
import { button, field, panel } from "../support/controls.ts";
import { cell, Desk, type Spot, tilePixels } from "../support/desk.ts";
import { dropPaths } from "../support/files.ts";
import { drawPng } from "../support/picture.ts";
import { canvasOf, openRig } from "../support/rig.ts";
import { browserTest, eventually, type Stage } from "../support/stage.ts";
import { flips, writeFiles } from "../support/village.ts";

/** A red hexagon and a blue one, each with a white stripe that shows how it is turned. */
const hexagons = drawPng(64, 32, (x, y) => {
  if (Math.abs((x % 32) - 15.5) / 2 + Math.abs(y - 15.5) > 16) return [0, 0, 0, 0];
  if (x % 32 < 6) return [255, 255, 255, 255];
  return x < 32 ? [200, 80, 60, 255] : [60, 120, 220, 255];
});

function hexagonalMap(options: object, image = "hexagons.png"): Buffer {
  const size = { width: 12, height: 10 };
  const tile = { tilewidth: 32, tileheight: 32 };
  const data = (tileAt: (index: number) => number) =>
    Array.from({ length: 120 }, (_, index) => tileAt(index));
  const object = { id: 1, gid: 2 + flips.diagonal, x: 40, y: 200, width: 32, height: 64, opacity: 0.5 };
  const layers = [
    { type: "tilelayer", name: "ground", ...size, data: data(() => 1) },
    {
      type: "tilelayer",
      name: "shade",
      ...size,
      mode: "multiply",
      data: data((index) => (index % 7 ? 0 : 2)),
    },
    { type: "objectgroup", name: "things", objects: [object] },
  ];
  const tilesets = [
    {
      firstgid: 1,
      name: "hexagons",
      ...tile,
      tilecount: 2,
      columns: 2,
      image,
      imagewidth: 64,
      imageheight: 32,
    },
  ];
  const shape = { orientation: "hexagonal", hexsidelength: 16, staggeraxis: "y", staggerindex: "odd" };
  return Buffer.from(
    JSON.stringify({ type: "map", ...shape, ...size, ...tile, tilesets, layers, ...options }),
  );
}

async function importMap(stage: Stage, name: string, options: object = {}) {
  const folder = await writeFiles(stage, { "map.tmj": hexagonalMap(options), "hexagons.png": hexagons });
  await stage.server.cotile(["import", name, join(folder, "map.tmj")]);
}

async function openTwins(stage: Stage): Promise<Desk> {
  for (const name of ["coast", "twin"]) await importMap(stage, name);
  const desk = await Desk.open(stage, { at: [6, 4] });
  desk.view.centre = [6, 3];
  return desk;
}

/** The desk counts in squares of a tile's size. Rows are three quarters of that apart, and the odd ones shifted. */
function hexagon(x: number, y: number): Spot {
  return [x + 0.5 + (y % 2) / 2, 0.75 * y + 0.5];
}

browserTest(
  "Staggered maps, blend modes, and faded or diagonally flipped objects are drawn as the command does",
  async (stage) => {
    const shapes = {
      hexagons: {},
      diamonds: { orientation: "staggered", staggeraxis: "x", staggerindex: "even" },
    };
    for (const [name, options] of Object.entries(shapes)) {
      await importMap(stage, name, options);
      const page = await openRig(stage, name);
      await page.evaluate(() => rig.lookFrom(-200, -100));
      const rendered = await stage.server.render(name, "--view=-200,-100,640,480");
      assert.equal((await canvasOf(page)).differences(rendered, 2), 0, name);
    }
  },
);

browserTest("On a hexagonal map, tiles and objects land on the hexagon under the pointer", async (stage) => {
  const desk = await openTwins(stage);
  assert.equal(await panel(desk.page, "Terrains").count(), 0);
  assert.equal(await button(desk.page, "Brush").count(), 0);

  await desk.keys("g");
  await desk.click(hexagon(4, 3), "right");
  await desk.expectPointerOn(4, 3);
  await desk.expectEdits({ stamp: { layer: "ground", cell: { x: 4, y: 3 }, width: 1, tiles: [0] } });

  // These two touch on a hexagonal map, and not on a square one.
  await desk.click(hexagon(5, 4), "right");
  await desk.keys("f");
  await desk.click(hexagon(4, 3));
  await desk.expectEdits({ stamp: { layer: "ground", cell: { x: 4, y: 3 }, tiles: [1] } });

  await desk.keys("Shift+O");
  const [x, y] = hexagon(7, 5);
  await desk.click([x + 0.2, y - 0.1]);
  await desk.expectObjects(
    (object) => [object.x, object.y],
    [
      [40, 136],
      [7.5 * tilePixels, 5 * 24],
    ],
  );
});

browserTest("On a hexagonal map, stamps, outlines and pastes keep their shape", async (stage) => {
  const desk = await openTwins(stage);
  const blue = (x: number, y: number, flip = 0) => ({
    stamp: { layer: "ground", cell: { x, y }, tiles: [2 + flip] },
  });
  const expectOverlay = (shows: boolean, [x, y]: Spot) =>
    desk.expectOverlay(shows, [x - 0.1, y - 0.1], [x + 0.1, y + 0.1]);
  const zigzag = [blue(1, 4), blue(1, 5), blue(1, 6)];
  for (const map of ["coast", "twin"]) await stage.server.send(map, zigzag);
  await desk.expectColour(1, 4.5, [60, 120, 220, 255]); // The middle of hexagon 1,6.

  await desk.keys("g");
  await desk.holding("Alt", () => desk.drag([hexagon(1, 4), hexagon(1, 6)]));
  await desk.click(hexagon(8, 6));
  await desk.expectEdits(blue(8, 5), blue(9, 6), blue(8, 7));
  await desk.keys("x");
  await desk.click(hexagon(4, 6));
  await desk.expectEdits(...[5, 6, 7].map((y) => blue(4, y, flips.x)));

  await desk.choose("History");
  await field(desk.page, "Timeline").getByRole("button").first().click();
  for (const y of [5, 6, 7]) await expectOverlay(true, hexagon(4, y));
  for (const y of [5, 6, 7]) for (const x of [3, 5]) await expectOverlay(false, hexagon(x, y));

  // The pointer asks for row 2, which is not shifted as row 5 is.
  await desk.keys("Escape", "r");
  await desk.drag([hexagon(1, 5), hexagon(2, 6)]);
  await desk.keys("Control+c", "Control+v");
  await desk.click([6.7, 2.2]);
  await stage.server.cotile(["copy", "twin", "--rect", "1,5,2,2", "--to", "6,1"]);
  await desk.expectTwin();
  await desk.expectObjects(
    ({ x, y }) => [x, y],
    [
      [40, 136],
      [200, 40],
    ],
  );

  // The object is half faded, and its diagonal flip puts the white stripe on top.
  await desk.keys("Escape", "s");
  await desk.click([56 / tilePixels, 168 / tilePixels]);
  await desk.keys("Control+c", "Control+v");
  await desk.hover(hexagon(9, 4));
  await eventually(async () => {
    const { rgba } = await desk.picture(".overlay", [7, 1], [12, 7]);
    const alpha = rgba.findIndex(
      (byte, index) => index % 4 === 3 && byte === 0.8 * 0.5 * 255 && rgba[index - 1] !== 0,
    );
    assert.deepEqual([...rgba.subarray(alpha - 3, alpha)], [255, 255, 255]);
  });
});

browserTest("A paste or a turn that would change the shape of staggered tiles is refused", async (stage) => {
  const { server } = stage;
  const copy = (map: string, rect: string, to: string) =>
    server.cotile(["copy", map, "--rect", rect, "--to", to]);
  await importMap(stage, "coast", { orientation: "staggered" });
  await importMap(stage, "columns", { staggeraxis: "x" });
  await assert.rejects(copy("coast", "1,1,2,2", "6,2"), /change shape at 6,2\. Move it by one row/);
  await assert.rejects(copy("columns", "1,1,2,2", "6,1"), /Move it by one column/);
  await copy("coast", "1,1,2,1", "6,2");
  await copy("columns", "1,1,2,2", "7,2");

  const desk = await Desk.open(stage, { at: [6, 4] });
  const turn = desk.page.getByRole("button", { name: /^Turn the stamp right/ });
  await desk.keys("g");
  await eventually(async () => assert.ok(await turn.isEnabled()));
  await desk.holding("Alt", () => desk.drag([cell(4, 3), cell(6, 4)]));
  await eventually(async () => assert.ok(await turn.isDisabled()));
});

browserTest("A map dropped with its BMP image is imported", async (stage) => {
  const header = Buffer.alloc(54);
  header.write("BM");
  const pixels = Buffer.alloc(64 * 32 * 3, 200);
  const fields = { 2: 54 + pixels.length, 10: 54, 14: 40, 18: 64, 22: 32, 26: 0x18_0001 };
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset));
  const files = { "hive.tmj": hexagonalMap({}, "grey.bmp"), "grey.bmp": Buffer.concat([header, pixels]) };
  const folder = await writeFiles(stage, files);
  const page = await stage.open("/");
  await dropPaths(page, ...Object.keys(files).map((name) => join(folder, name)));
  await button(page.getByRole("dialog"), "Import").click();
  await page.waitForURL(/maps\/hive/);
  assert.deepEqual((await stage.server.render("hive")).at(48, 16), [200, 200, 200, 255]);
});
