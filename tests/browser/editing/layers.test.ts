import assert from "node:assert/strict";
import { animationFrameMs, importLayeredMap } from "../support/layered_map.ts";
import type { Picture } from "../support/picture.ts";
import { canvasOf, openRig, type Page } from "../support/rig.ts";
import { browserTest } from "../support/stage.ts";

const size = { width: 40, height: 30 };
/** The editor rounds premultiplied colours after each layer, and the command straight ones. */
const tolerance = 3;

const styles = {
  3: { tintcolor: "#80ff4020" },
  7: { offsetx: 13, offsety: -5 },
  8: { offsetx: 32 },
  12: { mode: "multiply" },
  20: { visible: false },
};

/** Plays the animations, and holds the page's clock in the middle of this frame of them. */
async function showFrame(page: Page, frame: number): Promise<void> {
  await page.evaluate(
    (timeMs) => {
      performance.now = () => timeMs;
      rig.animates.value = true;
      rig.camera.panBy(0, 0);
    },
    (frame + 0.5) * animationFrameMs,
  );
}

browserTest("Thirty styled layers are drawn as the command does, on every kind of grid", async (stage) => {
  const grids = {
    square: {},
    reversed: { renderorder: "left-up", tilewidth: 24, tileheight: 24 },
    overlapping: { tilewidth: 24, tileheight: 16 },
    isometric: { orientation: "isometric", tilewidth: 31, tileheight: 17 },
    hexagonal: { orientation: "hexagonal", hexsidelength: 16, staggeraxis: "x", staggerindex: "odd" },
  };
  for (const [name, grid] of Object.entries(grids)) {
    await importLayeredMap(stage, name, size, grid, styles);
    const page = await openRig(stage, name);
    await page.evaluate(() => rig.lookFrom(101, 53));
    const rendered = await stage.server.render(name, "--view=101,53,640,480");
    const differences = (await canvasOf(page)).differences(rendered, tolerance);
    assert.equal(differences, 0, name);
    await page.close();
  }
});

browserTest(
  "At any zoom, an animation that has played on looks as it does when painted afresh",
  async (stage) => {
    const torch = { id: 1, gid: 1, x: 300, y: 250, width: 48, height: 48, rotation: 30 };
    await importLayeredMap(
      stage,
      "lakes",
      size,
      {},
      { ...styles, 15: { type: "objectgroup", objects: [torch] } },
    );
    const page = await openRig(stage, "lakes");
    for (const zoom of [1, 0.15]) {
      await page.evaluate((zoom) => rig.lookFrom(0, 0, zoom), zoom);
      const still = await canvasOf(page);
      const played: Picture[] = [];
      for (const frame of [4, 5, 6]) {
        await showFrame(page, frame);
        played.push(await canvasOf(page));
      }
      const [first, second, third] = played as [Picture, Picture, Picture];
      assert.equal(first.differences(still, tolerance), 0, "the first frame comes round again");
      assert.ok(second.differences(first, tolerance) > 100, `it plays at zoom ${zoom}`);

      await page.evaluate(() => (rig.animates.value = false));
      await showFrame(page, 6);
      assert.equal((await canvasOf(page)).differences(third), 0, `at zoom ${zoom}`);
      await page.evaluate(() => {
        rig.animates.value = false;
        Reflect.deleteProperty(performance, "now");
      });
    }
  },
);

browserTest("While the zoom changes, the map never shows a gap, and it ends up sharp", async (stage) => {
  await importLayeredMap(stage, "lakes", { width: 100, height: 80 });
  const page = await openRig(stage, "lakes");
  await page.evaluate(() => rig.lookFrom(0, 0, 0.25));
  const gaps = await page.evaluate(async () => {
    let count = 0;
    for (let step = 0; step < 12; step++) {
      rig.camera.zoomAt({ x: 0, y: 0 }, 1.1);
      await rig.frame();
      const pixels = rig.canvas.getContext("2d")?.getImageData(8, 8, 600, 400).data ?? [0, 0, 0, 0];
      for (let alpha = 3; alpha < pixels.length; alpha += 4) count += Number(pixels[alpha] !== 255);
    }
    return count;
  });
  assert.equal(gaps, 0);

  const { x, y, zoom } = await page.evaluate(() => ({
    ...rig.camera.view.value,
    zoom: rig.camera.zoom.value,
  }));
  const afresh = await openRig(stage, "lakes");
  await afresh.evaluate(([x, y, zoom]) => rig.lookFrom(x, y, zoom), [x, y, zoom] as const);
  assert.equal((await canvasOf(page)).differences(await canvasOf(afresh)), 0);
});
