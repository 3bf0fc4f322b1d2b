// Usage: node generate.mjs [PROTOC]
// Generates src/gen from the protocol's schemas.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";

const protoc = process.argv[2] ?? "protoc";
const plugin = createRequire(import.meta.url).resolve("@bufbuild/protoc-gen-es/bin/protoc-gen-es");
const serverOnly = ["store.proto", "archive.proto", "merging.proto"];
const schemas = readdirSync("../../proto/cotile/v1")
  .filter((name) => name.endsWith(".proto") && !serverOnly.includes(name))
  .map((name) => `cotile/v1/${name}`);

mkdirSync("src/gen", { recursive: true });
const output = ["--es_out=src/gen", "--es_opt=target=ts,import_extension=js,json_types=true"];
try {
  execFileSync(protoc, ["-I../../proto", `--plugin=${plugin}`, ...output, ...schemas], { stdio: "inherit" });
} catch (error) {
  if (error.code !== "ENOENT") throw error;
  console.error("Building @cotile/sdk needs protoc. On Debian, install the package protobuf-compiler.");
  process.exitCode = 1;
}
