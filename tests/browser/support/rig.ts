// Opens rig_page.ts on a map. In `page.evaluate` it is the global `rig`.

import { build, type Plugin } from "esbuild";
import type { Page } from "playwright-core";
import { Picture } from "./picture.ts";
import type {} from "./rig_page.ts";
import type { PageOptions, Stage } from "./stage.ts";

export type { Page };

const servedWasm: Plugin = {
  name: "served-wasm",
  setup(bundler) {
    bundler.onResolve({ filter: /^cotile\.wasm$/ }, ({ path }) => ({ path, namespace: "served" }));
    bundler.onLoad({ filter: /./, namespace: "served" }, ({ path }) => ({ contents: path, loader: "text" }));
  },
};

let script: Promise<string> | undefined;

async function bundle(): Promise<string> {
  const entryPoints = ["support/rig_page.ts"];
  const options = { entryPoints, plugins: [servedWasm], bundle: true, target: "es2022" };
  const { outputFiles } = await build({ ...options, conditions: ["cotile-source"], write: false });
  return outputFiles.map((file) => file.text).join();
}

/** Resolves once the map is drawn. The rig takes over the sign-in page, for its base and its policy. */
export async function openRig(stage: Stage, map: string, options: PageOptions = {}): Promise<Page> {
  const page = await stage.open("/", { viewport: { width: 640, height: 480 }, ...options, token: null });
  script ??= bundle();
  await page.evaluate(await script);
  const token = options.token ?? stage.server.adminToken;
  await page.evaluate(([token, map]) => globalThis.openRig(token, map), [token, map] as const);
  return page;
}

export function pictureIn(dataUrl: string): Picture {
  return new Picture(Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64"));
}

/** The canvas's own pixels, once the view has settled. */
export async function canvasOf(page: Page): Promise<Picture> {
  return pictureIn(await page.evaluate(() => rig.settle().then(() => rig.canvas.toDataURL())));
}

/** Winding bands of every starter terrain, with trees, over these cells. */
export function landscape(left: number, top: number, width: number, height: number): object[] {
  const terrains = ["sand", "grass", "dirt", "stone"];
  const edits: object[] = [];
  for (let x = left, band = 0; x < left + width; x += 5, band++) {
    const to = { x: x + (band % 3) * 9, y: top + height };
    edits.push({
      paint: { terrain: terrains[band % 4], corner: { x, y: top }, to, size: 3, shape: "CIRCLE" },
    });
    for (let y = top + (band % 7); y < top + height; y += 23) {
      edits.push({ place: { sprite: "tree", x: 32 * x + 5, y: 32 * y + 11, flipX: band % 2 === 0 } });
    }
  }
  return edits;
}
