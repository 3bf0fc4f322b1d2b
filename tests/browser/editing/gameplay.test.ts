// Classes, typed properties, shapes with points, text, drawing order and problems.

import assert from "node:assert/strict";
import { answer, button, chooseFromMenu, dialog, field, markup, panel } from "../support/controls.ts";
import { cell, createTwins, Desk } from "../support/desk.ts";
import { chooseFile, plainTiles, tileColour } from "../support/files.ts";
import { browserTest, eventually, type Stage } from "../support/stage.ts";

const box = (id: number, x: number, y: number, more: object = {}) => ({
  place: { id, shape: "RECTANGLE", x, y, width: 32, height: 32, ...more },
});

async function defineDoor({ server }: Stage) {
  await server.cotile(["enum", "add", "coast", "Facing", "north", "south"]);
  const fields = ["locked:bool=false", "facing:Facing=north", "to:object", "glow:color", "cost:int=1"];
  await server.cotile(["class", "add", "coast", "Door", ...fields.flatMap((text) => ["--field", text])]);
}

browserTest("Each type has its control, which sets the value on all selected objects", async (stage) => {
  await createTwins(stage, [box(1, 64, 64), box(2, 160, 64), box(3, 320, 256, { name: markup })]);
  await defineDoor(stage);
  const desk = await Desk.open(stage);
  const { page } = desk;
  await desk.keys("s");
  await desk.drag([cell(1, 1), cell(6, 3)]);
  await desk.enter("Class", "Door");
  await field(page, "Value of locked").check();
  await field(page, "Value of facing").selectOption("south");
  await field(page, "Choose: Value of glow").fill("#ff8800");
  await desk.expectOverlay(false, [7, 4], [9, 7]);
  await button(page, "Value of to").click();
  await desk.click(cell(10, 8));
  const both = { locked: "true", facing: "south", glow: "#ff8800", to: "3" };
  await desk.expectObjects(({ properties }) => properties, [both, both, {}]);
  await desk.expectOverlay(true, [7, 4], [9, 7]);
  assert.equal(await button(page, "Value of to").textContent(), markup);

  await desk.enter("Value of cost", "many");
  await desk.expectToast(/"cost" in the map "coast" has the type int/);
  await desk.click(cell(2, 2));
  await desk.choose("Reset locked");
  await desk.holding("Shift", () => desk.click(cell(5, 2)));
  assert.ok(await field(page, "Value of locked").evaluate((input: HTMLInputElement) => input.indeterminate));
  await desk.keys("Control+z");
  await desk.expectObjects(({ properties }) => properties, [both, both, {}]);
});

browserTest("A class made in the library gives defaults, members and a colour", async (stage) => {
  await createTwins(stage, [box(1, 64, 64)]);
  await stage.server.cotile(["class", "add", "coast", "Stats", "--field", "speed:float=1.5"]);
  const desk = await Desk.open(stage);
  const { page } = desk;
  await button(page, "Library").click();
  await desk.choose("Add class or enum");
  await field(dialog(page), "Kind").selectOption({ index: 1 });
  await answer(page, "Add", { Name: "Senses", "Values, one on each line": "sight\n hearing\n" });
  await field(page, "Several can be chosen").check();
  await desk.choose("Add class or enum");
  await answer(page, "Add", { Name: "Guard" });
  await desk.enter("Class colour", "#0000ff");
  for (const [name, type] of [
    ["senses", "Senses"],
    ["stats", "Stats"],
  ] as const) {
    await desk.choose("Add property");
    await field(dialog(page), "Type").selectOption(type);
    await answer(page, "Add property", { Name: name });
    await field(page, `Name of ${name}`).waitFor();
  }

  await desk.choose("Close properties");
  await button(page, "Library").click();
  await desk.keys("s");
  await desk.click(cell(2, 2));
  await desk.enter("Class", "Guard");
  assert.equal(await field(page, "Value of stats.speed").inputValue(), "1.5");
  await desk.enter("Value of stats.speed", "3");
  await field(page, "hearing").check();
  await field(page, "sight").check();
  await desk.expectObjects(
    ({ properties }) => properties,
    [{ senses: "sight,hearing", stats: "", "stats.speed": "3" }],
  );
  await desk.click(cell(9, 9));
  await eventually(async () => {
    const edge = await desk.picture(".overlay", [2.5, 2], cell(3, 3));
    assert.deepEqual(edge.at(0, 0), [0, 0, 255, 255]);
  });
});

