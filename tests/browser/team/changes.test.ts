import assert from "node:assert/strict";
import { button, field, panel, shows } from "../support/controls.ts";
import { cell, createTwins, Desk, paintCell } from "../support/desk.ts";
import { browserTest, eventually } from "../support/stage.ts";

const chest = {
  place: { id: 7, shape: "RECTANGLE", x: 320, y: 96, name: "chest", properties: { gold: "5" } },
};

function fillChest(gold: string): object {
  return { changeObject: { id: 7, setProperties: { gold } } };
}

browserTest(
  "What others changed since the last visit is one click, and a version is compared and flipped",
  async (stage) => {
    const { server } = stage;
    await createTwins(stage, [chest]);
    await server.cotile(["version", "create", "coast", "alpha"]);
    await server.send("coast", [paintCell(12, 9)], await server.member("early"));
    const desk = await Desk.open(stage);
    const { page } = desk;
    await page.goto("about:blank");
    await server.send("coast", [paintCell(3, 4)], await server.member("ann"));
    await server.send("coast", [fillChest("50")], await server.member("bob"));
    await desk.visit("coast");

    await desk.choose("Changes");
    await shows(field(page, "Authors").locator("bdi"), ["bob", "ann"]);
    await desk.expectOverlay(true, [3, 4], [4, 5]);
    await desk.expectOverlay(false, [11, 8], [14, 11]);

    await desk.choose("Compare");
    await shows(field(page, "Differences").locator(".field-change"), ["property gold: 5 → 50"]);
    await desk.expectOverlay(true, [10.5, 7.5], [14.5, 11.5]);
    const before = page.locator("canvas[aria-label='Version alpha'][aria-busy=false]");
    await before.waitFor({ state: "hidden" });
    await desk.keys("v");
    await before.waitFor();
    await desk.click(cell(8, 8));
    await desk.choose("Now");
    await desk.expectEdits(paintCell(12, 9), paintCell(3, 4));

    await field(page, "Differences").getByText("chest").click();
    await page.waitForURL(/#at=10.5,3.5,1$/);
  },
);

browserTest(
  "A fork is merged with each conflict chosen on the map, and then has nothing new",
  async (stage) => {
    const { server } = stage;
    await createTwins(stage, [chest]);
    await server.cotile(["version", "create", "coast", "alpha"]);
    await server.cotile(["version", "fork", "coast", "alpha", "idea"]);
    await server.send("coast", [paintCell(3, 4), fillChest("10")]);
    await server.send("idea", [paintCell(3, 4, { terrain: "sand" }), paintCell(12, 9), fillChest("99")]);
    const desk = await Desk.open(stage);
    const { page } = desk;
    await desk.choose("Changes");
    await desk.choose("Merge");

    const card = panel(page, "Conflict");
    for (const left of [2, 1]) {
      assert.ok(await button(page, `${left} left to choose`).isDisabled());
      const isChest = /gold/.test(await card.innerText());
      await button(card, isChest ? "Keep the map's" : "Take the fork's").click();
    }
    await desk.choose("Merge the fork");
    await desk.expectEdits(paintCell(3, 4, { terrain: "sand" }), paintCell(12, 9));
    await desk.expectObjects(({ properties }) => properties, [{ gold: "10" }]);
    await panel(page, "Changes").getByText("The fork has nothing new.").waitFor();

    await server.send("coast", [paintCell(8, 2)]);
    await server.send("idea", [paintCell(8, 2, { terrain: "stone" })]);
    await desk.visit("idea");
    for (const name of ["Changes", "Merge", "All from the fork", "Merge the fork"]) await desk.choose(name);
    await eventually(async () =>
      assert.equal(await server.cotile(["corners", "coast"]), await server.cotile(["corners", "idea"])),
    );
  },
);
