// Cell terrains, the scatter brush and prefabs.

import assert from "node:assert/strict";
import { answer, button, field, panel, saveStateIs } from "../support/controls.ts";
import { cell, createTwins, Desk, paintCell } from "../support/desk.ts";
import { browserTest, eventually, type Stage } from "../support/stage.ts";

const wall = "stone-wall";

async function expectPageLikeServer(stage: Stage, desk: Desk) {
  await eventually(async () => {
    const shown = await desk.picture("#map", [0, 0], [16, 12]);
    assert.equal(shown.differences(await stage.server.render("coast"), 2), 0);
  });
}

browserTest("Every terrain tool works with a cell terrain in hand", async (stage) => {
  await createTwins(stage, [paintCell(4, 4, { size: 3 })]);
  const desk = await Desk.open(stage);
  await desk.choose(wall);
  await desk.drag([cell(2, 4), cell(6, 4)]);
  await desk.expectEdits(paintCell(2, 4, { terrain: wall, to: { x: 6, y: 4 } }));
  await desk.click(cell(4, 4), "right");
  await desk.expectEdits({ erase: { terrain: wall, cell: { x: 4, y: 4 } } });

  await desk.keys("p");
  await desk.drag([cell(9, 2), cell(11, 4)]);
  await desk.expectEdits({ paint: { terrain: wall, rect: { x: 9, y: 2, width: 3, height: 3 } } });
  await desk.choose("wood-fence");
  await desk.keys("f");
  await desk.click([11.9, 4.9]);
  await desk.expectEdits({ paint: { terrain: "wood-fence", fill: { x: 11, y: 4 } } });
  await expectPageLikeServer(stage, desk);

  await desk.keys("i");
  await desk.click(cell(2, 4));
  await desk.page.locator("[aria-current=true]", { hasText: wall }).waitFor();
});

browserTest("Cutting and pasting takes cell terrains along", async (stage) => {
  await createTwins(stage, [paintCell(3, 3, { terrain: wall, size: 3 })]);
  const desk = await Desk.open(stage);
  await desk.keys("r");
  await desk.drag([cell(2, 2), cell(4, 4)]);
  await desk.keys("Control+x", "Control+v");
  await desk.click(cell(9, 6));
  await desk.expectEdits(
    { erase: { terrain: wall, cell: { x: 3, y: 3 }, size: 3 } },
    paintCell(9, 6, { terrain: wall, size: 3 }),
  );
});

browserTest("A scatter looks offline as it will on the server, and is one step of undo", async (stage) => {
  await createTwins(stage, [{ paint: { terrain: "grass", rect: { width: 8, height: 12 } } }]);
  const relay = await stage.relay();
  const desk = await Desk.open(stage, { via: relay.url });
  const { page } = desk;
  await desk.keys("u");
  for (const sprite of ["bush", "flowers"]) await button(panel(page, "Sprites"), sprite).click();
  await desk.enter("Density %", "80");
  await field(panel(page, "Scatter"), "grass").check();

  relay.cut();
  const bare = await desk.picture("#map", [0, 0], [16, 12]);
  await desk.drag([cell(3, 4), cell(12, 7)]);
  await eventually(async () =>
    assert.notEqual(bare.differences(await desk.picture("#map", [0, 0], [16, 12])), 0),
  );
  const predicted = await desk.picture("#map", [0, 0], [16, 12]);
  relay.restore();
  await saveStateIs(page, "Saved");
  const teammate = await Desk.open(stage);
  const objects = await teammate.objects();
  assert.ok(objects.length > 5 && objects.every(({ x }) => x < 8 * 32));
  assert.equal(predicted.differences(await desk.picture("#map", [0, 0], [16, 12])), 0);

  await desk.drag([cell(3, 4), cell(12, 7)], "right");
  await teammate.expectObjects(({ x }) => x, []);
  await desk.keys("Control+z", "Control+z");
  await desk.expectTwin();
});

browserTest("A selection is saved as a prefab, and placed in another map of the project", async (stage) => {
  const { server } = stage;
  await server.cotile(["project", "create", "game"]);
  for (const map of ["game/town", "game/cave"]) await server.cotile(["create", map, "--size", "16x12"]);
  await server.send("game/town", [
    paintCell(3, 3, { terrain: wall }),
    { place: { sprite: "barrel", x: 128, y: 96, name: "cask" } },
  ]);
  const desk = await Desk.open(stage, { map: "game/town" });
  await desk.keys("r");
  await desk.drag([cell(2, 2), cell(4, 4)]);
  await desk.choose("Save as a prefab");
  await answer(desk.page, "Save", { Name: "store" });
  await saveStateIs(desk.page, "Saved");

  await desk.visit("game/cave");
  await desk.choose("store");
  for (const x of [4, 9]) await desk.click(cell(x, 6));
  await desk.expectObjects(
    ({ x, name }) => [x, name],
    [
      [160, "cask"],
      [320, "cask"],
    ],
  );
  assert.deepEqual((await server.cotile(["cells", "game/cave", "--rect", "8,6,2,1"])).trim(), `,${wall}`);
});
