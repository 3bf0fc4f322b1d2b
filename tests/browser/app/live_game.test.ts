import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after } from "node:test";
import { build } from "esbuild";
import { Picture } from "../support/picture.ts";
import { landscape } from "../support/rig.ts";
import { browserTest, eventually } from "../support/stage.ts";

const folder = "../../client/examples/live-game";

const entryPoints = [`${folder}/game.ts`];
const bundle = await build({
  entryPoints,
  bundle: true,
  format: "esm",
  conditions: ["cotile-source"],
  write: false,
});
const html = await readFile(`${folder}/index.html`);
const site = createServer(({ url }, response) => {
  if (url === "/game.js")
    response.setHeader("Content-Type", "text/javascript").end(bundle.outputFiles[0]?.text);
  else response.setHeader("Content-Type", "text/html").end(html);
});
await once(site.listen(0, "127.0.0.1"), "listening");
after(() => site.close());
const origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;

/** Runs in the page. WebGL in software, at 60 frames a second, would leave no time for anything else. */
function slowFrames(): void {
  window.requestAnimationFrame = (draw) => window.setTimeout(() => draw(performance.now()), 200);
}

browserTest(
  "The example game shows a teammate's strokes, also on ground that a resize has added",
  async (stage) => {
    const { server } = stage;
    await server.cotile(["create", "cove", "--size", "30x20", "--fill", "water"]);
    await server.send("cove", landscape(0, 0, 30, 20));
    const page = await stage.open("/", { token: null, via: origin, prepare: slowFrames });

    /** Only the player, a disc of 12 pixels' radius, may differ from the server's own picture. */
    async function showsMap(view: string): Promise<void> {
      const expected = await server.render("cove", "--view", view);
      await eventually(async () => {
        const differences = new Picture(await page.locator("canvas").screenshot()).differences(expected, 8);
        assert.ok(differences > 0 && differences < 24 * 24, `${differences} pixels differ`);
      });
    }

    await page.getByLabel("Server").fill(server.url);
    await page.getByLabel("Map").fill("cove");
    await page.getByLabel("Token").fill("wrong");
    await page.getByRole("button", { name: "Play" }).click();
    await page.getByRole("status").getByText(/token/).waitFor();
    await page.getByLabel("Token").fill(await server.member("player", "viewer"));
    await page.getByRole("button", { name: "Play" }).click();
    await showsMap("0,0,960,640");

    await server.send("cove", [
      { paint: { terrain: "stone", cell: { x: 3, y: 4 }, to: { x: 25, y: 6 }, size: 2 } },
      { place: { sprite: "house", x: 300, y: 384 } },
    ]);
    await showsMap("0,0,960,640");

    // The player keeps their place on the screen, which now shows ground far from the old map.
    await server.send("cove", [{ resize: { bounds: { x: 256, y: 0, width: 30, height: 20 } } }]);
    await showsMap("8192,0,960,640");
    await server.send("cove", [{ paint: { terrain: "grass", cell: { x: 262, y: 5 }, size: 4 } }]);
    await showsMap("8192,0,960,640");
  },
  ["--allow-origin", origin],
);
