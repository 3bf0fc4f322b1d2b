import assert from "node:assert/strict";
import { join } from "node:path";
import { button, field, panel, shows } from "../support/controls.ts";
import { cell, Desk, type Spot } from "../support/desk.ts";
import { canvasOf, openRig, pictureIn } from "../support/rig.ts";
import { browserTest, eventually, type Stage } from "../support/stage.ts";
import {
  type DrawingOptions,
  flips,
  grass,
  importVillage,
  type Orientation,
  post,
  sand,
  signsOffset,
  village,
  writeFiles,
} from "../support/village.ts";

async function openVillage(stage: Stage, orientation: Orientation = "orthogonal"): Promise<Desk> {
  await importVillage(stage, orientation, "coast", "twin");
  return Desk.open(stage);
}

/** Where the desk finds a cell of the isometric village, whose diamonds are 32 by 16 pixels. */
function diamond(x: number, y: number): Spot {
  const [across, down] = [x + 0.5 - 8, y + 0.5 - 6];
  return [8 + (across - down) / 2, 6 + (across + down) / 4];
}

function stamp(x: number, y: number, tiles: number[], width = tiles.length): object {
  return { stamp: { layer: "posts", cell: { x, y }, width, tiles } };
}

/** Drags over the palette of the tileset "posts", between two of its slots. */
async function takePosts({ page }: Desk, from: Spot, to = from) {
  await panel(page, "Tiles").getByLabel("Tileset", { exact: true }).selectOption("posts");
  const palette = field(page, "Tiles of posts");
  await palette.scrollIntoViewIfNeeded();
  const middleOf = ([x, y]: Spot) => ({ x: 56 * x + 28, y: 56 * y + 28 });
  await palette.hover({ position: middleOf(from) });
  await page.mouse.down();
  await palette.hover({ position: middleOf(to) });
  await page.mouse.up();
}

for (const orientation of ["orthogonal", "isometric"] as const) {
  browserTest(
    `An imported ${orientation} map is drawn as the command renders it, and kept so`,
    async (stage) => {
      const { server } = stage;
      await importVillage(stage, orientation, "village");
      const page = await openRig(stage, "village");
      await page.evaluate(() => rig.lookFrom(-61, -93));
      const expectRender = async () => {
        const rendered = await server.render("village", "--view=-61,-93,640,480");
        // A canvas multiplies by alpha and the command does not, so what is translucent may round the other way.
        await eventually(async () => assert.equal((await canvasOf(page)).differences(rendered, 2), 0));
      };
      await expectRender();

      // Each reaches past its cell, so more than the cell must be repainted.
      await server.send("village", [
        stamp(0, 2, [0, 0, 0]),
        stamp(7, 8, [post + flips.diagonal]),
        { stamp: { layer: "signs", cell: { x: 3, y: 10 }, tiles: [post + 3] } },
        { paint: { layer: "ground", terrain: "sand", cell: { x: 4, y: 4 } } },
        { place: { tile: post, x: 200, y: 90, flipX: true } },
      ]);
      await expectRender();
      await server.send("village", [{ changeLayer: { layer: "above", hidden: true } }]);
      await expectRender();
    },
  );
}

browserTest(
  "A map's render order and a tileset's render size show as the command renders them",
  async (stage) => {
    const { server } = stage;
    async function render(name: string, options: DrawingOptions) {
      const folder = await writeFiles(stage, village("orthogonal", options));
      await server.cotile(["import", name, join(folder, "maps/village.tmj")]);
      // The posts are taller than a cell, so these overlap.
      await server.send(name, [stamp(2, 6, [post, post + 1, post + 2, post + 3], 2)]);
      return server.render(name, "--view=0,0,640,480");
    }

    const plain = await render("plain", {});
    const variants = {
      order: { map: { renderorder: "left-up" } },
      size: { posts: { tilerendersize: "grid" } },
    };
    for (const [name, options] of Object.entries(variants)) {
      const rendered = await render(name, options);
      assert.ok(rendered.differences(plain) > 0, `the render ${name} makes a difference`);
      const page = await openRig(stage, name);
      await page.evaluate(() => rig.lookFrom(0, 0));
      assert.equal((await canvasOf(page)).differences(rendered, 2), 0);
    }
  },
);

browserTest("An isometric map is pointed at, painted and picked by its diamonds", async (stage) => {
  const desk = await openVillage(stage, "isometric");
  for (const [x, y] of [
    [0, 0],
    [15, 0],
    [2, 11],
  ] as const) {
    await desk.hover(diamond(x, y));
    await desk.expectPointerOn(x, y);
  }
  await desk.holding("Alt", () => desk.click(diamond(14, 1)));
  await desk.drag([diamond(9, 8), diamond(13, 8)]);
  await desk.expectEdits({ paint: { terrain: "grass", cell: { x: 9, y: 8 }, to: { x: 13, y: 8 } } });

  await desk.choose("sand");
  await desk.keys("p");
  await desk.drag([diamond(1, 5), diamond(3, 9)]);
  await desk.expectEdits({ paint: { terrain: "sand", rect: { x: 1, y: 5, width: 3, height: 5 } } });
});

