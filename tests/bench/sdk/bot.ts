// Usage: bot.ts strokes MAP COUNT
// Sends single strokes through the TypeScript SDK, and prints how long the server took to acknowledge them all.

import { connect } from "@cotile/sdk";

const terrains = ["grass", "sand", "dirt", "water"];

const [workload, name, count] = process.argv.slice(2);
if (workload !== "strokes" || !name || !count) throw new Error("Usage: bot.ts strokes MAP COUNT");
const strokes = Number(count);

const map = await connect(name);
const startMs = performance.now();
await map.run("bench", async () => {
  for (let index = 0; index < strokes; index++) {
    const terrain = terrains[Math.floor(index / 8) % terrains.length] as string;
    const corner = { x: 12 + (index % 1000), y: 12 + 5 * (Math.floor(index / 1000) % 200) };
    await map.paint(terrain, { corner, size: 5, shape: "DIAMOND" });
  }
});
console.log(JSON.stringify({ seconds: (performance.now() - startMs) / 1000 }));
await map.close();
