// Usage: node bundle.mjs WASM_FILE DIST_FOLDER
// Bundles the editor into one flat folder: index.html, main.js, main.css, cotile.wasm and the icons.

import { readFile, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [wasmFile, distFolder] = process.argv.slice(2);

const page = await readFile(new URL("index.html", import.meta.url), "utf8");
if (!page.includes('<base href="./"')) {
  throw new Error('index.html needs <base href="./">, which the server points at its root.');
}

await rm(distFolder, { recursive: true, force: true });
await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["src/main.tsx", "index.html", "*.svg"],
  outdir: distFolder,
  entryNames: "[name]",
  assetNames: "[name]",
  alias: { "cotile.wasm": wasmFile },
  loader: { ".html": "copy", ".svg": "copy", ".wasm": "file" },
  conditions: ["cotile-source"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logOverride: { "empty-glob": "silent" },
}).catch(() => process.exit(1)); // esbuild has printed the errors.
