// What a frame of panning costs at 1920 x 1080 on the largest map against a small one, and the page's
// memory over a pan from one side of the largest to the other. Also a frame of cell terrain against one of corners.
// Usage: tests/browser/run ../bench/panning.ts

import { readFile } from "node:fs/promises";
import { landscape, openRig, type Page } from "../browser/support/rig.ts";
import { browserTest } from "../browser/support/stage.ts";

const viewport = { width: 1920, height: 1080 };
const tile = 32;
const smallSide = 256;
const largeSide = 16_384;
const middle = (largeSide - smallSide) / 2;
const stepPixels = 32;

interface Route {
  x: number;
  y: number;
  zoom: number;
  frames: number;
  step: number;
}

/** Milliseconds a frame, new blocks and rasterising included. It is processor time, which other load leaves alone. */
async function pan(page: Page, route: Route): Promise<number> {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMs = async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN);
  };

  await page.evaluate(({ x, y, zoom }) => rig.lookFrom(x, y, zoom), route);
  const before = await busyMs();
  await page.evaluate(async ({ frames, step }) => {
    for (let frame = 0; frame < frames; frame++) {
      rig.camera.panBy(-step, 0);
      await rig.frame();
    }
  }, route);
  const after = await busyMs();
  await tools.detach();
  return (after - before) / route.frames;
}

/** Of all renderer processes, which is where a canvas's pixels are without a GPU. */
async function residentMegabytes(page: Page): Promise<number> {
  const browser = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await browser?.send("SystemInfo.getProcessInfo")) ?? {};
  let kilobytes = 0;
  for (const { id } of processInfo.filter(({ type }) => type === "renderer")) {
    kilobytes += Number(/VmRSS:\s+(\d+)/.exec(await readFile(`/proc/${id}/status`, "utf8"))?.[1]);
  }
  return Math.round(kilobytes / 1024);
}

browserTest("Cell terrains", async (stage) => {
  const maps = [];
  for (const terrain of ["stone", "stone-wall"]) {
    await stage.server.cotile(["create", terrain, "--size", `${smallSide}x${smallSide}`]);
    // Corners reach into one more cell on each side, so these sizes give both maps as many tiles.
    const size = terrain === "stone" ? 3 : 5;
    const bands = Array.from({ length: smallSide / 8 }, (_, band) => ({
      paint: { terrain, cell: { x: 8 * band }, to: { x: 8 * band + 9, y: smallSide }, size },
    }));
    await stage.server.send(terrain, bands);
    maps.push({ page: await openRig(stage, terrain, { viewport }), frameMs: 0 });
  }
  const frames = Math.floor((smallSide * tile - viewport.width) / stepPixels);
  const rows = 4;
  for (let row = 0; row < rows; row++) {
    for (const map of maps)
      map.frameMs += (await pan(map.page, { x: 0, y: row * 1536, zoom: 1, frames, step: stepPixels })) / rows;
  }
  const [corners = 0, cells = 0] = maps.map(({ frameMs }) => frameMs);
  console.log(`a frame of corners: ${corners.toFixed(1)} ms, of cells: ${cells.toFixed(1)} ms`);
  console.log(`ratio: ${(cells / corners).toFixed(2)}`);
});

browserTest("Panning", async (stage) => {
  const { server } = stage;
  await server.cotile(["create", "small", "--size", `${smallSide}x${smallSide}`, "--fill", "water"]);
  await server.send("small", landscape(0, 0, smallSide, smallSide));
  await server.cotile(["create", "large", "--size", `${largeSide}x${largeSide}`, "--fill", "water"]);
  await server.send("large", landscape(0, middle, largeSide, smallSide));
  const small = { page: await openRig(stage, "small", { viewport }), origin: 0, frameMs: 0 };
  const large = { page: await openRig(stage, "large", { viewport }), origin: middle * tile, frameMs: 0 };

  // The two take turns, and no row is seen twice.
  const rows = 4;
  const frames = Math.floor((smallSide * tile - viewport.width) / stepPixels);
  for (let row = 0; row < rows; row++) {
    for (const map of [small, large]) {
      const route = { x: map.origin, y: map.origin + row * 1536, zoom: 1, frames, step: stepPixels };
      map.frameMs += (await pan(map.page, route)) / rows;
    }
  }
  console.log(`a frame on ${smallSide}: ${small.frameMs.toFixed(1)} ms`);
  console.log(`a frame on ${largeSide}: ${large.frameMs.toFixed(1)} ms`);
  console.log(`ratio: ${(large.frameMs / small.frameMs).toFixed(2)}`);
  await small.page.close();

  for (const zoom of [0.33, 0.15, 0.02]) {
    const frameMs = await pan(large.page, { x: 0, y: large.origin, zoom, frames: 60, step: stepPixels });
    console.log(`a frame on ${largeSide} at zoom ${zoom}: ${frameMs.toFixed(1)} ms`);
  }

  const legCells = 2_000;
  for (let start = 0; start + legCells < largeSide; start += legCells) {
    await pan(large.page, {
      x: start * tile,
      y: large.origin,
      zoom: 1,
      frames: legCells / 40,
      step: 40 * tile,
    });
    console.log(`after ${start + legCells} cells: ${await residentMegabytes(large.page)} MB resident`);
  }
});