browserTest("Polygons and polylines are drawn and changed point by point", async (stage) => {
  await createTwins(stage);
  const desk = await Desk.open(stage);
  const expectPoints = (...shapes: string[]) =>
    desk.expectObjects(
      ({ points }) =>
        (points as { x?: number; y?: number }[]).map(({ x = 0, y = 0 }) => `${x},${y}`).join(" "),
      shapes,
    );
  await desk.choose("Draw a polygon");
  for (const spot of [
    [2, 2],
    [6.1, 2.1],
    [6, 6],
    [2, 2],
  ] as const)
    await desk.click([...spot]);
  await expectPoints("0,0 128,0 128,128");

  await desk.drag([
    [6, 6],
    [7, 7],
    [7, 8],
  ]);
  await desk.drag([
    [4, 2],
    [4, 1],
  ]);
  await expectPoints("0,0 64,-32 128,0 160,192");
  await desk.click([6, 2], "right");
  await expectPoints("0,0 64,-32 160,192");
  await desk.click([4, 1], "right");
  await desk.expectToast(/needs 3 points/);
  await desk.keys("Control+z", "Control+z", "Control+z");
  await expectPoints("0,0 128,0 128,128");

  await desk.choose("Draw a polyline");
  await desk.click([1, 9]);
  await desk.keys("Escape");
  for (const spot of [
    [9, 2],
    [13, 2],
    [13, 6],
  ] as const)
    await desk.click([...spot]);
  await desk.keys("Enter");
  await expectPoints("0,0 128,0 128,128", "0,0 128,0 128,128");
  // A polygon is hit inside, and a polyline only on its line.
  for (const [spot, hits] of [
    [[12, 3], 0],
    [[5, 3], 1],
    [[3, 5], 0],
    [[10, 2], 1],
  ] as const) {
    await desk.click([...spot]);
    await eventually(async () => assert.equal(await panel(desk.page, "Selection").count(), hits));
  }
});

browserTest("A text is placed, edited and drawn", async (stage) => {
  await createTwins(stage);
  const desk = await Desk.open(stage);
  await desk.choose("Place a text");
  await desk.drag([
    [2, 2],
    [8, 4],
  ]);
  await desk.enter("Text", `${markup}\nBeware`);
  await field(desk.page, "Bold").check();
  const text = {
    text: `${markup}\nBeware`,
    color: "#ffffff",
    wrap: true,
    bold: true,
    italic: false,
    font: "",
    size: 0,
    align: "",
    verticalAlign: "",
  };
  await desk.expectObjects((object) => object.text, [text]);
  await desk.expectOverlay(true, [2.2, 2.7], [4, 3.2]);
});

browserTest("Objects go to the front, to another layer, and out of sight", async (stage) => {
  await createTwins(stage, [
    box(1, 64, 64, { name: "under" }),
    box(2, 72, 72, { name: "over" }),
    { addLayer: { name: "logic", kind: "SCENERY" } },
  ]);
  const desk = await Desk.open(stage);
  const expectHit = (name: string) =>
    eventually(async () => {
      await desk.click(cell(9, 9));
      await desk.click([2.6, 2.6]);
      assert.equal(await field(desk.page, "Object name").inputValue(), name);
    });
  await desk.keys("s");
  await expectHit("over");
  await desk.choose("Send to back");
  await expectHit("under");
  await field(desk.page, "Layer").selectOption("logic");
  await field(desk.page, "Hidden in the game").check();
  await desk.expectObjects(
    ({ id, layer, hidden }) => [id, layer, hidden],
    [
      ["1", 3, true],
      ["2", 2, false],
    ],
  );
  await expectHit("under");
  await desk.keys("h");
  await expectHit("over");
});

browserTest("An object outside the bounds can be selected and brought back", async (stage) => {
  await createTwins(stage, [
    { resize: { bounds: { x: -4, y: 0, width: 20, height: 12 } } },
    box(1, -96, 64),
    { resize: { bounds: { width: 16, height: 12 } } },
  ]);
  const desk = await Desk.open(stage);
  await desk.keys("s");
  await desk.drag([cell(-3, 2), cell(0, 2), cell(1, 2)]);
  await desk.expectObjects(({ x }) => x, [32]);
});

