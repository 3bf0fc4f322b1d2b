import assert from "node:assert/strict";
import { join } from "node:path";
import { browserTest, eventually } from "../browser/support/stage.ts";
import { openGame, runCommands } from "./tutorial.ts";

/** Runs in the page. */
function gameState() {
  const things = game.scene.scenes[0]?.children;
  const player = things?.getByName("player") as Phaser.GameObjects.Arc;
  const sprites = things?.list.filter(({ type }) => type === "Sprite") as Phaser.GameObjects.Sprite[];
  const images = sprites.map(({ texture }) => texture.key.replace(/-\w+\.png$/, ""));
  return { player: [player.x, player.y], images: images.sort() };
}

browserTest("The tutorial's commands print what it shows, and its game plays their map", async (stage) => {
  await runCommands(stage);
  const page = await openGame(stage);
  assert.deepEqual(await page.evaluate(gameState), {
    player: [368, 400],
    images: ["house", ...Array(24).fill("pine"), "well"],
  });

  // The first cell with water below the path starts at y = 576.
  await page.keyboard.down("ArrowDown");
  await eventually(async () => assert.deepEqual((await page.evaluate(gameState)).player, [368, 574]));
});

browserTest("The tutorial's game plays the demo island too", async (stage) => {
  await stage.server.cotile(["export", "island", "-o", join(stage.folder, "game/cove.tmj")]);
  const page = await openGame(stage);
  const before = await page.evaluate(gameState);
  assert.ok(before.images.includes("house"));
  await page.keyboard.down("ArrowDown");
  await eventually(async () => assert.notDeepEqual((await page.evaluate(gameState)).player, before.player));
});
