// The SDK as its users get it: installed outside the checkout, as its README says.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cp, mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import type { Server } from "../browser/support/server.ts";
import { serverTest } from "./support.ts";

const root = resolve("../..");
const tools = resolve("node_modules/.bin");

async function run(cwd: string, [program = "", ...words]: string[], variables = {}): Promise<string> {
  const env = { ...process.env, npm_config_prefer_offline: "true", npm_config_audit: "false", ...variables };
  const { stdout } = await promisify(execFile)(program, words, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

/** A repository of the working tree's files, with nothing built or installed. */
async function freshRepository(folder: string): Promise<string> {
  const repository = join(folder, "cotile");
  const paths = ["proto", "client/typescript", "client/.npmrc", "client/*package*.json"];
  const listing = await run(root, [
    "git",
    "ls-files",
    "--cached",
    "--others",
    "--exclude-standard",
    ...paths,
  ]);
  for (const path of listing.split("\n")) await cp(join(root, path), join(repository, path));
  await run(repository, ["git", "init"]);
  await run(repository, ["git", "add", "."]);
  await run(repository, [
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "-m",
    "Test",
  ]);
  return repository;
}

async function newProject(folder: string): Promise<string> {
  const project = join(folder, "bot");
  await mkdir(project);
  await writeFile(join(project, "package.json"), "{}");
  return project;
}

async function checkExample(server: Server, project: string): Promise<void> {
  const readme = await readFile(join(project, "node_modules/@cotile/sdk/README.md"), "utf8");
  const example = /```js\n(.*?)\n```/s.exec(readme)?.[1] ?? "";
  assert.ok(example.split("\n").length <= 15);
  await writeFile(join(project, "beach.mjs"), example);

  await server.cotile(["create", "bay", "--size", "96x64"]);
  const variables = { COTILE_SERVER: server.url, COTILE_TOKEN: await server.member("builder", "bot") };
  for (const attempt of ["first", "again"]) {
    assert.equal(
      await run(project, ["node", "beach.mjs"], variables),
      "164 corners of sand, 1 house",
      attempt,
    );
  }
}

async function checkTypes(project: string): Promise<void> {
  const example = await readFile(join(project, "beach.mjs"), "utf8");
  const mistake = '// @ts-expect-error\nawait map.paint("sand", { cell: 3 });';
  await writeFile(join(project, "typed.mts"), `${example}\n${mistake}\n`);
  await run(project, [join(tools, "tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.mts"]);
}

serverTest(
  "It installs from a tarball with npm, with its types, and runs the example",
  async (server, folder) => {
    const repository = await freshRepository(folder);
    await symlink(resolve("node_modules"), join(repository, "client/node_modules")); // It saves an `npm ci`.
    const client = join(repository, "client");
    const tarball =
      (await run(client, ["npm", "pack", "--workspace", "typescript", "--ignore-scripts=false"]))
        .split("\n")
        .at(-1) ?? "";
    const project = await newProject(folder);
    await run(project, ["npm", "install", join(client, tarball)]);
    await checkExample(server, project);
    await checkTypes(project);
  },
);

serverTest("It installs from a git URL with pnpm, and runs the example", async (server, folder) => {
  const repository = await freshRepository(folder);
  const commit = await run(repository, ["git", "rev-parse", "HEAD"]);
  const sdk = `@cotile/sdk@git+file://${repository}#${commit}&path:client/typescript`;
  const project = await newProject(folder);
  await writeFile(join(project, "pnpm-workspace.yaml"), `onlyBuiltDependencies: ["${sdk}"]\n`);
  await run(project, [join(tools, "pnpm"), "add", sdk, "--store-dir", join(folder, "store")]);
  await checkExample(server, project);
});
