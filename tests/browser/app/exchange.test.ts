import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { zipSync } from "fflate";
import type { Page } from "playwright-core";
import { answer, button, complains, dialog, field, shows } from "../support/controls.ts";
import { dropPaths } from "../support/files.ts";
import { Picture } from "../support/picture.ts";
import { landscape } from "../support/rig.ts";
import { browserTest, type Stage } from "../support/stage.ts";
import { importVillage, village, writeFiles } from "../support/village.ts";

async function expectOpened(stage: Stage, page: Page, name: string, like: string): Promise<void> {
  await page.waitForURL(new RegExp(`/maps/${name}`));
  await page.locator("#map[aria-busy=false]").waitFor();
  assert.equal((await stage.server.render(name)).differences(await stage.server.render(like)), 0);
}

browserTest("A dropped folder or zip becomes a map, and one of several can be chosen", async (stage) => {
  await importVillage(stage, "orthogonal", "twin");
  const page = await stage.open("/");
  await dropPaths(page, await writeFiles(stage, village()));
  await answer(page, "Import");
  await expectOpened(stage, page, "village", "twin");

  const files = village();
  const zip = zipSync({ ...files, "maps/Hameau d'été.json": files["maps/village.tmj"] as Buffer });
  await dropPaths(page, join(await writeFiles(stage, { "all.zip": Buffer.from(zip) }), "all.zip"));
  await answer(page, "Import just one map");
  await shows(dialog(page).locator("option"), ["maps/Hameau d'été.json", "maps/village.tmj"]);
  await answer(page, "Import");
  await expectOpened(stage, page, "Hameau-d-ete", "twin");
});

browserTest(
  "A missing image and a taken name are explained, and a picked folder then imports",
  async (stage) => {
    await importVillage(stage, "isometric", "twin");
    const folder = await writeFiles(stage, village("isometric"));
    const page = await stage.open("/");
    await dropPaths(page, join(folder, "maps/village.tmj"));
    await answer(page, "Import");
    await complains(page, /art\/\w+\.png" is missing/);
    await answer(page, "Cancel");

    await button(page, "Import").click();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), answer(page, "Choose a folder")]);
    await chooser.setFiles(folder);
    await answer(page, "Import", { Name: "twin" });
    await complains(page, '"twin"');
    await answer(page, "Import", { Name: "hill" });
    await expectOpened(stage, page, "hill", "twin");
  },
);

browserTest("What an import leaves out is shown before the map opens", async (stage) => {
  const files = village();
  const map = JSON.parse(String(files["maps/village.tmj"]));
  map.layers[2].data[0] = 999;
  const page = await stage.open("/");
  await dropPaths(
    page,
    await writeFiles(stage, { ...files, "maps/village.tmj": Buffer.from(JSON.stringify(map)) }),
  );
  await answer(page, "Import");
  await shows(field(page, "Warnings").getByRole("listitem"), [
    'Tiles that the tileset "posts" does not have were left out.',
  ]);
  await answer(page, "Open");
  await page.waitForURL(/maps\/village/);
});

browserTest("Export downloads the state or a version, and its curl line fetches the same", async (stage) => {
  const { server } = stage;
  await server.cotile(["create", "coast", "--size", "8x6", "--fill", "water"]);
  const before = await server.render("coast");
  await server.cotile(["version", "create", "coast", "it's #1 & more"]);
  await server.send("coast", landscape(0, 0, 8, 6));
  const page = await stage.open("/maps/coast");

  async function download(version: string): Promise<{ bytes: Buffer; line: string }> {
    await button(page, "Export").click();
    await dialog(page).getByLabel("Format").selectOption("PNG of the whole map");
    await dialog(page).getByLabel("Version").selectOption(version);
    const line = await dialog(page).locator("code").innerText();
    const [file] = await Promise.all([page.waitForEvent("download"), answer(page, "Download")]);
    assert.equal(file.suggestedFilename(), "coast.png");
    return { bytes: await readFile(await file.path()), line };
  }

  const current = await download("The current state");
  assert.equal(new Picture(current.bytes).differences(await server.render("coast")), 0);
  const named = await download("it's #1 & more");
  assert.equal(new Picture(named.bytes).differences(before), 0);

  const env = { PATH: process.env.PATH, COTILE_TOKEN: await server.member("builder", "viewer") };
  await promisify(execFile)("sh", ["-c", named.line], { env, cwd: stage.folder });
  assert.deepEqual(await readFile(join(stage.folder, "coast.png")), named.bytes);
});
