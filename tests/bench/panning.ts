// What a frame of panning costs at 1920 x 1080 on the largest map against a small one, and the page's
// memory over a pan from one side of the largest to the other. Also a frame of cell terrain against one of corners,
// and a frame of 30 animated layers at each zoom against one of a single layer at 100%.
// Usage: tests/browser/run ../bench/panning.ts [PATTERN]

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { importLayeredMap } from "../browser/support/layered_map.ts";
import { landscape, openRig, type Page } from "../browser/support/rig.ts";
import { browserTest, eventually } from "../browser/support/stage.ts";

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

/**
 * Milliseconds a frame, new chunks, new blocks and rasterising included. It is the main thread's processor time,
 * which other load leaves alone.
 */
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

/** How many more frames the view takes to show everything. It tells whether a cheap frame only put work off. */
function framesToCatchUp(page: Page): Promise<number> {
  return page.evaluate(async () => {
    let frames = 0;
    for (; !rig.view.settled.value; frames++) await rig.frame();
    return frames;
  });
}

/** Throws unless the lake at the map's top left changes while the camera stands still. */
async function checkAnimation(page: Page, zoom: number): Promise<void> {
  const clip = { x: 0, y: 0, width: 32, height: 32 };
  const first = await page.screenshot({ clip });
  await eventually(async () => assert.ok(!first.equals(await page.screenshot({ clip })), `still at ${zoom}`));
}

// scripts/bench reads the line of JSON that this prints.
browserTest("Thirty layers", async (stage) => {
  await stage.server.cotile(["create", "plain", "--size", `${smallSide}x${smallSide}`, "--fill", "water"]);
  await stage.server.send("plain", landscape(0, 0, smallSide, smallSide));
  await importLayeredMap(stage, "layered", { width: 832, height: 256 });
  await stage.server.send("layered", [{ resize: { bounds: { width: largeSide, height: largeSide } } }]);
  const plain = await openRig(stage, "plain", { viewport });
  const layered = await openRig(stage, "layered", { viewport });

  // 14.4% is about the last zoom that shows tiles, and 10% shows the overview.
  const zooms = [4, 1, 0.5, 0.33, 0.15, 0.144, 0.1];
  const frames = 56;
  const figures: Record<string, number> = {};
  let plainMs = 0;
  let catchUpFrames = 0;
  for (const [turn, zoom] of zooms.entries()) {
    // The two maps take turns, and no row of the plain one is seen twice.
    const plainRoute = { x: 0, y: turn * 1088, zoom: 1, frames: 2 * frames, step: stepPixels };
    plainMs += (await pan(plain, plainRoute)) / zooms.length;

    await layered.evaluate(() => (rig.animates.value = true));
    const route = { x: 0, y: 0, zoom, frames, step: stepPixels };
    const name = `editor_zoom_${Math.round(100 * zoom)}`;
    // A step of 0 still draws each frame.
    figures[`${name}_still_ms`] = await pan(layered, { ...route, frames: frames / 2, step: 0 });
    if (zoom !== zooms.at(-1)) await checkAnimation(layered, zoom);
    figures[`${name}_panning_ms`] = await pan(layered, route);
    catchUpFrames = Math.max(catchUpFrames, await framesToCatchUp(layered));
    await layered.evaluate(() => (rig.animates.value = false));
  }
  const worstMs = Math.max(...Object.values(figures));
  const summary = {
    editor_plain_ms: plainMs,
    editor_worst_ms: worstMs,
    editor_catch_up_frames: catchUpFrames,
  };
  console.log(JSON.stringify({ ...figures, ...summary }));
  console.log(`frame_vs_plain: ${(worstMs / plainMs).toFixed(2)}`);
});
