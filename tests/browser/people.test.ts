import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { button, complains, dialog, field, markup, panel, shows } from "./support/controls.ts";
import { createTwins, Desk } from "./support/desk.ts";
import { browserTest, eventually, lanHost } from "./support/stage.ts";

async function createLink(page: Page): Promise<URL> {
  await button(page, "Create link").click();
  return new URL(await field(page, "Invitation link").inputValue());
}

async function join(page: Page, name: string) {
  await field(page, "Your name").fill(name);
  await button(page, "Join").click();
}

browserTest("An invitation to one map makes a member who is offered no more than that", async (stage) => {
  await createTwins(stage);
  const proxy = await stage.proxy("/team/maps");
  const via = proxy.url.replace("127.0.0.1", lanHost);
  const { page: admin } = await Desk.open(stage, { via });
  await button(admin, "Share").click();
  await button(admin, "Invite people").click();
  const link = await createLink(admin);
  assert.equal(link.href, `${via}/${link.hash}`);
  await button(admin, "Copy").click();
  await button(admin, "Copied").waitFor();

  const guest = await stage.open(`/${link.hash}`, { via, token: null });
  await guest.getByText("Join to edit the map coast. This link works until").waitFor();
  await join(guest, "admin");
  await complains(guest, /admin/);
  await join(guest, ` ${markup} `);
  await guest.locator("#map[aria-busy=false]").click();
  await shows(panel(admin, "Who is here").locator(".truncate"), [markup]);
  await eventually(async () => assert.match((await stage.server.masks("coast", "grass")).join(), /F/));
  assert.doesNotMatch(guest.url(), /invite/);

  await button(guest, "Share").click();
  await field(guest, "Link to this view").waitFor();
  assert.equal(await button(guest, "Invite people").count(), 0);
  await guest.goto(`${via}/`);
  await shows(guest.locator(".map-card h2"), ["coast"]);
  assert.equal(await guest.getByRole("main").getByRole("button").count(), 0);

  await admin.keyboard.press("Escape");
  await admin.getByRole("link", { name: "Maps" }).click();
  await field(admin, "Search maps").press("Control+V");
  assert.equal(await field(admin, "Search maps").inputValue(), link.href);
});

browserTest("A withdrawn or cut-off invitation says what is wrong with it", async (stage) => {
  const admin = await stage.open("/");
  await button(admin, "Invite people").click();
  await admin.getByRole("combobox", { name: "Role" }).selectOption("Viewer");
  await admin.getByRole("combobox", { name: "Expires" }).selectOption("Never");
  const { hash } = await createLink(admin);
  await panel(admin, "Open invitations").getByText("never expires").waitFor();

  const guest = await stage.open(`/${hash.slice(0, -4)}`, { token: null });
  await guest.getByText("copied whole").waitFor();
  await guest.goto(`${stage.server.url}/${hash}`);
  await guest.getByText("Join to look at all maps").waitFor();
  const early = await stage.open(`/${hash}`, { token: null });
  await join(early, "early");
  await early.getByRole("link", { name: "island" }).waitFor();

  await button(admin, "Withdraw").click();
  await panel(admin, "Open invitations").getByText("None.").waitFor();
  assert.equal(await field(admin, "Invitation link").count(), 0);
  await join(guest, "late");
  await complains(guest, /withdrawn/);
});

browserTest("Revoking a member closes their open map, and their page says why", async (stage) => {
  await createTwins(stage);
  const { page } = await Desk.open(stage, { token: await stage.server.member("leaver") });
  const admin = await stage.open("/");
  await button(admin, "Invite people").click();
  await button(admin, "Revoke leaver").click();
  await button(admin, "Revoke for good").click();
  await shows(dialog(admin).locator(".revoked bdi"), ["leaver"]);

  await page.getByRole("heading", { name: "Your access has ended" }).waitFor();
  await page.getByText("An admin has revoked your access").waitFor();
  await page.reload();
  await complains(page, /revoked your access/);
});
