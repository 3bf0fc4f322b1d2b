// Links, the list of maps, and leaving.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  answer,
  button,
  chooseFromMenu,
  complains,
  dialog,
  field,
  heading,
  markup,
  saveStateIs,
  shows,
} from "../support/controls.ts";
import { Picture } from "../support/picture.ts";
import { browserTest, eventually, lanHost, type Stage } from "../support/stage.ts";

function createMap(stage: Stage, name = "coast"): Promise<string> {
  return stage.server.cotile(["create", name, "--size", "40x30", "--fill", "water"]);
}

function listed(page: Page, names: string[]): Promise<void> {
  return shows(page.locator(".map-card h2"), names);
}

browserTest("A link opens at its place, follows the view, and is copied over plain http", async (stage) => {
  await createMap(stage);
  const via = (await stage.proxy("/tools/cotile")).url.replace("127.0.0.1", lanHost);
  const page = await stage.open("/maps/coast#at=7.5,9.5,2", { via });
  await button(page, "200%").waitFor();
  await field(page, "Map").hover({ force: true });
  await shows(page.getByTitle("The cell under the pointer"), ["7, 9"]);

  await page.keyboard.press("ArrowRight");
  const link = `${via}/maps/coast#at=8.5,9.5,2`;
  await page.waitForURL(link);

  await button(page, "Share").click();
  await answer(page, "Copy link");
  await page.getByText("Link copied.").waitFor();
  await page.getByRole("link", { name: "Maps" }).click();
  await field(page, "Search maps").press("Control+V");
  assert.equal(await field(page, "Search maps").inputValue(), link);
});

browserTest("A missing map, and one deleted while open, get a page that says so", async (stage) => {
  await createMap(stage);
  const page = await stage.open(`/maps/${encodeURIComponent(markup)}`);
  await heading(page, "This map is not here");
  await page.getByText(markup).waitFor();

  await page.getByRole("link", { name: "See all maps" }).click();
  await page.getByRole("link", { name: "coast" }).click();
  await saveStateIs(page, "Saved");
  await stage.server.cotile(["delete", "coast", "--yes"]);
  await heading(page, "This map is not here");
});

browserTest("A map is created from the list, opens, and then has a thumbnail", async (stage) => {
  const page = await stage.open("/");
  await button(page, "New map").click();
  await answer(page, "Create", { Name: markup });
  await complains(page, "Use only the letters");
  await answer(page, "Create", { Name: "meadow", "Width in cells": "20000" });
  await complains(page, /16,?384/);

  await dialog(page).getByLabel("Fill with").selectOption("grass");
  await answer(page, "Create", { "Width in cells": "3", "Height in cells": "2" });
  await saveStateIs(page, "Saved");
  assert.deepEqual(await stage.server.masks("meadow", "grass"), ["FFF", "FFF"]);

  await page.goBack();
  const thumbnail = page.getByRole("link", { name: "meadow" }).locator("canvas");
  await eventually(async () => {
    const [red, green, blue] = new Picture(await thumbnail.screenshot()).at(100, 80);
    assert.ok(green > red + 20 && green > blue + 20, "the thumbnail shows grass");
  });
});

browserTest(
  "Maps are renamed, duplicated, deleted, and restored even if their name was taken",
  async (stage) => {
    await stage.server.cotile(["delete", "island", "--yes"]);
    await createMap(stage);
    await stage.server.cotile(["paint", "coast", "--terrain", "sand", "--cell", "3,3"]);
    const painted = await stage.server.masks("coast", "sand");
    const open = await stage.open("/maps/coast");
    await saveStateIs(open, "Saved");
    const page = await stage.open("/");

    await chooseFromMenu(page, "Actions for coast", "Rename");
    await answer(page, "Rename", { Name: "bay" });
    await listed(page, ["bay"]);
    await heading(open, "bay");
    await open.waitForURL(/\/maps\/bay/);

    await chooseFromMenu(page, "Actions for bay", "Duplicate");
    await answer(page, "Duplicate");
    await listed(page, ["bay", "bay-copy"]);
    assert.deepEqual(await stage.server.masks("bay-copy", "sand"), painted);

    await chooseFromMenu(page, "Actions for bay", "Delete");
    await answer(page, "Move to trash");
    await listed(page, ["bay-copy"]);

    await createMap(stage, "bay");
    await button(page, "Trash").click();
    await answer(page, "Restore bay");
    await page.getByText("Restored as bay-2.").waitFor();
    await listed(page, ["bay", "bay-2", "bay-copy"]);
    assert.deepEqual(await stage.server.masks("bay-2", "sand"), painted);
  },
);

browserTest("A map in the trash is purged only after a question", async (stage) => {
  await createMap(stage);
  for (const map of ["coast", "island"]) await stage.server.cotile(["delete", map, "--yes"]);
  const page = await stage.open("/");
  await button(page, "Trash").click();
  await answer(page, "Purge coast");
  await answer(page, "Cancel");
  assert.match(await stage.server.cotile(["trash", "list"]), /coast/);

  await button(page, "Trash").click();
  await answer(page, "Purge coast");
  await answer(page, "Purge for good");
  await shows(page.locator(".trash-entry h3"), ["island"]);
  assert.doesNotMatch(await stage.server.cotile(["trash", "list"]), /coast/);
});

browserTest(
  "An import past the server's own limit is refused before it is sent",
  async (stage) => {
    const page = await stage.open("/");
    await button(page, "Import").click();
    const choosing = page.waitForEvent("filechooser");
    await answer(page, "Choose files");
    await (await choosing).setFiles({ name: "big.csv", mimeType: "text/csv", buffer: Buffer.alloc(3 << 20) });
    await complains(page, /more than 2\sMB/);
  },
  ["--upload-bytes-max", `${2 << 20}`],
);

browserTest("A viewer gets no tools and no way to change the list", async (stage) => {
  await createMap(stage);
  const page = await stage.open("/", { token: await stage.server.member("guest", "viewer") });
  const labels = () =>
    page.getByRole("button").evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent));
  await page.getByRole("link", { name: "coast" }).waitFor();
  assert.deepEqual(await labels(), ["Find an action or a map", "Account"]);

  await page.getByRole("link", { name: "coast" }).click();
  await page.getByText("View only").waitFor();
  assert.equal(await page.getByRole("toolbar").count(), 0);
  const changing = (await labels()).filter((label) => /Add|Actions|Undo|Resize|Remove/.test(label ?? ""));
  assert.deepEqual(changing, []);
  await button(page, "Hide ground").click();
  await button(page, "Show ground").waitFor();
});

browserTest("Leaving asks first while edits are unsent, and not once they are saved", async (stage) => {
  await createMap(stage);
  const relay = await stage.relay();
  const page = await stage.open("/maps/coast", { via: relay.url });
  await saveStateIs(page, "Saved");
  relay.cut();
  await saveStateIs(page, "Offline");
  await page.mouse.click(640, 400);
  await saveStateIs(page, /^Offline · \d+ unsent$/);

  await page.getByRole("link", { name: "Maps" }).click();
  await heading(page, "Leave with edits unsent?");
  await answer(page, "Cancel");
  await chooseFromMenu(page, "Account", "Sign out");
  await dialog(page).getByText("This browser keeps that work").waitFor();
  await answer(page, "Cancel");

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();

  relay.restore();
  await saveStateIs(page, "Saved");
  assert.match((await stage.server.masks("coast", "grass")).join(""), /F/);
  await page.getByRole("link", { name: "Maps" }).click();
  await heading(page, "Maps");
});
