import assert from "node:assert/strict";
import { importLayeredMap } from "../support/layered_map.ts";
import { Picture } from "../support/picture.ts";
import { openRig, type Page } from "../support/rig.ts";
import { browserTest, emulateGpu } from "../support/stage.ts";

emulateGpu();

/** The names of the events that Chromium traces while the view pans for this many frames. */
async function traceOfPan(page: Page, frames: number): Promise<string[]> {
  const browser = page.context().browser();
  assert.ok(browser);
  await browser.startTracing(page, { categories: ["gpu"] });
  await page.evaluate(async (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      rig.camera.panBy(-1, 0);
      await rig.frame();
    }
  }, frames);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  return traceEvents.map(({ name }: { name: string }) => name);
}

browserTest("A GPU draws the frames, and shows what the command renders", async (stage) => {
  await importLayeredMap(stage, "lakes", { width: 40, height: 30 });
  const page = await openRig(stage, "lakes");
  await page.evaluate(() => rig.lookFrom(101, 53));
  const rendered = await stage.server.render("lakes", "--view=101,53,640,480");
  assert.equal(new Picture(await page.screenshot()).differences(rendered, 3), 0);

  const frames = 20;
  const events = await traceOfPan(page, frames);
  // The GPU's process runs this only for a canvas that is accelerated, since nothing else on the page changes.
  const drawn = events.filter((name) => name === "RasterDecoderImpl::DoRasterCHROMIUM").length;
  assert.ok(drawn >= frames / 2, `The GPU drew ${drawn} of ${frames} frames`);
});
