// Holds the OpenAPI document to the standard, and the server's real answers to the document.

import assert from "node:assert/strict";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { Server } from "../browser/support/server.ts";
import { type Answer, paint, request, serverTest, tree } from "./support.ts";

type Content = Record<string, { schema?: { $ref: string } }>;
interface Operation {
  operationId: string;
  parameters: { name: string; in: string }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}
interface Document {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, { properties?: object; additionalProperties?: boolean }> };
}

/** Calls routes, and checks each request and answer against the document. */
class Checker {
  readonly untried = new Set<string>();
  private readonly ajv = new Ajv2020({ strict: false, validateFormats: false });

  constructor(
    private readonly server: Server,
    private readonly document: Document,
  ) {
    // The document allows fields that a later release adds. This release's must all be listed.
    for (const schema of Object.values(document.components.schemas))
      if (schema.properties) schema.additionalProperties = false;
    this.ajv.addSchema({ components: document.components }, "document");
    for (const methods of Object.values(document.paths))
      for (const operation of Object.values(methods)) this.untried.add(operation.operationId);
  }

  async call(route: string, body?: object, status?: number): Promise<Answer> {
    const operation = this.operationOf(route);
    const answer = await request(this.server, route, body);
    assert.ok(status ? answer.status === status : answer.status < 300, `${route}: ${answer.text}`);
    assert.equal(body !== undefined, operation.requestBody !== undefined, route);
    if (body && !Buffer.isBuffer(body)) this.check(operation.requestBody?.content, "application/json", body);

    const response = operation.responses[answer.status] ?? (status ? operation.responses.default : undefined);
    assert.ok(response, `${route} does not list the status ${answer.status}`);
    const type = answer.headers.get("Content-Type")?.split(";")[0] ?? "";
    this.check(response.content, type, type === "application/json" ? JSON.parse(answer.text) : undefined);
    if (answer.status < 300) this.untried.delete(operation.operationId);
    return answer;
  }

  async json(route: string, body?: object) {
    return JSON.parse((await this.call(route, body)).text);
  }

  private operationOf(route: string): Operation {
    const [method = "", target = ""] = route.split(" ");
    const url = new URL(target, "http://127.0.0.1/api/v1/");
    const matches = (path: string) => new RegExp(`^${path.replace(/{\w+}/g, "[^/]+")}$`).test(url.pathname);
    const path = Object.keys(this.document.paths).find(matches) ?? "";
    const operation = this.document.paths[path]?.[method.toLowerCase()];
    assert.ok(operation, `${route} is not described`);
    const listed = operation.parameters.map(({ name }) => name);
    for (const name of url.searchParams.keys()) assert.ok(listed.includes(name), `${route} lacks ${name}`);
    return operation;
  }

  private check(content: Content | undefined, type: string, value: unknown): void {
    const described = content?.[type] ?? content?.["*/*"];
    assert.ok(described, `${type} is not among ${Object.keys(content ?? {})}`);
    if (!described.schema) return;
    const fits = this.ajv.validate({ $ref: `document${described.schema.$ref}` }, value);
    assert.ok(fits, `${described.schema.$ref}: ${JSON.stringify(this.ajv.errors)}`);
  }
}