browserTest("A large isometric map's minimap is a diamond in its terrains' colours", async (stage) => {
  await importVillage(stage, "isometric", "village");
  await stage.server.send("village", [
    { resize: { bounds: { width: 600, height: 600 } } },
    { paint: { terrain: "grass", rect: { width: 600, height: 600 } } },
    { paint: { terrain: "sand", rect: { x: 300, width: 300, height: 300 } } },
  ]);
  const page = await openRig(stage, "village");
  await page.evaluate(() => rig.addMinimap());
  await eventually(async () => {
    const minimap = pictureIn(
      await page.locator("#minimap").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL()),
    );
    assert.deepEqual([minimap.at(50, 100), minimap.at(150, 100)], [grass, sand]);
    assert.equal(minimap.at(20, 60)[3], 0);
  });
});

browserTest("On an offset layer, the cell under the pointer is the one that is set", async (stage) => {
  const desk = await openVillage(stage);
  await desk.choose("signs");
  await takePosts(desk, [1, 0]);
  await desk.click([5.5 + signsOffset.x / 32, 6.5 + signsOffset.y / 32]);
  await desk.expectEdits({ stamp: { layer: "signs", cell: { x: 5, y: 6 }, tiles: [post + 1] } });

  await shows(panel(desk.page, "Layers").locator(".row-name"), [
    "things",
    "above",
    "signs",
    "posts",
    "ground",
    "backdrop",
  ]);
  await button(desk.page, "Hide above").click();
  await button(desk.page, "Show above").waitFor();
  await desk.click(cell(7, 7));
  await desk.expectToast(/"signs" is in a hidden group/);
});

browserTest("A stamp is flipped, turned, dragged as one gesture, cleared and picked", async (stage) => {
  const desk = await openVillage(stage);
  await desk.choose("posts");
  await takePosts(desk, [0, 1]);
  await desk.drag([cell(1, 7), cell(4, 7)]);
  await desk.expectEdits(stamp(1, 7, Array(4).fill(post + 2)));
  await desk.expectUndo();

  await takePosts(desk, [0, 0], [1, 0]);
  await desk.keys("x");
  await desk.click([3, 7.5]);
  await desk.expectEdits(stamp(2, 7, [post + 1 + flips.x, post + flips.x]));
  await desk.keys("x", "z");
  await desk.click([9.5, 5]);
  const turn = flips.diagonal + flips.x;
  await desk.expectEdits(stamp(9, 4, [post + turn, post + 1 + turn], 1));
  await desk.keys("z", "y");
  await desk.click([13, 4.5]);
  await desk.expectEdits(stamp(12, 4, [post + 1 + flips.x, post + flips.x]));

  await desk.holding("Alt", () => desk.click(cell(3, 2)));
  await desk.click(cell(6, 9));
  await desk.expectEdits(stamp(6, 9, [post + 3 + flips.diagonal + flips.y]));
  await desk.drag([cell(0, 2), cell(2, 2)], "right");
  await desk.expectEdits(stamp(0, 2, [0, 0, 0]));
});

browserTest("A stamp shows as a ghost, and on the map before the server has it", async (stage) => {
  const desk = await openVillage(stage);
  const area: [Spot, Spot] = [
    [6, 6],
    [7, 6.9],
  ];
  await desk.choose("posts");
  await takePosts(desk, [0, 0]);
  await stage.server.send("twin", [stamp(6, 7, [post])]);
  const expected = await stage.server.render("twin", "--view=192,192,32,29");
  await stage.server.stop();

  await desk.hover(cell(6, 7));
  const expectOn = (canvas: "#map" | ".overlay") =>
    eventually(async () => assert.equal((await desk.picture(canvas, ...area)).differences(expected), 0));
  await expectOn(".overlay");
  await desk.click(cell(6, 7));
  await expectOn("#map");
});

browserTest("Cut and paste carry tiles and tile objects, and leave the neighbours", async (stage) => {
  const desk = await openVillage(stage);
  await button(desk.page, "Hide ground").click();
  await button(desk.page, "Show ground").waitFor();
  await desk.keys("r");
  await desk.drag([cell(2, 2), cell(3, 5)]);
  await desk.keys("Control+x", "Control+v");
  await desk.click([11, 6]);

  const derived = 0xffff_ffff;
  await desk.expectEdits(
    stamp(2, 2, [derived, derived]),
    stamp(10, 4, [post + 2 + flips.y, post + 3 + flips.diagonal + flips.y]),
    { changeObject: { id: 1, x: 103 + 8 * 32, y: 117 + 2 * 32 } },
  );
});
