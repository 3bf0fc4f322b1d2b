import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cell, createTwins, Desk } from "../support/desk.ts";
import { drawPng } from "../support/picture.ts";
import { browserTest, eventually } from "../support/stage.ts";

const rock = (id: number, x: number, y: number, more: object = {}) => ({
  place: { id, sprite: "rock", x, y, width: 32, height: 32, ...more },
});
const moved = (id: number, x: number, y: number) => ({ changeObject: { id, x, y } });
const removed = (id: number) => ({ removeObject: { id } });
const rect = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });
const threeRocks = [rock(1, 64, 64), rock(2, 160, 64), rock(3, 320, 256)];

browserTest("A chosen sprite is placed where its ghost was, snapped or free", async (stage) => {
  await createTwins(stage);
  const image = join(stage.folder, "hut.png");
  await writeFile(
    image,
    drawPng(64, 40, () => [200, 40, 40, 255]),
  );
  for (const map of ["coast", "twin"])
    await stage.server.cotile(["sprite", "add", map, "hut", "--image", image]);
  const desk = await Desk.open(stage);
  await desk.choose("hut");
  await desk.hover([4.2, 4.3]);
  await desk.expectOverlay(true, [3.05, 3.8], [3.15, 3.9]);
  await desk.expectOverlay(false, [5.05, 3], [6, 6]);
  await desk.click([4.2, 4.3]);
  await desk.click([-3, 4]);
  await desk.holding("Control", () => desk.click([10.25, 8.5]));
  await desk.expectEdits(
    { place: { sprite: "hut", x: 96, y: 120 } },
    { place: { sprite: "hut", x: 296, y: 252 } },
  );

  await desk.click([4, 4.5], "right");
  await desk.expectObjects(({ x }) => x, [296]);
  assert.deepEqual(await desk.toasts(), []);
});

browserTest("Scenery moves by a drag or a held arrow, each one step of undo", async (stage) => {
  await createTwins(stage, threeRocks);
  const desk = await Desk.open(stage);
  await desk.keys("s");
  await desk.click(cell(2, 2));
  await desk.holding("Shift", () => desk.click(cell(5, 2)));
  await desk.drag([cell(2, 2), cell(3, 4), [4.7, 5.4]]);
  await desk.expectEdits(moved(1, 128, 160), moved(2, 224, 160));
  await desk.expectUndo();

  for (let repeat = 0; repeat < 5; repeat++) await desk.page.keyboard.down("ArrowRight");
  await desk.page.keyboard.up("ArrowRight");
  await desk.expectEdits(moved(1, 69, 64), moved(2, 165, 64));
  await desk.keys("Shift+ArrowDown");
  await desk.expectEdits(moved(1, 69, 96), moved(2, 165, 96));
  await desk.expectUndo();
  await desk.expectUndo();

  await desk.drag([cell(10, 8), cell(19, 8)]);
  await desk.hold([cell(2, 2), cell(2, 9)]);
  await desk.keys("Escape");
  await desk.page.mouse.up();
  await desk.expectEdits(moved(3, 480, 256));
  assert.deepEqual(await desk.toasts(), []);
});

browserTest("What a marquee catches can be flipped, duplicated and deleted", async (stage) => {
  await createTwins(stage, threeRocks);
  const desk = await Desk.open(stage);
  await desk.keys("s");
  await desk.drag([cell(0, 0), cell(7, 4)]);
  await desk.keys("x", "Control+d", "y");
  const flips = { flipX: true, flipY: true };
  await desk.expectEdits(
    ...[1, 2].map((id) => ({ changeObject: { id, flipX: true } })),
    rock(4, 96, 96, flips),
    rock(5, 192, 96, flips),
  );
  await desk.keys("Delete");
  await desk.expectEdits(removed(4), removed(5));
  await desk.expectUndo();
});

browserTest("A shape is drawn by dragging, outlined, and given a name and properties", async (stage) => {
  await createTwins(stage);
  const desk = await Desk.open(stage);
  await desk.choose("Place a rectangle");
  await desk.drag([cell(1.6, 1.6), cell(5.4, 4.4)]);
  await desk.keys("Escape", "Escape");
  await desk.hover(cell(12, 9));
  await desk.expectOverlay(true, [5.8, 3], [6.2, 4]);

  await desk.click(cell(3, 3));
  await desk.page.getByLabel("Object name").pressSequentially("<b>exit</b>");
  await desk.choose("Add property");
  await desk.page.getByRole("dialog").getByLabel("Name").fill("leads to");
  await desk.keys("Enter");
  await desk.page.getByLabel("Value of leads to").fill("cellar");
  await desk.keys("Enter");
  await desk.page.getByLabel("Name of leads to").fill("target");
  await desk.keys("Enter");
  await desk.expectObjects(
    ({ x, y, width, height, name, properties }) => ({ x, y, width, height, name, properties }),
    [{ ...rect(64, 64, 128, 96), name: "<b>exit</b>", properties: { target: "cellar" } }],
  );
});

browserTest("An area is cut and pasted with its scenery, each in one gesture", async (stage) => {
  const islet = (x: number, y: number) => [
    { paint: { terrain: "sand", rect: rect(x, y, 4, 2) } },
    { paint: { terrain: "stone", corner: { x: x + 1, y: y + 1 } } },
  ];
  await createTwins(stage, [...islet(1, 1), rock(1, 70, 40, { name: "marker" }), rock(2, 400, 32)]);
  const desk = await Desk.open(stage);
  await desk.keys("r");
  await desk.drag([cell(1, 1), cell(4, 2)]);
  await desk.keys("Control+x");
  await desk.expectEdits({ erase: { rect: rect(1, 1, 4, 2) } }, removed(1));

  await desk.keys("Control+v");
  await desk.hover([10, 8]);
  await desk.expectOverlay(true, [8.2, 7.2], [8.8, 7.8]);
  await desk.click([10, 8]);
  await desk.expectEdits(...islet(8, 7), rock(3, 294, 232));
  const [pasted] = await desk.objects();
  assert.equal(pasted?.name, "marker");
  assert.equal(pasted.id, "1");

  await desk.expectUndo();
  await desk.expectUndo();
});

browserTest("A paste on another map goes by names, and says what is missing", async (stage) => {
  const grass = (x: number, y: number) => ({ paint: { terrain: "grass", rect: rect(x, y, 2, 2) } });
  await createTwins(stage);
  await stage.server.cotile(["create", "source", "--size", "16x12"]);
  await stage.server.send("source", [
    { changeTerrain: { terrain: "grass", name: "moss" } },
    { changeTerrain: { terrain: "dirt", name: "grass" } },
    grass(2, 2),
    { paint: { terrain: "moss", corner: { x: 5, y: 3 } } },
    rock(1, 64, 64),
  ]);
  const desk = await Desk.open(stage, { map: "source" });
  await desk.keys("r");
  await desk.drag([cell(2, 2), cell(5, 3)]);
  await desk.keys("Control+c");
  await eventually(async () =>
    assert.match(await desk.page.evaluate(() => JSON.stringify(localStorage)), /fragment/),
  );

  await desk.visit("coast");
  await desk.keys("Control+v");
  await desk.click([10, 8]);
  await desk.expectToast(/"moss"/);
  await desk.expectEdits(grass(8, 7), rock(1, 256, 224));
});