async function tryMaps(api: Checker): Promise<void> {
  await api.call("POST maps", { name: "cave", size: { width: 4, height: 4 } });
  await api.call("POST maps/cave/rename", { name: "den" });
  const { id } = await api.json("DELETE maps/den");
  await api.call("GET trash");
  await api.call(`POST trash/${id}/restore`, {});
  await api.call("DELETE maps/den");
  await api.call(`DELETE trash/${id}`);
  await api.call("GET maps/den", undefined, 404);

  await api.call("POST maps/field/versions", { name: "first" });
  await api.call("POST maps/field/duplicate?version=first", { name: "fork" });
  const door = { shape: "POLYGON", points: [{ x: 0.5 }, { x: 9 }, { y: 9 }], properties: { locked: "true" } };
  await api.call("POST maps/field/edits", { edits: [paint("grass", 0, 0), tree, { place: door }], run: "r" });
  await api.call("POST maps/fork/edits", { edits: [paint("lava", 0, 0), paint("sand", 0, 0)] }, 422);
  await api.call("POST maps/fork/merge", { preview: true });
  const thread = (await api.json("POST maps/field/comments", { at: { x: 1 }, text: "Hello" })).id;
  await api.call(`POST maps/field/comments/${thread}`, { text: "Hi" });
  await api.call(`PATCH maps/field/comments/${thread}`, { resolved: true });
  const reports = `render?view=0,0,8,8 thumbnail export?format=csv history?runs=true touched?run=r blame?x=0&y=0
    objects?search= versions problems uses diff?from=first diff?picture=true forks comments neighbours`;
  for (const report of reports.split(/\s+/)) await api.call(`GET maps/field/${report}`);
  await api.call("GET maps/field");
  await api.call(`DELETE maps/field/comments/${thread}/${thread}`);
  await api.call("DELETE maps/field/versions/first");
}

async function tryFiles(api: Checker): Promise<void> {
  await api.call("POST projects", { name: "game" });
  await api.call("POST maps", { name: "game/town", size: { width: 4, height: 4 } });
  await api.call("GET maps/game%2F/files");
  await api.call("GET maps/game%2F/files/town.tmx");
  const zip = (await api.call("GET maps/game%2F/folder")).bytes;
  await api.call("POST maps/game%2F/preview", zip);
  await api.call("POST maps/game%2F/push?prefer=local", zip);
  await api.call("POST import/maps", zip);
  await api.call("POST import?name=copy&file=town.tmx", zip);
  await api.call("POST tilesets?file=none.tsj", Buffer.from('{"tilewidth": 8, "tileheight": 8}'));

  const image = (
    await api.json("POST images", (await api.call("GET maps/field/render?view=0,0,32,32")).bytes)
  ).id;
  await api.call(`GET images/${image}`);
  await api.call("POST sheets", { source: { image, layout: "GRID" }, mapTile: { width: 8, height: 8 } });
}

async function tryMembers(api: Checker): Promise<void> {
  const member = `members/${(await api.json("POST members", { name: "rivers", role: "BOT" })).member.id}`;
  await api.call(`PATCH ${member}`, { access: { maps: ["field"] } });
  const { code } = await api.json(`POST ${member}/link`);
  await api.call("POST sign-in-link", { code });
  await api.call("POST sign-in", { code });
  const credential = await api.json(`POST ${member}/credentials`, { name: "laptop" });
  await api.call(`GET ${member}/credentials`);
  await api.call(`DELETE ${member}/credentials/${credential.id}`);
  await api.call(`DELETE ${member}`);

  const invitation = await api.json("POST invitations", { role: "VIEWER" });
  await api.call("GET invitations");
  await api.call("POST invitation", { code: invitation.code });
  await api.call("POST join", { code: invitation.code, name: "guest" });
  await api.call(`DELETE invitations/${invitation.id}`);
  await api.call("PUT me/password", { password: "long enough" });
}

serverTest("the document is valid, and every route answers as it says", async (server) => {
  const { text } = await request(server, "GET openapi.json", undefined, { token: "" });
  const validator = new Validator();
  assert.deepEqual(await validator.validate(JSON.parse(text)), { valid: true });
  assert.equal(validator.version, "3.1");

  const api = new Checker(server, JSON.parse(text));
  await tryMaps(api);
  await tryFiles(api);
  await tryMembers(api);
  for (const path of [
    "maps",
    "members",
    "me",
    "formats",
    "limits",
    "openapi.json",
    "/metrics",
    "/healthz",
    "/readyz",
  ])
    await api.call(`GET ${path}`);
  await api.call("POST /mcp", { jsonrpc: "2.0", id: 1, method: "tools/list" });
  await api.call("POST backup");
  await api.call("POST sign-out");
  assert.deepEqual([...api.untried], ["get_maps_map_socket"]);
});