browserTest("The eye is one person's, and hiding a layer in the game is shared", async (stage) => {
  await createTwins(stage);
  const [mine, theirs] = [
    await Desk.open(stage),
    await Desk.open(stage, { token: await stage.server.member("ann", "viewer") }),
  ];
  const shows = (desk: Desk, opaque: boolean) =>
    eventually(async () =>
      assert.equal((await desk.picture("#map", [1, 1], [2, 2])).at(0, 0)[3], opaque ? 255 : 0),
    );
  await mine.choose("Hide ground");
  await shows(mine, false);
  await mine.page.reload();
  await button(mine.page, "Show ground").waitFor();
  await shows(theirs, true);
  await mine.expectTwin();

  await mine.choose("Show ground");
  await chooseFromMenu(mine.page, "Actions for ground", "Properties");
  await field(mine.page, "Hidden in the game").click();
  await shows(theirs, false);
  await shows(mine, true);
  await theirs.choose("Show ground");
  await shows(theirs, true);
  await mine.expectEdits({ changeLayer: { layer: "ground", hidden: true } });
});

browserTest("A blank map gets a group and an image layer, with styles and properties", async (stage) => {
  await createTwins(stage);
  const desk = await Desk.open(stage);
  const { page } = desk;
  for (const [name, holds] of [
    ["far", "Other layers, as a group"],
    ["sky", "One image"],
  ] as const) {
    await desk.choose("Add layer");
    await field(dialog(page), "Holds").selectOption(holds);
    await answer(page, "Add layer", { Name: name });
    await panel(page, "Properties").locator(".badge").getByText(name).waitFor();
  }
  await chooseFile(page, () => desk.choose("Choose an image"), "sky.png", plainTiles(2, 1));
  await desk.expectColour(1, 0, tileColour(1, 0));
  await field(page, "Group").selectOption("far");
  await desk.choose("far");
  await desk.enter("Offset Y", "64");
  await desk.enter("Tint", "#ff0000");
  await desk.expectColour(1, 2, [90, 0, 0, 255]);

  await desk.choose("Map properties");
  await desk.choose("Add property");
  await field(dialog(page), "Type").selectOption("float");
  await answer(page, "Add property", { Name: "gravity" });
  await desk.enter("Value of gravity", "9.8");
  await page.reload();
  await desk.choose("Map properties");
  assert.equal(await field(page, "Value of gravity").inputValue(), "9.8");
});

browserTest("A problem is a click from its place", async (stage) => {
  const door = box(1, 6400, 6400, { className: "Door", name: "gate", properties: { to: "2" } });
  await createTwins(stage, [], "256x256");
  await defineDoor(stage);
  await stage.server.send("coast", [box(2, 0, 0), door]);
  const desk = await Desk.open(stage, { at: [8, 6] });
  const problems = panel(desk.page, "Problems");
  await desk.choose("Problems");
  await problems.getByText("Every reference holds").waitFor();
  await stage.server.send("coast", [{ removeObject: { id: 2 } }]);
  await problems.getByRole("button", { name: /gate.*an object that is missing/ }).click();
  assert.equal(await field(desk.page, "Object name").inputValue(), "gate");
  await desk.hover([8, 6]);
  await desk.expectPointerOn(200, 200);
});

browserTest("A flag is set on several objects, and each keeps its other flags", async (stage) => {
  await createTwins(stage, [box(1, 64, 64), box(2, 160, 64)]);
  await stage.server.cotile(["enum", "add", "coast", "Element", "fire", "ice", "wind", "--flags"]);
  await stage.server.cotile(["object", "change", "coast", "1", "--property", "weak:Element=fire"]);
  await stage.server.cotile(["object", "change", "coast", "2", "--property", "weak:Element=ice"]);
  const desk = await Desk.open(stage);
  await desk.keys("s");
  await desk.drag([cell(1, 1), cell(6, 3)]);
  assert.ok(await field(desk.page, "fire").evaluate((input: HTMLInputElement) => input.indeterminate));
  await field(desk.page, "wind").click();
  await desk.expectObjects(({ properties }) => properties, [{ weak: "fire,wind" }, { weak: "ice,wind" }]);
});

browserTest("What is cut from a layer that only the game hides is pasted on that layer", async (stage) => {
  await createTwins(stage, [
    { addLayer: { name: "triggers", kind: "SCENERY" } },
    box(1, 64, 64, { layer: "triggers" }),
    { changeLayer: { layer: "triggers", hidden: true } },
  ]);
  const desk = await Desk.open(stage);
  await desk.choose("Show triggers");
  await desk.keys("r");
  await desk.drag([cell(1, 1), cell(4, 4)]);
  await desk.keys("Control+x", "Control+v");
  await desk.click([10, 7]);
  await desk.expectObjects(({ x, layer }) => [x > 64, layer], [[true, 3]]);
});
