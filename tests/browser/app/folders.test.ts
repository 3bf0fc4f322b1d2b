import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { answer, button, dialog, field, shows } from "../support/controls.ts";
import { Desk } from "../support/desk.ts";
import { dropPaths } from "../support/files.ts";
import { browserTest } from "../support/stage.ts";
import { type FileSet, post, village, writeFiles } from "../support/village.ts";

/** Two maps side by side in a world. */
function game(): FileSet {
  const files = village();
  const maps = ["village", "east"].map((name, index) => ({
    fileName: `maps/${name}.tmj`,
    x: 512 * index,
    y: 0,
  }));
  return {
    ...files,
    "maps/east.tmj": files["maps/village.tmj"] as Buffer,
    "land.world": Buffer.from(JSON.stringify({ type: "world", maps })),
  };
}

function withTile(map: Uint8Array | undefined, tile: number): Buffer {
  const parsed = JSON.parse(Buffer.from(map ?? []).toString());
  parsed.layers[2].data[0] = tile;
  return Buffer.from(JSON.stringify(parsed));
}

browserTest(
  "A dropped folder becomes a project, whose zip goes back in with its conflict settled",
  async (stage) => {
    const { server } = stage;
    const broken = String(game()["maps/east.tmj"]).replaceAll("posts.png", "lost.png");
    const extras = { "maps/broken.tmj": Buffer.from(broken), ".git/old.tmj": Buffer.from(broken) };
    const page = await stage.open("/");
    await dropPaths(page, await writeFiles(stage, { ...game(), ...extras }));
    await answer(page, "Push", { "Name of the new project": "game" });
    await shows(field(page, "Not pushed").locator("strong"), ["maps/broken.tmj"]);
    await answer(page, "Done");

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download game/").click(),
    ]);
    assert.equal(download.suggestedFilename(), "game.zip");
    const files = unzipSync(await readFile(await download.path()));
    for (const [path, bytes] of Object.entries(game()))
      assert.deepEqual(Buffer.from(files[path] ?? []), bytes);

    const stamp = (tile: number, cell: string) =>
      server.cotile([
        "stamp",
        "game/maps/east",
        "--layer",
        "posts",
        "--tileset",
        "posts",
        "--tile",
        `${tile}`,
        "--cell",
        cell,
      ]);
    await stamp(1, "0,0");
    await stamp(3, "5,5");
    const zip = zipSync({ game: { ...files, "maps/east.tmj": withTile(files["maps/east.tmj"], post + 2) } });
    await dropPaths(page, join(await writeFiles(stage, { "sent.zip": Buffer.from(zip) }), "sent.zip"));
    await answer(page, "Push");
    await shows(field(page, "Changed on both sides").locator("strong"), ["maps/east.tmj"]);
    await answer(page, "Take the folder's");
    await shows(dialog(page).getByRole("listitem"), []);

    await server.cotile(["pull", "game", join(stage.folder, "pulled")]);
    const { data } = JSON.parse(await readFile(join(stage.folder, "pulled/maps/east.tmj"), "utf8")).layers[2];
    assert.deepEqual([data[0], data[5 * 16 + 5]], [post + 2, post + 3]);
  },
);

browserTest("A world's next map shows beside the open one, and a click opens it", async (stage) => {
  await stage.server.cotile(["push", "game", await writeFiles(stage, game())]);
  const desk = await Desk.open(stage, { map: "game/maps/village", at: [14, 6] });
  await desk.expectOverlay(true, [18, 5], [19, 6]);
  await desk.click([18, 5]);
  await desk.page.waitForURL(/game%2Fmaps%2Feast/);
});
